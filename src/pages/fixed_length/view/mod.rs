//! The page that streaks, scores and cards each fill with their own set-up.

mod felt;

use leptos::prelude::*;

use self::felt::felt;
use super::explain::Playable;
use super::jobs::{FixedLength, Headline, Why};
use crate::jobs::wire::Simulation;
use crate::jobs::{Progress, Served};
use crate::present::document::{Block, Verdict};
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{Card, PageHeading, SimulationCard, Spoiler, VerdictCard};

pub fn page_of<G: FixedLength>(rules: &'static str, setup: AnyView) -> AnyView
where
    Headline<G>: Served,
    Why<G>: Served,
{
    let site = use_site();
    let game = site.settings::<G>();
    let parts = Parts {
        verdict: use_job(move || game.get().map(Headline)),
        why: use_job(move || game.get().filter(|_| !site.hides_answers()).map(Why)),
        simulation: Signal::derive(move || game.read().as_ref().map(Simulation::of)),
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
