//! The game on the table. Its flips live in the link; only the running score does not.

use leptos::prelude::*;

use crate::chance::{Run, Symbol, Tally};
use crate::games::race::{Game, Race, Tosses};
use crate::jobs::{Experiment, Simulate};
use crate::pages::race::jobs::Watch;
use crate::pages::race::link::{Mode, Picks, RaceSettings, TOSSES, write_tosses};
use crate::ui::browser::luck::{fresh_generator, fresh_seed};
use crate::ui::browser::pool::Ticket;
use crate::ui::job::{Task, start_stream, use_job};
use crate::ui::site::{Site, use_site};

#[derive(Clone, Default)]
struct Session {
    /// The match that the score belongs to.
    scored: Option<(Race, Picks)>,
    score: Tally,
    /// How many digits of π have been turned up, and since which opening of a link.
    digits_shown: Option<(usize, u64)>,
    has_failed: bool,
}

#[derive(Clone, Copy)]
pub struct Play {
    pub site: Site,
    settings: Memo<Option<RaceSettings>>,
    pub watch: Task<Game>,
    session: RwSignal<Session>,
    hundreds: StoredValue<Vec<Ticket>, LocalStorage>,
}

impl Play {
    pub fn new(settings: Memo<Option<RaceSettings>>) -> Self {
        let watch = use_job(move || {
            settings.get().map(|RaceSettings { race, tosses, .. }| Watch { race, tosses })
        });
        let (session, hundreds) = (RwSignal::default(), StoredValue::new_local(Vec::new()));
        Self { site: use_site(), settings, watch, session, hundreds }
    }

    pub fn race(self) -> Option<Race> {
        Some(self.settings.read().as_ref()?.race.clone())
    }

    pub fn uses_pi(self) -> bool {
        self.settings
            .read()
            .as_ref()
            .is_some_and(|settings| matches!(settings.tosses, Tosses::Pi { .. }))
    }

    pub fn game(self) -> Option<(Race, Game)> {
        let (race, game) = (self.race()?, self.watch.output()?);
        let game = match self.session.read().digits_shown {
            Some((shown, opening)) if self.uses_pi() && opening == self.site.luck() => {
                game.rewound(&race, shown)
            }
            _ => Game::clone(&game),
        };
        Some((race, game))
    }

    pub fn is_over(self) -> bool {
        self.game().is_some_and(|(race, game)| {
            game.ending.is_some() || game.played >= RaceSettings::most_flips(&race)
        })
    }

    pub fn score(self) -> Tally {
        let session = self.session.read();
        if session.scored == self.contest() { session.score.clone() } else { Tally::default() }
    }

    pub fn has_failed(self) -> bool {
        self.session.read().has_failed
    }

    /// Plays up to this many more flips.
    pub fn flip(self, flips: usize) {
        let Some((race, mut game)) = self.game() else {
            return;
        };
        let target = (game.played + flips).min(RaceSettings::most_flips(&race));
        if self.uses_pi() {
            return self.show_digits(target);
        }
        game.play_on(&race, target, &mut fresh_generator());
        self.put_on_table(&race, game);
    }

    /// Adds a flip of a real coin to the first lane that lacks one.
    pub fn enter(self, symbol: Symbol) {
        let Some((race, mut game)) = self.game().filter(|_| !self.is_over()) else {
            return;
        };
        if let Some(lane) = game.lanes.iter_mut().min_by_key(|lane| lane.len()) {
            lane.push(symbol);
        }
        self.put_on_table(&race, Game::new(&race, game.lanes));
    }

    fn put_on_table(self, race: &Race, game: Game) {
        self.add_to_score(&game.ending.map(|ending| race.outcome(ending)).into_iter().collect());
        self.site.set(TOSSES, &write_tosses(&Tosses::Lanes(game.lanes), race));
    }

    pub fn show_digits(self, digits: usize) {
        self.session.write().digits_shown = Some((digits, self.site.luck()));
    }

    pub fn new_game(self) {
        if self.uses_pi() {
            return self.show_digits(0);
        }
        self.site.edit_as_new_game(|draft| draft.remove(TOSSES));
    }

    pub fn reset(self) {
        self.hundreds.set_value(Vec::new());
        self.session.set(Session::default());
        self.new_game();
    }

    /// Plays a hundred games out of sight.
    pub fn play_hundred(self) {
        let Some(race) = self.race() else {
            return;
        };
        if untrack(|| self.is_over()) {
            self.new_game();
        }
        let run = Run { games: 100, seed: fresh_seed() };
        let hundred =
            Simulate { experiment: Experiment::Race(race.clone()), run, worker: 0, workers: 1 };
        let count = move |(_, batch)| {
            if untrack(|| self.race()).as_ref() == Some(&race) {
                self.add_to_score(&batch);
            }
        };
        let ticket = start_stream(&hundred, count, move || self.session.write().has_failed = true);
        self.session.write().has_failed = false;
        self.hundreds.write_value().push(ticket);
    }

    /// A score lasts until the race changes. Against the house, a new pattern carries it on.
    fn contest(self) -> Option<(Race, Picks)> {
        let RaceSettings { mut race, mode, picks, .. } = self.settings.get()?;
        if mode == Mode::House {
            race.patterns.clear();
        }
        Some((race, picks))
    }

    fn add_to_score(self, games: &Tally) {
        let contest = untrack(|| self.contest());
        let mut session = self.session.write();
        if session.scored != contest {
            session.scored = contest;
            session.score = Tally::default();
        }
        session.score.merge(games);
    }
}
