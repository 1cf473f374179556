//! A browser's tab, for testing a session natively.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rand::Rng;

use super::{Entry, GameId, Lifetime, Navigation, Session, Store};
use crate::chance::{Generator, generator};
use crate::link::{Draft, Key};

type Texts = RefCell<BTreeMap<String, String>>;

#[derive(Default)]
pub struct MemoryStore {
    own: Texts,
    /// What was saved for good, which other tabs see too.
    shared: Rc<Texts>,
}

impl MemoryStore {
    pub fn holding(key: &str, text: &str) -> Self {
        Self { own: RefCell::new([(key.to_owned(), text.to_owned())].into()), ..Self::default() }
    }

    pub fn text(&self, key: &str) -> String {
        self.load(Lifetime::Device, key).unwrap()
    }
}

impl Store for MemoryStore {
    fn load(&self, _: Lifetime, key: &str) -> Option<String> {
        self.shared.borrow().get(key).or(self.own.borrow().get(key)).cloned()
    }

    fn save(&self, lifetime: Lifetime, key: &str, text: &str) {
        let texts = if lifetime == Lifetime::Device { &self.shared } else { &self.own };
        texts.borrow_mut().insert(key.to_owned(), text.to_owned());
    }
}

pub struct Tab<S> {
    pub session: S,
    pub entry: Entry,
    pub store: MemoryStore,
    pub generator: Generator,
    earlier: Vec<Entry>,
    /// Where the button of the latest notice leads.
    undo: Option<Entry>,
}

impl<S: Session> Tab<S> {
    pub fn at(link: &str) -> Self {
        Self::with_store(link, MemoryStore::default())
    }

    pub fn with_store(link: &str, store: MemoryStore) -> Self {
        Self::with_rng(link, store, generator(1, 0))
    }

    /// Another tab of the same browser.
    pub fn new_tab(&mut self, link: &str) -> Self {
        let store = MemoryStore { shared: self.store.shared.clone(), ..MemoryStore::default() };
        Self::with_rng(link, store, generator(self.generator.next_u64(), 0))
    }

    fn with_rng(link: &str, store: MemoryStore, generator: Generator) -> Self {
        let (session, entry) = (S::load(&store), Entry::default());
        let mut tab = Self { session, entry, store, generator, earlier: Vec::new(), undo: None };
        tab.follow(link);
        tab.earlier.clear();
        tab
    }

    pub fn change(
        &mut self,
        change: impl FnOnce(&mut S, &mut Entry, &mut Generator) -> Navigation,
    ) -> Navigation {
        let before = self.entry.clone();
        let Self { session, entry, store, generator, .. } = self;
        let navigation = session.update(store, |session| change(session, entry, generator));
        if let Navigation::Discard(_) = navigation {
            self.undo = Some(before.clone());
        }
        if navigation != Navigation::Replace && before.draft != self.entry.draft {
            self.earlier.push(before);
        }
        navigation
    }

    /// Makes a change that is no step of the history.
    pub fn play(&mut self, change: impl FnOnce(&mut S, &mut Entry, &mut Generator)) {
        self.change(|session, entry, generator| {
            change(session, entry, generator);
            Navigation::Replace
        });
    }

    fn open(&mut self, entry: Entry) {
        self.entry = entry;
        self.play(S::open);
    }

    pub fn follow(&mut self, link: &str) {
        self.earlier.push(self.entry.clone());
        let game = GameId::fresh(&mut self.generator);
        self.open(Entry { draft: Draft::parse(link), game });
    }

    pub fn reload(&mut self) {
        self.session = S::load(&self.store);
        self.open(Entry { draft: Draft::parse(&self.entry.draft.link()), ..self.entry });
    }

    pub fn back(&mut self) {
        if let Some(entry) = self.earlier.pop() {
            self.open(entry);
        }
    }

    pub fn undo_discard(&mut self) {
        let entry = self.undo.take().expect("something was discarded");
        self.open(entry);
    }

    /// Changes a field's text, and stays in the field.
    pub fn type_in(&mut self, key: Key, text: &str) -> Navigation {
        let edited = self.entry.draft.with(key, text);
        self.change(|session, entry, generator| session.revise(edited, entry, generator))
    }

    pub fn leave_field(&mut self) {
        self.play(|session, entry, _| session.settle(entry));
    }

    pub fn set(&mut self, key: Key, text: &str) -> Navigation {
        let navigation = self.type_in(key, text);
        self.leave_field();
        navigation
    }
}
