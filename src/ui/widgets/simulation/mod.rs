//! The section that plays many games in workers and sets the result beside the exact answer.

mod form;
mod own_result;

use leptos::prelude::*;

use self::own_result::OwnResult;
use super::section::{SectionFrame, Sections, Subject};
use super::{Select, WorkerFailure, render_blocks};
use crate::chance::{Counts, Tally};
use crate::jobs::{Progress, Results, SIMULATION_SECTION, Simulation};
use crate::present::document::{Block, Summary};
use crate::present::number::roughly;
use crate::present::simulation::{progress_line, results};
use crate::ui::job::Task;
use crate::ui::runner::{LatestRun, RunState, Runner};
use crate::ui::site::use_site;
pub use form::RunForm;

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
pub struct Sampling<C>
where
    Progress<C>: Results,
{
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

impl<C: Counts + 'static> Sampling<C>
where
    Progress<C>: Results,
{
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

        let results = move || {
            let shown = runner.read(|latest| {
                let blocks =
                    explain(&*summary.output()?, latest.results.history(), latest.run.games);
                Some(render_run(latest, &blocks, runner))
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
        let subtitle = move || match refusal() {
            _ if site.hides_answers() || simulation.read().is_none() => None,
            Some(_) => site.run().map(|_| "not possible for this game".to_owned()),
            None => Some("up to a billion games".to_owned()),
        };
        frame.view_with_subtitle(Signal::derive(subtitle), body)
    }
}

fn note(text: String) -> AnyView {
    view! { <p class="note">{text}</p> }.into_any()
}

fn render_run<C: Counts>(
    latest: &LatestRun<Progress<C>>,
    blocks: &[Block],
    runner: Runner<Progress<C>>,
) -> AnyView
where
    Progress<C>: Results,
{
    if latest.state == RunState::Failed {
        return view! { <WorkerFailure retry=Callback::new(move |()| runner.retry()) /> }
            .into_any();
    }
    let (played, planned) = (latest.results.games(), latest.run.games);
    let bar = (latest.state == RunState::Running)
        .then(|| view! { <progress aria-label="Games played" max=planned.to_string() value=played.to_string()></progress> });
    view! {
        <p class="tally-line">{progress_line(played, planned, latest.seconds, latest.state == RunState::Stopped)} {bar}</p>
        {render_blocks(blocks)}
    }
    .into_any()
}
