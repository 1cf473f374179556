//! The page that streaks, scores and cards each fill with their own set-up.

mod felt;

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use self::felt::felt;
use super::explain::Playable;
use crate::jobs::{Job, Progress, Simulation, Stream};
use crate::link::Settings;
use crate::present::document::{Block, Verdict};
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{Card, PageHeading, SimulationCard, Spoiler, VerdictCard};

/// The answer, the reason for it, and the simulation.
type Jobs<G> = (Job<G, Verdict>, Job<G, Vec<Block>>, Stream<G, Progress>);

pub fn page_of<G: Settings + Playable + Serialize + DeserializeOwned>(
    rules: &'static str,
    setup: AnyView,
    (verdict, why, simulation): Jobs<G>,
) -> AnyView {
    let site = use_site();
    let game = site.settings::<G>();
    let parts = Parts {
        verdict: use_job(move || Some(verdict.of(game.get()?))),
        why: use_job(move || Some(why.of(game.get().filter(|_| !site.hides_answers())?))),
        simulation: Signal::derive(move || Some(simulation.of(&game.get()?))),
        playable: Box::new(move || Some(Box::new(game.get()?))),
    };
    layout(rules, setup, parts)
}

/// A game with its type forgotten, so that one copy of the layout serves all three.
struct Parts {
    verdict: Task<Verdict>,
    why: Task<Vec<Block>>,
    simulation: Signal<Option<Simulation<Progress>>>,
    playable: Box<dyn Fn() -> Option<Box<dyn Playable>> + Send + Sync>,
}

fn layout(rules: &'static str, setup: AnyView, parts: Parts) -> AnyView {
    let Parts { verdict, why, simulation, playable } = parts;
    view! {
        <PageHeading>{rules}</PageHeading>
        <div class="columns">
            <section class="card flow" aria-label="Set-up">{setup}</section>
            <VerdictCard verdict />
        </div>
        {move || playable().map(felt)}
        <div class="columns">
            <Spoiler><Card title="Why">{why.document()}</Card></Spoiler>
            <SimulationCard simulation verdict />
        </div>
    }
    .into_any()
}
