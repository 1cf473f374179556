//! The heaps, laid out for the table.

use super::reason::{Analysis, Group, Picture};
use super::words::COUNTER;
use crate::games::nim::{Hint, Level, Move, NimMatch};
use crate::pages::nim::link::HeapDice;
use crate::present::dice::{Face, faces};
use crate::present::number::grouped;

/// A larger heap is shown as a number.
const MOST_COUNTERS: u32 = 30;
/// With more heaps than this, every heap is shown as a number.
pub const MOST_ROWS: usize = 12;

/// Whether a heap of this game is shown as counters.
pub fn is_drawn(game: &NimMatch, size: u32) -> bool {
    size <= MOST_COUNTERS && game.position().heaps().len() <= MOST_ROWS
}

/// What is drawn on the heaps besides their counters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// A legal move that is picked, about to be made, or under review.
    pub preview: Option<Move>,
    /// The heap that a hint names.
    pub pointed: Option<usize>,
    /// The move that a hint gives.
    pub advice: Option<Move>,
    /// The groups of the heaps as the preview would leave them.
    pub pictures: Vec<Picture>,
}

impl Marks {
    /// Draws the heaps as the preview would leave them, and returns the words that go with that.
    pub fn draw(&mut self, game: &NimMatch, hint: &Hint, level: Option<Level>) -> Analysis {
        let analysis = match self.preview.and_then(|step| game.after(step).ok()) {
            Some(next) => Analysis::of(&next, &Hint::of(&next), level),
            None => Analysis::of(game, hint, level),
        };
        self.pictures.clone_from(&analysis.pictures);
        analysis
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heap {
    pub size: u32,
    /// `3 counters`.
    pub holds: String,
    /// The caption: `3 counters`, or `3 → 1 left` in a preview. A number on its own needs neither.
    pub count: String,
    pub dice: Vec<Face>,
    /// `None` for a heap that is shown as a number.
    pub places: Option<Vec<Spot>>,
    /// How many counters the previewed move takes from it.
    pub picked: Option<u32>,
    pub is_pointed: bool,
    /// `value 3`, and then any groups that cannot be drawn on the counters.
    pub value: String,
    pub groups: Vec<Group>,
    /// What the last move took from it.
    pub news: String,
}

/// A place in a heap's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    Counter(Counter),
    JustEmptied,
    Empty,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter {
    /// This counter and those after it.
    pub amount: u32,
    pub is_allowed: bool,
    pub is_picked: bool,
    pub is_advised: bool,
    /// The group that it is in, and its place there from 0.
    pub group: Option<(Group, u32)>,
}

pub fn lay_out(
    game: &NimMatch,
    marks: &Marks,
    throw: Option<&HeapDice>,
    last_mover: &str,
) -> Vec<Heap> {
    let sizes = game.position().heaps();
    let rolled = throw.and_then(|throw| Some(throw.roll.as_ref()?.throws()));
    let lay_out_heap = |(heap, &size): (usize, &u32)| {
        let taken_by = |step: Option<Move>| Some(step.filter(|step| step.heap == heap)?.amount);
        let (picked, just_lost) = (taken_by(marks.preview), taken_by(game.moves().last().copied()));
        let Picture { value, groups } = marks.pictures.get(heap).cloned().unwrap_or_default();
        let is_drawn = is_drawn(game, size);
        let (on_counters, beside) = if is_drawn && value.is_none() {
            (groups, Vec::new())
        } else {
            (Vec::new(), abridged(groups, sizes.len()))
        };
        let mut grouping =
            on_counters.iter().flat_map(|&group| (0..group.size).map(move |place| (group, place)));
        let place = |index: u32| match size.saturating_sub(index) {
            0 if index - size < just_lost.unwrap_or(0) => Spot::JustEmptied,
            0 => Spot::Empty,
            amount => Spot::Counter(Counter {
                amount,
                is_allowed: game.allowed(heap).contains(amount),
                is_picked: Some(amount) <= picked,
                is_advised: Some(amount) <= taken_by(marks.advice),
                group: grouping.next(),
            }),
        };
        let places = 0..game.start().heaps()[heap].min(MOST_COUNTERS);
        Heap {
            size,
            holds: COUNTER.counted(size.into()),
            count: match picked {
                Some(amount) if is_drawn => format!("{size} → {} left", size - amount),
                Some(amount) if sizes.len() <= MOST_ROWS => {
                    format!("{} left", grouped(size - amount))
                }
                None if is_drawn => COUNTER.counted(size.into()),
                _ => String::new(),
            },
            dice: rolled.map(|throws| faces(&throws[heap])).unwrap_or_default(),
            places: is_drawn.then(|| places.map(place).collect()),
            picked,
            is_pointed: marks.pointed == Some(heap),
            value: match (value, beside.as_slice()) {
                (None, _) => String::new(),
                (Some(value), [only]) if only.size == value => "value".to_owned(),
                (Some(value), []) => format!("value {}", grouped(value)),
                (Some(value), _) => format!("value {}:", grouped(value)),
            },
            groups: beside,
            news: just_lost
                .filter(|_| picked.is_none())
                .map(|amount| format!("{last_mover} took {}", grouped(amount)))
                .unwrap_or_default(),
        }
    };
    sizes.iter().enumerate().map(lay_out_heap).collect()
}

/// Among many groups the marked ones would be lost, so then only they are shown.
fn abridged(mut groups: Vec<Group>, heaps: usize) -> Vec<Group> {
    const MOST_SHOWN: usize = 6;
    if groups.len() > MOST_SHOWN || heaps > MOST_ROWS {
        groups.retain(|group| group.is_marked);
    }
    groups
}
