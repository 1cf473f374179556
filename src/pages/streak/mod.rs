//! Streaks: does any of some patterns appear within so many flips?

mod explain;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;

use crate::chance::Simulator;
pub use crate::games::streak::Streak;
use crate::jobs::{Simulable, serve};
use crate::pages::fixed_length::jobs::{FixedLength, Headline, Why};
use crate::present::document::{Block, Verdict};

serve!(job Headline<Streak>, job Why<Streak>, stream Streak);

impl FixedLength for Streak {
    const COST: fn(&Self) -> f64 = Self::cost;
    const VERDICT: fn(&Self) -> Verdict = explain::verdict;
    const WHY: fn(&Self) -> Vec<Block> = explain::why;
}

impl Simulable for Streak {
    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self.simulator())
    }
}
