//! The text that a teacher gave, with their answers about it. Only its counts go into a link.

use serde::{Deserialize, Serialize};

use super::columns::Shape;
use super::reading::{Choice, Choices, Reading};
use super::rules::outcomes;
use super::sheet::{Row, rows, tidy_rows};
use crate::games::race::Race;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad {
    pub text: String,
    choices: Choices,
    /// The rows that are known to be pairs, as the link has them.
    pub in_link: String,
}

impl Pad {
    /// Every question about a link's tidy counts was answered before they were written there.
    pub fn of_link(tally: &str, race: &Race) -> Self {
        let mut pad = Self { text: tally.to_owned(), in_link: tally.to_owned(), ..Self::default() };
        let Some(tidy) = tidy_rows(tally).filter(|rows| !rows.is_empty()) else { return pad };
        pad.text = tidy.join("\n");
        let columns = tidy.iter().map(|row| row.split('-').count()).max().unwrap_or(0);
        if columns <= outcomes(race) {
            let places = (0..outcomes(race)).map(|it| (it < columns).then_some(it)).collect();
            pad.choices.columns = Some((Shape { heading: String::new(), columns }, places));
        }
        pad.choices.rows = vec![Some(true); tidy.len()];
        pad
    }

    pub fn read(&self, race: &Race) -> Reading {
        Reading::of(&self.text, &self.choices, race)
    }

    /// Answers outlast an edit, but not a paste that takes the place of every line.
    pub fn type_in(&mut self, text: &str, race: &Race) {
        let [old, new] = [&self.text, text].map(|text| rows(text).unwrap_or_default());
        let is_kept = |row: &Row| new.iter().any(|it| it.text == row.text);
        if !old.iter().any(is_kept) && (old.len(), new.len()) != (1, 1) {
            *self = Self::default();
        }
        self.choices.follow_edit(&old, &new);
        text.clone_into(&mut self.text);
        self.write_link(race);
    }

    pub fn choose(&mut self, choice: Choice, race: &Race) {
        let reading = self.read(race);
        self.choices.take(choice, reading);
        self.write_link(race);
    }

    /// A slip that hides the columns leaves the link with the counts that it had.
    fn write_link(&mut self, race: &Race) {
        if let Some(tally) = self.read(race).tally {
            self.in_link = tally.write();
        }
    }
}
