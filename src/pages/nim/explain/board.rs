//! The heaps, laid out for the table.

use super::words::COUNTER;
use crate::chance::{Dice, Sign};
use crate::games::nim::{Game, Move};
use crate::pages::nim::link::Throw;

/// A larger heap is shown as a number.
const MOST_COUNTERS: u32 = 30;
/// With more heaps than this, every heap is.
pub const MOST_ROWS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heap {
    pub size: u32,
    /// `Heap 1, 3 counters`.
    pub label: String,
    pub dice: Vec<Face>,
    /// `None` for a heap that is shown as a number.
    pub places: Option<Vec<Place>>,
    /// How many counters the previewed move takes from it.
    pub picked: Option<u32>,
    /// How many the last move took.
    pub just_lost: Option<u32>,
}

/// A place in a heap's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A counter, with the amount made up of it and those after it.
    Counter {
        amount: u32,
        is_allowed: bool,
        is_picked: bool,
    },
    JustEmptied,
    Empty,
}

/// A term of the roll that set a heap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face {
    pub text: String,
    /// `die` has pips, `tile` is any other die, and `term` is a sign or a constant.
    pub look: &'static str,
}

pub fn lay_out(game: &Game, preview: Option<Move>, throw: Option<&Throw>) -> Vec<Heap> {
    let (sizes, take) = (game.position().heaps(), &game.rules().take);
    let lay_out_heap = |(heap, &size): (usize, &u32)| {
        let taken_by = |step: Option<Move>| Some(step.filter(|step| step.heap == heap)?.amount);
        let (picked, just_lost) = (taken_by(preview), taken_by(game.moves().last().copied()));
        let place = |index: u32| match size.saturating_sub(index) {
            0 if index - size < just_lost.unwrap_or(0) => Place::JustEmptied,
            0 => Place::Empty,
            amount => Place::Counter {
                amount,
                is_allowed: take.allows(amount),
                is_picked: Some(amount) <= picked,
            },
        };
        let places = 0..game.start().heaps()[heap].min(MOST_COUNTERS);
        let rolled =
            throw.and_then(|throw| Some((throw.bet.heaps(), throw.roll.as_ref()?.faces())));
        Heap {
            size,
            label: format!("Heap {}, {}", heap + 1, COUNTER.counted(size.into())),
            dice: rolled.map(|(dice, shown)| faces(&dice[heap], &shown[heap])).unwrap_or_default(),
            places: (size <= MOST_COUNTERS && sizes.len() <= MOST_ROWS)
                .then(|| places.map(place).collect()),
            picked,
            just_lost,
        }
    };
    sizes.iter().enumerate().map(lay_out_heap).collect()
}

fn faces(dice: &Dice, shown: &[u32]) -> Vec<Face> {
    let term = |text: String| Face { text, look: "term" };
    let mut faces = Vec::new();
    for ((sign, sides), face) in dice.each_die().zip(shown) {
        if sign == Sign::Minus {
            faces.push(term("−".to_owned()));
        }
        faces.push(Face { text: face.to_string(), look: if sides <= 6 { "die" } else { "tile" } });
    }
    if dice.constant != 0 && !faces.is_empty() {
        let sign = if dice.constant > 0 { '+' } else { '−' };
        faces.push(term(format!("{sign}{}", dice.constant.abs())));
    }
    faces
}
