//! The moves of a game, each marked as keeping or throwing away the win.

use super::words::{Participant, taking};
use crate::games::nim::{Mark, NimMatch, Review, Side};
use crate::pages::nim::link::NimSettings;

/// How many moves are listed at a time.
const LISTED: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList {
    pub title: String,
    pub lines: Vec<ListedMove>,
    /// How the game stood at the start, and where it turned.
    pub summary: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedMove {
    pub index: usize,
    pub text: String,
    pub mark: Option<Mark>,
}

/// Marks are hints, so they wait for the end of the game unless hints are on.
pub fn is_judged(settings: &NimSettings) -> bool {
    let Some(game) = &settings.game else { return false };
    !game.moves().is_empty() && (settings.shows_hints() || game.ending().is_some())
}

fn judge(settings: &NimSettings, hides_answers: bool) -> Option<Review> {
    settings.game.as_ref().filter(|_| is_judged(settings) && !hides_answers).map(Review::of)
}

pub fn describe_mark(mark: Mark) -> &'static str {
    match mark {
        Mark::KeptWin => "kept the win",
        Mark::ThrewAwayWin => "threw away the win",
        Mark::AlreadyLost => "no move could win",
    }
}

/// `You took 2 from heap 1: kept the win.`
pub fn describe_move(settings: &NimSettings, index: usize, hides_answers: bool) -> Option<String> {
    let step = *settings.game.as_ref()?.moves().get(index)?;
    let mover = Participant::on(Side::after(index), settings).subject();
    let mark = judge(settings, hides_answers)
        .map(|review| format!(": {}", describe_mark(review.marks[index])));
    Some(format!("{mover} took {}{}.", taking(step), mark.unwrap_or_default()))
}

impl MoveList {
    /// The moves around the one under review, or else the latest. `None` before the first.
    pub fn of(
        settings: &NimSettings,
        reviewed: Option<usize>,
        hides_answers: bool,
    ) -> Option<Self> {
        let moves =
            settings.game.as_ref().map(NimMatch::moves).filter(|moves| !moves.is_empty())?;
        let review = judge(settings, hides_answers);
        let end =
            reviewed.map_or(usize::MAX, |index| (index + LISTED / 2).max(LISTED)).min(moves.len());
        let line = |index: usize| {
            let player = Participant::on(Side::after(index), settings).subject();
            ListedMove {
                index,
                text: format!("{}. {player}: {}", index + 1, taking(moves[index])),
                mark: review.as_ref().map(|review| review.marks[index]),
            }
        };
        let start = end.saturating_sub(LISTED);
        let title = if moves.len() > LISTED {
            format!("Moves {} to {end} of {}", start + 1, moves.len())
        } else {
            "Moves".to_owned()
        };
        Some(Self {
            title,
            lines: (start..end).map(line).collect(),
            summary: review.as_ref().map(|review| summary(review, settings)),
        })
    }
}

fn summary(review: &Review, settings: &NimSettings) -> String {
    let start = match Participant::on(review.lost_from_start, settings) {
        Participant::Computer => "You had a win from the start.".to_owned(),
        loser => {
            format!("Against perfect play, the game was lost for {} from the start.", loser.name())
        }
    };
    let slip = |side| {
        let (player, index) =
            (Participant::on(side, settings).subject(), review.mistakes(side).next()?);
        Some(format!(" {player} first threw away a win on move {}.", index + 1))
    };
    let slips: String = [review.lost_from_start.other(), review.lost_from_start]
        .into_iter()
        .filter_map(slip)
        .collect();
    start + if slips.is_empty() { " No move threw away a win." } else { &slips }
}
