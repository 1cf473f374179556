//! What can go wrong while a game is played, and where in its text.

use std::ops::Range;

use thiserror::Error;

use super::datum::Datum;
use crate::link::shortened;
use crate::link::values::grouped;

/// Some bytes of the rules' text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this one to the end of the other.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start, end: other.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

/// Something that the rules ask for and that cannot be done.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    pub span: Span,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Error)]
pub enum Problem {
    #[error("“{0}” has no value yet.")]
    Unset(String),
    #[error("This needs {wanted}, and {} is {}.", shown(found), found.kind())]
    Kind { wanted: &'static str, found: Datum },
    #[error("{} is {}, and {} is {}. They cannot be put in order.", shown(.0), .0.kind(), shown(.1), .1.kind())]
    Unordered(Datum, Datum),
    #[error("This needs a whole number, and it is {}.", shown(.0))]
    NotWhole(Datum),
    #[error("A count must be a whole number from 0 up, and this one is {}.", shown(.0))]
    NotACount(Datum),
    #[error("A chance must be from 0 to 1, and this one is {}.", shown(.0))]
    NotAChance(Datum),
    #[error("This divides by zero.")]
    DivisionByZero,
    #[error("The list is empty, so there is nothing to take from it.")]
    EmptyList,
    #[error("This takes {wanted} from a list that holds only {size}.")]
    TooFew { wanted: u64, size: u64 },
    #[error("{} is not in the list, so it cannot be taken out.", shown(.0))]
    Missing(Datum),
    #[error("A list of {size} has no place {}.", shown(place))]
    NoSuchPlace { place: Datum, size: u64 },
    #[error("There is nothing to choose from.")]
    NoOptions,
    #[error("This loop turns for ever, with no chance or choice in it.")]
    EndlessLoop,
    #[error(transparent)]
    Beyond(Limit),
}

/// A stated limit on what one game may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Error)]
pub enum Limit {
    #[error(
        "A list may hold {} items, counting like ones side by side as one.",
        grouped(Self::RUNS)
    )]
    ListRuns,
    #[error("A list may hold {} items in all.", grouped(Self::ITEMS))]
    ListItems,
    #[error("Lists may be nested {} deep.", Self::DEPTH)]
    ListDepth,
    #[error("A number may have about {} digits.", grouped(Self::BITS * 3 / 10_000 * 1_000))]
    Digits,
    #[error("The rules do too much between one throw or choice and the next.")]
    Work,
    #[error("This loop turns on and on, with no chance or choice in it. Does it ever stop?")]
    Turns,
    #[error("One throw or draw may have {} items.", grouped(Self::THROWS))]
    Throws,
}

impl Limit {
    pub const RUNS: u64 = 100_000;
    pub const ITEMS: u64 = 1_000_000_000_000_000;
    pub const THROWS: u64 = 10_000;
    pub const DEPTH: usize = 8;
    pub const BITS: u64 = 16_800;
}

impl Problem {
    #[expect(clippy::unnecessary_box_returns, reason = "a small error keeps every step quick")]
    pub fn at(self, span: Span) -> Box<Fault> {
        Box::new(Fault { span, problem: self })
    }
}

impl From<Limit> for Problem {
    fn from(limit: Limit) -> Self {
        Self::Beyond(limit)
    }
}

fn shown(datum: &Datum) -> String {
    shortened(&datum.to_string(), 40)
}
