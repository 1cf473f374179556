//! Most points: two patterns score for each of their occurrences.

mod explain;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;

pub use crate::games::score::Score;
use crate::jobs::{Answered, INLINE_COST, Progress, jobs};
use crate::present::document::{Answer, Block, Verdict};

jobs! {
    VERDICT: Job<Score, Verdict> = explain::verdict, if |game| game.cost() < INLINE_COST;
    WHY: Job<Score, Vec<Block>> = explain::why;
    SIMULATION: Stream<Score, Progress> = |game, portion, report| portion.play(&game.simulator(), report);
}

impl Answered for Score {
    fn answers(&self) -> Vec<Answer> {
        explain::verdict(self).answers()
    }
}
