mod editor;
mod focus;
mod library;
mod play_area;
mod sections;
mod sentence;

use leptos::prelude::*;

use self::library::library_button;
use self::sentence::sentence;
use super::explain::subject;
use super::language::English;
use super::{AskSettings, SUMMARY};
use crate::jobs::Placement;
use crate::lang::ask::Question;
use crate::ui::site::use_site;
use crate::ui::widgets::{PageHeading, SummaryCard, use_summary};

/// `None` while the link has an error.
type Asked = Memo<Option<Question>>;
type Settled = Memo<Option<AskSettings>>;

/// The line on another page that leads here, while there is a `link`.
pub fn ask_more(link: Signal<Option<String>>) -> AnyView {
    let site = use_site();
    let offer = move |link: String| view! { <p class="ask-more"><a href=move || site.href(&link)>"Ask more about this"</a></p> };
    (move || link.get().map(offer)).into_any()
}

pub fn page() -> impl IntoView {
    let site = use_site();
    site.keep_address_canonical();
    let settings: Settled = site.settings();
    let question: Asked = Memo::new(move |_| Some(settings.get()?.question));
    let summary = use_summary(SUMMARY, question);
    let (spread, sections) = sections::spread_and_sections(question, summary);
    let reading = Memo::new(move |_| {
        question.get().map(|question| English::new(&question.supply).question(&question))
    });
    let figure_question = Signal::derive(move || {
        let question = question.get()?;
        if question.is_chance() || !summary.output()?.outcomes.is_empty() {
            return None;
        }
        Some(format!("What is {}, on average?", subject(&question)))
    });
    let rules = move || if site.is_puzzle() { reading.get() } else { None };
    view! {
        <PageHeading aside=library_button()>{rules}</PageHeading>
        <div class="story" hidden=move || site.is_puzzle()>{library::story(question)}</div>
        <div class="stage asking">
            {sentence(reading)}
            <div class="side">
                <SummaryCard summary figure_question />
                <div class="spread">{spread}</div>
            </div>
            {play_area::play_area(settings, summary)}
            <div class="folds">{sections.view(Placement::Below)}</div>
        </div>
    }
}
