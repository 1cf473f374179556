//! Whether answers are covered and the page is embedded, as every part of a page asks it.

use leptos::prelude::*;

use super::Site;
use crate::link::{Draft, EMBED, Embed};
use crate::session::Stored;
use crate::ui::browser::storage::Storage;

impl Site {
    pub fn hides_answers(self) -> bool {
        self.hides_answers.get()
    }

    /// Shows the answers until the question changes or a link is opened.
    pub fn reveal(self) {
        let question = untrack(|| self.question());
        self.hiding.write().reveal(question);
    }

    /// For a new question that is not in the link.
    pub fn cover(self) {
        self.hiding.write().cover();
    }

    pub fn toggle_hiding(self) {
        let question = untrack(|| self.question());
        self.edit(|draft| {
            let mut hiding = self.hiding.get_untracked();
            hiding.update(&Storage, |hiding| hiding.toggle(draft, question.as_deref()));
            self.hiding.set(hiding);
        });
    }

    /// A link to another page, with the visitor's way of viewing carried over.
    pub fn href(self, link: &str) -> String {
        let mut target = Draft::parse(link);
        target.view_like(&self.viewing.read());
        target.link()
    }

    pub fn embed(self) -> Embed {
        self.viewing.read().choice(EMBED).unwrap_or(Embed::Off)
    }

    pub fn is_puzzle(self) -> bool {
        self.embed() == Embed::Puzzle
    }
}
