use serde::{Deserialize, Serialize};

use crate::chance::{Generator, PlainSimulator, Simulator, Source};
use crate::games::fixed_length::{Deal, LimitError, Scorer, check_flips, check_lengths, outcome};
use crate::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    patterns: [Pattern; 2],
    source: Source,
    flips: usize,
}

impl Score {
    pub const MOST_FLIPS: usize = 1_000;
    pub const LONGEST_PATTERN: usize = 10;
    const MOST_BITS: u32 = 10_000;

    /// Neither pattern may be empty.
    pub fn new(patterns: [Pattern; 2], source: Source, flips: u64) -> Result<Self, LimitError> {
        check_lengths(&patterns, Self::LONGEST_PATTERN)?;
        let flips = check_flips(flips, &source, Self::MOST_FLIPS, Self::MOST_BITS)?;
        Ok(Self { patterns, source, flips })
    }

    pub fn patterns(&self) -> &[Pattern; 2] {
        &self.patterns
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn flips(&self) -> usize {
        self.flips
    }

    /// A game to watch.
    pub fn deal(&self, generator: &mut Generator) -> Deal {
        self.process().toss(self.flips, generator)
    }

    pub fn simulator(&self) -> impl Simulator {
        PlainSimulator::stopping_after(self.process(), self.flips, outcome)
    }

    pub fn process(&self) -> Scorer<'_> {
        Scorer::overlapping(&self.patterns, &self.source)
    }
}
