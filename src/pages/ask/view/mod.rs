mod editor;
mod focus;
mod library;
mod play_area;
mod sections;
mod sentence;

use leptos::prelude::*;

use self::library::library_button;
use self::sentence::sentence;
use super::as_rules::rules_link;
use super::explain::subject;
use super::language::English;
use super::{AskSettings, POST, SUMMARY};
use crate::jobs::Placement;
use crate::lang::ask::Question;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    PageHeading, SummaryCard, change_the_rules, offer_post, onward, use_summary,
};

/// `None` while the link has an error.
type Asked = Memo<Option<Question>>;
type Settled = Memo<Option<AskSettings>>;

pub fn page() -> impl IntoView {
    let site = use_site();
    site.keep_address_canonical();
    let settings: Settled = site.settings();
    let question: Asked = Memo::new(move |_| Some(settings.get()?.question));
    let summary = use_summary(SUMMARY, question);
    offer_post(POST, move || question.get());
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
    let written = Signal::derive(move || rules_link(&sections::solved(question, summary)?));
    let rules = move || if site.is_puzzle() { reading.get() } else { None };
    view! {
        <PageHeading aside=library_button()>{rules}</PageHeading>
        <div class="stage asking">
            {sentence(reading)}
            <div class="side">
                <SummaryCard summary figure_question />
                <div class="spread">{spread}</div>
            </div>
            {play_area::play_area(settings, summary)}
            <div class="folds">{sections.view(Placement::Below)} {onward(summary, Some(change_the_rules(written)))}</div>
        </div>
    }
}
