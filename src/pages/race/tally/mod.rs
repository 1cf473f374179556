//! A class's results, as they are typed, pasted from a spreadsheet or kept in a link.
//!
//! `sheet` cuts the text into cells, `layout` finds the columns and rows that count, and `reading`
//! adds the teacher's choices and asks what is left.

mod layout;
mod reading;
mod sheet;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::layout::Shape;
use self::reading::Choices;
use self::sheet::{canonical_rows, rows};
use crate::games::race::{Race, Ties};
use crate::link::values::comma_list;
use crate::present::names::Names;
use crate::present::words::listed;
pub use reading::{ColumnRole, ShownRow, TallyChoice, TallyQuestion, TallyReading};

/// The text that a teacher gave, with their answers about it. Only its counts go into a link.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad {
    pub text: String,
    choices: Choices,
    /// The counts as the link has them, which is not at all while there is a question.
    pub in_link: String,
}

impl Pad {
    /// Every question about a link's canonical counts was answered before they were written there.
    pub fn of_link(tally: &str, race: &Race) -> Self {
        let mut pad = Self { text: tally.to_owned(), in_link: tally.to_owned(), ..Self::default() };
        let Some(canonical) = canonical_rows(tally).filter(|rows| !rows.is_empty()) else {
            return pad;
        };
        pad.text = canonical.join("\n");
        let columns = canonical.iter().map(|row| row.split('-').count()).max().unwrap_or(0);
        if columns <= outcomes(race) {
            let places =
                (0..outcomes(race)).map(|outcome| (outcome < columns).then_some(outcome)).collect();
            pad.choices.columns = Some((Shape { heading: String::new(), columns }, places));
        }
        pad.choices.rows = vec![Some(true); canonical.len()];
        pad
    }

    pub fn read(&self, race: &Race) -> TallyReading {
        TallyReading::of(&self.text, &self.choices, race)
    }

    pub fn type_in(&mut self, text: &str, race: &Race) {
        let [old, new] = [&self.text, text].map(|text| rows(text).unwrap_or_default());
        self.choices.follow_edit(&old, &new);
        text.clone_into(&mut self.text);
        self.write_link(race);
    }

    pub fn choose(&mut self, choice: TallyChoice, race: &Race) {
        let reading = self.read(race);
        self.choices.take(choice, reading);
        self.write_link(race);
    }

    fn write_link(&mut self, race: &Race) {
        let TallyReading { tally, question, .. } = self.read(race);
        self.in_link = tally.filter(|_| question.is_none()).unwrap_or_default().write();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClassTally {
    /// For each pair, each player's wins, and then the ties if they were counted.
    pub rows: Vec<Vec<u64>>,
}

impl ClassTally {
    /// The counts as a link has them: `6-4,7-3`.
    pub fn write(&self) -> String {
        let row = |row: &Vec<u64>| row.iter().map(u64::to_string).collect::<Vec<_>>().join("-");
        comma_list(self.rows.iter().map(row))
    }
}

/// A sentence on what each line should hold.
pub fn expected(race: &Race) -> String {
    let names = listed(Names::of_patterns(&race.patterns, &race.source).all());
    let ties = if can_draw(race) { ", and then any ties" } else { "" };
    format!("Give each pair a line with the wins of {names}, in that order{ties}.")
}

pub fn can_draw(race: &Race) -> bool {
    race.ties == Ties::Draw && race.can_tie()
}

/// How many things a pair can count: each player's wins, and the ties where they end a game.
pub fn outcomes(race: &Race) -> usize {
    race.players() + usize::from(can_draw(race))
}
