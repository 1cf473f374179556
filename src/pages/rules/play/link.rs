//! Who plays a game, and its moves so far, as its link has them.

use serde::{Deserialize, Serialize};

use crate::link::values::{choices, read_whole};
use crate::link::{Draft, Key, Parsed, Refusal, quoted, refuse};

pub const AGAINST: Key = Key::new("against", "Against", "perfect");
pub const SEAT: Key = Key::new("seat", "Seat", "1");
pub const MOVES: Key = Key::new("moves", "Moves", "");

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub against: Against,
    /// The visitor's, from 0.
    pub seat: usize,
    pub moves: Vec<Vec<u64>>,
}

impl Play {
    pub fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            against: draft.choice(AGAINST)?,
            seat: draft.read(SEAT, |text| read_whole(text, 1..=8))? as usize - 1,
            moves: draft.read(MOVES, read_moves)?,
        })
    }

    pub fn write(&self, draft: &mut Draft) {
        draft.set_choice(AGAINST, self.against);
        draft.set(SEAT, &(self.seat + 1).to_string());
        draft.set(MOVES, &write_moves(&self.moves));
    }

    pub fn unplayed(&self) -> Self {
        Self { moves: Vec::new(), ..*self }
    }
}

/// `4-1-2.6`: a dash between moves, and a dot between the places of one, which count from 1.
fn read_moves(text: &str) -> Parsed<Vec<Vec<u64>>> {
    let read_move = |written: &str| {
        let place = |number: &str| number.parse::<u64>().ok()?.checked_sub(1);
        match written.split('.').map(place).collect() {
            Some(places) => Ok(places),
            None => refuse!("{} is no move. The link may have been cut short.", quoted(written)),
        }
    };
    text.split_terminator('-').map(read_move).collect()
}

fn write_moves(moves: &[Vec<u64>]) -> String {
    let write_move = |places: &Vec<u64>| {
        places.iter().map(|place| (place + 1).to_string()).collect::<Vec<_>>().join(".")
    };
    moves.iter().map(write_move).collect::<Vec<_>>().join("-")
}
