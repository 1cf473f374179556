//! Nim, against the computer or a friend.

pub mod explain;
pub mod link;
mod session;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::board::Marks;
use self::explain::hint::{HintStage, hint};
use self::explain::lesson;
use self::explain::words::{Participant, standing};
use self::link::{Assignment, Mode};
use self::session::Purse;
use crate::games::nim::{Hint, NimMatch, Rules, daily};
use crate::jobs::Request;
use crate::jobs::{Answered, jobs, sections};
use crate::present::document::{Block, Summary, Table, text};
use crate::present::point::Point;
use crate::present::post::Post;
pub use link::NimSettings;

/// The site's own way in. A link that names no opponent gets the perfect one, which a newcomer
/// cannot beat.
pub const FIRST_GAME: &str = "#/nim?opponent=easy";

// Moves, hints and reviews are instant at every size, so they need no jobs.
jobs! {
    PURSE: Job<Purse, Vec<Block>> = Purse::report;
    POINT: Job<NimMatch, Point> = explain::hint::point;
    POST: Job<NimMatch, Post> = lesson::post;
}

sections! {
    // The rules, and the position if its winning moves may be shown.
    for (Rules, Option<NimMatch>);
    LESSON = folded("how", "How to win").subtitled("the whole method")
        => |(rules, _)| lesson::lesson(rules);
    WORKING = folded("working", "The working").subtitled("every winning move")
        .only_if(|(_, game)| game.as_ref().is_some_and(|game| game.ending().is_none()))
        => |(_, game)| game.as_ref().map(lesson::working).unwrap_or_default();
    VARY = vary("vary");
    PROGRESS = folded("progress", "Keep your progress").never_withheld();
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
            return Summary::unsolved(
                text!("These heaps are set when the page opens, so there is no answer yet"),
                advice,
            );
        };
        let remark = if self.shows_hints() {
            hint(&game, &Hint::of(&game), HintStage::Move, mover, None, &mut Marks::default())
        } else {
            self.allows_hints().then_some("Add hints=on for who wins, and how.").into()
        };
        Summary::saying(standing(&game), remark)
    }

    fn data(&self) -> Vec<Table> {
        let Some((game, _)) = self.fixed_game() else { return Vec::new() };
        [vec![lesson::winning_moves(&game)], tables(&(game.rules().clone(), Some(game)))].concat()
    }

    fn point(&self, _: f64) -> Option<Request<Point>> {
        Some(POINT.of(self.game.clone()?))
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        let Some((game, _)) = self.fixed_game() else { return Vec::new() };
        working(&(game.rules().clone(), Some(game)))
    }
}

impl NimSettings {
    /// The game and who is to move, unless it is a level, a practice run or a roll still to come.
    fn fixed_game(&self) -> Option<(NimMatch, Participant)> {
        match (self.mode, self.assignment, &self.game) {
            (_, Some(Assignment::Day(date)), _) => Some((daily::puzzle(date), Participant::You)),
            (Mode::Play, _, Some(game)) => {
                Some((game.clone(), Participant::on(game.to_move(), self)))
            }
            _ => None,
        }
    }
}
