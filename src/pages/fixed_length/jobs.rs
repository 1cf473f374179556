//! Streaks, scores and cards each ask the same two things: the answer, and why.

use serde::{Deserialize, Serialize};

use super::explain::Playable;
use crate::jobs::{Answered, INLINE_COST, Job, Served, Simulable};
use crate::link::Settings;
use crate::present::document::{Answer, Block, Verdict};

/// What the page of a game of fixed length needs of its game.
pub trait FixedLength: Settings + Playable + Simulable {
    const COST: fn(&Self) -> f64;
    const VERDICT: fn(&Self) -> Verdict;
    const WHY: fn(&Self) -> Vec<Block>;
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Headline<G>(pub G);

impl<G: FixedLength> Job for Headline<G>
where
    Self: Served,
{
    type Output = Verdict;

    fn is_cheap(&self) -> bool {
        G::COST(&self.0) < INLINE_COST
    }

    fn run(&self) -> Verdict {
        G::VERDICT(&self.0)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Why<G>(pub G);

impl<G: FixedLength> Job for Why<G>
where
    Self: Served,
{
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        G::WHY(&self.0)
    }
}

impl<G: FixedLength> Answered for G {
    fn answers(&self) -> Vec<Answer> {
        G::VERDICT(self).answers()
    }
}
