//! The controls that every kind of simulation has.

use leptos::prelude::*;

use crate::jobs::Results;
use crate::link::{GAMES, SEED};
use crate::ui::runner::{Runner, State};
use crate::ui::widgets::Field;

/// Starts a run of as many games as `games` says, or stops it.
pub fn simulate_button<R: Results>(
    runner: Runner<R>,
    games: impl Fn() -> String + 'static,
) -> AnyView {
    view! {
        <button type="button" class="button primary" disabled=move || !runner.is_ready() on:click=move |_| runner.start_or_stop(&games())>
            {move || if runner.state() == Some(State::Running) { "Stop" } else { "Simulate" }}
        </button>
        <span class="visually-hidden" role="status">
            {move || (runner.state() == Some(State::Done)).then_some("The simulation is done.")}
        </span>
    }
    .into_any()
}

#[component]
pub fn RunFields(summary: &'static str) -> impl IntoView {
    view! {
        <details>
            <summary>{summary}</summary>
            <div class="controls"><Field key=GAMES numeric=true /><Field key=SEED numeric=true /></div>
            <p class="note">"The same seed gives the same counts on every device."</p>
        </details>
    }
}
