//! Streaks: does any of some patterns appear within so many flips?

mod explain;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;

pub use crate::games::streak::Streak;
use crate::jobs::{Answered, INLINE_COST, Progress, jobs};
use crate::present::document::{Answer, Block, Verdict};

jobs! {
    VERDICT: Job<Streak, Verdict> = explain::verdict, if |game| game.cost() < INLINE_COST;
    WHY: Job<Streak, Vec<Block>> = explain::why;
    SIMULATION: Stream<Streak, Progress> = |game, portion, report| portion.play(&game.simulator(), report);
}

impl Answered for Streak {
    fn answers(&self) -> Vec<Answer> {
        explain::verdict(self).answers()
    }
}
