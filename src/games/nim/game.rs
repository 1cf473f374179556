use serde::{Deserialize, Serialize};

use super::{Allowed, HeapsError, Last, Move, MoveError, Position, Rules};
use crate::engine::{Match, Playable};

/// A game of Nim in progress.
pub type NimMatch = Match<Nim>;

/// The rules of a game of Nim, and the heaps that it starts from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nim {
    rules: Rules,
    start: Position,
}

/// A player, named by the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    First,
    Second,
}

/// Who won, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Side,
    /// `None` when there was no move even at the start.
    pub last_mover: Option<Side>,
    /// Counters in heaps too small for any allowed amount.
    pub stranded: u64,
}

impl Side {
    /// Whose turn it is after this many moves.
    pub fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) { Self::First } else { Self::Second }
    }

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl Playable for Nim {
    type State = Position;
    type Move = Move;
    /// Whether the player who has no move left wins.
    type Outcome = bool;
    type Error = MoveError;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn play(&self, position: &mut Position, &step: &Move) -> Result<(), MoveError> {
        *position = position.after(step, &self.rules.take)?;
        Ok(())
    }

    fn outcome(&self, position: &Position) -> Option<bool> {
        (!position.has_move(&self.rules.take)).then_some(self.rules.last == Last::Loses)
    }
}

impl NimMatch {
    pub fn new(rules: Rules, heaps: &[impl Copy + Into<u64>]) -> Result<Self, HeapsError> {
        let heaps: Vec<u64> = heaps.iter().map(|&size| size.into()).collect();
        Ok(Self::begin(Nim { start: Position::new(&heaps, &rules.take)?, rules }))
    }

    pub fn rules(&self) -> &Rules {
        &self.game().rules
    }

    pub fn start(&self) -> &Position {
        &self.game().start
    }

    /// The heaps as they stand now.
    pub fn position(&self) -> &Position {
        self.state()
    }

    pub fn to_move(&self) -> Side {
        Side::after(self.moves().len())
    }

    /// What the next move may take from a heap.
    pub fn allowed(&self, heap: usize) -> Allowed<'_> {
        self.position().allowed(heap, &self.rules().take)
    }

    /// The game as a move would leave it.
    pub fn after(&self, step: Move) -> Result<Self, MoveError> {
        let mut next = self.clone();
        next.play(step).map(|()| next)
    }

    /// The same game, begun one move by each side later, so that it is still the same side's turn.
    pub fn without_first_round(&self) -> Option<Self> {
        let ([first, second], rest) = self.moves().split_first_chunk()?;
        let start = self.start().after_legal(*first).after_legal(*second).afresh();
        Some(Self::resume(Nim { rules: self.rules().clone(), start }, rest.iter().copied()))
    }

    /// Who won and why, or `None` while the game is under way.
    pub fn ending(&self) -> Option<Ending> {
        let stuck = self.to_move();
        Some(Ending {
            winner: if self.outcome()? { stuck } else { stuck.other() },
            last_mover: (!self.moves().is_empty()).then_some(stuck.other()),
            stranded: self.position().counters(),
        })
    }
}
