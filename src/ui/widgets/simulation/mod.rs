//! The section that plays many games in workers and sets the result beside the exact answer.

mod form;
mod own_result;

use leptos::prelude::*;

use self::own_result::OwnResult;
use super::{Fold, Select, WorkerFailure, render_blocks};
use crate::chance::{Counts, Tally};
use crate::jobs::{Progress, Results, Simulation};
use crate::link::GAMES;
use crate::present::document::{Block, Summary};
use crate::present::number::roughly;
use crate::present::simulation::{progress_line, results};
use crate::ui::job::Task;
use crate::ui::runner::{Live, Runner, State};
use crate::ui::site::use_site;
pub use form::RunForm;

/// `remarks` say more of a run, beneath its results.
pub fn simulation_fold(
    simulation: Signal<Option<Simulation<Progress>>>,
    summary: Task<Summary>,
    remarks: Option<AnyView>,
) -> AnyView {
    let explain = |summary: &Summary, history: &[Tally], planned| {
        results(&summary.outcomes, history, planned)
    };
    Sampling { simulation, summary, usual_games: 1_000_000, explain }.fold(remarks)
}

/// A simulation that keeps any kind of counts.
pub struct Sampling<C, Explain>
where
    Progress<C>: Results,
{
    /// `None` if it does not apply.
    pub simulation: Signal<Option<Simulation<Progress<C>>>>,
    pub summary: Task<Summary>,
    pub usual_games: u64,
    /// Given the running totals, and the number of games that are planned.
    pub explain: Explain,
}

impl<C: Counts, Explain> Sampling<C, Explain>
where
    Progress<C>: Results,
    Explain: Fn(&Summary, &[C], u64) -> Vec<Block> + Send + Sync + 'static,
{
    pub fn fold(self, remarks: Option<AnyView>) -> AnyView {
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

        let results = move || {
            let shown = runner.read(|live| {
                let blocks = explain(&*summary.output()?, live.results.history(), live.run.games);
                Some(render_live(live, &blocks, runner))
            });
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
            <OwnResult summary />
        };
        let gist = move || match refusal() {
            _ if site.hides_answers() || simulation.read().is_none() => None,
            Some(_) => site.run().map(|_| "not possible for this game".to_owned()),
            None => Some("up to a billion games".to_owned()),
        };
        Fold::new("simulation").opened_by(GAMES).view(
            "Check by simulation",
            Signal::derive(gist),
            body.into_any(),
        )
    }
}

fn note(text: String) -> AnyView {
    view! { <p class="note">{text}</p> }.into_any()
}

fn render_live<C: Counts>(
    live: &Live<Progress<C>>,
    blocks: &[Block],
    runner: Runner<Progress<C>>,
) -> AnyView
where
    Progress<C>: Results,
{
    if live.state == State::Failed {
        return view! { <WorkerFailure retry=Callback::new(move |()| runner.retry()) /> }
            .into_any();
    }
    let (played, planned) = (live.results.games(), live.run.games);
    let bar = (live.state == State::Running)
        .then(|| view! { <progress aria-label="Games played" max=planned.to_string() value=played.to_string()></progress> });
    view! {
        <p class="tally-line">{progress_line(played, planned, live.seconds, live.state == State::Stopped)} {bar}</p>
        {render_blocks(blocks)}
    }
    .into_any()
}
