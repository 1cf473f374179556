//! Patterns of symbols, and the automaton that spots them in a stream. Nothing here knows a game.

mod automaton;

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::chance::{Source, Symbol};
pub use automaton::{Automaton, AutomatonStep, Matches, StateId};

/// The symbols that a player waits to see in a row.
///
/// ```
/// # use penney_arcade::internals::*;
/// let (heads, tails) = (Symbol::HEADS, Symbol::TAILS);
/// let pattern = Pattern::from_iter([heads, tails, heads]);
/// assert_eq!(Source::fair_coin().spell(&pattern), "HTH");
///
/// // It ends with itself, and with its first symbol.
/// assert!(pattern.overlaps().eq([3, 1]));
/// assert_eq!(pattern.progress(&[heads, heads, tails], pattern.len()), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pattern(Vec<Symbol>);

impl Pattern {
    pub const LONGEST: usize = 100;

    /// How many patterns of this length there are, if a `u32` can count them.
    pub fn count(source: &Source, length: usize) -> Option<u32> {
        (source.size() as u32).checked_pow(length as u32)
    }

    /// Every pattern of this length, in the source's order. Check [`Self::count`] first.
    pub fn all(source: &Source, length: usize) -> impl Iterator<Item = Self> + use<> {
        let size = source.size();
        (0..size.pow(length as u32)).map(move |number| {
            (0..length as u32)
                .rev()
                .map(|place| Symbol::new(number / size.pow(place) % size))
                .collect()
        })
    }

    /// Whether `other` stands somewhere inside this pattern, or is this pattern.
    pub fn includes(&self, other: &Self) -> bool {
        self.windows(other.len()).any(|window| window == &other[..])
    }

    /// How many of the latest symbols `seen`, up to `most`, are the beginning of this pattern.
    pub fn progress(&self, seen: &[Symbol], most: usize) -> usize {
        (1..=most).rev().find(|&length| seen.ends_with(&self[..length])).unwrap_or(0)
    }

    /// The lengths of the ends that also begin it, from the whole pattern down.
    pub fn overlaps(&self) -> impl Iterator<Item = usize> {
        (1..=self.len()).rev().filter(|&length| self.ends_with(&self[..length]))
    }

    /// Whether `source` can ever show this pattern.
    pub fn is_possible(&self, source: &Source) -> bool {
        self.iter().all(|&symbol| source.weight(symbol) > 0)
    }
}

/// How much of a pattern is in place, and how much was before the latest symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Headway {
    pub held: usize,
    pub before: usize,
}

impl Deref for Pattern {
    type Target = [Symbol];

    fn deref(&self) -> &[Symbol] {
        &self.0
    }
}

impl FromIterator<Symbol> for Pattern {
    fn from_iter<I: IntoIterator<Item = Symbol>>(symbols: I) -> Self {
        Self(symbols.into_iter().collect())
    }
}
