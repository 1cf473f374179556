//! Shows the documents that `present` writes.

use std::sync::Arc;

use leptos::prelude::*;

use super::answer::render_answer;
use super::figure::render_figure;
use super::math::render_math;
use super::table::render_table;
use crate::present::chart::Chart;
use crate::present::document::{Block, Math, Span, Table, Text};
use crate::ui::deferred::{When, deferred};
use crate::ui::site::use_site;

pub fn render_blocks(blocks: &[Block]) -> AnyView {
    blocks.iter().map(render_block).collect_view().into_any()
}

fn render_block(block: &Block) -> AnyView {
    match block {
        Block::Heading(heading) => view! { <h3>{heading.clone()}</h3> }.into_any(),
        Block::Paragraph(text) => view! { <p>{render_text(text)}</p> }.into_any(),
        Block::Note(text) => view! { <p class="note">{render_text(text)}</p> }.into_any(),
        Block::List(items) => {
            let item = |text| view! { <li>{render_text(text)}</li> }.into_any();
            view! { <ul>{items.iter().map(item).collect_view()}</ul> }.into_any()
        }
        // No first answer needs these three, so their code is fetched later.
        Block::Formula(math) => formula(math.clone(), true),
        Block::Table(table) => {
            let table = Arc::new(table.clone());
            deferred!(When::Later, extras(table: Arc<Table>) => render_table(&table))
        }
        Block::Chart(chart) => {
            let chart = Arc::new(chart.clone());
            deferred!(When::Later, extras(chart: Arc<Chart>) => render_figure(&chart))
        }

        Block::Details { summary, blocks } => view! {
            <details>
                <summary>{summary.clone()}</summary>
                <div class="flow">{render_blocks(blocks)}</div>
            </details>
        }
        .into_any(),
    }
}

pub fn render_text(text: &Text) -> AnyView {
    text.0.iter().map(render_span).collect_view().into_any()
}

fn render_span(span: &Span) -> AnyView {
    match span {
        Span::Plain(text) => text.clone().into_any(),
        Span::Strong(ink, text) => {
            view! { <strong class=ink.class()>{text.clone()}</strong> }.into_any()
        }
        Span::Pattern(pattern) => {
            view! { <span class="pattern">{pattern.clone()}</span> }.into_any()
        }
        Span::Answer(answer) => render_answer(answer, answer.shown().into_any()),
        Span::Math(math) => formula(math.clone(), false),
        Span::Link { label, link } => {
            let (site, link) = (use_site(), link.clone());
            view! { <a href=move || site.href(&link)>{label.clone()}</a> }.into_any()
        }
    }
}

fn formula(math: Math, is_block: bool) -> AnyView {
    deferred!(When::Later, extras(math: Math, is_block: bool) => render_math(&math, is_block))
}
