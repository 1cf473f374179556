//! Nim's jobs. Moves, hints and reviews are instant at every size, so they need none.

use serde::{Deserialize, Serialize};

use super::explain::hint::HintSheet;
use super::explain::lesson::lesson;
use super::explain::purse::Purse;
use super::explain::words::{Player, standing};
use super::link::{Mode, NimSettings};
use crate::games::nim::Rules;
use crate::jobs::{Answered, Job, serve};
use crate::present::document::{Answer, Block};

serve!(job Purse, job Lesson);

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

impl Job for Purse {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        self.report()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Lesson(pub Rules);

impl Job for Lesson {
    type Output = Vec<Block>;

    fn run(&self) -> Vec<Block> {
        lesson(&self.0)
    }
}
