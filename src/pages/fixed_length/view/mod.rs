//! The page that streaks, scores and cards each fill with their own set-up.

mod felt;

use leptos::prelude::*;

use self::felt::felt;
use super::explain::Playable;
use super::jobs::{FixedLength, Headline, Why};
use crate::jobs::Experiment;
use crate::present::document::{Block, Verdict};
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{Card, PageHeading, SimulationCard, Spoiler, VerdictCard};

pub fn page<G: FixedLength>(rules: &'static str, setup: AnyView) -> AnyView {
    let site = use_site();
    let game = site.settings::<G>();
    let parts = Parts {
        verdict: use_job(move || game.get().map(Headline)),
        why: use_job(move || game.get().filter(|_| !site.hides_answers()).map(Why)),
        experiment: Signal::derive(move || game.get().map(G::EXPERIMENT)),
        playable: Box::new(move || Some(Box::new(game.get()?))),
    };
    layout(rules, setup, parts)
}

/// A game with its type forgotten, so that one copy of the layout serves all three.
struct Parts {
    verdict: Task<Verdict>,
    why: Task<Vec<Block>>,
    experiment: Signal<Option<Experiment>>,
    playable: Box<dyn Fn() -> Option<Box<dyn Playable>> + Send + Sync>,
}

fn layout(rules: &'static str, setup: AnyView, parts: Parts) -> AnyView {
    let Parts { verdict, why, experiment, playable } = parts;
    view! {
        <PageHeading>{rules}</PageHeading>
        <div class="columns">
            <section class="card flow" aria-label="Set-up">{setup}</section>
            <VerdictCard verdict />
        </div>
        {move || playable().map(felt)}
        <div class="columns">
            <Spoiler><Card title="Why">{why.document()}</Card></Spoiler>
            <SimulationCard experiment verdict />
        </div>
    }
    .into_any()
}
