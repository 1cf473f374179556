//! The text that a teacher gave, with their answers about it. Only its counts go into a link.

use serde::{Deserialize, Serialize};

use super::columns::Shape;
use super::reading::{Choice, Choices, Reading};
use super::rules::outcomes;
use super::sheet::{rows, tidy_rows};
use crate::games::race::Race;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pad {
    pub text: String,
    choices: Choices,
    /// The counts as the link has them, which is not at all while there is a question.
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

    pub fn type_in(&mut self, text: &str, race: &Race) {
        let [old, new] = [&self.text, text].map(|text| rows(text).unwrap_or_default());
        self.choices.follow_edit(&old, &new);
        text.clone_into(&mut self.text);
        self.write_link(race);
    }

    pub fn choose(&mut self, choice: Choice, race: &Race) {
        let reading = self.read(race);
        self.choices.take(choice, reading);
        self.write_link(race);
    }

    fn write_link(&mut self, race: &Race) {
        let Reading { tally, question, .. } = self.read(race);
        self.in_link = tally.filter(|_| question.is_none()).unwrap_or_default().write();
    }
}
