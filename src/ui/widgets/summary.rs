//! A page's headline answer, or the error or the cover that takes its place.

use leptos::prelude::*;

use super::answer::render_answer;
use super::cover::{Asked, Guessed, cover};
use super::{ErrorAlert, Spoiler, render_blocks, render_text};
use crate::present::document::{Answer, Outcome, Summary};
use crate::ui::job::Task;
use crate::ui::site::use_site;

#[component]
pub fn SummaryCard(
    summary: Task<Summary>,
    /// What to ask while it is covered, where that is not the chance of its first outcome.
    #[prop(optional)]
    figure_question: Signal<Option<String>>,
    /// More to say beneath it, which is covered along with it.
    #[prop(optional)]
    children: Option<ChildrenFn>,
) -> impl IntoView {
    let site = use_site();
    // A guess in words, with the question that it was a guess at.
    let guess: Guessed = RwSignal::new(None);
    let body = move |summary: &Summary| {
        if site.hides_answers() {
            let wording = figure_question.get();
            let asked = Asked { wording, outcomes: summary.outcomes.clone() };
            return cover(asked, guess).into_any();
        }
        let guessed = guess.get().filter(|(question, _)| *question == untrack(|| site.question()));
        let comparison =
            guessed.map(|(_, sentence)| view! { <p class="notice guessed">{sentence}</p> });
        view! { {comparison} {render_headline(summary)} {render_blocks(&summary.details)} }
            .into_any()
    };
    let spoken = move || {
        summary
            .output()
            .filter(|_| !site.hides_answers())
            .map(|summary| summary.sentence.to_string())
    };
    view! {
        <section class="card flow summary" aria-label="Answer">
            <ErrorAlert />
            {summary.view(body)}
            {children.map(|children| view! { <Spoiler children /> })}
            <p class="visually-hidden" role="status">{spoken}</p>
        </section>
    }
}

/// A summary without its details.
pub fn render_headline(summary: &Summary) -> AnyView {
    // A long fraction is a percentage in the sentence already, and would only be said twice.
    let is_news = |figure: &&Answer| figure.name.is_some() || !figure.shown().ends_with('%');
    let figure = summary.figure.as_ref().filter(is_news).map(|figure| {
        view! { <div class=format!("figure {}", summary.colour.class())>{render_answer(figure, large(figure))}</div> }
    });
    view! {
        <div class="headline">
            {figure}
            <div>
                <h2>{render_text(&summary.sentence)}</h2>
                <p class="note">{render_text(&summary.remark)}</p>
            </div>
        </div>
        {shares(summary)}
    }
    .into_any()
}

fn large(answer: &Answer) -> AnyView {
    match answer.short_parts() {
        Some((above, below)) => view! {
            <span class="stacked">
                <span>{above.to_string()}</span>
                <span class="visually-hidden">"/"</span>
                <span>{below.to_string()}</span>
            </span>
        }
        .into_any(),
        None => view! { <span class="unstacked" class:long={answer.shown().len() > 4}>{answer.shown()}</span> }.into_any(),
    }
}

/// A bar cut in proportion, with each outcome's name and chance beneath it. Where there is only one
/// outcome, its named answer stays in the page, but there is nothing to show.
fn shares(Summary { outcomes, figure, .. }: &Summary) -> Option<AnyView> {
    let shown = outcomes.iter().filter(|outcome| outcome.is_shown());
    let known: Vec<(&Outcome, &Answer)> =
        shown.filter_map(|outcome| Some((outcome, outcome.chance.as_ref()?))).collect();
    let segment = |&(outcome, chance): &(&Outcome, &Answer)| {
        let parts_per_thousand = (chance.float() * 1_000.0).ceil() as u32;
        (!chance.is_zero()).then(|| view! { <span class=outcome.colour.class() style:flex-grow=parts_per_thousand.to_string()></span> })
    };
    let entry = |&(outcome, chance): &(&Outcome, &Answer)| {
        let face = match chance.short_parts() {
            Some(_) if figure.as_ref().is_none_or(|figure| figure.value != chance.value) => {
                format!("{} {}", chance.value, chance.equated(' '))
            }
            _ => chance.shown(),
        };
        view! { <li><strong class=outcome.colour.class()>{outcome.name.clone()}</strong> " " {render_answer(chance, face.into_any())}</li> }
    };
    (!known.is_empty()).then(|| {
        view! {
            <div class="shares" hidden=known.len() == 1>
                <div class="bar" aria-hidden="true">{known.iter().map(segment).collect_view()}</div>
                <ul>{known.iter().map(entry).collect_view()}</ul>
            </div>
        }
        .into_any()
    })
}
