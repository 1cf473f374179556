//! Each player rolls their own dice once, and the highest total wins.

mod odds;
mod pairs;
mod simulation;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::chance::Dice;
pub use odds::{Counted, DuelOdds, Round};
pub use pairs::{Pairs, steps};

/// One to eight players. A player with no dice is a number to beat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duel {
    pub players: Vec<Dice>,
    pub after_tie: AfterTie,
}

/// What happens when the highest total is shared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AfterTie {
    Draw,
    /// Everyone rolls again.
    Restart,
}

impl Duel {
    pub const MOST_PLAYERS: usize = 8;

    /// The same rules for just these players, in this order.
    pub fn between(&self, players: &[usize]) -> Self {
        let players = players.iter().map(|&player| self.players[player].clone()).collect();
        Self { players, after_tie: self.after_tie }
    }

    pub fn dice_count(&self) -> usize {
        self.players.iter().map(Dice::count).sum()
    }
}

/// The player with the highest total, unless that is shared.
pub fn winner<T: Ord + Copy>(totals: &[T]) -> Option<usize> {
    let highest = *totals.iter().max()?;
    let mut holders = (0..totals.len()).filter(|&player| totals[player] == highest);
    holders.next().filter(|_| holders.next().is_none())
}
