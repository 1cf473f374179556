//! Each player rolls their own dice once, and the highest total wins.

mod odds;
mod pairs;
mod simulation;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::chance::{Dice, Generator};
use crate::engine::{IllegalMove, Playable, Random};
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

/// A move is a roll by everyone: the sides of each player's dice. The state is their latest totals.
impl Playable for Duel {
    type State = Vec<i64>;
    type Move = Vec<Vec<u32>>;
    /// The winner, or for a tie the number of players.
    type Outcome = usize;
    type Error = IllegalMove;

    fn start(&self) -> Vec<i64> {
        Vec::new()
    }

    fn play(&self, totals: &mut Vec<i64>, roll: &Vec<Vec<u32>>) -> Result<(), IllegalMove> {
        let rolled = self.players.iter().zip(roll);
        let fits = rolled.clone().all(|(dice, sides)| dice.can_show(sides));
        if !fits || roll.len() != self.players.len() || self.outcome(totals).is_some() {
            return Err(IllegalMove);
        }
        *totals = rolled.map(|(dice, sides)| dice.throw(sides).total).collect();
        Ok(())
    }

    fn outcome(&self, totals: &Vec<i64>) -> Option<usize> {
        let is_drawn = !totals.is_empty() && self.after_tie == AfterTie::Draw;
        winner(totals).or(is_drawn.then_some(self.players.len()))
    }
}

impl Random for Duel {
    fn draw(&self, _: &Vec<i64>, generator: &mut Generator) -> Vec<Vec<u32>> {
        self.players.iter().map(|dice| dice.roll(generator)).collect()
    }
}

/// The player with the highest total, unless that is shared.
pub fn winner<T: Ord + Copy>(totals: &[T]) -> Option<usize> {
    let highest = *totals.iter().max()?;
    let mut holders = (0..totals.len()).filter(|&player| totals[player] == highest);
    holders.next().filter(|_| holders.next().is_none())
}
