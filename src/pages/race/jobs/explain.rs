//! The explanations. Only a worker runs them, so their code stays out of the page's wasm.

use serde::{Deserialize, Serialize};

use crate::chance::Run;
use crate::games::race::Race;
use crate::jobs::Job;
use crate::pages::race::explain::{endings, length, replies, why};
use crate::present::document::Block;

#[derive(Debug, Serialize, Deserialize)]
pub enum Why {
    States(Race),
    Equations(Race),
    Conway(Race),
}

impl Job for Why {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        match self {
            Self::States(race) => why::states(race),
            Self::Equations(race) => why::equations(race),
            Self::Conway(race) => why::conway(race),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Length {
    Spread(Race),
    /// With a run, some of its games are played and drawn over the chart.
    Endings(Race, Option<Run>),
    PlayedMean(Race, Run),
}

impl Job for Length {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        match self {
            Self::Spread(race) => length::spread(race),
            Self::Endings(race, run) => endings::endings(race, *run),
            Self::PlayedMean(race, run) => length::played_mean(race, *run),
        }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct BestReplies {
    pub race: Race,
    pub player: usize,
}

impl Job for BestReplies {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        replies::replies(&self.race, self.player)
    }
}
