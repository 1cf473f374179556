//! Shows the documents that `present` writes.

use std::sync::Arc;

use leptos::prelude::*;

use super::figure::{render_figure, render_table};
use super::text::{formula, render_text};
use crate::present::document::Block;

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
            render_table(&table).into_any()
        }
        Block::Chart(chart) => {
            let chart = Arc::new(chart.clone());
            render_figure(&chart).into_any()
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
