//! The games that the device keeps: those that were saved, and whatever was typed and not saved.

use serde::{Deserialize, Serialize};

use super::{LONGEST_TEXT, NEW_GAME};
use crate::link::shortened;
use crate::pages::rules::examples::EXAMPLES;
use crate::session::{Lifetime, Stored};

/// The latest comes first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MyGames(pub Vec<MyGame>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MyGame {
    /// `None` until it is saved.
    pub name: Option<String>,
    pub text: String,
}

impl Stored for MyGames {
    const KEY: &'static str = "penney-arcade.my-games.v1";
    const LIFETIME: Lifetime = Lifetime::Device;
}

/// What saving a text under a name would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Saving {
    Add,
    Replace,
    Rename,
    Nothing,
}

impl MyGames {
    const MOST_UNSAVED: usize = 50;

    /// Follows one edit. A game is known by its text, so each tab and each link has its own.
    pub fn follow_edit(&mut self, before: &str, after: &str) {
        if after.len() > LONGEST_TEXT {
            return;
        }
        self.0.retain(|game| game.name.is_some() || game.text != before && game.text != after);
        let is_example = after == NEW_GAME || EXAMPLES.iter().any(|(_, text)| *text == after);
        if !after.trim().is_empty() && !is_example && self.name_of(after).is_none() {
            self.0.insert(0, MyGame { name: None, text: after.to_owned() });
        }
        let mut unsaved = 0;
        self.0.retain(|game| {
            unsaved += usize::from(game.name.is_none());
            game.name.is_some() || unsaved <= Self::MOST_UNSAVED
        });
    }

    /// The text that was last typed and not saved, unless it is the one on show.
    pub fn left_behind(&self, shown: &str) -> Option<&MyGame> {
        self.0.iter().find(|game| game.name.is_none()).filter(|game| game.text != shown)
    }

    pub fn name_of(&self, text: &str) -> Option<&str> {
        self.0.iter().filter(|game| game.text == text).find_map(|game| game.name.as_deref())
    }

    fn named(&self, name: &str) -> Option<&MyGame> {
        self.0.iter().find(|game| game.name.as_deref() == Some(name))
    }

    pub fn saving(&self, name: &str, text: &str) -> Saving {
        match self.named(name) {
            Some(game) if game.text == text => Saving::Nothing,
            Some(_) => Saving::Replace,
            None if self.name_of(text).is_some() => Saving::Rename,
            None => Saving::Add,
        }
    }

    /// Saves a text, and returns any other that had its name.
    pub fn keep(&mut self, name: &str, text: &str) -> Option<MyGame> {
        let replaced = self.named(name).filter(|game| game.text != text).cloned();
        self.0.retain(|game| game.text != text && Some(game) != replaced.as_ref());
        self.0.insert(0, MyGame { name: Some(name.to_owned()), text: text.to_owned() });
        replaced
    }

    pub fn delete(&mut self, unwanted: &MyGame) {
        self.0.retain(|game| game != unwanted);
    }

    /// Brings back a game that was deleted or replaced. One that has taken its name stays, unsaved.
    pub fn restore(&mut self, lost: MyGame) {
        self.delete(&lost);
        for game in self.0.iter_mut().filter(|game| game.name == lost.name) {
            game.name = None;
        }
        self.0.insert(0, lost);
    }
}

impl MyGame {
    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| title(&self.text))
    }
}

/// The first line that says anything. Unlike the title of rules, a broken text has one too.
pub fn title(text: &str) -> String {
    let mut lines = text.lines().map(|line| line.trim().trim_start_matches('#').trim());
    shortened(lines.find(|line| !line.is_empty()).unwrap_or("My game"), 40)
}
