//! The bet on Nim with heaps set by dice.

mod as_rules;
mod explain;
mod link;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::{both_conventions, gain, summary, why};
use self::link::OFFER;
use crate::exact::Budget;
use crate::exact::Fraction;
use crate::games::dice_nim::{Bet, FastSimulator};
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::link::values::Stake;
use crate::present::document::{Block, Summary, Table, tables_in};
use crate::present::point::Point;
use crate::present::post::Post;
pub use link::DiceNimSettings;

jobs! {
    SUMMARY: Job<(Bet, Stake), Summary> = |(bet, stake)| summary(bet, stake),
        tried by explain::try_summary, estimated by |(bet, _)| Some(explain::estimate(bet));
    /// The mean gain when the first player puts up some other stake.
    GAIN: Job<(Bet, Stake, Option<Fraction>), Vec<Block>> =
        |(bet, stake, offer)| gain(bet, stake, offer.as_ref());
    SIMULATION: Stream<Bet, Progress> =
        |bet, portion, report| portion.play(&FastSimulator::new(bet), report);
    POST: Job<(Bet, Stake), Post> = |(bet, stake)| explain::post(bet, stake);
    POINT: Job<((Bet, Stake), f64), Point> = |(game, work)| {
        Point::of(explain::try_summary(game, &mut Budget::new(*work)), &[("stake", "Fair stake")])
    };
}

sections! {
    for (Bet, Stake);
    WHY = unfolded("why", "Why") => |(bet, _)| why::losing(bet);
    LOSING_ROLLS = folded("rolls", "The losing rolls").subtitled("each one a game to play")
        .open_if_wide() => |(bet, _)| [why::losing_list(bet), why::losing_map(bet)].concat();
    VARY = vary("vary");
    OTHER_RULE = folded("rules", "The other rule").written_early_if(|(bet, _)| bet.is_slight())
        => |(bet, stake)| both_conventions(bet, stake);
    OTHER_STAKE = folded("stakes", "At any other stake").subtitled("who gains, and how much")
        .opened_by(OFFER);
    CHECK = simulation();
}

impl Answered for DiceNimSettings {
    fn summary(&self) -> Summary {
        summary(&self.bet, &self.stake)
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of(((self.bet.clone(), self.stake.clone()), work)))
    }

    fn data(&self) -> Vec<Table> {
        let offer = self.offer.as_ref().ok().and_then(Option::as_ref);
        let stakes = tables_in(gain(&self.bet, &self.stake, offer), OTHER_STAKE.name);
        [tables(&(self.bet.clone(), self.stake.clone())), stakes].concat()
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        working(&(self.bet.clone(), self.stake.clone()))
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        threads.count_outcomes(&SIMULATION.of(&self.bet), summary)
    }
}
