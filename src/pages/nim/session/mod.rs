//! What a tab holds of its games of Nim besides their links.

mod action;
mod by_link;
mod drill;
mod migration;
mod modes;
mod purses;
mod scores;
mod setup;
mod table;
#[cfg(test)]
mod tests;
mod transfer;
mod turn;

use rand::Rng;
use serde::{Deserialize, Serialize};
use time::Date;

use self::by_link::SentLinks;
use self::purses::Purses;
use self::scores::Scores;
use self::setup::PutAside;
use self::transfer::Devices;
use super::explain::practice::Practice;
use super::explain::record::Record;
use super::link::{DICE, Mode, NimSettings, Throw, links};
use crate::chance::Generator;
use crate::games::nim::{Game, Move, Side};
use crate::link::{Common, Draft, Settings};
use crate::present::document::Text;
use crate::session::{Entry, GameId, Navigation, Recent, Session, Store, Stored};
pub use action::Action;
pub use drill::{Drill, Progress, Try, has_slipped};
pub use table::reply;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct NimSession {
    /// The game on the table.
    game: GameId,
    scores: Scores,
    /// In a game by link, how many moves it had when it became the other player's turn.
    sent: Recent<GameId, usize>,
    /// The games that a new game or a changed setting put aside, oldest first.
    put_aside: Vec<PutAside>,
    /// The practice run for each set of rules.
    runs: Recent<String, Practice>,
    /// The seed of a practice run whose link has none.
    luck: Option<u64>,
    /// The link that rolls for the latest stake.
    last_bet: Option<String>,
    /// Whether the set-up is still being typed, so that its game is only a preview.
    pub is_unsettled: bool,
    /// The game by link that was opened anew in the browser that made its link.
    reopened: Option<GameId>,
    /// The link to each game that waits while another mode is on show.
    waiting: Recent<GameId, String>,
    /// The game in which Daily is following the calendar, and the Julian day that it has reached.
    followed_day: Option<(GameId, i32)>,

    #[serde(skip)]
    seed: Option<u64>,
    #[serde(skip)]
    pub today: Option<Date>,
    /// What came of the progress that a link has just brought.
    #[serde(skip)]
    pub arrival: Option<Text>,
    /// The move being previewed. One that was typed may be illegal.
    #[serde(skip)]
    pub pick: Option<Move>,
    #[serde(skip)]
    pub typed: Option<String>,
    #[serde(skip)]
    pub review: Option<usize>,
    /// How many stages of this position's hint have been asked for.
    #[serde(skip)]
    pub hints_asked: usize,
    /// Whether the link to this game's start is on show.
    #[serde(skip)]
    pub is_challenging: bool,
    #[serde(skip)]
    pub progress: Progress,
    #[serde(skip)]
    sent_links: SentLinks,
    #[serde(skip)]
    devices: Devices,
}

impl Stored for NimSession {
    const KEY: &'static str = "penney-arcade.nim-play.v2";

    fn migrate(store: &dyn Store) {
        migration::migrate(store);
    }

    fn read_other_keys(&mut self, store: &dyn Store) {
        (self.scores.record, self.scores.purses) = (Record::load(store), Purses::load(store));
        (self.sent_links, self.devices) = (SentLinks::load(store), Devices::load(store));
        let progress = Progress::load(store);
        // Another tab may have moved on the board that this one shows.
        if progress != self.progress {
            self.choose(None);
            (self.progress, self.hints_asked) = (progress, 0);
        }
    }

    fn write_other_keys(&self, store: &dyn Store) {
        self.scores.record.save(store);
        self.scores.purses.save(store);
        self.sent_links.save(store);
        self.devices.save(store);
        self.progress.save(store);
    }
}

impl Session for NimSession {
    fn open(&mut self, entry: &mut Entry, generator: &mut Generator) {
        if self.game != entry.game {
            self.put_aside.clear();
        }
        self.clear_table();
        self.luck.get_or_insert_with(|| generator.next_u64());
        self.seed = Common::read(&entry.draft).ok().and_then(|common| common.seed);
        if let Ok(settings) = NimSettings::read(&entry.draft)
            && !self.scores.knows(entry.game)
        {
            self.recognise(entry, &settings);
            // The link of an unfinished roll, opened in another tab or visit, is still that roll.
            if settings.game.as_ref().and_then(Game::ending).is_none() {
                self.scores.replay(self.scores.purses.unfinished(&settings), entry.game);
            }
        }
        self.lay_table(entry, generator);
        if !self.is_unsettled || self.game != entry.game {
            self.settle(entry);
        }
    }

    fn revise(
        &mut self,
        edited: Draft,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        let navigation = self.edit(edited, entry, generator);
        self.lay_table(entry, generator);
        self.game = entry.game;
        navigation
    }

    fn settle(&mut self, entry: &Entry) {
        (self.game, self.is_unsettled) = (entry.game, false);
        let Ok(settings) = NimSettings::read(&entry.draft) else { return };
        if settings.mode != Mode::Play {
            return self.settle_puzzle(&self.in_force(settings));
        }
        if !self.scores.knows(entry.game) {
            self.note_played(&settings);
        }
        self.scores.update(entry.game, &settings);
        self.remember_link(&settings);
        if let Some(Throw { bet, stake: Some(stake), .. }) = &settings.throw {
            self.last_bet = Some(links::roll_and_play(bet, stake));
        }
    }
}

impl NimSession {
    fn settle_puzzle(&mut self, settings: &NimSettings) {
        // The run is kept from the start, so that Play can tell its position.
        if settings.mode == Mode::Practice {
            self.practice_mut(settings);
        }
        if settings.shows_hints() && self.can_move(settings) {
            self.note_hint(settings);
        }
    }

    /// To play a practice position, with its hints, replies and working, gives its answer away.
    fn note_played(&mut self, settings: &NimSettings) {
        let Some(game) = &settings.game else { return };
        let rules = links::game(&[], &settings.rules);
        for (name, run) in self.runs.iter_mut() {
            if name.split("&seed=").next() == Some(&rules)
                && run.position(&settings.rules).start() == game.start()
            {
                run.is_helped = true;
            }
        }
    }

    pub fn practice(&self, settings: &NimSettings) -> Practice {
        let fresh = Practice::new(self.seed.or(self.luck).unwrap_or_default());
        self.runs.get(&self.run_name(settings)).copied().unwrap_or(fresh)
    }

    fn practice_mut(&mut self, settings: &NimSettings) -> &mut Practice {
        let practice = self.practice(settings);
        self.runs.insert(self.run_name(settings), practice)
    }

    fn run_name(&self, settings: &NimSettings) -> String {
        let seed = self.seed.map(|seed| format!("&seed={seed}")).unwrap_or_default();
        links::game(&[], &settings.rules) + &seed
    }

    pub fn act(
        &mut self,
        action: Action,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        // A reply that was on its way must not begin a game that is still being typed.
        if self.is_unsettled && matches!(action, Action::PreviewReply(_) | Action::Reply(_)) {
            return Navigation::Replace;
        }
        self.settle(entry);
        let (before, settings) = (entry.clone(), NimSettings::read(&entry.draft).ok());
        let has_dice = settings.as_ref().is_some_and(|settings| settings.throw.is_some());
        let action = match action {
            Action::Preset(link) if has_dice && Draft::parse(link).given(DICE).is_some() => {
                Action::NewHeaps
            }
            action => action,
        };
        let (is_new, is_same_roll) = (action.starts_afresh(), action.replays());
        let fork = if let Action::PlayOn(index) = action { Some(index) } else { None };
        let may_pass = settings.as_ref().is_some_and(|it| self.passes_turn(&action, it));
        match (action, &settings) {
            (Action::Preset(link), _) => self.start_preset(link, &mut entry.draft),
            (Action::Undo, _) => self.undo(entry, settings.as_ref()),
            (Action::Switch(mode), Some(settings)) => {
                return self.go_to(mode, None, settings, entry, generator);
            }
            (Action::Open(assignment), Some(settings)) => {
                return self.go_to(assignment.mode(), Some(assignment), settings, entry, generator);
            }
            (action, Some(settings)) if matches!(settings.mode, Mode::Learn | Mode::Daily) => {
                if let Some(next) = self.advance_drill(action, settings, generator) {
                    next.amend(settings, &mut entry.draft);
                }
                self.settle(entry);
                return Navigation::Replace;
            }
            (action, Some(settings)) => {
                if let Some(next) = self.advance(action, settings, generator) {
                    next.amend(settings, &mut entry.draft);
                }
            }
            (_, None) => {}
        }
        self.lay_table(entry, generator);
        if is_new {
            self.begin(entry, is_same_roll, generator);
        }
        if may_pass && *entry != before {
            self.note_sent(entry);
        }
        self.settle(entry);
        if (is_new || fork.is_some()) && before.draft != entry.draft {
            self.shelve(&before, fork.unwrap_or(0), false);
            return Navigation::Push;
        }
        Navigation::Replace
    }
}

/// The index of the last move that a person made.
fn last_own_move(settings: &NimSettings) -> Option<usize> {
    let moves = settings.game.as_ref()?.moves().len();
    (0..moves).rfind(|&index| Some(Side::after(index)) != settings.computer())
}
