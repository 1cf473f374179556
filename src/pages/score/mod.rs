//! Most points: two patterns score for each of their occurrences.

mod explain;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;

use crate::chance::Simulator;
pub use crate::games::score::Score;
use crate::jobs::{Simulable, serve};
use crate::pages::fixed_length::jobs::{FixedLength, Headline, Why};
use crate::present::document::{Block, Verdict};

serve!(job Headline<Score>, job Why<Score>, stream Score);

impl FixedLength for Score {
    const COST: fn(&Self) -> f64 = Self::cost;
    const VERDICT: fn(&Self) -> Verdict = explain::verdict;
    const WHY: fn(&Self) -> Vec<Block> = explain::why;
}

impl Simulable for Score {
    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self.simulator())
    }
}
