//! Card tricks: Penney's game through a whole deck.

mod explain;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;

pub use crate::games::cards::Cards;
use crate::jobs::{Answered, INLINE_COST, Progress, jobs};
use crate::present::document::{Answer, Block, Verdict};

jobs! {
    VERDICT: Job<Cards, Verdict> = explain::verdict, if |game| game.cost() < INLINE_COST;
    WHY: Job<Cards, Vec<Block>> = explain::why;
    SIMULATION: Stream<Cards, Progress> = |game, portion, report| portion.play(&game.simulator(), report);
}

impl Answered for Cards {
    fn answers(&self) -> Vec<Answer> {
        explain::verdict(self).answers()
    }
}
