//! A page's headline answer, or the error or the cover that takes its place.

use leptos::prelude::*;

use super::answer::render_answer;
use super::{Binding, ErrorAlert, TextInput, render_blocks, render_text};
use crate::link::shortened;
use crate::present::document::{Answer, Outcome, Verdict};
use crate::ui::job::Task;
use crate::ui::site::use_site;

#[component]
pub fn VerdictCard(
    verdict: Task<Verdict>,
    /// What to ask while it is covered, where that is not the chance of its first outcome.
    #[prop(optional)]
    figure_question: Option<Signal<Option<String>>>,
    /// More to say beneath it, which is covered along with it.
    #[prop(optional)]
    children: Option<ChildrenFn>,
) -> impl IntoView {
    let site = use_site();
    // A guess in words, with the question that it was a guess at.
    let guess: Guess = RwSignal::new(None);
    let body = move |verdict: &Verdict| {
        if site.hides_answers() {
            let wording = figure_question.and_then(|question| question.get());
            return cover(verdict.outcomes.first().filter(|_| wording.is_none()), wording, guess);
        }
        let guessed = guess.get().filter(|(question, _)| *question == untrack(|| site.question()));
        let comparison = guessed.map(|(_, sentence)| view! { <p class="notice">{sentence}</p> });
        view! { {comparison} {render_verdict(verdict)} }.into_any()
    };
    let spoken = move || {
        verdict
            .output()
            .filter(|_| !site.hides_answers())
            .map(|verdict| verdict.sentence.to_string())
    };
    view! {
        <section class="card flow verdict" aria-label="Answer">
            <ErrorAlert />
            {verdict.view(body)}
            {move || children.as_ref().filter(|_| !site.hides_answers()).map(|children| children())}
            <p class="visually-hidden" role="status">{spoken}</p>
        </section>
    }
}

type Guess = RwSignal<Option<(Option<String>, String)>>;

/// Asks for the chance of an outcome, or else for a number.
fn cover(outcome: Option<&Outcome>, wording: Option<String>, guess: Guess) -> AnyView {
    let (site, outcome) = (use_site(), outcome.cloned());
    let entered = Binding::local(if outcome.is_some() { "50" } else { "" });
    let (question, input) = if let Some(Outcome { event, .. }) = &outcome {
        let slide = move |event| entered.set(event_target_value(&event));
        let slider = view! {
            <label class="slider">
                "Your guess"
                <input type="range" min="0" max="100" prop:value=move || entered.get() on:input=slide />
                <output>{move || format!("{}%", entered.get())}</output>
            </label>
        };
        (format!("What is the chance that {event}?"), slider.into_any())
    } else {
        let field = view! { <label class="field numeric">"Your guess" <TextInput label="Your guess" binding=entered /></label> };
        (wording.unwrap_or_else(|| "What is the answer?".to_owned()), field.into_any())
    };
    let reveal = move |_| {
        let entered = shortened(entered.get().trim(), 40);
        let sentence = match &outcome {
            Some(Outcome { event, chance: Some(chance), .. }) => {
                format!("You guessed {entered}% that {event}. The chance is {}.", chance.shown())
            }
            Some(Outcome { event, .. }) => format!("You guessed {entered}% that {event}."),
            None => format!("You guessed {entered}."),
        };
        guess.set((!entered.is_empty()).then(|| (site.question(), sentence)));
        site.reveal();
    };
    view! {
        <h2>{question}</h2>
        <p class="note">"The answer is hidden until you ask. Make a guess first."</p>
        {input}
        <p><button type="button" class="button primary" on:click=reveal>"Show the answer"</button></p>
    }
    .into_any()
}

fn render_verdict(verdict: &Verdict) -> AnyView {
    let figure = verdict.figure.as_ref().map(|figure| {
        view! { <div class=format!("figure {}", verdict.ink.class())>{render_answer(figure, large(figure))}</div> }
    });
    view! {
        <div class="headline">
            {figure}
            <div>
                <h2>{render_text(&verdict.sentence)}</h2>
                <p class="note">{render_text(&verdict.remark)}</p>
            </div>
        </div>
        {shares(&verdict.outcomes)}
        {render_blocks(&verdict.details)}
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

/// A bar cut in proportion, with each outcome's name and chance beneath it.
fn shares(outcomes: &[Outcome]) -> Option<AnyView> {
    let shown = outcomes.iter().filter(|outcome| outcome.is_shown());
    let known: Vec<(&Outcome, &Answer)> =
        shown.filter_map(|outcome| Some((outcome, outcome.chance.as_ref()?))).collect();
    let segment = |&(outcome, chance): &(&Outcome, &Answer)| {
        let parts_per_thousand = (chance.float() * 1_000.0).ceil() as u32;
        (!chance.is_zero()).then(|| view! { <span class=outcome.ink.class() style:flex-grow=parts_per_thousand.to_string()></span> })
    };
    let entry = |&(outcome, chance): &(&Outcome, &Answer)| {
        let face = match chance.short_parts() {
            Some(_) => format!("{} {}", chance.value, chance.equated(' ')),
            None => chance.shown(),
        };
        view! { <li><strong class=outcome.ink.class()>{outcome.name.clone()}</strong> " " {render_answer(chance, face.into_any())}</li> }
    };
    (!known.is_empty()).then(|| {
        view! {
            <div class="shares">
                <div class="bar" aria-hidden="true">{known.iter().map(segment).collect_view()}</div>
                <ul>{known.iter().map(entry).collect_view()}</ul>
            </div>
        }
        .into_any()
    })
}
