//! A run of "find the winning move" positions.

use serde::{Deserialize, Serialize};

use crate::games::nim::{Game, Hint, Move, Rules, puzzle};
use crate::pages::nim::link::links;
use crate::present::document::{Span, Text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Practice {
    seed: u64,
    level: u32,
    pub streak: u32,
    /// Whether this position was hinted or played, so that solving it adds nothing to the streak.
    pub is_helped: bool,
    pub attempt: Option<Attempt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub tried: Move,
    /// The move that was tried, if it wins, and otherwise one that does.
    pub winning: Move,
}

impl Attempt {
    pub fn is_right(self) -> bool {
        self.tried == self.winning
    }
}

impl Practice {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    pub fn position(self, rules: &Rules) -> Game {
        puzzle(rules, self.seed, self.level)
    }

    /// A puzzle is not in the page's address, so this is the way to keep, share or play it.
    pub fn link(self, rules: &Rules) -> Text {
        let link = links::game(self.position(rules).position().heaps(), rules);
        Span::Link { label: "Play this position".to_owned(), link }.into()
    }

    pub fn answer(&mut self, rules: &Rules, tried: Move) {
        let moves = Hint::of(&self.position(rules)).winning_moves;
        let winning = moves.iter().find(|&&step| step == tried).or(moves.first());
        let attempt = Attempt { tried, winning: winning.copied().unwrap_or(tried) };
        self.streak = if attempt.is_right() { self.streak + u32::from(!self.is_helped) } else { 0 };
        self.attempt = Some(attempt);
    }

    /// A harder position after a right answer, and a new run after a wrong one.
    pub fn next(self) -> Self {
        if self.attempt.is_some_and(Attempt::is_right) {
            Self { level: self.level + 1, streak: self.streak, ..Self::new(self.seed) }
        } else {
            Self::new(self.seed.wrapping_add(1))
        }
    }
}
