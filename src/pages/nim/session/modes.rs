//! Moving between the modes, and laying the table for each.

use time::Date;

use super::{Action, NimSession};
use crate::chance::Generator;
use crate::games::dice_nim::Roll;
use crate::games::nim::{Game, Level};
use crate::link::values::Switch;
use crate::link::{Draft, Settings};
use crate::pages::nim::link::{
    Assignment, GAME_KEYS, LAST, Mode, NimSettings, PROGRESS, TAKE, read_mode,
};
use crate::session::{Entry, Navigation, Session};

impl NimSession {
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
    pub(super) fn change_mode(&mut self, before: &Draft, entry: &mut Entry) {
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
pub(super) fn holds_game(draft: &Draft) -> bool {
    !matches!(read_mode(draft), Ok((Mode::Learn | Mode::Daily | Mode::Practice, _)))
}

fn roll_if_due(unrolled: &NimSettings, draft: &mut Draft, generator: &mut Generator) {
    if unrolled.game.is_some() {
        return;
    }
    let mut rolled = unrolled.clone();
    if let Some(throw) = &mut rolled.throw {
        let roll = Roll::random(&throw.bet, generator);
        rolled.game = Game::new(rolled.rules.clone(), roll.heaps()).ok();
        throw.roll = Some(roll);
    }
    rolled.amend(unrolled, draft);
}
