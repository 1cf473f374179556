//! Changing the set-up, and undoing a change. These work on a draft that has an error, too.

use std::mem;

use serde::{Deserialize, Serialize};

use super::modes::holds_game;
use super::{NimSession, last_own_move};
use crate::chance::Generator;
use crate::games::nim::Take;
use crate::link::{Draft, Key, Settings};
use crate::pages::nim::link::{
    DAY, DICE, FIBONACCI_HEAP, FIRST, GAME_KEYS, HEAPS, HINTS, LAST, LEVEL, MODE, MOVES, Mode,
    NimSettings, OPPONENT, Opponent, PURSE, ROLLED, STAKE, TAKE, read_rules,
};
use crate::session::{Entry, GameId, Navigation};

/// Each setting, and what a change to it outdates.
const OUTDATES: [(Key, &[Key]); 7] = [
    (HEAPS, &[MOVES, DICE, ROLLED, STAKE, PURSE]),
    (DICE, &[MOVES, HEAPS, ROLLED, PURSE]),
    (LAST, &[MOVES, PURSE]),
    (TAKE, &[MOVES, PURSE]),
    (OPPONENT, &[MOVES, PURSE]),
    (FIRST, &[MOVES]),
    (STAKE, &[PURSE]),
];

/// A game that gave way to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PutAside {
    link: String,
    game: GameId,
    /// How many of its moves the next game took over. Undo returns here before it touches them.
    pub shared_moves: usize,
    /// Whether a changed setting displaced it, so that changing it back brings it back.
    may_resume: bool,
}

impl NimSession {
    pub(super) fn edit(
        &mut self,
        edited: Draft,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        let before = Entry { draft: mem::replace(&mut entry.draft, edited), ..*entry };
        let (old, new) =
            (NimSettings::read(&before.draft).ok(), NimSettings::read(&entry.draft).ok());
        let is_edited = |key| before.draft.text(key) != entry.draft.text(key);
        if old.is_some() && old == new {
            return Navigation::Replace;
        }
        if is_edited(MODE) {
            entry.draft.remove_all(&[LEVEL, DAY]);
            // Hints that were on for a game would spoil a level or the day's one puzzle.
            if matches!(entry.draft.choice(MODE), Ok(Mode::Learn | Mode::Daily)) {
                entry.draft.remove(HINTS);
            }
            self.change_mode(&before.draft, entry);
            return Navigation::Push;
        }
        if !holds_game(&entry.draft) {
            self.clear_table();
            return Navigation::Replace;
        }
        let Some((key, outdated)) = OUTDATES.into_iter().find(|&(key, _)| is_edited(key)) else {
            return Navigation::Replace;
        };
        // The moves of a link that had an error belong with the text that fixes it.
        if old.is_some() || new.is_none() {
            entry.draft.remove_all(outdated);
        }
        // A bet by link cannot mark a roll as made on other terms, and so needs a roll of its own.
        if key == OPPONENT
            && new.as_ref().is_some_and(|new| new.opponent == Opponent::Link && new.has_stake())
        {
            entry.draft.remove_all(&[HEAPS, ROLLED]);
        }
        let is_fibonacci = read_rules(&entry.draft).is_ok_and(|rules| rules.take == Take::Double);
        if key == TAKE && is_fibonacci && NimSettings::read(&entry.draft).is_err() {
            entry.draft.remove_all(&[DICE, ROLLED, STAKE]);
            entry.draft.set(HEAPS, FIBONACCI_HEAP);
        }

        let has_lost = |key| before.draft.text(key) != entry.draft.text(key);
        let had_played = old.as_ref().is_none_or(|old| last_own_move(old).is_some());
        let has_lost_moves = has_lost(MOVES);
        let is_rerolled = has_lost(ROLLED) || has_lost(HEAPS);
        let is_put_aside = !self.is_unsettled
            && (has_lost_moves && had_played || has_lost(ROLLED) || has_lost(PURSE));
        if is_put_aside {
            self.shelve(&before, 0, true);
        } else if self.resume(entry) {
            return Navigation::Replace;
        } else if has_lost_moves && self.put_aside.last().is_none_or(|aside| !aside.may_resume) {
            // The computer's opening is worth no step of the history, but a typo must not change it.
            self.shelve(&before, 0, true);
        }
        if key != STAKE {
            if !self.is_unsettled {
                let is_same_roll = entry.draft.given(DICE).is_some() && key != DICE && !is_rerolled;
                let is_second = self.is_second_by_link(old.as_ref());
                self.begin(entry, is_same_roll, generator);
                if is_second {
                    self.sent.insert(entry.game, 0);
                }
            }
            self.is_unsettled = true;
        }
        if is_put_aside { Navigation::Push } else { Navigation::Replace }
    }

    /// Goes on with the game that an edit put aside, if the settings are once more its own.
    fn resume(&mut self, entry: &mut Entry) -> bool {
        let start: &[Key] =
            if entry.draft.given(DICE).is_some() { &[DICE, STAKE] } else { &[HEAPS] };
        let Some(aside) = self.put_aside.last().filter(|aside| aside.may_resume) else {
            return false;
        };
        let (original, game) = (Draft::parse(&aside.link), aside.game);
        let mut retyped = original.clone();
        retyped.copy_from(&entry.draft, &[start, &[LAST, TAKE, OPPONENT, FIRST]].concat());
        let is_same =
            NimSettings::read(&retyped).is_ok_and(|it| Ok(it) == NimSettings::read(&original));
        if is_same {
            entry.draft.copy_from(&retyped, &GAME_KEYS);
            (entry.game, self.is_unsettled) = (game, false);
            self.put_aside.pop();
        }
        is_same
    }

    /// The dice take up the latest bet, and so its purse.
    pub(super) fn start_preset(&self, link: &str, draft: &mut Draft) {
        let bet = self.last_bet.as_deref().filter(|_| Draft::parse(link).given(DICE).is_some());
        let keys = [HEAPS, DICE, ROLLED, STAKE, PURSE, LAST, TAKE, MOVES];
        draft.copy_from(&Draft::parse(bet.unwrap_or(link)), &keys);
    }

    pub(super) fn undo(&mut self, entry: &mut Entry, settings: Option<&NimSettings>) {
        if let Some(settings) = settings
            && let Some(index) = self.undoable_move(settings)
        {
            let game = settings.game.as_ref().map(|game| game.rewound(index));
            NimSettings { game, ..settings.clone() }.amend(settings, &mut entry.draft);
            self.sent_links.forget(settings);
        } else if let Some(earlier) = self.put_aside.pop() {
            entry.draft.copy_from(&Draft::parse(&earlier.link), &GAME_KEYS);
            entry.game = earlier.game;
        }
        self.clear_table();
    }

    pub(super) fn shelve(&mut self, entry: &Entry, shared_moves: usize, may_resume: bool) {
        /// Undo reaches this many games back, and the browser's Back button further.
        const MOST_GAMES: usize = 20;
        self.put_aside.drain(..self.put_aside.len().saturating_sub(MOST_GAMES - 1));
        let (link, game) = (entry.draft.link(), entry.game);
        self.put_aside.push(PutAside { link, game, shared_moves, may_resume });
    }

    /// Makes the entry a game of its own, which counts anew in the record.
    pub(super) fn begin(
        &mut self,
        entry: &mut Entry,
        is_same_roll: bool,
        generator: &mut Generator,
    ) {
        let old = mem::replace(&mut entry.game, GameId::fresh(generator));
        if is_same_roll {
            self.scores.replay(self.scores.roll(old), entry.game);
        }
        self.clear_table();
    }
}
