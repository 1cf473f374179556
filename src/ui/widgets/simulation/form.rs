//! How many games to play, and on which seed. What is typed here waits for Simulate.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use crate::chance::Run;
use crate::jobs::Results;
use crate::link::{Common, Draft, GAMES, InputError, Key, SEED};
use crate::ui::browser::luck::fresh_seed;
use crate::ui::runner::{Runner, State};
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Field};

#[derive(Clone, Copy)]
pub struct RunForm {
    pub games: Binding,
    /// Blank for fresh luck on every run.
    seed: Binding,
    usual_games: u64,
}

impl RunForm {
    pub fn new(usual_games: u64) -> Self {
        let site = use_site();
        let (games, seed) = (Binding::local(&usual_games.to_string()), Binding::local(""));
        Effect::new(move || {
            site.track_openings();
            if let Some(common) = untrack(|| site.common()) {
                common.games.inspect(|number| games.set(number.to_string()));
                seed.set(common.seed.map(|seed| seed.to_string()).unwrap_or_default());
            }
        });
        Self { games, seed, usual_games }
    }

    fn read(self) -> Result<Common, InputError> {
        let typed = Draft::default().with(GAMES, &self.games.get()).with(SEED, &self.seed.get());
        Common::read(&typed).map_err(|refusal| refusal.error)
    }

    /// How many games Simulate would play.
    pub fn planned_games(self) -> u64 {
        self.read().ok().and_then(|typed| typed.games).unwrap_or(self.usual_games)
    }

    fn start<R: Results>(self, runner: Runner<R>) {
        if let Ok(Common { seed, .. }) = self.read() {
            runner.ask_for(Run {
                games: self.planned_games(),
                seed: seed.unwrap_or_else(fresh_seed),
            });
        }
    }

    /// Starts a run, or stops it.
    pub fn button<R: Results>(self, runner: Runner<R>) -> AnyView {
        let is_running = move || runner.state() == Some(State::Running);
        let is_idle = move || !is_running() && (!runner.is_ready() || self.read().is_err());
        let press = move |_| if is_running() { runner.stop() } else { self.start(runner) };
        view! {
            <button type="button" class="button primary" disabled=is_idle on:click=press>
                {move || if is_running() { "Stop" } else { "Simulate" }}
            </button>
            <span class="visually-hidden" role="status">
                {move || (runner.state() == Some(State::Done)).then_some("The simulation is done.")}
            </span>
        }
        .into_any()
    }

    pub fn fields<R: Results>(self, summary: &'static str, runner: Runner<R>) -> AnyView {
        let field = move |key: Key, binding, placeholder| {
            let error = Signal::derive(move || self.read().err().filter(|it| it.key == Some(key)));
            view! { <Field key binding error placeholder numeric=true /> }.into_any()
        };
        let enter = move |event: KeyboardEvent| {
            if event.key() == "Enter" && runner.is_ready() {
                self.start(runner);
            }
        };
        let last_seed = move || runner.read(|live| live.run.seed);
        let note = move || match last_seed() {
            Some(seed) => {
                format!("This run’s seed was {seed}, which gives the same counts on every device.")
            }
            None => "The same seed gives the same counts on every device.".to_owned(),
        };
        let repeat = move || {
            let seed = self.read().ok()?.seed.filter(|&seed| Some(seed) == last_seed())?;
            let forget = move |_| self.seed.set(String::new());
            let offer = view! {
                <p class="note">
                    {format!("Seed {seed} gives these counts every time. ")}
                    <button type="button" class="link" on:click=forget>"Use fresh luck"</button>
                </p>
            };
            Some(offer.into_any())
        };
        view! {
            <details>
                <summary>{summary}</summary>
                <div class="controls" on:keydown=enter>{field(GAMES, self.games, "")} {field(SEED, self.seed, "any")}</div>
                <p class="note">{note}</p>
            </details>
            {repeat}
        }
        .into_any()
    }
}
