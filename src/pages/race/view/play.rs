//! Ties a session to the link and the workers.

use leptos::prelude::*;

use crate::chance::{Run, Tally};
use crate::games::race::{Game, Race};
use crate::jobs::Portion;
use crate::link::Settings;
use crate::pages::race::jobs;
use crate::pages::race::link::{PLAYERS, RaceSettings, TOSSES};
use crate::pages::race::session::{Action, Feed, RaceSession, is_over};
use crate::ui::browser::luck::{fresh_generator, fresh_seed};
use crate::ui::browser::pool::Ticket;
use crate::ui::job::{Task, start_simulation, use_job};
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::Binding;

#[derive(Clone, Copy)]
pub struct Play {
    site: Site,
    settings: Memo<Option<RaceSettings>>,
    pub watch: Task<Game>,
    pub session: RwSignal<RaceSession>,
    hundreds: StoredValue<Vec<Ticket>, LocalStorage>,
    pub has_failed: RwSignal<bool>,
}

impl Play {
    pub fn new(settings: Memo<Option<RaceSettings>>) -> Self {
        let watch = use_job(move || {
            settings.get().map(|RaceSettings { race, tosses, .. }| jobs::WATCH.of((race, tosses)))
        });
        let (site, session) = (use_site(), RwSignal::new(RaceSession::default()));
        Effect::watch(move || site.track_openings(), move |(), _, _| session.write().open(), false);
        let (hundreds, has_failed) = (StoredValue::new_local(Vec::new()), RwSignal::new(false));
        Self { site, settings, watch, session, hundreds, has_failed }
    }

    pub fn act(self, action: Action) {
        let whole = untrack(|| self.watch.output());
        self.site.play(RaceSettings::PATH, |draft| {
            self.session.write().act(action, draft, whole.as_deref(), &mut fresh_generator())
        });
    }

    pub fn race(self) -> Option<Race> {
        Some(self.settings.read().as_ref()?.race.clone())
    }

    pub fn game(self) -> Option<(Race, Game)> {
        let (settings, whole) = (self.settings.get()?, self.watch.output()?);
        let game = self.session.read().game(&settings, &whole);
        Some((settings.race, game))
    }

    pub fn is_over(self) -> bool {
        self.game().is_some_and(|(race, game)| is_over(&race, &game))
    }

    pub fn score(self) -> Tally {
        self.settings.get().map(|settings| self.session.read().score(&settings)).unwrap_or_default()
    }

    /// Flips that cannot be read are shown as typed, so that they can be mended.
    pub fn feed(self) -> Feed {
        let chosen = self.session.read().feed(self.settings.read().as_ref());
        if self.site.is_wrong(TOSSES) { Feed::Typed } else { chosen }
    }

    pub fn patterns(self) -> Binding {
        Binding::new(
            move || self.site.text(PLAYERS),
            move |text| self.act(Action::TypePatterns(text)),
        )
    }

    pub fn reset(self) {
        self.hundreds.set_value(Vec::new());
        self.has_failed.set(false);
        self.act(Action::Reset);
    }

    /// Plays a hundred games out of sight.
    pub fn play_hundred(self) {
        let Some(race) = self.race() else {
            return;
        };
        self.act(Action::MakeRoom);
        self.has_failed.set(false);
        let hundred = Portion::whole(Run { games: 100, seed: fresh_seed() });
        let simulation = jobs::SIMULATION.of(&race);
        let count = move |(_, games)| self.act(Action::Count(race.clone(), games));
        let ticket =
            start_simulation(&simulation, hundred, count, move || self.has_failed.set(true));
        self.hundreds.write_value().push(ticket);
    }
}
