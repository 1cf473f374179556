//! Changing the set-up, and undoing a change. These work on a draft that has an error, too.

use super::{NimSession, PutAside, last_own_move};
use crate::link::{Draft, History, Key, Settings};
use crate::pages::nim::link::{
    DICE, HEAPS, HINTS, LAST, MODE, MOVES, NimSettings, ROLLED, STAKE, TAKE,
};

impl NimSession {
    pub(super) fn start_preset(&mut self, link: &str, draft: &mut Draft) -> History {
        copy_keys(&Draft::parse(link), draft, &[HEAPS, DICE, ROLLED, STAKE, LAST, TAKE, MOVES]);
        self.begin(draft);
        History::NewGame
    }

    pub(super) fn undo(&mut self, draft: &mut Draft, settings: Option<&NimSettings>) {
        if let Some(settings) = settings
            && let Some(index) = self.undoable_move(settings)
        {
            let game = settings.game.as_ref().map(|game| game.rewound(index));
            NimSettings { game, ..settings.clone() }.amend(settings, draft);
        } else if let Some(PutAside { draft: mut earlier, .. }) = self.put_aside.pop() {
            copy_keys(draft, &mut earlier, &[HINTS]);
            copy_keys(&earlier, draft, NimSettings::KEYS);
            if let Ok(settings) = NimSettings::read(draft) {
                self.scores.mark_as_counted(&settings);
            }
        }
        self.clear_table();
    }

    /// A changed setting starts the game afresh, and puts aside one that had anything to lose.
    pub(super) fn set(
        &mut self,
        key: Key,
        text: &str,
        draft: &mut Draft,
        old: Option<&NimSettings>,
    ) -> History {
        draft.set(key, text);
        if key == STAKE || old.is_some() && NimSettings::read(draft).ok().as_ref() == old {
            return History::SameGame;
        }
        if key == MODE {
            self.choose(None);
            self.review = None;
            return History::NewGame;
        }
        let outdated: &[Key] = match key {
            HEAPS => &[MOVES, DICE, ROLLED, STAKE],
            DICE => &[MOVES, HEAPS, ROLLED],
            _ => &[MOVES],
        };
        copy_keys(&Draft::default(), draft, outdated);
        self.practice = self.practice.restarted();
        self.begin(draft);
        let had_stakes =
            |old: &NimSettings| last_own_move(old).is_some() || key == HEAPS && old.throw.is_some();
        if old.is_some_and(had_stakes) { History::NewGame } else { History::SameGame }
    }

    pub(super) fn begin(&mut self, draft: &Draft) {
        self.clear_table();
        if let Ok(settings) = NimSettings::read(draft) {
            self.scores.begin_game(&settings);
        }
    }
}

fn copy_keys(from: &Draft, to: &mut Draft, keys: &[Key]) {
    for &key in keys {
        match from.given(key) {
            Some(text) => to.set(key, text),
            None => to.remove(key),
        }
    }
}
