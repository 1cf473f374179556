//! Every opening of one length against every reply of another.

mod cycles;
mod even;
mod solution;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::race::{Coins, Pairing, Race, RaceTooLarge, Ties};
use crate::chance::Source;
use crate::pattern::Pattern;
pub use solution::{BestOpenings, Row, Solution};

/// Which matchups to compare. Both lengths are from 1 to [`Pattern::LONGEST`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Matchups {
    /// The length of the opener's patterns, in the rows.
    pub length: usize,
    /// The length of the replier's patterns, in the columns.
    pub against: usize,
    pub source: Source,
    pub coins: Coins,
    pub ties: Ties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum TableTooLarge {
    #[error("{symbols}^{length} patterns a side are more than {limit}")]
    Side { symbols: usize, length: usize, limit: u32 },
    /// Cells × joint states × bits, rounded up, on own coins.
    #[error("a table of {asked} bits is larger than {limit}")]
    Bits { asked: u64, limit: u64 },
    #[error(transparent)]
    Race(#[from] RaceTooLarge),
}

impl Matchups {
    pub const MOST_PATTERNS: u32 = 256;
    /// Enough for the single symbols of any source.
    pub const MOST_PATTERNS_ON_OWN_COINS: u32 = 100;
    /// Enough for patterns of 6 on any coin that is given to three places.
    const MOST_BITS_ON_OWN_COINS: u64 = 1_500_000;

    pub fn check_size(&self) -> Result<(), TableTooLarge> {
        let cells = self.side(self.length)? * self.side(self.against)?;
        self.pairing().check_size([self.length, self.against])?;
        self.check_bits(cells)
    }

    /// The patterns of the rows, in the source's order. Check [`Self::check_size`] first.
    pub fn openings(&self) -> Vec<Pattern> {
        Pattern::all(&self.source, self.length).collect()
    }

    /// The patterns of the columns, likewise.
    pub fn replies(&self) -> Vec<Pattern> {
        Pattern::all(&self.source, self.against).collect()
    }

    /// The race that a cell stands for.
    pub fn race(&self, opening: &Pattern, reply: &Pattern) -> Race {
        let patterns = vec![opening.clone(), reply.clone()];
        Race { patterns, source: self.source.clone(), coins: self.coins, ties: self.ties }
    }

    /// Whether the formula in machine words applies.
    fn is_even(&self) -> bool {
        self.coins == Coins::Shared && self.source.is_uniform()
    }

    fn pairing(&self) -> Pairing<'_> {
        Pairing { source: &self.source, coins: self.coins, ties: self.ties }
    }

    fn check_bits(&self, cells: f64) -> Result<(), TableTooLarge> {
        let states = (self.length * self.against) as f64;
        let asked = (cells * states * self.source.bits()).ceil() as u64;
        let limit = Self::MOST_BITS_ON_OWN_COINS;
        if self.coins != Coins::Shared && asked > limit {
            return Err(TableTooLarge::Bits { asked, limit });
        }
        Ok(())
    }

    fn side(&self, length: usize) -> Result<f64, TableTooLarge> {
        let limit = match self.coins {
            Coins::Shared => Self::MOST_PATTERNS,
            Coins::Own | Coins::Turns => Self::MOST_PATTERNS_ON_OWN_COINS,
        };
        let count = Pattern::count(&self.source, length).filter(|&count| count <= limit);
        let symbols = self.source.size();
        count.map(f64::from).ok_or(TableTooLarge::Side { symbols, length, limit })
    }
}
