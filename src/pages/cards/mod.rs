//! Card tricks: Penney's game through a whole deck.

mod explain;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;

use crate::chance::Simulator;
pub use crate::games::cards::Cards;
use crate::jobs::{Simulable, serve};
use crate::pages::fixed_length::jobs::{FixedLength, Headline, Why};
use crate::present::document::{Block, Verdict};

serve!(job Headline<Cards>, job Why<Cards>, stream Cards);

impl FixedLength for Cards {
    const COST: fn(&Self) -> f64 = Self::cost;
    const VERDICT: fn(&Self) -> Verdict = explain::verdict;
    const WHY: fn(&Self) -> Vec<Block> = explain::why;
}

impl Simulable for Cards {
    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self.simulator())
    }
}
