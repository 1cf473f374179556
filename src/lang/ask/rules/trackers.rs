//! The things that follow the draws, each keeping as little as it can.

use crate::chance::Symbol;
use crate::exact::Fraction;
use crate::lang::ask::{Measure, Template};

/// The tests that a draw has passed, one to a bit. A phrase has no room for more than 128.
#[derive(Clone, Copy, Default)]
pub struct Passed(pub u128);

impl Passed {
    pub fn includes(self, test: usize) -> bool {
        self.0 >> test & 1 == 1
    }
}

/// What each draw adds to a sum.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Increments {
    pub by_symbol: Vec<i64>,
    /// What passing a test adds, for tests that look further back than the last draw.
    pub by_test: Vec<(usize, i64)>,
}

impl Increments {
    pub fn of(&self, symbol: Symbol, passed: Passed) -> i64 {
        let tests = self.by_test.iter().filter(|&&(test, _)| passed.includes(test));
        self.by_symbol[symbol.index()] + tests.map(|&(_, amount)| amount).sum::<i64>()
    }

    pub fn never_fall(&self) -> bool {
        let worst: i64 = self.by_test.iter().map(|&(_, amount)| amount.min(0)).sum();
        self.by_symbol.iter().all(|amount| amount + worst >= 0)
    }

    pub fn amounts(&mut self) -> impl Iterator<Item = &mut i64> {
        self.by_symbol.iter_mut().chain(self.by_test.iter_mut().map(|(_, amount)| amount))
    }
}

/// Which values of a whole number the question tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resolution {
    /// No comparison tells apart the values up to this one.
    pub bottom: i64,
    /// No comparison tells apart the values from this one on.
    pub top: i64,
    /// The remainder by this matters, however large the value.
    pub modulus: i64,
}

impl Resolution {
    pub const NONE: Self = Self { bottom: i64::MAX, top: i64::MIN, modulus: 1 };
    pub const FULL: Self = Self { bottom: i64::MIN, top: i64::MAX, modulus: 1 };

    pub fn is_only_remainder(self) -> bool {
        self.top == Self::NONE.top
    }

    /// What is kept of a value that can only rise from 0, or start again.
    pub fn cap(self, value: i64) -> i64 {
        let top = self.top.max(0);
        if value < top { value } else { top + (value - top) % self.modulus }
    }

    /// What is kept of a value that can also fall.
    pub fn wrap(self, value: i64) -> i64 {
        if self.is_only_remainder() { value.rem_euclid(self.modulus) } else { value }
    }

    /// What is kept of a record, which is only ever compared with the next value.
    pub fn clamp(self, value: i64) -> i64 {
        value.max(self.bottom).min(self.top)
    }
}

/// One number of the memory.
#[derive(Clone, Debug)]
pub struct Register {
    pub tracker: Tracker,
    pub resolution: Resolution,
    /// What it holds: a sum of measures, each with its factor.
    pub meaning: Vec<(Fraction, Measure)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tracker {
    RisingSum(Increments),
    Sum(Increments),
    /// The latest run of draws that pass this test, or else of equal draws.
    Run(Option<usize>),
    /// The most that this earlier register has held.
    Longest(usize),
    Highest,
    Lowest,
}

/// Matches one pattern by Shift-And: a bit for each of its beginnings that the latest draws spell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternMatcher {
    pub template: Template,
    /// Whether a match stays in the memory for good, and not for just one draw.
    pub is_lasting: bool,
    /// For each symbol, the places that it can fill.
    pub places: Vec<u128>,
}

impl PatternMatcher {
    pub fn new(template: &Template, symbols: usize, is_lasting: bool) -> Self {
        let places_of = |symbol: Symbol| {
            let fills = |wanted: &Option<Symbol>| wanted.is_none_or(|wanted| wanted == symbol);
            template.iter().rev().fold(0, |places, wanted| places << 1 | u128::from(fills(wanted)))
        };
        let places = (0..symbols).map(Symbol::new).map(places_of).collect();
        Self { template: template.clone(), is_lasting, places }
    }

    fn whole(&self) -> u128 {
        1 << (self.template.len() - 1)
    }

    pub fn has_matched(&self, progress: u128) -> bool {
        progress & self.whole() != 0
    }

    pub fn advance(&self, progress: u128, symbol: Symbol) -> u128 {
        let next = (progress << 1 | 1) & self.places[symbol.index()];
        if self.is_lasting && self.has_matched(progress | next) { self.whole() } else { next }
    }

    pub fn forget_match(&self, progress: u128) -> u128 {
        if self.is_lasting { progress } else { progress & !self.whole() }
    }
}

/// How often each symbol has come up. It holds the value past which each measure is not looked
/// at, for those that are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SymbolCounts {
    pub different: Option<i64>,
    pub most: Option<i64>,
    pub fewest: Option<i64>,
}

impl SymbolCounts {
    pub fn is_taken(self) -> bool {
        self != Self::default()
    }

    /// Where a count stops.
    pub fn cap(self) -> u32 {
        self.most.max(self.fewest).unwrap_or(1).clamp(1, i32::MAX.into()) as u32
    }

    pub fn different(counts: &[u32]) -> i64 {
        counts.iter().map(|&count| i64::from(count > 0)).sum()
    }

    pub fn most(counts: &[u32]) -> i64 {
        counts.iter().copied().fold(0, u32::max).into()
    }

    pub fn fewest(counts: &[u32]) -> i64 {
        counts.iter().copied().fold(u32::MAX, u32::min).into()
    }

    pub fn count(self, counts: &mut [u32], symbol: Symbol) {
        let count = &mut counts[symbol.index()];
        if *count == self.cap() {
            return;
        }
        *count += 1;
        let is_past = |top: Option<i64>, measure: fn(&[u32]) -> i64| {
            top.is_none_or(|top| top < i64::MAX && measure(counts) >= top)
        };
        // Once every measure is past its top, the counts can tell nothing more.
        if is_past(self.different, Self::different)
            && is_past(self.most, Self::most)
            && is_past(self.fewest, Self::fewest)
        {
            counts.fill(self.cap());
        }
    }
}
