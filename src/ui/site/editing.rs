//! Every change to the link, on its way through the page's session to the address bar.

use std::sync::Arc;

use leptos::prelude::*;

use super::Site;
use crate::link::sweep::VARY;
use crate::link::{Draft, GAMES, Key, Page, SECTION};
use crate::session::{Entry, Navigation};
use crate::ui::browser::address;
use crate::ui::browser::keys::after_key;
use crate::ui::browser::time::pause_background;

const ONE_FRAME: f64 = 17.0;

/// A page's session, with its type forgotten.
pub trait Owner: Send + Sync {
    fn path(&self) -> &'static str;
    fn revise(&self, edited: Draft, entry: &mut Entry) -> Navigation;
    fn settle(&self, entry: &Entry);
}

/// What the latest change gave up, and the entry that still has it.
#[derive(Clone)]
pub struct Discarded {
    pub notice: &'static str,
    entry: Entry,
}

/// Where Back and Undo lead from a change. All the keys of one spell of typing share one, so that
/// neither leads to half-typed text.
#[derive(Clone)]
pub(super) struct Checkpoint {
    entry: Entry,
    link: String,
    is_in_history: bool,
}

impl Site {
    pub fn set(self, key: Key, text: &str) {
        self.edit(|draft| draft.set(key, text));
    }

    pub fn edit(self, change: impl FnOnce(&mut Draft)) {
        self.edit_with(Navigation::Replace, change);
    }

    /// Edits the draft, and does this to the history unless the page's session asks for more.
    pub fn edit_with(self, navigation: Navigation, change: impl FnOnce(&mut Draft)) {
        let mut edited = self.draft.get_untracked();
        change(&mut edited);
        self.revise(edited, navigation);
    }

    fn revise(self, edited: Draft, least: Navigation) {
        let mut entry = self.entry();
        if edited == entry.draft {
            return;
        }
        let navigation = if let Some(owner) = self.owner() {
            owner.revise(edited, &mut entry)
        } else {
            entry.draft = edited;
            Navigation::Replace
        };
        self.commit(entry, if navigation == Navigation::Replace { least } else { navigation });
        if !self.is_typing.get_value() {
            self.settle();
        }
    }

    /// Edits that are made within `type_in` stay unsettled.
    pub fn typing(self, type_in: impl FnOnce()) {
        self.is_typing.set_value(true);
        type_in();
        self.is_typing.set_value(false);
    }

    pub fn settle(self) {
        self.before_typing.set_value(None);
        if let Some(owner) = self.owner() {
            owner.settle(&self.entry());
        }
    }

    /// Makes an edit that undoes some typing. If that only returns to where the spell began, the
    /// spell's step leaves the history.
    pub fn cancel_typing(self, restore: impl Fn(&mut Draft)) {
        let is_restored = |checkpoint: &Checkpoint| {
            let mut draft = checkpoint.entry.draft.clone();
            restore(&mut draft);
            draft == checkpoint.entry.draft
        };
        let Some(checkpoint) = self.before_typing.get_value().filter(is_restored) else {
            self.typing(|| self.edit_with(Navigation::Push, &restore));
            return self.settle();
        };
        self.game.set_value(checkpoint.entry.game);
        self.draft.set(checkpoint.entry.draft);
        self.settle();
        if checkpoint.is_in_history {
            after_key(address::take_back);
        }
    }

    pub fn hand_over_to(self, owner: Arc<dyn Owner>) {
        self.owner.set_value(Some(owner));
    }

    fn owner(self) -> Option<Arc<dyn Owner>> {
        self.owner.get_value().filter(|owner| owner.path() == self.draft.read_untracked().path())
    }

    /// Lets the session of the page with this path act on its entry.
    pub fn play(self, path: &str, act: impl FnOnce(&mut Entry) -> Navigation) {
        let before = self.entry();
        // A page outlives its link by a moment when the visitor leaves.
        if before.draft.path() == path {
            let mut entry = before.clone();
            let navigation = act(&mut entry);
            if entry != before {
                self.dismiss_discarded();
                self.commit(entry, navigation);
            }
        }
    }

    pub(super) fn entry(self) -> Entry {
        Entry { draft: self.draft.get_untracked(), game: self.game.get_value() }
    }

    fn commit(self, Entry { mut draft, game }: Entry, navigation: Navigation) {
        let before = self.entry();
        if let Some(page) = untrack(|| self.page()) {
            page.forget_unknown_keys(&mut draft);
            self.keep_range_with_its_number(page, &before.draft, &mut draft);
            self.keep_run_with_its_question(page, &before.draft, &mut draft);
        }
        // A link to a section has done its work once the visitor does something else.
        if draft.given(SECTION) == before.draft.given(SECTION) {
            draft.remove(SECTION);
        }
        let mut checkpoint = self.checkpoint();
        let is_back = |gone: &Discarded| gone.entry.game == game && game != before.game;
        if let Navigation::Discard(notice) = navigation {
            self.discarded.set(Some(Discarded { notice, entry: checkpoint.entry.clone() }));
        } else if self.discarded.read_untracked().as_ref().is_some_and(is_back) {
            self.dismiss_discarded();
        }
        pause_background(ONE_FRAME);
        self.game.set_value(game);
        self.draft.set(draft);
        // A key that leaves the link as it was makes no step, so a later one must.
        let is_unmoved = untrack(|| self.link()) == checkpoint.link;
        if navigation == Navigation::Replace || checkpoint.is_in_history || is_unmoved {
            self.write_address(Navigation::Replace);
        } else {
            let (link, game) = (checkpoint.link.clone(), checkpoint.entry.game);
            after_key(move || address::write(link, game, Navigation::Replace));
            self.write_address(navigation);
            checkpoint.is_in_history = true;
        }
        self.before_typing.set_value(self.is_typing.get_value().then_some(checkpoint));
    }

    fn checkpoint(self) -> Checkpoint {
        self.before_typing.get_value().filter(|_| self.is_typing.get_value()).unwrap_or_else(|| {
            Checkpoint { entry: self.entry(), link: untrack(|| self.link()), is_in_history: false }
        })
    }

    /// An edit may take a varied number away, or put another in its place. Its range then leaves the
    /// link until the number is back.
    fn keep_range_with_its_number(self, page: Page, before: &Draft, draft: &mut Draft) {
        let followed = self.followed_range.write_value().take();
        if before.given(VARY) != draft.given(VARY) {
            return;
        }
        let in_link = || Some((before.given(VARY)?.to_owned(), page.check(before).ok()?.varied));
        let Some((range, roles)) = followed.or_else(in_link) else { return };
        draft.set(VARY, &range);
        let is_lost = match page.check(draft) {
            Ok(checked) => checked.varied != roles,
            Err(refusal) => refusal.error.key == Some(VARY),
        };
        if is_lost {
            draft.remove(VARY);
        }
        self.followed_range.set_value(Some((range, roles)));
    }

    /// Left in the link, a run would start anew with every key. It waits until its question is back.
    fn keep_run_with_its_question(self, page: Page, before: &Draft, draft: &mut Draft) {
        let question = |draft: &Draft| page.check(draft).ok().map(|checked| checked.question);
        match (before.given(GAMES), self.waiting_run.get_value()) {
            (games, _) if games != draft.given(GAMES) => self.waiting_run.set_value(None),
            (Some(games), _)
                if let asked = question(before)
                    && asked != question(draft) =>
            {
                self.waiting_run.set_value(asked.zip(Some(games.to_owned())));
                draft.remove(GAMES);
            }
            (None, Some((its_question, games)))
                if question(draft).as_ref() == Some(&its_question) =>
            {
                draft.set(GAMES, &games);
            }
            _ => {}
        }
    }

    /// Writes each link that is opened back to the address bar in its canonical form.
    pub fn keep_address_canonical(self) {
        Effect::new(move || {
            self.track_openings();
            let has_notices =
                || self.page().is_some_and(|page| !page.notices(&self.draft()).is_empty());
            if untrack(|| self.checked().is_some() && !has_notices()) {
                self.write_address(Navigation::Replace);
            }
        });
    }

    pub(super) fn write_address(self, navigation: Navigation) {
        let (link, game) = (untrack(|| self.link()), self.game.get_value());
        after_key(move || address::write(link, game, navigation));
    }

    pub fn discarded(self) -> Option<Discarded> {
        self.discarded.get()
    }

    pub fn dismiss_discarded(self) {
        self.discarded.maybe_update(|discarded| discarded.take().is_some());
    }

    /// Brings back what was discarded. Back returns to whatever has been done since.
    pub fn undo(self, discarded: Discarded) {
        self.open(discarded.entry);
        self.write_address(Navigation::Push);
    }
}
