//! Fills in a small table by simulation.

use leptos::prelude::*;

use crate::games::table::Matchups;
use crate::pages::table::FILL;
use crate::pages::table::explain::heat::has_figures;
use crate::pages::table::fill::{Samples, no_samples, summary};
use crate::present::words::GAME;
use crate::ui::runner::{Runner, State};
use crate::ui::widgets::{RunForm, WorkerFailure};

const USUAL_GAMES: u64 = 10_000;

#[derive(Clone, Copy)]
pub struct Fill(Runner<Samples>);

impl Fill {
    pub fn new(shown: Signal<Option<Matchups>>) -> Self {
        let simulation = Memo::new(move |_| {
            let table = shown.get().filter(has_figures)?;
            Some(FILL.of(&table).starting_from(no_samples(&table)))
        });
        Self(Runner::new(simulation.into()))
    }

    /// What the simulation has to show in a cell.
    pub fn label(self, cell: usize) -> String {
        self.0
            .read(|live| Some(live.results.get(cell).copied()??.label()))
            .flatten()
            .unwrap_or_default()
    }
}

#[component]
pub fn FillControls(fill: Fill) -> impl IntoView {
    let (form, Fill(runner)) = (RunForm::new(USUAL_GAMES), fill);
    let note = move || match runner.read(|live| summary(&live.results, live.run.games)) {
        Some(progress) if runner.state() == Some(State::Stopped) => format!("Stopped. {progress}"),
        Some(progress) => progress,
        None => format!(
            "Don’t take it on trust: play {} in every cell, and count.",
            GAME.counted(form.planned_games())
        ),
    };
    let sign = move || {
        runner.read(|live| match live.state {
            State::Running => {
                let (done, all) = (live.results.iter().flatten().count(), live.results.len());
                view! { <progress aria-label="Cells filled in" max=all.to_string() value=done.to_string()></progress> }.into_any()
            }
            State::Failed => view! { <WorkerFailure retry=Callback::new(move |()| runner.retry()) /> }.into_any(),
            State::Done | State::Stopped => ().into_any(),
        })
    };
    view! {
        <div class="heat-fill">
            {form.button(runner)}
            <p class="note">{note}</p>
        </div>
        {sign}
        {form.fields("Any number of games a cell, or a seed", runner)}
    }
}
