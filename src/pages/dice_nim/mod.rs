//! The bet on Nim with heaps set by dice.

mod explain;
mod link;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::{both_conventions, gain, summary, why};
use crate::exact::Fraction;
use crate::games::dice_nim::{Bet, FastSimulator};
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs};
use crate::link::values::Stake;
use crate::present::document::{Block, Section, Summary};
pub use link::DiceNimSettings;

jobs! {
    SUMMARY: Job<(Bet, Stake), Summary> = |(bet, stake)| summary(bet, stake),
        tried by explain::try_summary, estimated by explain::estimate;
    /// The mean gain when the first player puts up some other stake.
    GAIN: Job<(Bet, Stake, Option<Fraction>), Vec<Block>> =
        |(bet, stake, offer)| gain(bet, stake, offer.as_ref());
    BOTH_RULES: Job<(Bet, Stake), Section> = |(bet, stake)| both_conventions(bet, stake);
    WHY: Job<Bet, Vec<Block>> = why::losing;
    LOSING_ROLLS: Job<Bet, Vec<Block>> = |bet| [why::losing_list(bet), why::losing_map(bet)].concat();
    SIMULATION: Stream<Bet, Progress> =
        |bet, portion, report| portion.play(&FastSimulator::new(bet), report);
}

impl Answered for DiceNimSettings {
    fn summary(&self) -> Summary {
        summary(&self.bet, &self.stake)
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        let Self { bet, stake, .. } = self;
        [why::losing(bet), why::losing_list(bet), both_conventions(bet, stake).blocks].concat()
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        threads.count_outcomes(&SIMULATION.of(&self.bet), summary)
    }
}
