//! What a tab holds of its races besides their links. The flips of a game live in the link.

mod score;
mod setup;
mod table;
mod tallies;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::score::{Score, contest};
use self::tallies::Tallies;
use super::link::RaceSettings;
use crate::chance::{Generator, Symbol, Tally};
use crate::games::race::{Game, Race, Tosses};
use crate::link::{Draft, Settings};
use crate::present::chips::Ledger;
use crate::session::{Entry, GameId, Navigation, Recent, Session, Store, Stored, Trails};
pub use setup::house_reply;

/// Where the next flip comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Random,
    Typed,
    Pi,
    PiSwapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Plays one more flip, or clears the table where there is none to play.
    Flip,
    /// Plays the game to its end, or a new one if it is over.
    Finish,
    /// Clears a finished game away, before others are played out of sight.
    MakeRoom,
    Reset,
    ChooseFeed(Feed),
    /// Adds a flip of a real coin to the first lane that lacks one.
    Enter(Symbol),
    /// Takes the first pattern to the house, which will choose the second.
    ChallengeHouse,
    RevealTrick,
    /// Lets the other side pick first, from a random opening as long as the last.
    SwapTurns,
    LeaveHouse,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RaceSession {
    /// The game on the table.
    game: GameId,
    views: Recent<GameId, View>,
    scores: Recent<String, Score>,
    /// The result of flips that are still being typed, which the next key may take back.
    unsettled: Option<Ended>,
    /// The game that was on the table at the last Reset, its contest and its score.
    before_reset: Option<(GameId, String, Score)>,
    /// The game that a change of the set-up took off the table, and its link.
    put_aside: Option<(GameId, String)>,
    /// What the link meant when it last had no error.
    #[serde(skip)]
    last_sound: Option<RaceSettings>,
    #[serde(skip)]
    trails: Trails,
    #[serde(skip)]
    pub tallies: Tallies,
}

/// How one game is being watched.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct View {
    is_typed: bool,
    is_trick_revealed: bool,
    /// How many digits of π the visitor has turned up, once they have begun to.
    digits_shown: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Ended {
    contest: String,
    game: GameId,
    outcome: u8,
}

impl Stored for RaceSession {
    const KEY: &'static str = "penney-arcade.race.v1";

    fn read_other_keys(&mut self, store: &dyn Store) {
        self.trails = Trails::load(store);
        self.tallies = Tallies::load(store);
    }

    fn write_other_keys(&self, store: &dyn Store) {
        self.trails.save(store);
        self.tallies.save(store);
    }
}

impl Session for RaceSession {
    fn open(&mut self, entry: &mut Entry, _: &mut Generator) {
        self.settle(entry);
        if let Some((_, contest, mut score)) =
            self.before_reset.take_if(|(game, ..)| *game == entry.game)
        {
            score.tally.merge(&self.scores.entry(contest.clone()).tally);
            self.scores.insert(contest, score);
        }
        if self.game != entry.game {
            self.put_aside = None;
        }
        (self.game, self.last_sound) = (entry.game, RaceSettings::read(&entry.draft).ok());
    }

    fn revise(
        &mut self,
        mut edited: Draft,
        entry: &mut Entry,
        generator: &mut Generator,
    ) -> Navigation {
        let has_lost_tally = self.tallies.follow(&entry.draft, &mut edited);
        let navigation = self.edit(edited, entry, generator);
        self.follow(entry);
        if has_lost_tally && navigation == Navigation::Replace {
            Navigation::Push
        } else {
            navigation
        }
    }

    fn settle(&mut self, _: &Entry) {
        if let Some(ended) = self.unsettled.take() {
            self.count(ended);
        }
    }
}

impl RaceSession {
    /// Carries out an action. `game` is the one on the table, which on π may be a worker's to find.
    pub fn act(
        &mut self,
        action: Action,
        entry: &mut Entry,
        game: Option<Game>,
        generator: &mut Generator,
    ) -> Navigation {
        self.settle(entry);
        self.put_aside = None;
        let (before, settings) = (entry.draft.clone(), RaceSettings::read(&entry.draft).ok());
        let navigation = match (self.arrange(action, entry, settings.as_ref(), generator), settings)
        {
            (Some(navigation), _) => navigation,
            (None, Some(settings)) if let Some(game) = game => {
                self.play(action, entry, &settings, game, generator)
            }
            _ => Navigation::Replace,
        };
        self.tallies.follow(&before, &mut entry.draft);
        self.follow(entry);
        navigation
    }

    /// Scores games that were played out of sight.
    pub fn count_unwatched(&mut self, settings: &RaceSettings, outcomes: &[u8]) {
        let games: Tally = outcomes.iter().copied().map(usize::from).collect();
        self.scores.entry(contest(settings)).tally.merge(&games);
        self.trails.extend(contest(settings), outcomes);
    }

    fn count(&mut self, Ended { contest, game, outcome }: Ended) {
        match self.scores.entry(contest.clone()).count(game, outcome) {
            Some(earlier) => self.trails.correct(contest, earlier, outcome),
            None => self.trails.extend(contest, &[outcome]),
        }
    }

    /// Takes back the result of the game on the table, whose flips no longer end it.
    fn uncount(&mut self, contest: String) {
        if self.scores.get(&contest).is_some()
            && let Some(outcome) = self.scores.entry(contest.clone()).uncount(self.game)
        {
            self.trails.remove(contest, outcome);
        }
    }

    /// The settled games, for drawing the chips of the `followed` players.
    pub fn ledger(&self, settings: &RaceSettings, followed: Vec<(usize, String)>) -> Ledger {
        let contest = contest(settings);
        let tally = self.scores.get(&contest).map(|score| score.tally.clone()).unwrap_or_default();
        Ledger { sides: settings.race.players(), followed, tally, trail: self.trails.of(&contest) }
    }

    /// The game on the table, given the `whole` game that the link's flips make. Who wins on π is
    /// an answer, so while answers are hidden its digits wait to be turned up.
    pub fn game(&self, settings: &RaceSettings, whole: &Game, hides_answers: bool) -> Game {
        match (self.view().digits_shown.or(hides_answers.then_some(0)), &settings.tosses) {
            (Some(shown), Tosses::Pi { .. }) => whole.rewound(&settings.race, shown),
            _ => whole.clone(),
        }
    }

    pub fn score(&self, settings: &RaceSettings) -> Tally {
        let contest = contest(settings);
        let mut score = self.scores.get(&contest).cloned().unwrap_or_default();
        if let Some(ended) = self.unsettled.as_ref().filter(|ended| ended.contest == contest) {
            score.count(ended.game, ended.outcome);
        }
        score.tally
    }

    pub fn feed(&self, settings: Option<&RaceSettings>) -> Feed {
        match settings.map(|settings| &settings.tosses) {
            Some(Tosses::Pi { odd: Symbol::HEADS }) => Feed::Pi,
            Some(Tosses::Pi { .. }) => Feed::PiSwapped,
            _ if self.view().is_typed => Feed::Typed,
            _ => Feed::Random,
        }
    }

    pub fn is_trick_revealed(&self) -> bool {
        self.view().is_trick_revealed
    }

    fn view(&self) -> View {
        self.views.get(&self.game).copied().unwrap_or_default()
    }

    fn view_mut(&mut self) -> &mut View {
        self.views.entry(self.game)
    }

    fn follow(&mut self, entry: &Entry) {
        self.game = entry.game;
        self.last_sound = RaceSettings::read(&entry.draft).ok().or(self.last_sound.take());
    }
}

pub fn is_over(race: &Race, game: &Game) -> bool {
    game.ending.is_some() || game.played >= RaceSettings::most_flips(race)
}
