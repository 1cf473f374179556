use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use thiserror::Error;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub last: Last,
    pub take: Take,
}

/// What making the last move does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Last {
    /// Normal play.
    #[default]
    Wins,
    /// Misère play.
    Loses,
}

/// How many counters a move may take from its heap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Take {
    #[default]
    Any,
    /// From 1 to this many, which is at least 1.
    UpTo(u32),
    Only(Amounts),
}

/// Amounts in increasing order that are not simply 1 to k. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amounts(Vec<u32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum TakeError {
    #[error("no amount is allowed")]
    Empty,
    #[error("a move must take something")]
    Zero,
    #[error("an amount of {asked} is past the limit of {limit}")]
    TooLarge { limit: u32, asked: u64 },
}

impl Amounts {
    pub const LARGEST: u32 = 10_000;
    /// The largest heap under a set of amounts, whose Grundy values need a table.
    pub const LARGEST_HEAP: u32 = 100_000;

    pub fn as_slice(&self) -> &[u32] {
        &self.0
    }

    /// Those that a heap of this size can give.
    pub(super) fn within(&self, size: u32) -> &[u32] {
        &self.0[..self.0.partition_point(|&amount| amount <= size)]
    }
}

impl Take {
    /// The rule that allows every amount in these ranges, in whatever order and overlap they come.
    pub fn from_ranges(ranges: &[RangeInclusive<u64>]) -> Result<Self, TakeError> {
        let runs = merged(ranges);
        let largest = *runs.last().ok_or(TakeError::Empty)?.end();
        if runs[0].contains(&0) {
            return Err(TakeError::Zero);
        }
        let gapless = runs[0] == (1..=largest);
        let limit = if gapless { Position::LARGEST_HEAP } else { Amounts::LARGEST };
        if largest > limit.into() {
            return Err(TakeError::TooLarge { limit, asked: largest });
        }
        Ok(if gapless {
            Self::UpTo(largest as u32)
        } else {
            Self::Only(Amounts(runs.into_iter().flatten().map(|amount| amount as u32).collect()))
        })
    }

    pub fn allows(&self, amount: u32) -> bool {
        match self {
            Self::Any => amount > 0,
            Self::UpTo(most) => (1..=*most).contains(&amount),
            Self::Only(amounts) => amounts.0.binary_search(&amount).is_ok(),
        }
    }

    /// The largest heap that may be played under this rule.
    pub fn largest_heap(&self) -> u32 {
        match self {
            Self::Any | Self::UpTo(_) => Position::LARGEST_HEAP,
            Self::Only(_) => Amounts::LARGEST_HEAP,
        }
    }

    /// How many different amounts may be taken from a heap of this size.
    pub fn choices(&self, size: u32) -> u32 {
        match self {
            Self::Any => size,
            Self::UpTo(most) => size.min(*most),
            Self::Only(amounts) => amounts.within(size).len() as u32,
        }
    }

    /// The allowed amounts in increasing order, by a `rank` from 0 to below [`Self::choices`].
    pub fn amount(&self, rank: u32) -> u32 {
        match self {
            Self::Any | Self::UpTo(_) => rank + 1,
            Self::Only(amounts) => amounts.0[rank as usize],
        }
    }
}

/// The same numbers as runs in increasing order, with a gap between each and the next.
fn merged(ranges: &[RangeInclusive<u64>]) -> Vec<RangeInclusive<u64>> {
    let mut runs: Vec<_> = ranges.iter().filter(|range| !range.is_empty()).cloned().collect();
    runs.sort_unstable_by_key(|run| *run.start());
    runs.dedup_by(|next, run| {
        let touches = *next.start() <= run.end().saturating_add(1);
        if touches {
            *run = *run.start()..=*run.end().max(next.end());
        }
        touches
    });
    runs
}

/// The sizes of the heaps. An emptied heap keeps its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    heaps: Vec<u32>,
}

/// Taking `amount` counters from one heap. Heaps are counted from 0, here and in the errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub heap: usize,
    pub amount: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub(crate) enum HeapsError {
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
        Self::check_count(heaps.len())?;
        let limit = take.largest_heap();
        match heaps.iter().position(|&size| size > limit.into()) {
            Some(heap) => Err(HeapsError::TooLarge { heap, limit, asked: heaps[heap] }),
            None => Ok(Self { heaps: heaps.iter().map(|&size| size as u32).collect() }),
        }
    }

    /// Whether a game may have this many heaps.
    pub fn check_count(heaps: usize) -> Result<(), HeapsError> {
        match heaps {
            0 => Err(HeapsError::Empty),
            1..=Self::MOST_HEAPS => Ok(()),
            asked => Err(HeapsError::TooMany { limit: Self::MOST_HEAPS, asked }),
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

    pub fn has_move(&self, take: &Take) -> bool {
        take.choices(self.largest()) > 0
    }

    /// The position that a move leaves.
    pub fn after(&self, step: Move, take: &Take) -> Result<Self, MoveError> {
        if !self.has_move(take) {
            return Err(MoveError::GameOver);
        }
        match self.heaps.get(step.heap) {
            None => Err(MoveError::NoSuchHeap { heaps: self.heaps.len() }),
            Some(_) if step.amount == 0 => Err(MoveError::TakesNothing),
            Some(&holds) if step.amount > holds => Err(MoveError::MoreThanHeap { holds }),
            Some(_) if !take.allows(step.amount) => Err(MoveError::AmountNotAllowed),
            Some(_) => Ok(self.after_legal(step)),
        }
    }

    pub(super) fn after_legal(&self, step: Move) -> Self {
        let mut next = self.clone();
        next.heaps[step.heap] -= step.amount;
        next
    }

    pub(super) fn put_back(&mut self, step: Move) {
        self.heaps[step.heap] += step.amount;
    }
}
