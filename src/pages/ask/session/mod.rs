//! The score of each question, and the game that was left on its table.

#[cfg(test)]
mod tests;

use std::mem;

use serde::{Deserialize, Serialize};

use super::AskSettings;
use super::keys::{QUESTION_KEYS, STOPPED, TOSSES};
use super::table::{Played, Table, draw_after, room};
use crate::chance::{Counts, Generator};
use crate::games::ask::{Sample, Stop};
use crate::link::{Draft, Settings};
use crate::session::{Entry, Navigation, Recent, Session, Stored};

/// By the link to each question.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct AskSession(Recent<String, Record>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Record {
    score: Sample,
    /// The draws of a game under way that an edit put aside.
    aside: String,
}

impl Stored for AskSession {
    const KEY: &'static str = "penney-arcade.ask.v1";
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Draw,
    Stop,
    /// Clears the table. A game that can no longer end is counted as that.
    NewGame {
        is_lost: bool,
    },
    /// The table as a worker was given it, and what the worker played.
    Take(Box<(AskSettings, Played)>),
}

impl AskSession {
    pub fn score(&self, settings: &AskSettings) -> Sample {
        self.0.get(&settings.question()).map(|record| record.score).unwrap_or_default()
    }

    /// An action that no longer suits the table does nothing.
    pub fn act(
        &mut self,
        action: Action,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        let Ok(mut settings) = AskSettings::read(&entry.draft) else { return Navigation::Replace };
        let was_over = Table::of(&settings).is_over;
        let score = &mut self.0.entry(settings.question()).score;
        let (question, tosses) = (&settings.question, &mut settings.tosses);
        let mut navigation = Navigation::Replace;
        match action {
            Action::Draw if !was_over && tosses.len() < room(question) => {
                tosses.push(draw_after(tosses, &question.supply, generator));
            }
            Action::Stop if !was_over && question.stop == Stop::Best && !tosses.is_empty() => {
                settings.has_stopped = true;
            }
            Action::NewGame { is_lost } if !tosses.is_empty() => {
                if is_lost && !was_over {
                    score.record(None, 0.0);
                }
                (settings, navigation) = (settings.unplayed(), Navigation::Push);
            }
            Action::Take(work) => match *work {
                (from, Played::OneGame(after)) if from == settings && !was_over => {
                    settings = *after;
                }
                (from, Played::Several(sample)) if from.question == settings.question => {
                    score.merge(&sample);
                    return navigation;
                }
                _ => return navigation,
            },
            _ => return navigation,
        }
        // Only the action that ends a game counts it, so no reload or Back can count it again.
        Table::of(&settings).result().inspect(|game| score.merge(game));
        let mut written = Draft::default();
        settings.write(&mut written);
        entry.draft.copy_from(&written, &[TOSSES, STOPPED]);
        navigation
    }
}

impl Session for AskSession {
    fn open(&mut self, _: &mut Entry, _: &mut Generator) {}

    /// Draws belong to their question: they leave with it, and return with it.
    fn revise(&mut self, mut edited: Draft, entry: &mut Entry, _: &mut Generator) -> Navigation {
        if QUESTION_KEYS.iter().any(|&key| edited.given(key) != entry.draft.given(key)) {
            if let Ok(old) = AskSettings::read(&entry.draft)
                && !old.tosses.is_empty()
                && !Table::of(&old).is_over
            {
                entry.draft.text(TOSSES).clone_into(&mut self.0.entry(old.question()).aside);
            }
            edited.remove_all(&[TOSSES, STOPPED]);
            if let Ok(new) = AskSettings::read(&edited).map(|new| new.question())
                && self.0.get(&new).is_some()
            {
                edited.set(TOSSES, &mem::take(&mut self.0.entry(new).aside));
            }
        }
        entry.draft = edited;
        Navigation::Replace
    }

    fn settle(&mut self, _: &Entry) {}
}
