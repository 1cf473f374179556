//! Nim, against the computer or a friend.

pub mod explain;
pub mod link;
mod session;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::hint::HintSheet;
use self::explain::lesson::lesson;
use self::explain::purse::Purse;
use self::explain::words::{Player, standing};
use self::link::Mode;
use crate::games::nim::Rules;
use crate::jobs::{Answered, jobs};
use crate::present::document::{Answer, Block};
pub use link::NimSettings;

// Moves, hints and reviews are instant at every size, so they need no jobs.
jobs! {
    PURSE: Job<Purse, Vec<Block>> = Purse::report;
    LESSON: Job<Rules, Vec<Block>> = lesson;
}

impl Answered for NimSettings {
    /// A puzzle or a roll still to come is a matter of luck, so its link has no answers.
    fn answers(&self) -> Vec<Answer> {
        let Some(game) = self.game.as_ref().filter(|_| self.mode == Mode::Play) else {
            return Vec::new();
        };
        let mut answers: Vec<Answer> = standing(game).answers().cloned().collect();
        if self.shows_hints() {
            answers.extend(HintSheet::of(game, Player::on(game.to_move(), self)).answers());
        }
        answers
    }
}
