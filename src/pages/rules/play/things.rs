//! Values, as the things that would lie on a table.

use serde::{Deserialize, Serialize};

use crate::lang::datum::{Datum, List};
use crate::lang::rules::syntax::{HEADS, TAILS};
use crate::link::shortened;
use crate::present::number::{grouped, quantity};

/// The texts that are drawn as balls. The style sheet has a colour for each.
const COLOURS: [&str; 8] = ["red", "blue", "green", "yellow", "black", "white", "orange", "purple"];
/// The most things that a row shows one by one.
pub const LONGEST_ROW: u64 = 36;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Thing {
    pub text: String,
    pub look: Look,
    /// How many like it this stands for, in a row too long to lay out.
    pub copies: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Look {
    Tile,
    Die,
    /// A die that was thrown, and does not count.
    Dropped,
    Heads,
    Tails,
    Card {
        is_red: bool,
    },
    Ball,
    /// A heap of so many counters.
    Heap(u8),
    /// Where a thing has been taken from a row.
    Gap,
    /// Words between things.
    Words,
}

/// A value in a few letters: `7`, `hold`, `3 4 4` or `none`.
pub fn label(value: &Datum) -> String {
    const LONGEST: usize = 40;
    let label = match value {
        Datum::Truth(truth) => if *truth { "yes" } else { "no" }.to_owned(),
        Datum::Number(number) if value.as_whole().is_some() => quantity(&number.fraction()),
        Datum::List(list) if list.size() == 0 => "none".to_owned(),
        Datum::List(list) if list.runs().iter().all(|(item, _)| item.as_list().is_none()) => {
            list.items().take(LONGEST).map(label).collect::<Vec<_>>().join(" ")
        }
        Datum::List(_) => "…".to_owned(),
        _ => value.plain(),
    };
    shortened(&label, LONGEST)
}

impl Thing {
    pub fn of(value: &Datum, has_pips: bool) -> Self {
        let look = match value {
            Datum::Number(_) if has_pips && matches!(value.as_whole(), Some(1..=6)) => Look::Die,
            Datum::Text(text) if **text == HEADS => Look::Heads,
            Datum::Text(text) if **text == TAILS => Look::Tails,
            Datum::Text(text) if COLOURS.contains(&text.as_str()) => Look::Ball,
            Datum::Card(card) => Look::Card { is_red: matches!(card.suit(), 1 | 2) },
            _ => Look::Tile,
        };
        Self { text: label(value), look, copies: 1 }
    }

    pub fn words(text: String) -> Self {
        Self { text, look: Look::Words, copies: 1 }
    }
}

/// Each item of a short list. A long one is shown by its runs if they are few, or else by its end.
pub fn row(list: &List, has_pips: bool) -> Vec<Thing> {
    const MOST_RUNS: usize = 13;
    let thing = |item| Thing::of(item, has_pips);
    if list.size() <= LONGEST_ROW {
        return list.items().map(thing).collect();
    }
    if list.runs().len() <= MOST_RUNS {
        let run =
            |(item, copies): &(Datum, u64)| Thing { copies: *copies, ..Thing::of(item, has_pips) };
        return list.runs().iter().map(run).collect();
    }
    let mut things: Vec<Thing> = list.items().rev().take(MOST_RUNS).map(thing).collect();
    things.push(Thing::words(format!("{} more, then", grouped(list.size() - MOST_RUNS as u64))));
    things.reverse();
    things
}

/// The places, from the first, at which a short row of unlike things has lost some. There are none
/// if it has changed in any other way.
pub fn gaps(whole: &Datum, left: &List) -> Vec<usize> {
    const LONGEST: u64 = 15;
    let is_short = |whole: &&List| {
        whole.size() <= LONGEST && whole.sorted().runs().len() as u64 == whole.size()
    };
    let Some(whole) = whole.as_list().filter(is_short) else { return Vec::new() };
    let mut left = left.items().peekable();
    let lost = whole.items().enumerate().filter(|(_, item)| left.next_if_eq(item).is_none());
    let gaps = lost.map(|(place, _)| place).collect();
    if left.peek().is_none() { gaps } else { Vec::new() }
}

/// A row for a screen reader.
pub fn aloud(things: &[Thing]) -> String {
    let said = |Thing { text, look, copies }: &Thing| match (look, copies) {
        (Look::Dropped, _) => format!("{text} (dropped)"),
        (_, 1) => text.clone(),
        _ => format!("{} of {text}", grouped(*copies)),
    };
    things.iter().filter(|thing| thing.look != Look::Gap).map(said).collect::<Vec<_>>().join(" ")
}
