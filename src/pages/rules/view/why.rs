//! The second view of a game that has no choices.

use leptos::prelude::*;

use super::RulesPage;
use crate::pages::rules::REASONS;
use crate::pages::rules::explain::reasons::Reasons;
use crate::present::tails::Tails;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{render_blocks, use_tails};

pub fn why(page: RulesPage) -> AnyView {
    let (site, render_tails) = (use_site(), use_tails());
    let explained = Memo::new(move |_| {
        let is_playable = page.summary.output()?.unsolved.is_none();
        page.solved().filter(|_| is_playable && !site.hides_answers())
    });
    let reasons = use_job(move || Some(REASONS.of(explained.get()?)));
    let chart = move |(said, tails): &(String, Tails)| {
        // Each chart lights a bar of its own, so each needs an owner for that context.
        let tails = tails.clone();
        view! { <h3>{said.clone()}</h3> {move || render_tails(&tails)} }
    };
    let body = reasons.view(move |Reasons { words, charts }| {
        view! { {render_blocks(words)} {charts.iter().map(chart).collect_view()} }.into_any()
    });
    view! {
        <section class="card flow reasons" aria-label="Why">
            <h2>"Why"</h2>
            <p class="note" hidden=move || explained.read().is_some()>"The reasons come once the answer is shown."</p>
            {body}
        </section>
    }
    .into_any()
}
