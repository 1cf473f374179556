//! Who plays a game, and its moves so far, as its link has them.

use serde::{Deserialize, Serialize};

use crate::lang::machine::Places;
use crate::link::values::{OPPONENT, Opponent, read_whole};
use crate::link::{Draft, Key, Parsed, Refusal, quoted, refuse};

pub const SEAT: Key = Key::new("seat", "Seat", "1");
pub const MOVES: Key = Key::new("moves", "Moves", "");

/// The most bytes that the moves may take in a link.
pub const LONGEST_MOVES: usize = 12_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub opponent: Opponent,
    /// The visitor's, from 0.
    pub seat: usize,
    pub moves: Vec<Places>,
}

impl Play {
    pub fn read(draft: &Draft) -> Result<Self, Refusal> {
        Ok(Self {
            opponent: draft.choice(OPPONENT)?,
            seat: draft.read(SEAT, |text| read_whole(text, 1..=2))? as usize - 1,
            moves: draft.read(MOVES, read_moves)?,
        })
    }

    pub fn write(&self, draft: &mut Draft) {
        draft.set_choice(OPPONENT, self.opponent);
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
