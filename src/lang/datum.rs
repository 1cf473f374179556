//! What a name can hold.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};
use std::rc::Rc;
use std::{iter, mem};

use smallvec::SmallVec;

use super::amount::Amount;
use crate::exact::Fraction;

/// A value of the rules language. Any two can be ordered, so that any list can be sorted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    Truth(bool),
    Number(Amount),
    Text(Rc<String>),
    Card(Card),
    List(List),
}

/// One of a pack of 52.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub u8);

/// A list in run-length encoding, so that a bag of many like things is as small as one of few.
/// No run is empty, and no two side by side hold the same item.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct List(Rc<SmallVec<[Run; 4]>>);

/// An item, and how many times in a row it stands.
pub type Run = (Datum, u64);

impl Datum {
    pub const fn whole(number: i64) -> Self {
        Self::Number(Amount::Whole(number))
    }

    pub fn text(text: &str) -> Self {
        Self::Text(Rc::new(text.to_owned()))
    }

    pub fn as_whole(&self) -> Option<i64> {
        match self {
            Self::Number(Amount::Whole(whole)) => Some(*whole),
            _ => None,
        }
    }

    pub fn as_list(&self) -> Option<&List> {
        match self {
            Self::List(list) => Some(list),
            _ => None,
        }
    }

    /// As a sentence shows it: text needs no quotation marks there.
    pub fn plain(&self) -> String {
        match self {
            Self::Text(text) => text.to_string(),
            _ => self.to_string(),
        }
    }

    /// About how much of the heap a number takes.
    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Number(number @ Amount::Other(_)) => 100 + number.excess_bits() as usize / 4,
            _ => 0,
        }
    }

    /// Its kind, as a message says it.
    pub fn kind(&self) -> &'static str {
        ["a condition", "a number", "text", "a card", "a list"][self.kind_order()]
    }

    fn kind_order(&self) -> usize {
        match self {
            Self::Truth(_) => 0,
            Self::Number(_) => 1,
            Self::Text(_) => 2,
            Self::Card(_) => 3,
            Self::List(_) => 4,
        }
    }
}

impl Ord for Datum {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(left), Self::Number(right)) => left.compare(right),
            (Self::Truth(left), Self::Truth(right)) => left.cmp(right),
            (Self::Text(left), Self::Text(right)) => left.cmp(right),
            (Self::Card(left), Self::Card(right)) => left.cmp(right),
            (Self::List(left), Self::List(right)) => left.compare(right),
            _ => self.kind_order().cmp(&other.kind_order()),
        }
    }
}

impl PartialOrd for Datum {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<bool> for Datum {
    fn from(truth: bool) -> Self {
        Self::Truth(truth)
    }
}

impl From<Fraction> for Datum {
    fn from(number: Fraction) -> Self {
        Self::Number(number.into())
    }
}

impl From<List> for Datum {
    fn from(list: List) -> Self {
        Self::List(list)
    }
}

impl Card {
    pub const SUITS: [&str; 4] = ["clubs", "diamonds", "hearts", "spades"];

    /// The whole pack, sorted.
    pub fn pack() -> impl Iterator<Item = Self> {
        (0..52).map(Self)
    }

    /// From 1, the ace, to 13.
    pub fn rank(self) -> i64 {
        i64::from(self.0 / 4 + 1)
    }

    /// Its place among [`Self::SUITS`].
    pub fn suit(self) -> usize {
        usize::from(self.0 % 4)
    }
}

impl List {
    pub fn runs(&self) -> &[Run] {
        &self.0
    }

    pub fn size(&self) -> u64 {
        self.0.iter().map(|(_, copies)| copies).sum()
    }

    /// Every item in turn. There may be far more of them than runs.
    pub fn items(&self) -> impl DoubleEndedIterator<Item = &Datum> + Clone {
        self.0.iter().flat_map(|(item, copies)| (0..*copies).map(move |_| item))
    }

    /// The item after so many others.
    pub fn get(&self, mut before: u64) -> Option<&Datum> {
        for (item, copies) in self.runs() {
            match before.checked_sub(*copies) {
                Some(rest) => before = rest,
                None => return Some(item),
            }
        }
        None
    }

    /// Adds copies of an item at the end.
    pub fn push(&mut self, item: Datum, copies: u64) {
        push(Rc::make_mut(&mut self.0), item, copies);
    }

    /// Another item in the place of each.
    pub fn map(&self, mut change: impl FnMut(&Datum) -> Datum) -> Self {
        self.0.iter().map(|(item, copies)| (change(item), *copies)).collect()
    }

    pub fn is_sorted(&self) -> bool {
        self.0.is_sorted_by(|one, other| one.0 < other.0)
    }

    pub fn sorted(&self) -> Self {
        if self.is_sorted() {
            return self.clone();
        }
        let mut runs = (*self.0).clone();
        runs.sort_by(|one, other| one.0.cmp(&other.0));
        runs.into_iter().collect()
    }

    /// Item by item, with the shorter first if one begins the other.
    fn compare(&self, other: &Self) -> Ordering {
        let (mut ours, mut theirs) = (self.0.iter(), other.0.iter());
        loop {
            let (one, another) = match (ours.next(), theirs.next()) {
                (Some(one), Some(another)) => (one, another),
                (one, another) => return one.is_some().cmp(&another.is_some()),
            };
            let after = |rest: Option<&Run>| rest.map(|next| &next.0).cmp(&Some(&one.0));
            match one.0.cmp(&another.0) {
                Ordering::Equal if one.1 < another.1 => return after(ours.next()),
                Ordering::Equal if one.1 > another.1 => return after(theirs.next()).reverse(),
                Ordering::Equal => {}
                order => return order,
            }
        }
    }
}

fn push(runs: &mut SmallVec<[Run; 4]>, item: Datum, copies: u64) {
    match runs.last_mut() {
        Some((last, known)) if *last == item => *known += copies,
        _ if copies > 0 => runs.push((item, copies)),
        _ => {}
    }
}

impl FromIterator<Run> for List {
    fn from_iter<Runs: IntoIterator<Item = Run>>(all: Runs) -> Self {
        let mut runs = SmallVec::new();
        all.into_iter().for_each(|(item, copies)| push(&mut runs, item, copies));
        Self(Rc::new(runs))
    }
}

impl FromIterator<Datum> for List {
    fn from_iter<Items: IntoIterator<Item = Datum>>(items: Items) -> Self {
        items.into_iter().zip(iter::repeat(1)).collect()
    }
}

/// As the rules would write it.
impl Display for Datum {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Truth(truth) => truth.fmt(f),
            Self::Number(number) => number.fraction().fmt(f),
            Self::Text(text) => write!(f, "\"{text}\""),
            Self::Card(card) => card.fmt(f),
            Self::List(list) => list.fmt(f),
        }
    }
}

impl Display for Card {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let suit = ['♣', '♦', '♥', '♠'][self.suit()];
        match self.rank() {
            1 => write!(f, "A{suit}"),
            rank @ 11.. => write!(f, "{}{suit}", ['J', 'Q', 'K'][rank as usize - 11]),
            rank => write!(f, "{rank}{suit}"),
        }
    }
}

impl Display for List {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        /// A longer run is written with `of`.
        const LONGEST_RUN: u64 = 6;
        let (mut parts, mut items) = (Vec::new(), Vec::new());
        let bracketed = |items: Vec<String>| format!("[{}]", items.join(", "));
        for (item, copies) in self.runs() {
            if *copies <= LONGEST_RUN {
                items.extend(iter::repeat_n(item.to_string(), *copies as usize));
                continue;
            }
            if !items.is_empty() {
                parts.push(bracketed(mem::take(&mut items)));
            }
            parts.push(match item {
                Datum::List(_) => format!("{copies} of [{item}]"),
                _ => format!("{copies} of {item}"),
            });
        }
        if !items.is_empty() || parts.is_empty() {
            parts.push(bracketed(items));
        }
        parts.join(" + ").fmt(f)
    }
}
