//! A page's headline answer, or the error or the cover that takes its place.

use leptos::prelude::*;

use super::answer::render_answer;
use super::{ErrorAlert, render_blocks, render_text};
use crate::present::document::{Answer, Outcome, Verdict};
use crate::ui::job::Task;
use crate::ui::site::use_site;

#[component]
pub fn VerdictCard(
    verdict: Task<Verdict>,
    /// More to say beneath it, which is covered along with it.
    #[prop(optional)]
    children: Option<ChildrenFn>,
) -> impl IntoView {
    let site = use_site();
    // A guess in percent, with the verdict that it was a guess at.
    let guess = RwSignal::new(None::<(u32, Outcome)>);
    let body = move |verdict: &Verdict| {
        let Some(asked) = verdict.outcomes.first() else {
            return render_verdict(verdict);
        };
        if site.hides_answers() {
            return cover(asked, guess);
        }
        let guessed = guess.get().filter(|(_, outcome)| outcome == asked);
        let comparison = guessed.and_then(|(percent, Outcome { event, chance, .. })| {
            let sentence =
                format!("You guessed {percent}% that {event}. The chance is {}.", chance?.shown());
            Some(view! { <p class="notice">{sentence}</p> })
        });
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

fn cover(asked: &Outcome, guess: RwSignal<Option<(u32, Outcome)>>) -> AnyView {
    let (site, outcome) = (use_site(), asked.clone());
    let percent = move || guess.read().as_ref().map_or(50, |&(percent, _)| percent);
    let slide = move |event| {
        guess
            .set(event_target_value(&event).parse().ok().map(|percent| (percent, outcome.clone())));
    };
    view! {
        <h2>"What is the chance that " {asked.event.clone()} "?"</h2>
        <p class="note">"The answer is hidden until you ask. Make a guess first."</p>
        <label class="slider">
            "Your guess"
            <input type="range" min="0" max="100" prop:value=move || percent().to_string() on:input=slide />
            <output>{move || format!("{}%", percent())}</output>
        </label>
        <p><button type="button" class="button primary" on:click=move |_| site.reveal()>"Show the answer"</button></p>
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
