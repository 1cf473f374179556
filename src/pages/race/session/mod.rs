//! What a tab holds of its races besides their links. The flips of a game live in the link.

mod setup;
mod tallies;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::tallies::Tallies;
use super::link::{Mode, RaceSettings, TOSSES, write_tosses};
use crate::chance::{Generator, Symbol, Tally};
use crate::games::race::{Race, RaceGame, Tosses};
use crate::link::{Draft, Settings};
use crate::session::{
    Entry, GameId, Navigation, PlayButton, Recent, ReleasedOutcomes, Scoreboard, Session, Store,
    Stored, read_released,
};
pub use setup::house_reply;

/// Where the next flip comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feed {
    Random,
    Typed,
    Pi,
    PiSwapped,
}

/// Anything that the visitor can do at a race, but for typing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RaceAction {
    /// Presses a button. A worker plays the hundred, so that one only clears a finished game away.
    Press(PlayButton),
    /// Adds a flip of a real coin to the first lane that lacks one.
    Enter(Symbol),
    Reset,
    ChooseFeed(Feed),
    /// Takes the first pattern to the house, which will choose the second.
    ChallengeHouse,
    RevealTrick,
    /// Lets the other side pick first, from a random opening as long as the last.
    SwapTurns,
    LeaveHouse,
}

/// The tab's races. With another type of `Score`, this reads what the first release stored.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RaceSession<Score = Scoreboard> {
    /// The game on the table.
    game: GameId,
    viewings: Recent<GameId, Viewing>,
    scores: Recent<String, Score>,
    /// The result of flips that are still being typed, which the next key may take back.
    unsettled: Option<Ended>,
    /// The game that was on the table at the last Reset, its contest and its score.
    before_reset: Option<(GameId, String, Score)>,
    /// The game that a change of the set-up took off the table, and its link.
    put_aside: Option<(GameId, String)>,
    /// What the link meant when it last had no error.
    #[serde(skip)]
    last_valid: Option<RaceSettings>,
    #[serde(skip)]
    pub tallies: Tallies,
}

/// How one game is being watched.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Viewing {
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
    const KEY: &'static str = "penney-arcade.race.v2";

    fn migrate(store: &dyn Store) -> Option<Self> {
        let old: RaceSession<(Tally, Recent<GameId, u8>)> =
            read_released(store, "penney-arcade.race.v1")?;
        let mut outcomes = ReleasedOutcomes::read(store);
        Some(Self {
            game: old.game,
            viewings: old.viewings,
            scores: old.scores.map(|contest, (tally, games)| outcomes.join(contest, tally, games)),
            unsettled: old.unsettled,
            before_reset: old.before_reset.map(|(game, contest, (tally, games))| {
                let joined = outcomes.join(&contest, tally, games);
                (game, contest, joined)
            }),
            put_aside: old.put_aside,
            ..Self::default()
        })
    }

    fn read_other_keys(&mut self, store: &dyn Store) {
        self.tallies = Tallies::load(store);
    }

    fn write_other_keys(&self, store: &dyn Store) {
        self.tallies.save(store);
    }
}

impl Session for RaceSession {
    fn open(&mut self, entry: &mut Entry, _: &mut Generator) {
        self.settle(entry);
        if let Some((_, contest, mut score)) =
            self.before_reset.take_if(|(game, ..)| *game == entry.game)
        {
            score.merge(&self.scores.get_or_default(&contest));
            self.scores.insert(contest, score);
        }
        if self.game != entry.game {
            self.put_aside = None;
        }
        (self.game, self.last_valid) = (entry.game, RaceSettings::read(&entry.draft).ok());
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
        if let Some(Ended { contest, game, outcome }) = self.unsettled.take() {
            self.scores.entry(contest).count(game, outcome.into());
        }
    }
}

impl RaceSession {
    /// Carries out an action. `game` is the one on the table, which on π may be a worker's to find.
    pub fn act(
        &mut self,
        action: RaceAction,
        entry: &mut Entry,
        game: Option<RaceGame>,
        generator: &mut Generator,
    ) -> Navigation {
        self.settle(entry);
        self.put_aside = None;
        let (before, settings) = (entry.draft.clone(), RaceSettings::read(&entry.draft).ok());
        let navigation = match (action, &settings) {
            (RaceAction::Press(button), Some(settings)) if let Some(game) = game => {
                self.press(button, entry, settings, game, generator)
            }
            (RaceAction::Enter(symbol), Some(settings)) if let Some(game) = game => {
                self.enter(symbol, entry, settings, game);
                Navigation::Replace
            }
            (action, settings) => self.arrange(action, entry, settings.as_ref(), generator),
        };
        self.tallies.follow(&before, &mut entry.draft);
        self.follow(entry);
        navigation
    }

    /// Scores games that were played out of sight.
    pub fn add_games(&mut self, settings: &RaceSettings, games: &Scoreboard) {
        self.scores.entry(contest(settings)).merge(games);
    }

    /// The game on the table, given the `whole` game that the link's flips make. Who wins on π is
    /// an answer, so while answers are hidden its digits wait to be turned up.
    pub fn game(&self, settings: &RaceSettings, whole: &RaceGame, hides_answers: bool) -> RaceGame {
        match (self.viewing().digits_shown.or(hides_answers.then_some(0)), &settings.tosses) {
            (Some(shown), Tosses::Pi { .. }) => whole.rewound(&settings.race, shown),
            _ => whole.clone(),
        }
    }

    /// The score of these settings' contest, with any game that is still being typed.
    pub fn score(&self, settings: &RaceSettings) -> Scoreboard {
        let contest = contest(settings);
        let mut score = self.scores.get_or_default(&contest);
        if let Some(ended) = self.unsettled.as_ref().filter(|ended| ended.contest == contest) {
            score.count(ended.game, ended.outcome.into());
        }
        score
    }

    pub fn feed(&self, settings: Option<&RaceSettings>) -> Feed {
        match settings.map(|settings| &settings.tosses) {
            Some(Tosses::Pi { odd: Symbol::HEADS }) => Feed::Pi,
            Some(Tosses::Pi { .. }) => Feed::PiSwapped,
            _ if self.viewing().is_typed => Feed::Typed,
            _ => Feed::Random,
        }
    }

    pub fn is_trick_revealed(&self) -> bool {
        self.viewing().is_trick_revealed
    }

    fn viewing(&self) -> Viewing {
        self.viewings.get(&self.game).copied().unwrap_or_default()
    }

    fn viewing_mut(&mut self) -> &mut Viewing {
        self.viewings.entry(self.game)
    }

    fn follow(&mut self, entry: &Entry) {
        self.game = entry.game;
        self.last_valid = RaceSettings::read(&entry.draft).ok().or(self.last_valid.take());
    }

    fn press(
        &mut self,
        button: PlayButton,
        entry: &mut Entry,
        settings: &RaceSettings,
        mut game: RaceGame,
        generator: &mut Generator,
    ) -> Navigation {
        let (race, was_over) = (&settings.race, is_over(&settings.race, &game));
        let is_typed = self.feed(Some(settings)) == Feed::Typed;
        let mut navigation = Navigation::Replace;
        let flips = match button {
            _ if settings.is_uneven_bet() => return navigation,
            PlayButton::Step if was_over || is_typed => return self.new_game(entry, generator),
            PlayButton::Step => game.played + 1,
            PlayButton::Finish => {
                if was_over {
                    navigation = self.new_game(entry, generator);
                    game = game.rewound(race, 0);
                }
                RaceSettings::most_flips(race)
            }
            PlayButton::Hundred if was_over => return self.new_game(entry, generator),
            PlayButton::Hundred => return navigation,
        };
        if let Tosses::Pi { .. } = settings.tosses {
            self.viewing_mut().digits_shown = Some(flips);
        } else {
            game.play_on(race, flips, generator);
            self.put_on_table(game, entry, settings);
        }
        navigation
    }

    fn enter(
        &mut self,
        symbol: Symbol,
        entry: &mut Entry,
        settings: &RaceSettings,
        mut game: RaceGame,
    ) {
        let race = &settings.race;
        let is_open = !is_over(race, &game) && matches!(settings.tosses, Tosses::Lanes(_));
        // A key outlives its source by a moment.
        if is_open && !settings.is_uneven_bet() && symbol.index() < race.source.size() {
            let lane = game.lacking(race).next().unwrap_or(0);
            game.lanes[lane].push(symbol);
            self.put_on_table(RaceGame::new(race, game.lanes), entry, settings);
        }
    }

    /// Writes a game that has gained flips into the link, and counts it if it has ended.
    fn put_on_table(&mut self, game: RaceGame, entry: &mut Entry, settings: &RaceSettings) {
        self.note_result(settings, &game);
        self.settle(entry);
        entry.draft.set(TOSSES, &write_tosses(&Tosses::Lanes(game.lanes), &settings.race));
    }

    /// Takes on the text of the flips, which is already in the entry. Any edit corrects the game
    /// on the table, and none begins another.
    fn type_flips(&mut self, entry: &Entry) {
        self.viewing_mut().is_typed = true;
        let Ok(settings) = RaceSettings::read(&entry.draft) else { return };
        match &settings.tosses {
            Tosses::Lanes(lanes) if !settings.is_uneven_bet() => {
                self.note_result(&settings, &RaceGame::new(&settings.race, lanes.clone()));
                let contest = contest(&settings);
                if self.unsettled.is_none() && self.scores.get(&contest).is_some() {
                    self.scores.entry(contest).uncount(self.game);
                }
            }
            _ => self.unsettled = None,
        }
    }

    fn note_result(&mut self, settings: &RaceSettings, game: &RaceGame) {
        self.unsettled = game.ending.map(|ending| Ended {
            contest: contest(settings),
            game: self.game,
            outcome: settings.race.outcome(ending) as u8,
        });
    }

    /// Clears the table, or on π goes back to the first digit.
    fn new_game(&mut self, entry: &mut Entry, generator: &mut Generator) -> Navigation {
        let old = self.last_valid.as_ref();
        let is_on_pi = old.is_some_and(|old| matches!(old.tosses, Tosses::Pi { .. }));
        let navigation = match old.map(|old| (&old.race, &old.tosses)) {
            _ if entry.draft.text(TOSSES).is_empty() => Navigation::Push,
            Some((race, Tosses::Lanes(lanes)))
                if !is_over(race, &RaceGame::new(race, lanes.clone())) =>
            {
                Navigation::Discard("The flips were cleared.")
            }
            _ => Navigation::Push,
        };
        if !is_on_pi {
            entry.draft.remove(TOSSES);
        }
        // What is on the table from now on is another game, which is watched in the same way.
        let viewing = Viewing { digits_shown: Some(0), ..self.viewing() };
        entry.game = GameId::fresh(generator);
        self.game = entry.game;
        *self.viewing_mut() = viewing;
        navigation
    }
}

pub fn is_over(race: &Race, game: &RaceGame) -> bool {
    game.ending.is_some() || game.played >= RaceSettings::most_flips(race)
}

/// Names the contest that a score belongs to. Against the house, a new pattern carries it on.
fn contest(RaceSettings { race, mode, picks, .. }: &RaceSettings) -> String {
    let patterns = if *mode == Mode::House { Vec::new() } else { race.patterns.clone() };
    RaceSettings { picks: *picks, ..RaceSettings::of(Race { patterns, ..race.clone() }) }.link()
}
