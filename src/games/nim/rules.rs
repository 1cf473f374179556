//! The rules, and the positions that they allow. All that a rule for taking decides is in
//! [`Take::allowed`].

use std::ops::RangeInclusive;
use std::sync::LazyLock;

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
    Series(Series),
    /// From 1 to half of the heap.
    Half,
    /// Fibonacci Nim: first any amount but all, and then at most twice what the last move took.
    Double,
}

/// Amounts in increasing order that are not simply 1 to k. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amounts(Vec<u32>);

/// The amounts that one move may take from one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed<'a> {
    UpTo(u32),
    /// These amounts, in increasing order.
    Listed(&'a [u32]),
}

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

    /// What may be taken from a heap of this size, after a move that took `previous`.
    fn allowed(&self, size: u32, previous: Option<u32>) -> Allowed<'_> {
        let allowed = match self {
            Self::Any => Allowed::UpTo(size),
            Self::UpTo(most) => Allowed::UpTo(*most),
            Self::Only(amounts) => Allowed::Listed(&amounts.0),
            Self::Series(series) => Allowed::Listed(series.amounts()),
            Self::Half => Allowed::UpTo(size / 2),
            Self::Double => Allowed::UpTo(match previous {
                Some(amount) => amount.saturating_mul(2),
                None => size.saturating_sub(1),
            }),
        };
        allowed.at_most(size)
    }

    /// What may be taken from a heap of this size on a game's first move.
    pub fn opening(&self, size: u32) -> Allowed<'_> {
        self.allowed(size, None)
    }

    /// The largest heap that may be played under this rule.
    pub fn largest_heap(&self) -> u32 {
        match self {
            Self::Any | Self::UpTo(_) | Self::Half | Self::Double => Position::LARGEST_HEAP,
            Self::Only(_) => Amounts::LARGEST_HEAP,
            Self::Series(series) => series.largest_heap(),
        }
    }

    pub fn most_heaps(&self) -> usize {
        if *self == Self::Double { 1 } else { Position::MOST_HEAPS }
    }
}

impl Allowed<'_> {
    pub fn count(self) -> u32 {
        match self {
            Self::UpTo(most) => most,
            Self::Listed(amounts) => amounts.len() as u32,
        }
    }

    /// The amounts in increasing order, by a rank from 0.
    pub fn ranked(self, rank: u32) -> Option<u32> {
        match self {
            Self::UpTo(most) => (rank < most).then(|| rank + 1),
            Self::Listed(amounts) => amounts.get(rank as usize).copied(),
        }
    }

    pub fn largest(self) -> Option<u32> {
        self.ranked(self.count().checked_sub(1)?)
    }

    pub fn at_most(self, limit: u32) -> Self {
        match self {
            Self::UpTo(most) => Self::UpTo(most.min(limit)),
            Self::Listed(all) => {
                Self::Listed(&all[..all.partition_point(|&amount| amount <= limit)])
            }
        }
    }

    pub fn contains(self, amount: u32) -> bool {
        self.at_most(amount).largest() == Some(amount)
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

/// An endless set of amounts that a move may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Series {
    Squares,
    Primes,
    /// The powers of two, 1 included.
    Powers,
}

impl Series {
    /// Squares and primes have no formula for their Grundy values, and so need a table.
    fn largest_heap(self) -> u32 {
        match self {
            Self::Squares | Self::Primes => Amounts::LARGEST,
            Self::Powers => Position::LARGEST_HEAP,
        }
    }

    /// Its amounts in increasing order, as far as the largest heap.
    fn amounts(self) -> &'static [u32] {
        static SQUARES: LazyLock<Vec<u32>> =
            LazyLock::new(|| (1..=Amounts::LARGEST.isqrt()).map(|root| root * root).collect());
        static PRIMES: LazyLock<Vec<u32>> =
            LazyLock::new(|| (2..=Amounts::LARGEST).filter(|&number| is_prime(number)).collect());
        static POWERS: LazyLock<Vec<u32>> =
            LazyLock::new(|| (0..u32::BITS).map(|bit| 1 << bit).collect());
        match self {
            Self::Squares => &SQUARES,
            Self::Primes => &PRIMES,
            Self::Powers => &POWERS,
        }
    }
}

fn is_prime(number: u32) -> bool {
    (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor))
}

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
