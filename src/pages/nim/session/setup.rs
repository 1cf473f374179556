//! Changing the set-up or the mode, and undoing a change. These work on a draft that has an
//! error, too.

use std::mem;

use serde::{Deserialize, Serialize};
use time::Date;

use super::{Action, NimSession, last_own_move};
use crate::chance::Generator;
use crate::games::dice_nim::Roll;
use crate::games::nim::{Level, NimMatch, Take};
use crate::link::values::Switch;
use crate::link::{Draft, Key, Settings};
use crate::pages::nim::link::{
    Assignment, DAY, DICE, FIBONACCI_HEAP, FIRST, GAME_KEYS, HEAPS, HINTS, LAST, LEVEL, MODE,
    MOVES, Mode, NimSettings, OPPONENT, Opponent, PROGRESS, PURSE, ROLLED, STAKE, TAKE, read_mode,
    read_rules,
};
use crate::session::{Entry, GameId, Navigation, Session};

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
            NimSettings::read(&retyped).is_ok_and(|read| Ok(read) == NimSettings::read(&original));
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

    /// Choosing the day of a link that has none completes that link, and is no step for Back.
    pub(super) fn go_to(
        &mut self,
        mode: Mode,
        assignment: Option<Assignment>,
        settings: &NimSettings,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        let hints = if mode == settings.mode { settings.hints } else { Switch::Off };
        let before = entry.draft.clone();
        NimSettings { hints, mode, assignment, ..settings.clone() }
            .amend(settings, &mut entry.draft);
        self.change_mode(&before, entry);
        // Whoever asks for a level has come to play it, and not to see how it last ended.
        if let Some(level @ Assignment::Level(_)) = assignment
            && self.progress.is_over(level)
        {
            self.progress.deal(level, generator);
        }
        self.lay_table(entry, generator);
        self.settle(entry);
        if mode == settings.mode && settings.assignment.is_none() {
            Navigation::Replace
        } else {
            Navigation::Push
        }
    }

    /// Play's game waits here during the other modes, so that their links do not carry it.
    fn change_mode(&mut self, before: &Draft, entry: &mut Entry) {
        self.clear_table();
        if holds_game(before) {
            self.waiting.insert(entry.game, before.link());
        } else if let Some(link) = self.waiting.get(&entry.game) {
            entry.draft.copy_from(&Draft::parse(link), &GAME_KEYS);
        }
    }

    /// Takes out of the link whatever this mode has no use for.
    fn set_game_aside(&mut self, mode: Mode, entry: &mut Entry) {
        let whole = entry.draft.clone();
        entry.draft.remove_all(&GAME_KEYS);
        if mode == Mode::Practice {
            entry.draft.copy_from(&whole, &[LAST, TAKE]);
        }
        // A link from elsewhere may bring a game along. Practice's own names heaps that it ignores.
        let has_game = NimSettings::read(&entry.draft) != NimSettings::read(&whole);
        if has_game && self.waiting.get(&entry.game).is_none() {
            self.waiting.insert(entry.game, whole.link());
        }
    }

    /// Daily keeps up with the calendar, unless its day was chosen or its puzzle is under way.
    pub fn meet_day(
        &mut self,
        today: Date,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        self.today = Some(today);
        let Ok(settings @ NimSettings { mode: Mode::Daily, .. }) = NimSettings::read(&entry.draft)
        else {
            return Navigation::Replace;
        };
        let (game, todays) = (entry.game, Assignment::Day(today));
        let followed = |date: Date| Some((game, date.to_julian_day()));
        if let Some(set @ Assignment::Day(date)) = settings.assignment
            && date != today
            && (self.followed_day.take() != followed(date) || self.progress.is_under_way(set))
        {
            return Navigation::Replace;
        }
        self.followed_day = followed(today);
        if settings.assignment == Some(todays) {
            return Navigation::Replace;
        }
        self.act(Action::Open(todays), entry, generator)
    }

    /// Takes in any progress that the link brings, and chooses what it leaves open: the roll, the
    /// level, and the level's heaps.
    pub(super) fn lay_table(&mut self, entry: &mut Entry, generator: &mut Generator) {
        let Ok(settings) = NimSettings::read(&entry.draft) else { return };
        if let Some(bytes) = &settings.progress {
            self.arrival = Some(self.take_in(bytes));
            entry.draft.remove(PROGRESS);
        }
        if settings.mode == Mode::Play {
            return roll_if_due(&settings, &mut entry.draft, generator);
        }
        self.set_game_aside(settings.mode, entry);
        let level = self.progress.first_uncleared().unwrap_or(Level::LimitedHeaps);
        let assignment = settings
            .assignment
            .or((settings.mode == Mode::Learn).then_some(Assignment::Level(level)));
        let Some(set) = assignment else { return };
        NimSettings { assignment, ..settings.clone() }.amend(&settings, &mut entry.draft);
        if self.progress.game(set).is_none() {
            self.progress.deal(set, generator);
        }
    }

    /// An action on a level or in a daily puzzle, whose game is kept here and not in the link.
    pub(super) fn advance_drill(
        &mut self,
        action: Action,
        linked: &NimSettings,
        generator: &mut Generator,
    ) -> Option<NimSettings> {
        let (assignment, settings) = (linked.assignment?, self.in_force(linked.clone()));
        let is_over = settings.game.as_ref()?.ending().is_some();
        match action {
            Action::TakeBackSlip => self.progress.take_back_slip(assignment),
            Action::NextPuzzle if is_over && linked.mode == Mode::Learn => {
                self.clear_table();
                self.progress.deal(assignment, generator);
            }
            Action::Review(_) | Action::PlayOn(_) => {}
            action if action.starts_afresh() => {}
            action => {
                let hints = self.advance(action, &settings, generator)?.hints;
                return Some(NimSettings { hints, ..linked.clone() });
            }
        }
        None
    }
}

/// Only Play has its game in its link.
fn holds_game(draft: &Draft) -> bool {
    !matches!(read_mode(draft), Ok((Mode::Learn | Mode::Daily | Mode::Practice, _)))
}

fn roll_if_due(unrolled: &NimSettings, draft: &mut Draft, generator: &mut Generator) {
    if unrolled.game.is_some() {
        return;
    }
    let mut rolled = unrolled.clone();
    if let Some(throw) = &mut rolled.throw {
        let roll = Roll::random(&throw.bet, generator);
        rolled.game = NimMatch::new(rolled.rules.clone(), roll.heaps()).ok();
        throw.roll = Some(roll);
    }
    rolled.amend(unrolled, draft);
}
