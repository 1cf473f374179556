//! A compiled question: what to remember, and what each draw does to that.

mod cost;
mod formula;
mod step;
mod symmetry;
mod trackers;

use super::Stop;
use super::amount::Amount;
use crate::chance::Symbol;
use crate::engine::Payoff;
use crate::exact::Fraction;
pub(super) use formula::{Formula, Operation, Reading};
use step::Drawn;
pub(super) use step::{Juncture, Stopping};
pub(super) use symmetry::Symmetry;
pub(super) use trackers::{Increments, Passed, Resolution};
pub use trackers::{PatternMatcher, Register, SymbolCounts, Tracker};

#[derive(Clone, Debug)]
pub struct Rules {
    pub watch: Watch,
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

/// What is watched of the draws.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    pub registers: Vec<Register>,
    pub matchers: Vec<PatternMatcher>,
    pub symbol_counts: SymbolCounts,
    pub keeps_last: bool,
    pub keeps_first: bool,
    pub(super) tests: Vec<Formula>,
}

/// All that is remembered of the draws. What is not watched stays empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    pub registers: Vec<i64>,
    /// For each matcher.
    pub progress: Vec<u128>,
    /// For the symbol counts.
    pub counts: Vec<u32>,
    /// In the bag.
    pub left: Vec<u64>,
    pub last: Option<Symbol>,
    pub first: Option<Symbol>,
    pub clock: usize,
}

/// What a game comes to, apart from its rewards.
pub type Ending = Payoff<Amount>;

/// A game under way.
#[derive(Clone, Debug)]
pub struct Standing {
    pub memory: Memory,
    pub draws: usize,
    pub reward: i64,
    pub is_over: bool,
    latest: Option<Drawn>,
}

impl Rules {
    pub(super) fn total_weight(&self) -> u64 {
        self.weights.iter().sum()
    }

    pub fn new_game(&self) -> Standing {
        let Watch { registers, matchers, symbol_counts, .. } = &self.watch;
        let unset = |register: &Register| match register.tracker {
            Tracker::Highest => i64::MIN,
            Tracker::Lowest => i64::MAX,
            Tracker::Longest(_) => register.resolution.clamp(0),
            _ => 0,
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
    pub fn ending_of(&self, standing: &Standing) -> Ending {
        standing.latest.map_or(Ending::NoValue, |drawn| self.ending(&standing.memory, drawn))
    }

    /// What is asked, in a game with this ending and reward.
    pub fn worth(&self, ending: &Ending, reward: i64) -> Option<Fraction> {
        let Ending::Worth(worth) = ending else { return None };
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
        self.watch.tests.iter().chain(&self.until).chain(&self.given).chain([&self.find])
    }

    /// About how many bytes a memory takes.
    pub(super) fn width(&self) -> usize {
        let Memory { registers, progress, counts, left, .. } = self.new_game().memory;
        8 * registers.len() + 16 * progress.len() + 4 * counts.len() + 8 * left.len()
    }

    /// About how many nanoseconds it takes to follow a draw.
    pub(super) fn draw_cost(&self) -> f64 {
        let size: usize = self.formulas().map(Formula::size).sum();
        let each_draw = self.watch.tests.iter().chain(&self.until);
        (20 * size + self.width()) as f64
            + each_draw.map(|it| it.arithmetic(&self.values)).sum::<f64>()
    }

    /// The same for what it takes, beyond that, to judge a game.
    pub(super) fn ending_cost(&self) -> f64 {
        self.given.iter().chain([&self.find]).map(|it| it.arithmetic(&self.values)).sum()
    }

    /// A game that is played draw by draw is given up after this many, and sooner if they are costly.
    pub fn patience(&self) -> usize {
        const MOST_DRAWS: usize = 100_000;
        const MOST_NANOSECONDS: f64 = 2e9;
        let affordable = (MOST_NANOSECONDS / self.draw_cost()) as usize;
        self.clock.or(self.time_limit).unwrap_or(affordable.min(MOST_DRAWS))
    }
}
