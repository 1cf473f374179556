//! How many games to play, and on which seed. What is typed here waits for Simulate.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use crate::chance::Run;
use crate::jobs::Results;
use crate::link::{Common, Draft, GAMES, InputError, Key, SEED};
use crate::session::{GameId, Recent, Stored};
use crate::ui::browser::rng::fresh_seed;
use crate::ui::browser::storage::Storage;
use crate::ui::runner::{RunState, Runner};
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Field};

/// The games and seed as typed, by history entry, since no link holds them until Simulate.
#[derive(Clone, Default, Serialize, Deserialize)]
struct TypedRuns(Recent<GameId, (String, String)>);

impl Stored for TypedRuns {
    const KEY: &'static str = "penney-arcade.typed-run.v1";
}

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
        // What the link opened with needs no keeping.
        let untouched = StoredValue::new(None);
        Effect::new(move || {
            site.track_openings();
            let typed = TypedRuns::load(&Storage).0.remove(&site.game());
            if let Some(common) = untrack(|| site.common()) {
                common.games.inspect(|number| games.set(number.to_string()));
                seed.set(common.seed.map(|seed| seed.to_string()).unwrap_or_default());
            }
            untouched.set_value(typed.is_none().then(|| untrack(|| (games.get(), seed.get()))));
            if let Some((typed_games, typed_seed)) = typed {
                games.set(typed_games);
                seed.set(typed_seed);
            }
        });
        // A new game on the table is a new entry in the history, which needs the text too.
        let entry = Memo::new(move |_| {
            site.draft();
            (site.game(), (games.get(), seed.get()))
        });
        let keep = move |(game, typed): &(GameId, (String, String)), _: Option<&_>, _| {
            if untouched.read_value().as_ref() == Some(typed) {
                return;
            }
            untouched.set_value(None);
            let mut runs = TypedRuns::load(&Storage);
            if runs.0.get(game) != Some(typed) {
                runs.update(&Storage, |runs| _ = runs.0.insert(*game, typed.clone()));
            }
        };
        Effect::watch(move || entry.get(), keep, false);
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
        let is_running = move || runner.state() == Some(RunState::Running);
        let is_idle = move || !is_running() && (!runner.is_ready() || self.read().is_err());
        let press = move |_| if is_running() { runner.stop() } else { self.start(runner) };
        view! {
            <button type="button" class="button primary" disabled=is_idle on:click=press>
                {move || if is_running() { "Stop" } else { "Simulate" }}
            </button>
            <span class="visually-hidden" role="status">
                {move || (runner.state() == Some(RunState::Done)).then_some("The simulation is done.")}
            </span>
        }
        .into_any()
    }

    pub fn fields<R: Results>(self, summary: &'static str, runner: Runner<R>) -> AnyView {
        let field = move |key: Key, binding, placeholder| {
            let error = Signal::derive(move || self.read().err().filter(|error| error.key == Some(key)));
            view! { <Field key binding error placeholder numeric=true /> }.into_any()
        };
        let enter = move |event: KeyboardEvent| {
            if event.key() == "Enter" && runner.is_ready() {
                self.start(runner);
            }
        };
        let note = move || {
            let seed = runner.read(|latest| format!("This run’s seed was {}. ", latest.run.seed));
            seed.unwrap_or_default()
                + "The same seed and number of games give the same counts on every device."
        };
        let repeat = move || {
            // A run that was stopped has other counts than its seed would give.
            let run = Run { games: self.planned_games(), seed: self.read().ok()?.seed? };
            let is_repeated =
                runner.read(|latest| latest.run == run && latest.state == RunState::Done)?;
            if !is_repeated {
                return None;
            }
            let forget = move |_| self.seed.set(String::new());
            let offer = view! {
                <p class="note">
                    {format!("Seed {} gives these counts every time. ", run.seed)}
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
