//! What follows the answer: its spread, the reason for it, the working and the checks.

use leptos::prelude::*;

use super::Asked;
use crate::chance::Sample;
use crate::jobs::Placement;
use crate::lang::ask::Question;
use crate::link::Settings;
use crate::pages::ask::explain::sample::{can_be_played, results};
use crate::pages::ask::explain::spread::Variance;
use crate::pages::ask::worked::{destination, like};
use crate::pages::ask::{
    AskSettings, CHART, CHECK, EVERY_POSITION, GUIDES, MAP, POSITIONS, SECTIONS, SIMILAR,
    SIMULATION, STOP, VARIANCE,
};
use crate::pages::library::view::list;
use crate::present::best_play::Slice;
use crate::present::document::Summary;
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Sampling, SectionFrame, Sections, Spoiler, positions_download, render_blocks, render_guide,
    use_tails,
};

/// The question, once it is known to have an exact answer. The jobs that explain it then find its
/// solution waiting in a worker.
pub fn solved(question: Asked, summary: Task<Summary>) -> Option<Question> {
    summary.output()?.expected.as_ref().and(question.get())
}

/// The card that goes under the answer, with how the result is spread and why, and the sections.
pub fn spread_and_sections(
    question: Asked,
    summary: Task<Summary>,
) -> (AnyView, Sections<Question>) {
    let site = use_site();
    let numeric = move || {
        solved(question, summary).filter(|question| !question.is_chance() && !site.hides_answers())
    };
    let chart = use_job(move || Some(CHART.of(numeric()?)));
    // One worker serves them all, and the variance can take longest, so it goes last.
    let variance = use_job(move || Some(VARIANCE.of(chart.output().and(numeric())?)));
    let game = Memo::new(move |_| solved(question, summary));
    let sections = Sections::new(SECTIONS, game)
        .with_view(STOP.name, move |frame| when_to_stop(frame, game))
        .with_view(EVERY_POSITION.name, move |frame| {
            let request = Callback::new(move |()| Some(POSITIONS.of(game.get()?)));
            frame.written(&EVERY_POSITION, game, Some(positions_download(request)))
        })
        .with_view(CHECK.name, move |frame| simulation(frame, question, summary, variance))
        .with_vary::<AskSettings>()
        .with_view(SIMILAR.name, move |frame| similar(frame, question));

    let (in_summary, render_tails) = (sections.clone(), use_tails());
    let card = move || {
        let chart = chart.view(move |chart| match chart {
            Ok(tails) => render_tails(tails),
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
                {variance.view(|variance| render_blocks(&variance.blocks))}
                {in_summary.view(Placement::InSummary)}
            </section>
        }
    };
    (view! { <Spoiler>{card()}</Spoiler> }.into_any(), sections)
}

fn when_to_stop(frame: SectionFrame, game: Asked) -> AnyView {
    let guides = use_job(move || Some(GUIDES.of(game.get().filter(STOP.applies)?)));
    let maps = Callback::new(move |slice: Slice| {
        let question = game.get().filter(STOP.applies)?;
        Some(MAP.of((question.clone(), slice)).about(&question))
    });
    frame.view(guides.view(move |all| {
        all.iter().map(|guide| render_guide(guide, maps)).collect_view().into_any()
    }))
}

fn simulation(
    frame: SectionFrame,
    question: Asked,
    summary: Task<Summary>,
    variance: Task<Variance>,
) -> AnyView {
    let playable = move || {
        question.get().filter(|question| can_be_played(question, summary.output().as_deref()))
    };
    let explain = move |summary: &Summary, history: &[Sample], planned| {
        let Some(question) = question.get_untracked() else { return Vec::new() };
        let deviation = variance.output().and_then(|variance| variance.deviation);
        results(&question, summary, deviation, history, planned)
    };
    let simulation = Signal::derive(move || Some(SIMULATION.of(&playable()?)));
    Sampling { simulation, summary, usual_games: 100_000, explain: Box::new(explain) }
        .view(frame, None)
}

fn similar(frame: SectionFrame, question: Asked) -> AnyView {
    let found = Memo::new(move |_| {
        question.get().map(|question| like(&AskSettings::from(question).link())).unwrap_or_default()
    });
    let subtitle = move || {
        let titles: Vec<&str> = found.read().iter().take(2).map(|worked| worked.title).collect();
        (!titles.is_empty()).then(|| titles.join("; "))
    };
    frame.view_with_subtitle(Signal::derive(subtitle), move || list(&found.read(), destination))
}
