//! The section that plays many games in workers and sets the result beside the exact answer.

mod form;
mod own_result;

use leptos::prelude::*;

use self::own_result::OwnResult;
use super::{Fold, Select, WorkerFailure, render_blocks};
use crate::jobs::{Progress, Simulation};
use crate::link::GAMES;
use crate::present::document::Verdict;
use crate::present::number::roughly;
use crate::present::simulation::{progress_line, results};
use crate::ui::job::Task;
use crate::ui::runner::{Live, Runner, State};
use crate::ui::site::use_site;
pub use form::RunForm;

/// `remarks` say more of a run, beneath its results.
pub fn simulation_fold(
    simulation: Signal<Option<Simulation<Progress>>>,
    verdict: Task<Verdict>,
    remarks: Option<AnyView>,
) -> AnyView {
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

    let results = move || {
        let shown = runner.read(|live| Some(render_live(live, &*verdict.output()?, runner)));
        shown.flatten().unwrap_or_else(|| {
            let invitation = "Don’t take the mathematics on trust: play it out, and count.";
            note(refusal().unwrap_or_else(|| invitation.to_owned()))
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
        <OwnResult verdict />
    };
    let gist = move || match refusal() {
        _ if site.hides_answers() || site.error().is_some() => None,
        Some(_) => site.run().map(|_| "not possible for this game".to_owned()),
        None => Some("up to a billion games".to_owned()),
    };
    Fold::new("simulation").opened_by(GAMES).view(
        "Check by simulation",
        Signal::derive(gist),
        body.into_any(),
    )
}

fn note(text: String) -> AnyView {
    view! { <p class="note">{text}</p> }.into_any()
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
