//! The frame of a page: its heading, its settings, and the stage below them.

use leptos::prelude::*;

use super::onward::onward;
use super::section::{Sections, Subject};
use super::summary::SummaryCard;
use crate::jobs::{Job, Placement};
use crate::link::{Exhibit, Key};
use crate::present::document::Summary;
use crate::ui::job::{Priority, Task, use_job_as};
use crate::ui::site::use_site;

/// Context within the panel, for a choice that finishes with it.
#[derive(Clone, Copy)]
pub struct OpenSettings(RwSignal<bool>);

impl OpenSettings {
    pub fn close(self) {
        self.0.set(false);
    }
}

/// The page's name and its rules in a line, or the title and story of the exhibit that was opened.
/// An embedded puzzle may have a question in their place.
#[component]
pub fn PageHeading(
    /// The settings, or what a page has in their place.
    #[prop(optional)]
    aside: Option<AnyView>,
    /// What the page is showing, in place of its name. Such a page tells its own story.
    #[prop(optional)]
    title: Signal<Option<String>>,
    children: Children,
) -> impl IntoView {
    let site = use_site();
    let name = untrack(|| site.route()).map(|route| route.name);
    let question = move || {
        let question = site.common().filter(|_| site.is_puzzle())?.question;
        (!question.is_empty()).then_some(question)
    };
    // An edit that only passes through an exhibit must not push the page down.
    let opened = Memo::new(move |_| {
        site.track_openings();
        untrack(|| site.exhibit().filter(|_| !site.is_puzzle()))
    });
    let told = Memo::new(move |_| opened.get().filter(|&opened| site.exhibit() == Some(opened)));
    let heading = move || {
        title.get().or_else(|| told.get().map(|exhibit| exhibit.title).or(name).map(str::to_owned))
    };
    // Once its question is edited it keeps its room, so that nothing moves under a finger.
    let story = move |exhibit: Exhibit| {
        let is_edited = move || told.get().is_none();
        let way_back = move || {
            site.href(&if site.hides_answers() {
                exhibit.opening()
            } else {
                exhibit.link.to_owned()
            })
        };
        view! {
            <div class="story" class:edited=is_edited>
                <p>{exhibit.story} " " <small>{exhibit.credit}</small></p>
                <a hidden=move || !is_edited() href=way_back>"Back to “" {exhibit.title} "”"</a>
            </div>
        }
    };
    view! {
        <div class="page-heading">
            <h1>{heading}</h1>
            {move || opened.get().filter(|_| title.read().is_none()).map(story)}
            <p class="rules" hidden=move || question().is_some()>{children()}</p>
            <p class="question" hidden=move || question().is_none()>{question}</p>
            {aside}
        </div>
    }
}

/// A page's settings, as one line that says what they are and opens on a tap.
#[component]
pub fn SettingsLine(
    /// `None` while the link has an error.
    summary: Signal<Option<String>>,
    /// The keys of the panel's fields. An error in one of them opens it.
    keys: &'static [Key],
    /// The panel.
    children: ChildrenFn,
) -> impl IntoView {
    let (site, is_open) = (use_site(), RwSignal::new(false));
    provide_context(OpenSettings(is_open));
    let summary = Memo::new(move |before: Option<&String>| {
        summary.get().or(before.cloned()).unwrap_or_else(|| "Settings".to_owned())
    });
    Effect::new(move || {
        if keys.iter().any(|&key| site.is_wrong(key)) && !is_open.get_untracked() {
            is_open.set(true);
        }
    });
    let children = StoredValue::new(children);
    let panel = move || view! { <section class="card flow settings" aria-label="Settings">{children.get_value()()}</section> };
    move || {
        if site.is_puzzle() {
            return view! { <p class="settings-text">{summary} "."</p> }.into_any();
        }
        view! {
            <button type="button" class="button pill" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>
                <span class="visually-hidden">"Settings: "</span>
                <span>{summary}</span>
            </button>
            {move || is_open.get().then(|| untrack(panel))}
        }
        .into_any()
    }
}

/// Runs the job of a page's headline, ahead of any other.
pub fn use_summary<G: Subject>(job: Job<G, Summary>, game: Memo<Option<G>>) -> Task<Summary> {
    use_job_as(Priority::Headline, move || Some(job.of(game.get()?)))
}

/// The usual body of a page: the play area, the answer beside it, and then the sections.
#[component]
pub fn Stage<G: Subject>(
    summary: Task<Summary>,
    sections: Sections<G>,
    /// What to ask while the answer is covered, where that is not the chance of its first outcome.
    #[prop(optional)]
    figure_question: Signal<Option<String>>,
    /// The page's own buttons, after the last section.
    #[prop(optional)]
    footer: Option<AnyView>,
    /// The play area.
    children: Children,
) -> impl IntoView {
    let (aside, below) = (sections.view(Placement::Aside), sections.view(Placement::Below));
    view! {
        <div class="stage">
            {children()}
            <div class="side">
                <SummaryCard summary figure_question>{sections.view(Placement::InSummary)}</SummaryCard>
            </div>
            {aside}
            <div class="folds">{below} {onward(summary, footer)}</div>
        </div>
    }
}
