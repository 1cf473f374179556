use thiserror::Error;

use super::Bet;
use crate::chance::Generator;

/// The faces that a bet's dice show, and the heaps that they set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Roll {
    faces: Vec<Vec<u32>>,
    heaps: Vec<u32>,
}

/// Heaps are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum RollError {
    #[error("there are faces for {given} heaps, not {expected}")]
    HeapCount { expected: usize, given: usize },
    #[error("a heap of {expected} dice has {given} faces")]
    DiceCount { heap: usize, expected: usize, given: usize },
    #[error("a die of {sides} sides cannot show {face}")]
    NoSuchFace { heap: usize, sides: u32, face: u32 },
}

impl Roll {
    pub fn random(bet: &Bet, generator: &mut Generator) -> Self {
        Self::showing(bet, bet.heaps().iter().map(|dice| dice.roll(generator)).collect())
    }

    /// A roll that was written down, checked against the dice.
    pub fn from_faces(bet: &Bet, faces: Vec<Vec<u32>>) -> Result<Self, RollError> {
        if faces.len() != bet.heaps().len() {
            return Err(RollError::HeapCount { expected: bet.heaps().len(), given: faces.len() });
        }
        for (heap, (dice, faces)) in bet.heaps().iter().zip(&faces).enumerate() {
            let (expected, given) = (dice.count(), faces.len());
            if given != expected {
                return Err(RollError::DiceCount { heap, expected, given });
            }
            for ((_, sides), &face) in dice.each_die().zip(faces) {
                if !(1..=sides).contains(&face) {
                    return Err(RollError::NoSuchFace { heap, sides, face });
                }
            }
        }
        Ok(Self::showing(bet, faces))
    }

    fn showing(bet: &Bet, faces: Vec<Vec<u32>>) -> Self {
        let thrown = bet.heaps().iter().zip(&faces);
        let heaps = thrown.map(|(dice, faces)| dice.total(faces.iter().copied()) as u32).collect();
        Self { faces, heaps }
    }

    /// For each heap, a face for each of its dice.
    pub fn faces(&self) -> &[Vec<u32>] {
        &self.faces
    }

    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }
}
