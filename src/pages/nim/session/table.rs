//! What is on the table in each mode, and whose turn it is.

use super::drill::has_slipped;
use super::{NimSession, last_own_move};
use crate::chance::Generator;
use crate::games::nim::{Game, Move, Side, daily};
use crate::pages::nim::link::{Assignment, First, Mode, NimSettings, Opponent};

impl NimSession {
    /// The link's settings, or for a level or a day those of the game that it sets.
    pub fn in_force(&self, linked: NimSettings) -> NimSettings {
        if matches!(linked.mode, Mode::Play | Mode::Practice) {
            return linked;
        }
        let set = linked.assignment;
        let goes_second = set.is_some_and(|set| set.learner() == Side::Second);
        NimSettings {
            rules: set.map(Assignment::rules).unwrap_or_default(),
            game: set.and_then(|set| self.progress.game(set)),
            throw: None,
            opponent: Opponent::Perfect,
            first: if goes_second { First::Opponent } else { First::You },
            ..linked
        }
    }

    /// The game on the table: a puzzle, a moment under review, or the game in force.
    pub fn game(&self, settings: &NimSettings) -> Option<Game> {
        if settings.mode == Mode::Practice {
            return Some(self.practice(settings).position(&settings.rules));
        }
        Some(settings.game.as_ref()?.rewound(self.review.unwrap_or(usize::MAX)))
    }

    /// Whether someone at this screen may pick a move now.
    pub fn can_move(&self, settings: &NimSettings) -> bool {
        if settings.mode == Mode::Practice {
            return self.practice(settings).attempt.is_none();
        }
        let side = self.side_to_move(settings);
        side.is_some() && side != settings.computer() && !self.has_moved(settings)
    }

    /// Whether a game against the computer has ended otherwise than the record has it.
    pub fn was_retried(&self, settings: &NimSettings) -> bool {
        settings.computer().is_some() && self.scores.was_retried(self.game, settings)
    }

    pub fn is_computers_turn(&self, settings: &NimSettings) -> bool {
        let side = self.side_to_move(settings);
        let set = settings.game.as_ref().zip(settings.assignment);
        side.is_some()
            && side == settings.computer()
            && !self.is_unsettled
            && !set.is_some_and(|(game, set)| has_slipped(game, set))
    }

    fn side_to_move(&self, settings: &NimSettings) -> Option<Side> {
        let game = settings.game.as_ref()?;
        (settings.mode != Mode::Practice && self.review.is_none() && game.ending().is_none())
            .then(|| game.to_move())
    }

    pub fn can_undo(&self, settings: Option<&NimSettings>) -> bool {
        settings.and_then(|settings| self.undoable_move(settings)).is_some()
            || !self.put_aside.is_empty()
    }

    /// By link, only the move just made can be taken back.
    pub(super) fn undoable_move(&self, settings: &NimSettings) -> Option<usize> {
        let earliest = self.put_aside.last().map_or(0, |game| game.shared_moves);
        let may_undo = settings.opponent != Opponent::Link || self.has_moved(settings);
        last_own_move(settings).filter(|&index| may_undo && index >= earliest)
    }
}

/// The computer's move. In a daily puzzle, the same moves get everyone the same replies.
pub fn reply(settings: &NimSettings, rng: &mut Generator) -> Option<Move> {
    let game = settings.game.as_ref()?;
    match settings.assignment {
        None => settings.opponent.skill()?.choose(game, rng),
        Some(Assignment::Level(level)) => level.reply(game, rng),
        Some(Assignment::Day(date)) => daily::reply(date, game),
    }
}
