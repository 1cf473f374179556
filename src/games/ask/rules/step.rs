//! What one draw does to the memory, and what the formulas then read from it.

use num_bigint::BigUint;

use super::{
    Ending, Formula, Memory, Passed, Reading, Register, Rules, SymbolCounts, Tracker, Watch,
};
use crate::chance::{Generator, Symbol, Urn};
use crate::engine::{Game, Step, Target, Turn};
use crate::games::ask::Draw;

/// One draw, and what it did.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    pub reward: i64,
    pub ends_game: bool,
    last: Symbol,
    previous: Option<Symbol>,
}

impl Rules {
    pub fn advance(&self, memory: &mut Memory, symbol: Symbol) -> Drawn {
        let (watch, last) = (&self.watch, self.symmetry.stand_in(symbol));
        let mut drawn = Drawn { reward: 0, ends_game: false, last, previous: memory.last };
        memory.last = watch.keeps_last.then_some(last);
        memory.first = memory.first.or(watch.keeps_first.then_some(last));
        let passed = self.run_tests(memory, drawn);
        self.update_registers(memory, drawn, passed);
        if watch.symbol_counts.is_taken() {
            watch.symbol_counts.count(&mut memory.counts, last);
        }
        if self.is_bag {
            memory.left[last.index()] -= 1;
        }
        memory.clock += usize::from(self.clock.is_some());
        drawn.reward = self.reward.as_ref().map_or(0, |reward| reward.of(last, passed));
        drawn.ends_game = Some(memory.clock) == self.clock
            || self.until.as_ref().is_some_and(|it| it.holds(&self.reader(memory, drawn)));
        drawn
    }

    /// The memory after a draw, and what that draw did.
    pub fn after(&self, memory: &Memory, symbol: Symbol) -> (Memory, Drawn) {
        let mut memory = memory.clone();
        let drawn = self.advance(&mut memory, symbol);
        (memory, drawn)
    }

    fn run_tests(&self, memory: &mut Memory, drawn: Drawn) -> Passed {
        let Watch { matchers, tests, .. } = &self.watch;
        for (progress, matcher) in memory.progress.iter_mut().zip(matchers) {
            *progress = matcher.advance(*progress, drawn.last);
        }
        let bit = |test: &Formula| u128::from(test.holds(&self.reader(memory, drawn)));
        let passed = tests.iter().rev().fold(0, |later, test| later << 1 | bit(test));
        for (progress, matcher) in memory.progress.iter_mut().zip(matchers) {
            *progress = matcher.forget_match(*progress);
        }
        Passed(passed)
    }

    fn update_registers(&self, memory: &mut Memory, drawn: Drawn, passed: Passed) {
        let (held, value) = (&mut memory.registers, self.values[drawn.last.index()]);
        for (index, Register { tracker, resolution, .. }) in self.watch.registers.iter().enumerate()
        {
            let before = held[index];
            held[index] = match *tracker {
                Tracker::RisingSum(ref adds) => {
                    resolution.cap(before + adds.of(drawn.last, passed))
                }
                Tracker::Sum(ref adds) => resolution.wrap(before + adds.of(drawn.last, passed)),
                Tracker::Run(Some(test)) if passed.includes(test) => resolution.cap(before + 1),
                Tracker::Run(Some(_)) => 0,
                Tracker::Run(None) if drawn.previous == Some(drawn.last) => {
                    resolution.cap(before + 1)
                }
                Tracker::Run(None) => resolution.cap(1),
                Tracker::Longest(run) => resolution.clamp(before.max(held[run])),
                Tracker::Highest => resolution.clamp(before.max(value)),
                Tracker::Lowest => resolution.clamp(before.min(value)),
            };
        }
    }

    /// `memory` is that after the draw.
    pub fn ending(&self, memory: &Memory, drawn: Drawn) -> Ending {
        let read = self.reader(memory, drawn);
        if self.given.as_ref().is_some_and(|given| !given.holds(&read)) {
            return Ending::Excluded;
        }
        self.find.value(&read).map_or(Ending::NoValue, Ending::Worth)
    }

    fn reader(&self, memory: &Memory, drawn: Drawn) -> impl Fn(&Reading) -> Option<i64> {
        let symbol = move |draw: Draw| match draw {
            Draw::Last => Some(drawn.last),
            Draw::Previous => drawn.previous,
            Draw::First => memory.first,
        };
        move |reading| {
            Some(match *reading {
                Reading::Draw(draw) => self.values[symbol(draw)?.index()],
                Reading::Differ([one, other]) => (symbol(one)? != symbol(other)?).into(),
                Reading::Table(ref holds) => holds[drawn.last.index()].into(),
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
        let unread = Drawn { reward: 0, ends_game: true, last: Symbol::new(0), previous: None };
        self.ending(&Memory { registers: vec![kept], ..Memory::default() }, unread)
    }
}

/// The game as its rule plays it, with no time limit and no stopping by choice.
impl Game for Rules {
    type State = Memory;
    type Label = Symbol;
    type Outcome = Ending;

    fn start(&self) -> Memory {
        self.new_game().memory
    }

    /// The memory must be canonical.
    fn moves(&self, memory: &Memory) -> impl Iterator<Item = (Symbol, BigUint)> {
        let draws = self.symmetry.draws(memory, self.weights(memory));
        draws.into_iter().map(|(symbol, weight)| (symbol, weight.into()))
    }

    fn play(&self, memory: &Memory, symbol: Symbol) -> Step<Memory, Ending> {
        let (memory, drawn) = self.after(memory, symbol);
        let next = if drawn.ends_game {
            Target::Outcome(self.ending(&memory, drawn))
        } else {
            Target::State(memory)
        };
        Step { next, reward: drawn.reward }
    }

    fn draw(&self, memory: &Memory, generator: &mut Generator) -> Symbol {
        Urn::of(self.weights(memory)).draw(generator)
    }

    fn canonical(&self, mut memory: Memory) -> Memory {
        self.symmetry.sort(&mut memory);
        memory
    }
}

/// The game in which the player may also stop after any draw.
pub struct Stopping<'a>(pub &'a Rules);

/// A state of [`Stopping`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Juncture {
    pub memory: Memory,
    /// What stopping would come to, if the player is to choose.
    pub offer: Option<Ending>,
}

#[derive(Clone, Copy)]
pub enum StoppingMove {
    Draw(Symbol),
    Stop,
    GoOn,
}

impl Game for Stopping<'_> {
    type State = Juncture;
    type Label = StoppingMove;
    type Outcome = Ending;

    fn start(&self) -> Juncture {
        Juncture { memory: self.0.start(), offer: None }
    }

    fn turn(&self, juncture: &Juncture) -> Turn {
        if juncture.offer.is_some() { Turn::Player } else { Turn::Chance }
    }

    fn moves(&self, juncture: &Juncture) -> impl Iterator<Item = (StoppingMove, BigUint)> {
        let moves: Vec<_> = if juncture.offer.is_some() {
            vec![(StoppingMove::Stop, BigUint::ZERO), (StoppingMove::GoOn, BigUint::ZERO)]
        } else {
            let draws = self.0.moves(&juncture.memory);
            draws.map(|(symbol, weight)| (StoppingMove::Draw(symbol), weight)).collect()
        };
        moves.into_iter()
    }

    fn play(&self, juncture: &Juncture, label: StoppingMove) -> Step<Juncture, Ending> {
        let StoppingMove::Draw(symbol) = label else {
            let next = match (label, &juncture.offer) {
                (StoppingMove::Stop, Some(ending)) => Target::Outcome(ending.clone()),
                _ => Target::State(Juncture { memory: juncture.memory.clone(), offer: None }),
            };
            return Step { next, reward: 0 };
        };
        let (memory, drawn) = self.0.after(&juncture.memory, symbol);
        let ending = self.0.ending(&memory, drawn);
        let next = if drawn.ends_game {
            Target::Outcome(ending)
        } else {
            Target::State(Juncture { memory, offer: Some(ending) })
        };
        Step { next, reward: drawn.reward }
    }

    fn draw(&self, juncture: &Juncture, generator: &mut Generator) -> StoppingMove {
        StoppingMove::Draw(self.0.draw(&juncture.memory, generator))
    }

    fn canonical(&self, juncture: Juncture) -> Juncture {
        Juncture { memory: self.0.canonical(juncture.memory), ..juncture }
    }
}
