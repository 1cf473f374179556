//! Who plays a game, and its moves so far, as its link has them.

use serde::{Deserialize, Serialize};

use crate::lang::machine::Places;
use crate::link::values::{choices, read_whole};
use crate::link::{Draft, Key, Parsed, Refusal, quoted, refuse};

pub const AGAINST: Key = Key::new("against", "Against", "perfect");
pub const SEAT: Key = Key::new("seat", "Seat", "1");
pub const MOVES: Key = Key::new("moves", "Moves", "");

/// The most bytes that the moves may take in a link.
pub const LONGEST_MOVES: usize = 12_000;

/// Who makes the other player's choices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Against {
    #[default]
    Perfect,
    Medium,
    Easy,
    /// Somebody at the same screen.
    Two,
    /// Somebody who is sent the link.
    Friend,
}

choices!(Against {
    Perfect => "perfect",
    Medium => "medium",
    Easy => "easy",
    Two => "two",
    Friend => "friend",
});

impl Against {
    pub fn is_computer(self) -> bool {
        !matches!(self, Self::Two | Self::Friend)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub against: Against,
    /// The visitor's, from 0.
    pub seat: usize,
    pub moves: Vec<Places>,
}

impl Play {
    pub fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            against: draft.choice(AGAINST)?,
            seat: draft.read(SEAT, |text| read_whole(text, 1..=2))? as usize - 1,
            moves: draft.read(MOVES, read_moves)?,
        })
    }

    pub fn write(&self, draft: &mut Draft) {
        draft.set_choice(AGAINST, self.against);
        draft.set(SEAT, &(self.seat + 1).to_string());
        draft.set(MOVES, &self.moves.iter().map(write_move).collect::<Vec<_>>().join("-"));
    }

    pub fn unplayed(&self) -> Self {
        Self { moves: Vec::new(), ..*self }
    }
}

/// `4-1-2.6`: a dash between moves, and a dot between the places of one, which count from 1. A throw
/// of no dice is `0`.
fn read_moves(text: &str) -> Parsed<Vec<Places>> {
    let read_move = |written: &str| {
        let place = |number: &str| number.parse::<u64>().ok()?.checked_sub(1);
        match written.split('.').map(place).collect() {
            Some(places) => Ok(places),
            None if written == "0" => Ok(Places::new()),
            None => refuse!("{} is no move. The link may have been cut short.", quoted(written)),
        }
    };
    text.split_terminator('-').map(read_move).collect()
}

fn write_move(places: &Places) -> String {
    if places.is_empty() {
        return "0".to_owned();
    }
    places.iter().map(|place| (place + 1).to_string()).collect::<Vec<_>>().join(".")
}

/// The bytes that a move adds to a link.
pub fn written_length(places: &Places) -> usize {
    write_move(places).len() + 1
}
