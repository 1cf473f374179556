//! What a tab holds of its games of Nim besides their links.

mod by_link;
mod drill;
mod purses;
mod scores;
mod setup;
#[cfg(test)]
mod tests;
mod transfer;
mod turn;

use rand::Rng;
use serde::{Deserialize, Serialize};
use time::Date;

use self::by_link::SentLinks;
use self::purses::{Purses, Takings, WinsAndLosses};
use self::scores::Scores;
use self::setup::PutAside;
use self::transfer::Devices;
use super::link::{Assignment, DICE, HeapDice, Mode, NimSettings, links};
use crate::chance::Generator;
use crate::games::nim::{Move, NimMatch, Side, Skill};
use crate::link::{Common, Draft, Settings};
use crate::present::document::Text;
use crate::session::{
    Diary, Entry, GameId, Lifetime, Navigation, Recent, Session, Store, Stored, read_released,
};
pub use drill::{Drill, DrillProgress, Practice, Try, has_slipped};
pub use purses::Purse;
pub use scores::Record;
pub use turn::{Nudge, reply};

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
    spare_seed: Option<u64>,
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
    pub progress: DrillProgress,
    #[serde(skip)]
    pub diary: Diary,
    #[serde(skip)]
    sent_links: SentLinks,
    #[serde(skip)]
    devices: Devices,
}

impl Stored for NimSession {
    const KEY: &'static str = "penney-arcade.nim-play.v2";

    fn migrate(store: &dyn Store) -> Option<Self> {
        migrate(store)
    }

    fn read_other_keys(&mut self, store: &dyn Store) {
        (self.scores.record, self.scores.purses) = (Record::load(store), Purses::load(store));
        (self.sent_links, self.devices) = (SentLinks::load(store), Devices::load(store));
        self.diary = Diary::load(store);
        let progress = DrillProgress::load(store);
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
        self.diary.save(store);
    }
}

impl Session for NimSession {
    fn open(&mut self, entry: &mut Entry, generator: &mut Generator) {
        if self.game != entry.game {
            self.put_aside.clear();
        }
        self.clear_table();
        self.spare_seed.get_or_insert_with(|| generator.next_u64());
        self.seed = Common::read(&entry.draft).ok().and_then(|common| common.seed);
        if let Ok(settings) = NimSettings::read(&entry.draft)
            && !self.scores.knows(entry.game)
        {
            self.recognise(entry, &settings);
            // The link of an unfinished roll, opened in another tab or visit, is still that roll.
            if settings.game.as_ref().and_then(NimMatch::ending).is_none() {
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
        if let Some(HeapDice { bet, stake: Some(stake), .. }) = &settings.throw {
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
        let fresh = Practice::new(self.seed.or(self.spare_seed).unwrap_or_default());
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
        let may_pass =
            settings.as_ref().is_some_and(|settings| self.passes_turn(&action, settings));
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

/// Anything that the visitor or the computer can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Picks the nearest legal move, or makes it if it is picked already.
    Touch(Move),
    Nudge(Nudge),
    /// An amount typed for the picked heap.
    Type(String),
    Unpick,
    Confirm,
    /// The computer shows the move that it is about to make.
    PreviewReply(Move),
    /// The computer makes the move that it showed.
    Reply(Move),
    /// Begins a game that was only a preview, as every other action does too.
    Start,
    Undo,
    /// Asks for the next stage of the hint.
    Hint,
    /// Takes the practice position to another tab, where it could be hinted unseen.
    Peek,
    /// Switches whether every position shows its whole hint.
    ToggleHints,
    /// Uncovers hidden answers, which is the site's business and changes nothing here.
    Reveal,
    /// Shows or hides the link to this game's start.
    Challenge,
    /// In a game by link, takes the other player's turn, for two who share a browser.
    TakeTurn,
    /// Shows the position before the move with this index, or leaves the review.
    Review(Option<usize>),
    /// Plays again from before the move with this index.
    PlayOn(usize),
    /// A fresh position, in practice or on a level.
    NextPuzzle,
    TakeBackSlip,
    Switch(Mode),
    Open(Assignment),
    Rematch,
    /// A rematch with another opponent.
    Against(Skill),
    SwapSides,
    /// Rolls the dice if there are any, and otherwise deals heaps that you can win.
    NewHeaps,
    /// Starts the game in this link.
    Preset(&'static str),
}

impl Action {
    /// Whether the action begins a game that counts anew in the record.
    fn starts_afresh(&self) -> bool {
        self.replays() || matches!(self, Self::NewHeaps | Self::Preset(_))
    }

    /// Whether the action begins a game on the same heaps.
    fn replays(&self) -> bool {
        matches!(self, Self::Rematch | Self::Against(_) | Self::SwapSides)
    }
}

/// What the first release stored for a tab. Its purses and its sent link now outlast the tab.
#[derive(Default, Deserialize)]
struct FirstFormat {
    game: GameId,
    scores: Scores,
    open_rolls: Vec<(GameId, Option<String>)>,
    purses: Recent<String, WinsAndLosses>,
    sent: Recent<GameId, usize>,
    put_aside: Vec<PutAside>,
    runs: Recent<String, Practice>,
    spare_seed: Option<u64>,
    last_bet: Option<String>,
    is_unsettled: bool,
}

fn migrate(store: &dyn Store) -> Option<NimSession> {
    const PLAY: &str = "penney-arcade.nim-play.v1";
    const SENT: &str = "penney-arcade.nim-sent.v1";
    let link = store.load(Lifetime::Tab, SENT).filter(|link| link.starts_with("#/nim"));
    let old: Option<FirstFormat> = read_released(store, PLAY);
    if old.is_none() && link.is_none() {
        return None;
    }
    let old = old.unwrap_or_default();
    let mut session = NimSession {
        game: old.game,
        scores: old.scores,
        sent: old.sent,
        put_aside: old.put_aside,
        runs: old.runs,
        spare_seed: old.spare_seed,
        last_bet: old.last_bet,
        is_unsettled: old.is_unsettled,
        ..NimSession::default()
    };
    session.update(store, |session| {
        // Each tab had purses of its own, so they add up.
        let purses = &mut session.scores.purses;
        for (name, &results) in old.purses.iter() {
            purses.takings.entry(name.clone()).merge(&Takings::of(results), u32::saturating_add);
        }
        for (roll, purse) in old.open_rolls {
            purses.open_in(roll, purse);
        }
        if let Some(Ok(settings)) = link.map(|link| NimSettings::read(&Draft::parse(&link))) {
            session.sent_links.add(&settings);
        }
    });
    for key in [PLAY, SENT] {
        store.save(Lifetime::Tab, key, "");
    }
    Some(session)
}
