//! The card that plays many games in workers and sets the result beside the exact answer.

mod form;
mod own_result;

use leptos::prelude::*;

use self::own_result::OwnResult;
use super::{Select, WorkerFailure, render_blocks};
use crate::jobs::{Progress, Simulation};
use crate::present::document::{Block, Verdict};
use crate::present::number::roughly;
use crate::present::simulation::{progress_line, results};
use crate::ui::deferred::{When, deferred};
use crate::ui::job::Task;
use crate::ui::runner::{Live, Runner, State};
use crate::ui::site::use_site;
pub use form::RunForm;

#[component]
pub fn SimulationCard(
    simulation: Signal<Option<Simulation<Progress>>>,
    verdict: Task<Verdict>,
    /// More to say of a run, beneath its results.
    #[prop(optional)]
    remarks: Option<Remarks>,
) -> impl IntoView {
    deferred!(When::Later, extras(simulation: Signal<Option<Simulation<Progress>>>, verdict: Task<Verdict>, remarks: Option<Remarks>) => card(simulation, verdict, remarks))
}

type Remarks = Task<Vec<Block>>;

fn card(
    simulation: Signal<Option<Simulation<Progress>>>,
    verdict: Task<Verdict>,
    remarks: Option<Remarks>,
) -> impl IntoView {
    let site = use_site();
    let refusal = move || verdict.output()?.pace.refusal();
    let is_ready =
        move || verdict.output().is_some() && refusal().is_none() && !site.hides_answers();
    let runner = Runner::new(Signal::derive(move || simulation.get().filter(|_| is_ready())));

    let form = RunForm::new(1_000_000);
    let counts = (2..=9)
        .map(|power| 10u64.pow(power))
        .map(|games| (games.to_string(), format!("{} games", roughly(games as f64))));
    let counts: Vec<(String, String)> = counts.collect();

    let body = move || {
        if site.error().is_some() {
            return note("Mend the input above to simulate.".to_owned());
        }
        if site.hides_answers() {
            return note(
                "A simulation would give the answer away, so it waits until you show it."
                    .to_owned(),
            );
        }
        let shown = verdict
            .output()
            .and_then(|verdict| runner.read(|live| render_live(live, &verdict, runner)));
        shown.unwrap_or_else(|| {
            note(refusal().unwrap_or_else(|| {
                "Don’t take the mathematics on trust: play it out, with random luck, and count."
                    .to_owned()
            }))
        })
    };
    view! {
        <section class="card flow simulation">
            <div class="card-head">
                <h2>"Simulation"</h2>
                <div class="controls">
                    <Select label="How many games" options=counts binding=form.games />
                    {form.button(runner)}
                </div>
            </div>
            {body}
            {remarks.map(Task::document)}
            {form.fields("Any number of games, or a seed", runner)}
            <OwnResult verdict />
        </section>
    }
}

fn note(text: String) -> AnyView {
    view! { <p class="note placeholder">{text}</p> }.into_any()
}

fn render_live(live: &Live<Progress>, verdict: &Verdict, runner: Runner<Progress>) -> AnyView {
    if live.state == State::Failed {
        return view! { <WorkerFailure retry=Callback::new(move |()| runner.retry()) /> }
            .into_any();
    }
    let (played, planned) = (live.results.games(), live.run.games);
    let bar = (live.state == State::Running)
        .then(|| view! { <progress aria-label="Games played" max=planned.to_string() value=played.to_string()></progress> });
    view! {
        <p class="tally-line">{progress_line(played, planned, live.seconds, live.state == State::Stopped)} {bar}</p>
        {render_blocks(&results(&verdict.outcomes, live.results.history(), planned))}
    }
    .into_any()
}
