use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Allowed, Take};

/// The sizes of the heaps. An emptied heap keeps its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    heaps: Vec<u32>,
    /// What the move before took, which only [`Take::Double`] asks.
    previous: Option<u32>,
}

/// Taking `amount` counters from one heap. Heaps are counted from 0, here and in the errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub heap: usize,
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum HeapsError {
    #[error("there are no heaps")]
    Empty,
    #[error("{asked} heaps are past the limit of {limit}")]
    TooMany { limit: usize, asked: usize },
    #[error("a heap of {asked} is past the limit of {limit}")]
    TooLarge { heap: usize, limit: u32, asked: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum MoveError {
    #[error("the game is over")]
    GameOver,
    #[error("there are only {heaps} heaps")]
    NoSuchHeap { heaps: usize },
    #[error("a move must take something")]
    TakesNothing,
    #[error("the heap holds only {holds}")]
    MoreThanHeap { holds: u32 },
    #[error("the rules do not allow that amount")]
    AmountNotAllowed,
}

impl Position {
    pub const MOST_HEAPS: usize = 100;
    pub const LARGEST_HEAP: u32 = u32::MAX;

    /// Checks the heaps against the limits that hold under `take`.
    pub(super) fn new(heaps: &[u64], take: &Take) -> Result<Self, HeapsError> {
        Self::check_count(heaps.len(), take)?;
        let limit = take.largest_heap();
        match heaps.iter().position(|&size| size > limit.into()) {
            Some(heap) => Err(HeapsError::TooLarge { heap, limit, asked: heaps[heap] }),
            None => {
                Ok(Self { heaps: heaps.iter().map(|&size| size as u32).collect(), previous: None })
            }
        }
    }

    /// Whether a game may have this many heaps.
    pub fn check_count(asked: usize, take: &Take) -> Result<(), HeapsError> {
        match (asked, take.most_heaps()) {
            (0, _) => Err(HeapsError::Empty),
            (_, limit) if asked > limit => Err(HeapsError::TooMany { limit, asked }),
            _ => Ok(()),
        }
    }

    pub fn heaps(&self) -> &[u32] {
        &self.heaps
    }

    pub fn largest(&self) -> u32 {
        self.heaps.iter().copied().max().unwrap_or(0)
    }

    pub fn counters(&self) -> u64 {
        self.heaps.iter().copied().map(u64::from).sum()
    }

    /// What may be taken from a heap now. A heap that is not there allows nothing.
    pub(super) fn allowed<'a>(&self, heap: usize, take: &'a Take) -> Allowed<'a> {
        take.allowed(self.heaps.get(heap).copied().unwrap_or(0), self.previous)
    }

    pub(super) fn has_move(&self, take: &Take) -> bool {
        take.allowed(self.largest(), self.previous).count() > 0
    }

    /// The position that a move leaves.
    pub(super) fn after(&self, step: Move, take: &Take) -> Result<Self, MoveError> {
        if !self.has_move(take) {
            return Err(MoveError::GameOver);
        }
        match self.heaps.get(step.heap) {
            None => Err(MoveError::NoSuchHeap { heaps: self.heaps.len() }),
            Some(_) if step.amount == 0 => Err(MoveError::TakesNothing),
            Some(&holds) if step.amount > holds => Err(MoveError::MoreThanHeap { holds }),
            Some(_) if !self.allowed(step.heap, take).contains(step.amount) => {
                Err(MoveError::AmountNotAllowed)
            }
            Some(_) => Ok(self.after_legal(step)),
        }
    }

    pub(super) fn after_legal(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.heaps[step.heap] -= step.amount;
        next.previous = Some(step.amount);
        next
    }

    /// The same heaps, as the start of a game.
    pub(super) fn afresh(self) -> Self {
        Self { previous: None, ..self }
    }
}
