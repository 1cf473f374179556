//! What follows the answer: its spread, the reason for it, the working and the checks.

use leptos::prelude::*;

use super::Asked;
use super::library::list;
use crate::games::ask::{Question, Sample};
use crate::jobs::Placement;
use crate::link::Settings;
use crate::pages::ask::explain::chart::Tails;
use crate::pages::ask::explain::sample::{can_be_played, results};
use crate::pages::ask::explain::summary::exact_figure;
use crate::pages::ask::worked::like;
use crate::pages::ask::{AskSettings, CHART, CHECK, SECTIONS, SIMILAR, SIMULATION, VARIANCE};
use crate::present::document::{Block, Summary};
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, LitSpot, Sampling, SectionFrame, Sections, Spoiler, render_blocks,
};

/// The question, once it is known to have an exact answer. The jobs that explain it then need not
/// compete with the one that finds it.
fn solved(question: Asked, summary: Task<Summary>) -> Option<Question> {
    exact_figure(&*summary.output()?).and(question.get())
}

pub fn sections(question: Asked, summary: Task<Summary>) -> Sections<Question> {
    Sections::new(SECTIONS, Memo::new(move |_| solved(question, summary)))
        .with_view(CHECK.name, move |frame| simulation(frame, question, summary))
        .with_view(SIMILAR.name, move |frame| similar(frame, question))
}

/// The card under the answer: how the result is spread, and why.
pub fn spread(question: Asked, summary: Task<Summary>, sections: Sections<Question>) -> AnyView {
    let card = move || {
        let numeric = move || solved(question, summary).filter(|it| !it.is_chance());
        let variance = use_job(move || Some(VARIANCE.of(numeric()?)));
        let chart = use_job(move || Some(CHART.of(numeric()?))).view(|chart| match chart {
            Ok(tails) => distribution(tails),
            Err(reason) => {
                view! { <p class="note" hidden=reason.is_empty()>{reason.clone()}</p> }.into_any()
            }
        });
        let is_unsolved = move || {
            summary.is_estimated()
                || summary.output().is_some() && solved(question, summary).is_none()
        };
        view! {
            <section class="card flow" aria-label="More of the answer" hidden=is_unsolved>
                {chart}
                {variance.document()}
                {sections.view(Placement::InSummary)}
            </section>
        }
    };
    view! { <Spoiler>{card()}</Spoiler> }.into_any()
}

fn distribution(Tails { chart, readings, middle }: &Tails) -> AnyView {
    let (slider, readings) = (Binding::local(&middle.to_string()), readings.clone());
    provide_context(LitSpot(Signal::derive(move || slider.get())));
    let last = readings.len() - 1;
    let reading =
        Signal::derive(move || readings.get(slider.get().parse::<usize>().ok()?).cloned());
    view! {
        <div class="tails-chart">{render_blocks(&[Block::Chart(chart.clone())])}</div>
        <label class="slider">
            <span class="visually-hidden">"The chances on either side of a value"</span>
            <input type="range" min="0" max=last.to_string() prop:value=move || slider.get() aria-valuetext=move || reading.get().map(|all| all.join(", ")) on:input=move |event| slider.set(event_target_value(&event)) />
        </label>
        <p class="tail-chances" aria-hidden="true">{move || reading.get().map(|all| all.into_iter().map(|it| view! { <span>{it}</span> }).collect_view())}</p>
    }
    .into_any()
}

fn simulation(frame: SectionFrame, question: Asked, summary: Task<Summary>) -> AnyView {
    let playable =
        move || question.get().filter(|it| can_be_played(it, summary.output().as_deref()));
    let site = use_site();
    let is_simulated = Memo::new(move |_| site.run().is_some());
    let variance = use_job(move || {
        let numeric = solved(question, summary).filter(|it| !it.is_chance());
        Some(VARIANCE.of(numeric.filter(|_| is_simulated.get())?))
    });
    let explain = move |summary: &Summary, history: &[Sample], planned| {
        let mut summary = summary.clone();
        summary.details.extend(variance.output().as_deref().into_iter().flatten().cloned());
        let is_chance = question.read_untracked().as_ref().is_some_and(Question::is_chance);
        results(is_chance, &summary, history, planned)
    };
    let simulation = Signal::derive(move || Some(SIMULATION.of(&playable()?)));
    Sampling { simulation, summary, usual_games: 100_000, explain: Box::new(explain) }
        .view(frame, None)
}

fn similar(frame: SectionFrame, question: Asked) -> AnyView {
    let found = Memo::new(move |_| {
        question.get().map(|it| like(&AskSettings::from(it).link())).unwrap_or_default()
    });
    let subtitle = move || {
        let titles: Vec<&str> = found.read().iter().take(2).map(|it| it.title).collect();
        (!titles.is_empty()).then(|| titles.join("; "))
    };
    frame.view_with_subtitle(Signal::derive(subtitle), move || list(found.get()))
}
