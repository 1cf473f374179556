//! A compiled question: what to remember, and what each draw does to that.

mod formula;
mod symmetry;
mod trackers;

use num_bigint::BigUint;

use super::{Draw, Stop};
use crate::chance::{Generator, Symbol, Urn};
use crate::engine::{Game, Payoff, Side, Step, Target, Turn};
use crate::exact::Fraction;
use crate::lang::amount::Amount;
pub(super) use formula::{Formula, Lookup, Operation};
pub(super) use symmetry::Symmetry;
pub(super) use trackers::{Increments, Passed, Resolution};
pub use trackers::{PatternMatcher, Register, SymbolCounts, Tracker};

#[derive(Clone, Debug)]
pub struct AskRules {
    pub tracked: Tracked,
    pub(super) symmetry: Symmetry,
    pub(super) values: Vec<i64>,
    /// What a source draws from, or what a bag begins with, pooled.
    pub(super) weights: Vec<u64>,
    pub(super) is_bag: bool,
    pub(super) stop: Stop,
    pub(super) until: Option<Formula>,
    pub(super) given: Option<Formula>,
    /// What is asked, less the part of it that is earned draw by draw.
    pub(super) find: Formula,
    pub(super) reward: Option<Increments>,
    /// What each unit of reward adds to what is asked.
    pub per_reward: Fraction,
    /// The most draws, if the memory counts them.
    pub clock: Option<usize>,
    /// The most draws, if it is for whoever plays these rules to count them.
    pub time_limit: Option<usize>,
}

/// What is tracked of the draws.
#[derive(Clone, Debug, Default)]
pub struct Tracked {
    pub registers: Vec<Register>,
    pub matchers: Vec<PatternMatcher>,
    pub symbol_counts: SymbolCounts,
    pub keeps_last: bool,
    pub keeps_first: bool,
    pub(super) tests: Vec<Formula>,
}

/// All that is remembered of the draws. What is not tracked stays empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    pub registers: Vec<i64>,
    /// How far each pattern matcher has come.
    pub progress: Vec<u128>,
    /// How often each symbol has come up, as far as that matters.
    pub counts: Vec<u32>,
    /// What is left in the bag of each symbol.
    pub left: Vec<u64>,
    pub last: Option<Symbol>,
    pub first: Option<Symbol>,
    pub clock: usize,
}

/// What a game comes to, apart from its rewards.
pub type AskEnding = Payoff<Amount>;

/// A game under way.
#[derive(Clone, Debug)]
pub struct Standing {
    pub memory: Memory,
    pub draws: usize,
    pub reward: i64,
    pub is_over: bool,
    latest: Option<Drawn>,
}

/// One draw, and what it did.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    pub reward: i64,
    pub ends_game: bool,
    last: Symbol,
    previous: Option<Symbol>,
}

impl AskRules {
    pub(super) fn total_weight(&self) -> u64 {
        self.weights.iter().sum()
    }

    pub fn new_game(&self) -> Standing {
        let Tracked { registers, matchers, symbol_counts, .. } = &self.tracked;
        let unset = |register: &Register| match register.tracker {
            Tracker::Highest => i64::MIN,
            Tracker::Lowest => i64::MAX,
            Tracker::Longest(_) => register.resolution.clamp(0),
            Tracker::RisingSum(_) | Tracker::Sum(_) | Tracker::Run(_) => 0,
        };
        let memory = Memory {
            registers: registers.iter().map(unset).collect(),
            progress: vec![0; matchers.len()],
            counts: vec![0; if symbol_counts.is_taken() { self.weights.len() } else { 0 }],
            left: if self.is_bag { self.weights.clone() } else { Vec::new() },
            ..Memory::default()
        };
        Standing { memory, draws: 0, reward: 0, is_over: false, latest: None }
    }

    /// Plays draws that are possible, up to the end of the game.
    pub fn replay(&self, draws: &[Symbol]) -> Standing {
        let mut standing = self.new_game();
        for &symbol in draws {
            if !standing.is_over {
                self.play_on(&mut standing, symbol);
            }
        }
        standing
    }

    pub fn play_on(&self, standing: &mut Standing, symbol: Symbol) {
        let drawn = self.advance(&mut standing.memory, symbol);
        standing.draws += 1;
        standing.reward += drawn.reward;
        standing.is_over = drawn.ends_game || Some(standing.draws) == self.time_limit;
        standing.latest = Some(drawn);
    }

    /// What the game comes to if it ends here. It cannot end before its first draw.
    pub fn ending_of(&self, standing: &Standing) -> AskEnding {
        standing.latest.map_or(AskEnding::NoValue, |drawn| self.ending(&standing.memory, drawn))
    }

    /// What is asked, in a game with this ending and reward.
    pub fn worth(&self, ending: &AskEnding, reward: i64) -> Option<Fraction> {
        let AskEnding::Worth(worth) = ending else { return None };
        let earned = &self.per_reward * &Fraction::from_integer(reward.into());
        Some(if reward == 0 { worth.fraction() } else { &worth.fraction() + &earned })
    }

    fn weights<'a>(&'a self, memory: &'a Memory) -> &'a [u64] {
        if self.is_bag { &memory.left } else { &self.weights }
    }

    /// The symbols that the question cannot tell from this one, but by their past.
    pub fn class_of(&self, symbol: Symbol) -> &[Symbol] {
        self.symmetry.class_of(symbol)
    }

    pub fn has_reward(&self) -> bool {
        self.reward.is_some()
    }

    /// How many kinds of symbol the question tells apart.
    pub fn classes(&self) -> usize {
        self.symmetry.classes()
    }

    /// Whether the counts are kept without the symbols that they belong to.
    pub fn sorts(&self) -> bool {
        self.symmetry.sorts()
    }

    pub(super) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.tracked.tests.iter().chain(&self.until).chain(&self.given).chain([&self.find])
    }

    /// About how many bytes a memory takes.
    pub(super) fn width(&self) -> usize {
        let Memory { registers, progress, counts, left, .. } = self.new_game().memory;
        8 * registers.len() + 16 * progress.len() + 4 * counts.len() + 8 * left.len()
    }

    /// About how many nanoseconds it takes to follow a draw.
    pub(super) fn draw_cost(&self) -> f64 {
        let size: usize = self.formulas().map(Formula::size).sum();
        let each_draw = self.tracked.tests.iter().chain(&self.until);
        (20 * size + self.width()) as f64
            + each_draw.map(|formula| formula.arithmetic(&self.values)).sum::<f64>()
    }

    /// About how many nanoseconds it takes to judge a game that has ended.
    pub(super) fn ending_cost(&self) -> f64 {
        self.given.iter().chain([&self.find]).map(|formula| formula.arithmetic(&self.values)).sum()
    }

    /// A game that is played draw by draw is given up after this many, and sooner if they are costly.
    pub fn patience(&self) -> usize {
        const MOST_DRAWS: usize = 100_000;
        const MOST_NANOSECONDS: f64 = 2e9;
        let affordable = (MOST_NANOSECONDS / self.draw_cost()) as usize;
        self.clock.or(self.time_limit).unwrap_or(affordable.min(MOST_DRAWS))
    }

    pub fn advance(&self, memory: &mut Memory, symbol: Symbol) -> Drawn {
        let (tracked, last) = (&self.tracked, self.symmetry.stand_in(symbol));
        let mut drawn = Drawn { reward: 0, ends_game: false, last, previous: memory.last };
        memory.last = tracked.keeps_last.then_some(last);
        memory.first = memory.first.or(tracked.keeps_first.then_some(last));
        let passed = self.run_tests(memory, drawn);
        self.update_registers(memory, drawn, passed);
        if tracked.symbol_counts.is_taken() {
            tracked.symbol_counts.count(&mut memory.counts, last);
        }
        if self.is_bag {
            memory.left[last.index()] -= 1;
        }
        if self.clock.is_some() {
            memory.clock += 1;
        }
        drawn.reward = self.reward.as_ref().map_or(0, |reward| reward.of(last, passed));
        drawn.ends_game = Some(memory.clock) == self.clock
            || self.until.as_ref().is_some_and(|until| until.holds(&self.reader(memory, drawn)));
        drawn
    }

    /// The memory after a draw, and what that draw did.
    pub fn after(&self, memory: &Memory, symbol: Symbol) -> (Memory, Drawn) {
        let mut memory = memory.clone();
        let drawn = self.advance(&mut memory, symbol);
        (memory, drawn)
    }

    fn run_tests(&self, memory: &mut Memory, drawn: Drawn) -> Passed {
        let Tracked { matchers, tests, .. } = &self.tracked;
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
        for (index, Register { tracker, resolution, .. }) in
            self.tracked.registers.iter().enumerate()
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

    /// What a game comes to if it ends on this draw. `memory` is that after it.
    pub fn ending(&self, memory: &Memory, drawn: Drawn) -> AskEnding {
        let read = self.reader(memory, drawn);
        if self.given.as_ref().is_some_and(|given| !given.holds(&read)) {
            return AskEnding::Excluded;
        }
        self.find.value(&read).map_or(AskEnding::NoValue, AskEnding::Worth)
    }

    fn reader(&self, memory: &Memory, drawn: Drawn) -> impl Fn(&Lookup) -> Option<i64> {
        let symbol = move |draw: Draw| match draw {
            Draw::Last => Some(drawn.last),
            Draw::Previous => drawn.previous,
            Draw::First => memory.first,
        };
        move |lookup| {
            Some(match *lookup {
                Lookup::Draw(draw) => self.values[symbol(draw)?.index()],
                Lookup::Differ([one, other]) => (symbol(one)? != symbol(other)?).into(),
                Lookup::Table(ref holds) => holds[drawn.last.index()].into(),
                Lookup::Register(index) => memory.registers[index],
                Lookup::PatternMatcher(index) => {
                    self.tracked.matchers[index].has_matched(memory.progress[index]).into()
                }
                Lookup::Different => SymbolCounts::different(&memory.counts),
                Lookup::Most => SymbolCounts::most(&memory.counts),
                Lookup::Fewest => SymbolCounts::fewest(&memory.counts),
            })
        }
    }

    /// What each draw adds, with its weight, if nothing but one plain sum matters until the end.
    pub fn lone_sum(&self) -> Option<Vec<(i64, u64)>> {
        let [Register { tracker: Tracker::RisingSum(adds) | Tracker::Sum(adds), .. }] =
            &self.tracked.registers[..]
        else {
            return None;
        };
        let mut lookups = self.formulas().flat_map(Formula::lookups);
        let is_lone = self.until.is_none()
            && !self.has_reward()
            && lookups.all(|lookup| *lookup == Lookup::Register(0))
            && adds.by_test.is_empty();
        let amounts = adds.by_symbol.iter().copied().zip(self.weights.iter().copied());
        is_lone.then(|| amounts.filter(|&(_, weight)| weight > 0).collect())
    }

    /// What a game with such a sum comes to, when so much more has been added.
    pub fn ending_after(&self, from: &Memory, added: i64) -> AskEnding {
        let (register, sum) = (&self.tracked.registers[0], from.registers[0] + added);
        let is_rising = matches!(register.tracker, Tracker::RisingSum(_));
        let kept =
            if is_rising { register.resolution.cap(sum) } else { register.resolution.wrap(sum) };
        let unread = Drawn { reward: 0, ends_game: true, last: Symbol::new(0), previous: None };
        self.ending(&Memory { registers: vec![kept], ..Memory::default() }, unread)
    }
}

/// The game as its rule plays it, with no time limit and no stopping by choice.
impl Game for AskRules {
    type State = Memory;
    type Label = Symbol;
    type Outcome = AskEnding;

    fn start(&self) -> Memory {
        self.new_game().memory
    }

    /// The memory must be canonical.
    fn moves(&self, memory: &Memory) -> impl Iterator<Item = (Symbol, BigUint)> {
        let draws = self.symmetry.draws(memory, self.weights(memory));
        draws.into_iter().map(|(symbol, weight)| (symbol, weight.into()))
    }

    fn play(&self, memory: &Memory, symbol: Symbol) -> Step<Memory, AskEnding> {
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
pub struct Stopping<'a>(pub &'a AskRules);

/// A state of [`Stopping`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Juncture {
    pub memory: Memory,
    /// What stopping would come to, if the player is to choose.
    pub offer: Option<AskEnding>,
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
    type Outcome = AskEnding;

    fn start(&self) -> Juncture {
        Juncture { memory: self.0.start(), offer: None }
    }

    fn turn(&self, juncture: &Juncture) -> Turn {
        if juncture.offer.is_some() { Turn::Player(Side::First) } else { Turn::Chance }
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

    fn play(&self, juncture: &Juncture, label: StoppingMove) -> Step<Juncture, AskEnding> {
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
