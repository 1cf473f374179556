//! The bet on a game of Nim whose heaps are set by dice and then played perfectly.

mod odds;
mod simulation;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::nim::{Grundy, HeapsError, Position, Rules};
use crate::chance::{Dice, Generator, Throw};
pub use odds::{BetOdds, LosingMap, LosingRoll, losing_rolls};
pub use simulation::FastSimulator;

/// The dice for each heap, and the rules of the game that follows the roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bet {
    heaps: Vec<Dice>,
    rules: Rules,
}

/// Heaps are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum BetError {
    #[error(transparent)]
    Heaps(#[from] HeapsError),
    #[error("{asked} dice are past the limit of {limit}")]
    TooManyDice { limit: u32, asked: u64 },
    #[error("the dice can roll a heap of {lowest}")]
    Negative { heap: usize, lowest: i64 },
    #[error("the rule gives its heaps no Grundy values")]
    NoValues,
}

impl Bet {
    pub const MOST_DICE: u32 = 1_000;
    pub const LARGEST_HEAP: u32 = 10_000;

    pub fn new(heaps: Vec<Dice>, rules: Rules) -> Result<Self, BetError> {
        Grundy::new(&rules.take, 0).ok_or(BetError::NoValues)?;
        Position::check_count(heaps.len(), &rules.take)?;
        let asked: u64 = heaps.iter().map(|dice| dice.count() as u64).sum();
        if asked > Self::MOST_DICE.into() {
            return Err(BetError::TooManyDice { limit: Self::MOST_DICE, asked });
        }
        for (heap, dice) in heaps.iter().enumerate() {
            let lowest = dice.lowest();
            if lowest < 0 {
                return Err(BetError::Negative { heap, lowest });
            }
            let asked = dice.highest() as u64;
            if asked > Self::LARGEST_HEAP.into() {
                return Err(HeapsError::TooLarge { heap, limit: Self::LARGEST_HEAP, asked }.into());
            }
        }
        Ok(Self { heaps, rules })
    }

    pub fn heaps(&self) -> &[Dice] {
        &self.heaps
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether its odds are sure to take next to no time.
    pub fn is_slight(&self) -> bool {
        self.heaps.iter().map(Dice::count).sum::<usize>() <= 200
            && self.largest() < 256
            && self.heaps.iter().all(|dice| dice.forecast().steps < 1e5)
    }

    /// The largest heap that can come up.
    fn largest(&self) -> u32 {
        self.heaps.iter().map(|dice| dice.highest() as u32).max().unwrap_or(0)
    }

    fn grundy(&self) -> Grundy {
        Grundy::new(&self.rules.take, self.largest()).expect("a bet is refused without values")
    }

    /// Each different dice expression, with the number of heaps that it sets.
    fn kinds(&self) -> Vec<(&Dice, u32)> {
        let mut kinds: Vec<(&Dice, u32)> = Vec::new();
        for dice in &self.heaps {
            match kinds.iter_mut().find(|(kind, _)| *kind == dice) {
                Some((_, copies)) => *copies += 1,
                None => kinds.push((dice, 1)),
            }
        }
        kinds
    }
}

/// The faces that a bet's dice show, and the heaps that they set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    throws: Vec<Throw>,
    heaps: Vec<u32>,
}

/// Heaps are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum RollError {
    #[error("there are faces for {given} heaps, not {expected}")]
    HeapCount { expected: usize, given: usize },
    #[error("a heap of {expected} dice has {given} faces")]
    DiceCount { heap: usize, expected: usize, given: usize },
    #[error("a die cannot show {face}")]
    NoSuchFace { heap: usize, face: i64 },
}

impl Roll {
    pub fn random(bet: &Bet, generator: &mut Generator) -> Self {
        Self::of(bet.heaps().iter().map(|dice| dice.random_throw(generator)).collect())
    }

    /// A roll that was written down, checked against the dice.
    pub fn from_faces(bet: &Bet, faces: &[Vec<i64>]) -> Result<Self, RollError> {
        if faces.len() != bet.heaps().len() {
            return Err(RollError::HeapCount { expected: bet.heaps().len(), given: faces.len() });
        }
        let mut throws = Vec::new();
        for (heap, (dice, faces)) in bet.heaps().iter().zip(faces).enumerate() {
            let (given, mut shown, mut wrong) = (faces.len(), faces.iter(), None);
            let throw = dice.throw_with(&mut |die| {
                let face = *shown.next()?;
                wrong = Some(face).filter(|&face| die.side_with(face).is_none());
                die.side_with(face)
            });
            if let Some(face) = wrong {
                return Err(RollError::NoSuchFace { heap, face });
            }
            let expected =
                throw.as_ref().map_or(dice.count().max(given + 1), |throw| throw.dice.len());
            throws.push(throw.filter(|_| expected == given).ok_or(RollError::DiceCount {
                heap,
                expected,
                given,
            })?);
        }
        Ok(Self::of(throws))
    }

    fn of(throws: Vec<Throw>) -> Self {
        Self { heaps: throws.iter().map(|throw| throw.total as u32).collect(), throws }
    }

    /// The dice of each heap.
    pub fn throws(&self) -> &[Throw] {
        &self.throws
    }

    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }
}
