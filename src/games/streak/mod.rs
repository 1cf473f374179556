//! Does any of some patterns appear within so many flips?

mod odds;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::fixed_length::{
    Deal, Limit, LimitError, Scorer, check_flips, check_lengths, most_flips,
};
use crate::chance::{Generator, PlainSimulator, Simulator, Source};
use crate::pattern::{Pattern, Waiting};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    patterns: Vec<Pattern>,
    source: Source,
    flips: usize,
}

impl Streak {
    pub const MOST_FLIPS: usize = 10_000;
    /// Enough for any range of a source's symbols, such as “51 or more”.
    pub const MOST_PATTERNS: usize = 100;
    pub const MOST_SYMBOLS: usize = 200;
    const MOST_BITS: u32 = 100_000;

    /// No pattern may be empty.
    pub fn new(patterns: Vec<Pattern>, source: Source, flips: u64) -> Result<Self, LimitError> {
        Limit::Patterns.check(patterns.len() as u128, Self::MOST_PATTERNS)?;
        check_lengths(&patterns, Pattern::LONGEST)?;
        let symbols = patterns.iter().map(|pattern| pattern.len() as u128).sum();
        Limit::Symbols.check(symbols, Self::MOST_SYMBOLS)?;
        let flips = check_flips(flips, &source, Self::MOST_FLIPS, Self::MOST_BITS)?;
        Ok(Self { patterns, source, flips })
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn flips(&self) -> usize {
        self.flips
    }

    /// The most flips that may be asked of this source.
    pub fn most_flips(&self) -> usize {
        most_flips(&self.source, Self::MOST_FLIPS, Self::MOST_BITS)
    }

    /// A game to watch. It runs to the last flip and marks every occurrence.
    pub fn deal(&self, generator: &mut Generator) -> Deal {
        Scorer::any_of(&self.patterns, &self.source).toss(self.flips, generator)
    }

    pub fn simulator(&self) -> impl Simulator {
        PlainSimulator::stopping_after(self.process(), self.flips, |_| Waiting::ABSENT)
    }

    pub fn process(&self) -> Waiting<'_> {
        Waiting::new(&self.patterns, &self.source)
    }
}
