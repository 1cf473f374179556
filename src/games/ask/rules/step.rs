//! What one draw does to the memory, and what the formulas then read from it.

use super::{
    Ending, Formula, Memory, Passed, Reading, Register, Rules, SymbolCounts, Tracker, Watch,
};
use crate::chance::Symbol;
use crate::games::ask::Draw;

/// One draw, and what it did.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub reward: i64,
    pub ends_game: bool,
    last: Symbol,
    previous: Option<Symbol>,
}

impl Rules {
    pub fn advance(&self, memory: &mut Memory, symbol: Symbol) -> Step {
        let (watch, last) = (&self.watch, self.symmetry.stand_in(symbol));
        let mut step = Step { reward: 0, ends_game: false, last, previous: memory.last };
        memory.last = watch.keeps_last.then_some(last);
        memory.first = memory.first.or(watch.keeps_first.then_some(last));
        let passed = self.run_tests(memory, step);
        self.update_registers(memory, step, passed);
        if watch.symbol_counts.is_taken() {
            watch.symbol_counts.count(&mut memory.counts, last);
        }
        if self.is_bag {
            memory.left[last.index()] -= 1;
        }
        memory.clock += usize::from(self.clock.is_some());
        step.reward = self.reward.as_ref().map_or(0, |reward| reward.of(last, passed));
        step.ends_game = Some(memory.clock) == self.clock
            || self.until.as_ref().is_some_and(|it| it.holds(&self.reader(memory, step)));
        step
    }

    fn run_tests(&self, memory: &mut Memory, step: Step) -> Passed {
        let Watch { matchers, tests, .. } = &self.watch;
        for (progress, matcher) in memory.progress.iter_mut().zip(matchers) {
            *progress = matcher.advance(*progress, step.last);
        }
        let bit = |test: &Formula| u128::from(test.holds(&self.reader(memory, step)));
        let passed = tests.iter().rev().fold(0, |later, test| later << 1 | bit(test));
        for (progress, matcher) in memory.progress.iter_mut().zip(matchers) {
            *progress = matcher.forget_match(*progress);
        }
        Passed(passed)
    }

    fn update_registers(&self, memory: &mut Memory, step: Step, passed: Passed) {
        let (held, value) = (&mut memory.registers, self.values[step.last.index()]);
        for (index, Register { tracker, resolution, .. }) in self.watch.registers.iter().enumerate()
        {
            let before = held[index];
            held[index] = match *tracker {
                Tracker::RisingSum(ref adds) => resolution.cap(before + adds.of(step.last, passed)),
                Tracker::Sum(ref adds) => resolution.wrap(before + adds.of(step.last, passed)),
                Tracker::Run(Some(test)) if passed.includes(test) => resolution.cap(before + 1),
                Tracker::Run(Some(_)) => 0,
                Tracker::Run(None) if step.previous == Some(step.last) => {
                    resolution.cap(before + 1)
                }
                Tracker::Run(None) => resolution.cap(1),
                Tracker::Longest(run) => resolution.clamp(before.max(held[run])),
                Tracker::Highest => resolution.clamp(before.max(value)),
                Tracker::Lowest => resolution.clamp(before.min(value)),
            };
        }
    }

    /// `memory` is that after the step.
    pub fn ending(&self, memory: &Memory, step: Step) -> Ending {
        let read = self.reader(memory, step);
        if self.given.as_ref().is_some_and(|given| !given.holds(&read)) {
            return Ending::Excluded;
        }
        self.find.value(&read).map_or(Ending::NoValue, Ending::Worth)
    }

    fn reader(&self, memory: &Memory, step: Step) -> impl Fn(&Reading) -> Option<i64> {
        let symbol = move |draw: Draw| match draw {
            Draw::Last => Some(step.last),
            Draw::Previous => step.previous,
            Draw::First => memory.first,
        };
        move |reading| {
            Some(match *reading {
                Reading::Draw(draw) => self.values[symbol(draw)?.index()],
                Reading::Differ([one, other]) => (symbol(one)? != symbol(other)?).into(),
                Reading::Table(ref holds) => holds[step.last.index()].into(),
                Reading::Register(index) => memory.registers[index],
                Reading::PatternMatcher(index) => {
                    self.watch.matchers[index].has_matched(memory.progress[index]).into()
                }
                Reading::Different => SymbolCounts::different(&memory.counts),
                Reading::Most => SymbolCounts::most(&memory.counts),
                Reading::Fewest => SymbolCounts::fewest(&memory.counts),
            })
        }
    }

    /// What each draw adds, with its weight, if nothing but one plain sum matters until the end.
    pub fn lone_sum(&self) -> Option<Vec<(i64, u64)>> {
        let [Register { tracker: Tracker::RisingSum(adds) | Tracker::Sum(adds), .. }] =
            &self.watch.registers[..]
        else {
            return None;
        };
        let mut readings = self.formulas().flat_map(Formula::readings);
        let is_lone = self.until.is_none()
            && !self.has_reward()
            && readings.all(|it| *it == Reading::Register(0))
            && adds.by_test.is_empty();
        let amounts = adds.by_symbol.iter().copied().zip(self.weights.iter().copied());
        is_lone.then(|| amounts.filter(|&(_, weight)| weight > 0).collect())
    }

    /// What a game with such a sum comes to, when so much more has been added.
    pub fn ending_after(&self, from: &Memory, added: i64) -> Ending {
        let (register, sum) = (&self.watch.registers[0], from.registers[0] + added);
        let is_rising = matches!(register.tracker, Tracker::RisingSum(_));
        let kept =
            if is_rising { register.resolution.cap(sum) } else { register.resolution.wrap(sum) };
        let unread = Step { reward: 0, ends_game: true, last: Symbol::new(0), previous: None };
        self.ending(&Memory { registers: vec![kept], ..Memory::default() }, unread)
    }
}
