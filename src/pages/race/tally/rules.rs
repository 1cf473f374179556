//! What a tally holds for a race.

use serde::{Deserialize, Serialize};

use crate::games::race::{Race, Ties};
use crate::present::document::player_name;
use crate::present::words::listed;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassTally {
    /// For each pair, each player's wins, and then the ties if they were counted.
    pub rows: Vec<Vec<u64>>,
}

impl ClassTally {
    /// `6-4,7-3`.
    pub fn write(&self) -> String {
        let row = |row: &Vec<u64>| row.iter().map(u64::to_string).collect::<Vec<_>>().join("-");
        self.rows.iter().map(row).collect::<Vec<_>>().join(",")
    }
}

/// What a line should hold.
pub fn expected(race: &Race) -> String {
    let owner = |player| format!("{}’s", player_name(player));
    let owners = listed(&(0..race.players()).map(owner).collect::<Vec<_>>());
    let ties = if can_draw(race) { ", and then any ties" } else { "" };
    format!("Give each pair a line with {owners} wins, in that order{ties}.")
}

pub fn can_draw(race: &Race) -> bool {
    race.ties == Ties::Draw && race.can_tie()
}

/// How many things a pair can count: each player's wins, and the ties where they end a game.
pub fn outcomes(race: &Race) -> usize {
    race.players() + usize::from(can_draw(race))
}
