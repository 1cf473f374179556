//! The answer's card, and the simulation that checks it.

use leptos::prelude::*;

use super::RulesPage;
use crate::lang::simulate::Played;
use crate::link::values::Choice;
use crate::pages::rules::explain::sample::run_so_far;
use crate::pages::rules::link::{VIEW, View};
use crate::pages::rules::{GAME, MEASURED, SIMULATION};
use crate::present::document::Summary;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    ErrorAlert, Sampling, SectionFrame, render_blocks, render_headline, unless_covered,
};

pub fn answer_card(page: RulesPage) -> AnyView {
    let site = use_site();
    // The answer of a link that has been left is no old answer of this game.
    let body = move || {
        site.track_openings();
        untrack(|| latest_answer(page))
    };
    let spoken = move || {
        let card = page.summary.output().filter(|_| !site.hides_answers())?;
        let figure = card.figure.as_ref().map(|figure| format!(": {}", figure.shown()));
        Some(format!("{}{}", card.sentence, figure.unwrap_or_default()))
    };
    view! {
        <section class="card flow summary" aria-label="Answer">
            {body}
            <ErrorAlert />
            {move || site.is_wrong(GAME).then(way_to_the_rules)}
            <p class="visually-hidden" role="status">{spoken}</p>
        </section>
    }
    .into_any()
}

fn latest_answer(page: RulesPage) -> AnyView {
    let answer = unless_covered(Signal::default(), |card| {
        view! { {render_headline(card)} {render_blocks(&card.details)} }.into_any()
    });
    // A mistake in the rules gives nothing away.
    page.summary.view_keeping_old(move |card: &Summary| match card.unsolved {
        Some(_) => view! { {render_headline(card)} {way_to_the_rules()} }.into_any(),
        None => answer(card),
    })
}

fn way_to_the_rules() -> AnyView {
    let site = use_site();
    let is_needless = move || site.is_puzzle() || site.text(VIEW) == View::Rules.word();
    let open = move |_| site.edit(|draft| draft.set_choice(VIEW, View::Rules));
    view! { <p hidden=is_needless><button type="button" class="button primary" on:click=open>"Open the rules"</button></p> }
        .into_any()
}

pub fn simulation(frame: SectionFrame, page: RulesPage) -> AnyView {
    let measured = use_job(move || Some(MEASURED.of(page.solved()?)));
    let simulation = Signal::derive(move || {
        measured.output().filter(|figures| !figures.is_empty())?;
        Some(SIMULATION.of(&page.solved()?).taking_turns())
    });
    let explain = move |_: &Summary, history: &[Played], planned| {
        measured.output().map(|figures| run_so_far(&figures, history, planned)).unwrap_or_default()
    };
    Sampling { simulation, summary: page.summary, usual_games: 100_000, explain: Box::new(explain) }
        .view(frame, None)
}
