//! Ties a page's session to the link and to the tab's storage.

use std::sync::Arc;

use leptos::prelude::*;

use super::browser::rng::fresh_generator;
use super::browser::storage::{Storage, on_storage_change};
use super::site::{Owner, Site, use_site};
use crate::chance::Generator;
use crate::link::Draft;
use crate::session::{Entry, Navigation, Session};

/// A view's hold on its session. Every change through it is stored, and reaches the link.
#[derive(Clone)]
pub struct SessionHandle<S> {
    site: Site,
    path: &'static str,
    pub session: RwSignal<S>,
}

impl<S: Clone> Copy for SessionHandle<S> {}

impl<S: Session> SessionHandle<S> {
    /// Takes up the stored session of the page with this path.
    pub fn start(path: &'static str) -> Self {
        let handle = Self { site: use_site(), path, session: RwSignal::new(S::load(&Storage)) };
        handle.site.hand_over_to(Arc::new(handle));
        Effect::new(move || {
            handle.site.track_openings();
            handle.play(S::open);
        });
        handle
    }

    /// Keeps up with what other tabs store, for a session that keeps some of itself for good.
    pub fn follow_other_tabs(self) {
        on_storage_change(move || {
            self.session.try_update(|session| session.read_other_keys(&Storage));
        });
    }

    /// Changes the session and its link, with no new step in the history.
    pub fn play(self, play: impl FnOnce(&mut S, &mut Entry, &mut Generator)) {
        self.act(|session, entry, generator| {
            play(session, entry, generator);
            Navigation::Replace
        });
    }

    /// Changes the session and its link, and does to the history what the change asks for.
    pub fn act(self, act: impl FnOnce(&mut S, &mut Entry, &mut Generator) -> Navigation) {
        self.site.play(self.path, |entry| self.act_on(entry, act));
    }

    fn act_on(
        self,
        entry: &mut Entry,
        act: impl FnOnce(&mut S, &mut Entry, &mut Generator) -> Navigation,
    ) -> Navigation {
        let navigation = self.change(|session| act(session, entry, &mut fresh_generator()));
        navigation.unwrap_or(Navigation::Replace)
    }

    /// Changes the session and stores it, unless its page has gone.
    pub fn change<T>(self, change: impl FnOnce(&mut S) -> T) -> Option<T> {
        self.session.try_update(|session| session.update(&Storage, change))
    }
}

impl<S: Session> Owner for SessionHandle<S> {
    fn path(&self) -> &'static str {
        self.path
    }

    fn revise(&self, edited: Draft, entry: &mut Entry) -> Navigation {
        self.act_on(entry, |session, entry, generator| session.revise(edited, entry, generator))
    }

    fn settle(&self, entry: &Entry) {
        self.change(|session| session.settle(entry));
    }
}
