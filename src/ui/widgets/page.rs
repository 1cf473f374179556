//! The frame of a page: its heading, its settings, and the parts that wait for a reveal.

use leptos::prelude::*;

use crate::link::Key;
use crate::ui::site::use_site;

/// A page's settings, as one line that says what they are and opens on a tap.
pub struct SettingsLine {
    /// `None` while the link has an error.
    pub summary: Signal<Option<String>>,
    /// The keys of the panel's fields. An error in one of them opens it.
    pub keys: &'static [Key],
    pub panel: fn() -> AnyView,
}

/// Context within the panel, for a choice that finishes with it.
#[derive(Clone, Copy)]
pub struct OpenSettings(RwSignal<bool>);

impl OpenSettings {
    pub fn close(self) {
        self.0.set(false);
    }
}

/// The page's name, and its rules in a line. A puzzle may have a question in their place.
#[component]
pub fn PageHeading(
    /// The settings, or what a page has in their place.
    #[prop(optional)]
    aside: Option<AnyView>,
    children: Children,
) -> impl IntoView {
    let site = use_site();
    let name = untrack(|| site.route()).map(|route| route.name);
    let question = move || {
        let question = site.common().filter(|_| site.is_puzzle())?.question;
        (!question.is_empty()).then_some(question)
    };
    view! {
        <div class="page-heading">
            <h1>{name}</h1>
            <p class="rules" hidden=move || question().is_some()>{children()}</p>
            <p class="question" hidden=move || question().is_none()>{question}</p>
            {aside}
        </div>
    }
}

impl SettingsLine {
    pub fn view(self) -> AnyView {
        let Self { summary, keys, panel } = self;
        let (site, is_open) = (use_site(), RwSignal::new(false));
        provide_context(OpenSettings(is_open));
        let summary = Memo::new(move |before: Option<&String>| {
            summary.get().or(before.cloned()).unwrap_or_else(|| "Settings".to_owned())
        });
        Effect::new(move || {
            let is_wrong = keys.iter().any(|&key| site.is_wrong(key));
            is_open.maybe_update(|is_open| is_wrong && !std::mem::replace(is_open, true));
        });
        let panel = move || view! { <section class="card flow settings" aria-label="Settings">{panel()}</section> };
        let line = move || {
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
        };
        line.into_any()
    }
}

/// Leaves its children out of a puzzle, and while answers are hidden or the input has an error.
#[component]
pub fn Spoiler(children: ChildrenFn) -> impl IntoView {
    let site = use_site();
    let is_shown =
        Memo::new(move |_| !site.hides_answers() && !site.is_puzzle() && site.error().is_none());
    move || is_shown.get().then(|| children())
}
