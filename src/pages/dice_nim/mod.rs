//! The bet on Nim with heaps set by dice.

mod explain;
mod link;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::{both_conventions, gain, summary, why};
use crate::exact::Fraction;
use crate::games::dice_nim::{Bet, FastSimulator, cost};
use crate::jobs::{Answered, INLINE_COST, Progress, Simulated, Threads, jobs};
use crate::link::values::Stake;
use crate::present::document::{Block, Section, Summary};
pub use link::DiceNimSettings;

jobs! {
    SUMMARY: Job<(Bet, Stake), Summary> = |(bet, stake)| summary(bet, stake),
        if |(bet, _)| cost(bet) < INLINE_COST, estimated by explain::estimate;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};

    #[test]
    fn everyday_bets_are_answered_at_once_and_the_largest_cost_far_more() {
        let cost_of = |heaps| {
            cost(
                &DiceNimSettings::read(&Draft::parse(&format!("#/dice-nim?heaps={heaps}")))
                    .unwrap()
                    .bet,
            )
        };
        assert!(cost_of("3xd6") < cost_of("20x10d20"));
        assert!(cost_of("20x10d20") < INLINE_COST);
        assert!(cost_of("100x10d1000") > 100_000.0);
    }
}
