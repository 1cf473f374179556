//! Nim, against the computer or a friend.

pub mod explain;
pub mod link;
mod session;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::board::Marks;
use self::explain::hint::{Stage, hint};
use self::explain::lesson::{lesson, working};
use self::explain::words::{Participant, standing};
use self::link::{Assignment, Mode};
use self::session::Purse;
use crate::games::nim::{Game, Hint, Rules, daily};
use crate::jobs::{Answered, jobs};
use crate::present::document::{Block, Summary, text};
pub use link::NimSettings;

// Moves, hints and reviews are instant at every size, so they need no jobs.
jobs! {
    PURSE: Job<Purse, Vec<Block>> = Purse::report;
    LESSON: Job<Rules, Vec<Block>> = lesson;
    WORKING: Job<Game, Vec<Block>> = working;
}

impl Answered for NimSettings {
    fn summary(&self) -> Summary {
        let Some((game, mover)) = self.fixed_game() else {
            let advice = match self.mode {
                Mode::Daily => text!("Name the day, as in day=2027-01-31."),
                _ => {
                    text!("For a game that has one, give only heaps and rules, as in heaps=3,4,5.")
                }
            };
            return Summary::saying(
                text!("These heaps are set when the page opens, so there is no answer yet"),
                advice,
            );
        };
        let remark = if self.shows_hints() {
            hint(&game, &Hint::of(&game), Stage::Move, mover, None, &mut Marks::default())
        } else {
            self.allows_hints().then_some("Add hints=on for who wins, and how.").into()
        };
        Summary::saying(standing(&game), remark)
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        let Some((game, _)) = self.fixed_game() else { return Vec::new() };
        let moves = game.ending().is_none().then(|| working(&game));
        [lesson(game.rules()), moves.unwrap_or_default()].concat()
    }
}

impl NimSettings {
    /// The game and who is to move, unless it is a level, a practice run or a roll still to come.
    fn fixed_game(&self) -> Option<(Game, Participant)> {
        match (self.mode, self.assignment, &self.game) {
            (_, Some(Assignment::Day(date)), _) => Some((daily::puzzle(date), Participant::You)),
            (Mode::Play, _, Some(game)) => {
                Some((game.clone(), Participant::on(game.to_move(), self)))
            }
            _ => None,
        }
    }
}
