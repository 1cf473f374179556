//! A page's work done here and now, for those who ask without a browser.

use super::Threads;
use crate::present::document::{Block, Summary};

/// What a page's settings can be asked.
pub trait Answered {
    /// The headline, with every other named answer among its details.
    fn summary(&self) -> Summary;

    /// What each player has, in the order of the outcomes.
    fn picks(&self) -> Vec<String> {
        Vec::new()
    }

    /// The working behind these summary.
    fn explanation(&self, _: &Summary) -> Vec<Block> {
        Vec::new()
    }

    /// Simulates the game that has these summary, or says why it cannot.
    fn play_out(&self, _: &Summary, _: &Threads) -> Result<Simulated, String> {
        Err("This page has nothing to simulate.".to_owned())
    }
}

/// What a finished simulation came to.
pub struct Simulated {
    /// How many games went each way.
    pub counts: Vec<(String, u64)>,
    /// Of what is asked, where that is more than who wins.
    pub mean: Option<f64>,
    pub remarks: Vec<Block>,
}
