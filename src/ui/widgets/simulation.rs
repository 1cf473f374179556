//! The section that plays many games in workers and sets the result beside the exact answer.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::awaited::worker_failure;
use super::section::{SectionFrame, Sections, Subject};
use super::{Binding, Field, Select, TextInput, render_blocks};
use crate::chance::{Counts, Run, Tally};
use crate::jobs::{Progress, Results, SIMULATION_SECTION, Simulation};
use crate::link::values::read_result;
use crate::link::{Common, Draft, GAMES, InputError, Key, SEED};
use crate::present::binomial::judge;
use crate::present::document::{Block, Outcome, Summary};
use crate::present::number::roughly;
use crate::present::simulation::{progress_line, results};
use crate::session::{GameId, Recent, Stored};
use crate::ui::browser::rng::fresh_seed;
use crate::ui::browser::storage::Storage;
use crate::ui::job::Task;
use crate::ui::runner::{LatestRun, RunState, Runner};
use crate::ui::site::use_site;

impl<G: Subject> Sections<G> {
    /// Fills the table's `simulation()` row, for a game that ends in one of its summary's outcomes.
    pub fn with_simulation(
        self,
        simulation_of: fn(&G) -> Simulation<Progress>,
        summary: Task<Summary>,
    ) -> Self {
        let game = self.game;
        let simulation = Signal::derive(move || game.read().as_ref().map(simulation_of));
        self.with_view(SIMULATION_SECTION, move |frame| {
            Sampling::of_outcomes(simulation, summary).view(frame, None)
        })
    }
}

/// Writes a run's results, from its running totals and the number of games that are planned.
type Explain<C> = dyn Fn(&Summary, &[C], u64) -> Vec<Block> + Send + Sync;

/// The body of a simulation's section, for any kind of counts.
pub struct Sampling<C: Counts> {
    /// `None` if it does not apply.
    pub simulation: Signal<Option<Simulation<Progress<C>>>>,
    pub summary: Task<Summary>,
    pub usual_games: u64,
    pub explain: Box<Explain<C>>,
}

impl Sampling<Tally> {
    /// Counts how many games end in each of the summary's outcomes.
    pub fn of_outcomes(
        simulation: Signal<Option<Simulation<Progress>>>,
        summary: Task<Summary>,
    ) -> Self {
        let explain = |summary: &Summary, history: &[Tally], planned| {
            results(&summary.outcomes, history, planned)
        };
        Self { simulation, summary, usual_games: 1_000_000, explain: Box::new(explain) }
    }
}

impl<C: Counts> Sampling<C> {
    /// `remarks` say more of a run, beneath its results.
    pub fn view(self, frame: SectionFrame, remarks: Option<AnyView>) -> AnyView {
        let (site, Self { simulation, summary, usual_games, explain }) = (use_site(), self);
        let refusal = move || summary.output()?.pace.refusal();
        let is_ready =
            move || summary.output().is_some() && refusal().is_none() && !site.hides_answers();
        let runner = Runner::new(Signal::derive(move || simulation.get().filter(|_| is_ready())));

        let form = RunForm::new(usual_games);
        let counts = (2..=9)
            .map(|power| 10u64.pow(power))
            .map(|games| (games.to_string(), format!("{} games", roughly(games as f64))));
        let counts: Vec<(String, String)> = counts.collect();

        let latest_run = move || {
            runner.read(|LatestRun { run, results, seconds, state, .. }| {
                let blocks = explain(&*summary.output()?, results.history(), run.games);
                let line = progress_line(
                    results.games(),
                    run.games,
                    *seconds,
                    *state == RunState::Stopped,
                );
                let bar = runner.progress_bar("Games played");
                Some(
                    view! { <p class="tally-line">{line} {bar}</p> {render_blocks(&blocks)} }
                        .into_any(),
                )
            })?
        };
        let results = move || {
            runner.failure().or_else(&latest_run).unwrap_or_else(|| {
                let invitation = "Don’t take the mathematics on trust: play it out, and count.";
                let note = refusal().unwrap_or_else(|| invitation.to_owned());
                view! { <p class="note">{note}</p> }.into_any()
            })
        };
        let body = view! {
            <div class="controls">
                <Select label="How many games" options=counts binding=form.games />
                {form.button(runner)}
            </div>
            {results}
            {remarks}
            {form.fields("Any number of games, or a seed", runner)}
            <OwnResult summary />
        };
        let subtitle = move || match refusal() {
            _ if site.hides_answers() || simulation.read().is_none() => None,
            Some(_) => site.run().map(|_| "not possible for this game".to_owned()),
            None => Some(String::new()),
        };
        frame.view_with_subtitle(Signal::derive(subtitle), body)
    }
}

impl<R: Results> Runner<R> {
    /// How far the run has got, for as long as it is under way.
    pub fn progress_bar(self, label: &'static str) -> Option<AnyView> {
        let (done, total) = self.read(|latest| latest.results.done_and_total(latest.run))?;
        (self.state()? == RunState::Running).then(|| {
            view! { <progress aria-label=label max=total.to_string() value=done.to_string()></progress> }.into_any()
        })
    }

    /// The offer to try again, if the run has failed.
    pub fn failure(self) -> Option<AnyView> {
        (self.state()? == RunState::Failed).then(|| worker_failure(move || self.retry()))
    }
}

/// The games and seed as typed, by history entry, since no link holds them until Simulate.
#[derive(Clone, Default, Serialize, Deserialize)]
struct TypedRuns(Recent<GameId, (String, String)>);

impl Stored for TypedRuns {
    const KEY: &'static str = "penney-arcade.typed-run.v1";
}

/// How many games to play, and on which seed. What is typed here waits for Simulate.
#[derive(Clone, Copy)]
pub struct RunForm {
    games: Binding,
    /// The seed as typed, which is blank for a fresh one on every run.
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

    /// The button that starts a run, or stops it.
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

    /// The fields for the games and the seed, folded under `summary`.
    pub fn fields<R: Results>(self, summary: &'static str, runner: Runner<R>) -> AnyView {
        let field = move |key: Key, binding, placeholder| {
            let error =
                Signal::derive(move || self.read().err().filter(|error| error.key == Some(key)));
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

/// Judges a count from a class or a script against the exact chance.
#[component]
fn OwnResult(summary: Task<Summary>) -> impl IntoView {
    let site = use_site();
    let (outcome, wins, games) = (Binding::local("0"), Binding::local(""), Binding::local(""));
    let result = move || read_result(&wins.get(), &games.get());
    let outcomes = move || {
        summary.output().filter(|_| !site.hides_answers()).map(|summary| summary.outcomes.clone())
    };
    // An outcome that the game has since lost gives way to the first.
    let chosen = move || {
        outcome
            .get()
            .parse()
            .ok()
            .filter(|&index: &usize| index < outcomes().map_or(0, |all| all.len()))
            .unwrap_or(0)
    };
    let judgement = move || {
        let (wins, games) = result().ok()??;
        let chance = outcomes()?.get(chosen())?.chance.as_ref()?.figure()?.clone();
        Some(render_blocks(&judge(wins, games, &chance)))
    };
    let choice = Binding::new(move || chosen().to_string(), move |index| outcome.set(index));
    // The names seldom change with the chances, and a list is costly to draw.
    let names = Memo::new(move |_| {
        let shown = outcomes()?
            .into_iter()
            .enumerate()
            .filter(|(index, outcome)| outcome.is_shown() || *index == untrack(chosen));
        Some(shown.map(|(index, outcome)| (index.to_string(), outcome.name)).collect::<Vec<_>>())
    });
    let select = move || {
        let options = names.get()?;
        Some(view! { <Select label="Which outcome you counted" options binding=choice /> })
    };
    let is_known = |outcome: &&Outcome| outcome.is_shown() && outcome.chance.is_some();
    let applies = move || outcomes().is_some_and(|all| all.iter().filter(is_known).count() > 1);
    view! {
        <details hidden=move || !applies()>
            <summary>"Is my own result plausible?"</summary>
            <div class="flow">
                <div class="controls">
                    {select}
                    <label class="field numeric">"Wins" <TextInput label="Wins" binding=wins numeric=true /></label>
                    <label class="field numeric">"out of" <TextInput label="out of how many games" binding=games numeric=true /></label>
                </div>
                {move || result().err().map(|mistake| view! { <div class="alert"><p role="alert">{mistake.to_string()}</p></div> })}
                <div class="flow" aria-live="polite">{judgement}</div>
            </div>
        </details>
    }
}
