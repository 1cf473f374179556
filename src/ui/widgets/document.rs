//! Shows the documents that `present` writes: sentences, formulas, tables and charts.

use std::ops::Range;
use std::sync::Arc;

use leptos::attr::any_attribute::IntoAnyAttribute;
use leptos::attr::custom::custom_attribute;
use leptos::math::{msub, msup};
use leptos::prelude::*;
use leptos::svg;

use super::answer::render_answer;
use super::{Menu, download_button, figure_buttons, use_figure_saver};
use crate::present::chart::{Drawing, Element, Figure};
use crate::present::document::{Block, Chart, Math, Span, Table, Text};
use crate::present::number::grouped;
use crate::ui::browser::export;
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
            let item = |text| view! { <li>{render_text(text)}</li> };
            view! { <ul>{items.iter().map(item).collect_view()}</ul> }.into_any()
        }
        Block::Formula(math) => {
            view! { <div class="formula" tabindex="0"><math display="block">{mathml(math)}</math></div> }.into_any()
        }
        Block::Table(table) => render_table(table),
        Block::Chart(chart) => render_chart(chart),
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
    let mut views = Vec::new();
    let mut spans = text.0.iter().peekable();
    while let Some(span) = spans.next() {
        let view = render_span(span);
        // A line may break after any button, which would leave a full stop to start the next.
        if let (Span::Answer(_), Some(Span::Plain(next))) = (span, spans.peek())
            && let Some((mark @ ("." | "," | ":" | ";" | ")"), rest)) = next.split_at_checked(1)
        {
            views.push(view! { <span class="unbroken">{view} {mark.to_owned()}</span> }.into_any());
            views.push(rest.to_owned().into_any());
            spans.next();
        } else {
            views.push(view);
        }
    }
    views.into_any()
}

fn render_span(span: &Span) -> AnyView {
    match span {
        Span::Plain(text) | Span::Float { shown: text, .. } => text.clone().into_any(),
        Span::Strong(colour, text) => {
            view! { <strong class=colour.class()>{text.clone()}</strong> }.into_any()
        }
        Span::Pattern(pattern) => {
            view! { <span class="pattern">{pattern.clone()}</span> }.into_any()
        }
        Span::Answer(answer) => render_answer(answer, answer.shown().into_any()),
        Span::Math(math) => view! { <math>{mathml(math)}</math> }.into_any(),
        Span::Link { label, link } => {
            let (site, link) = (use_site(), link.clone());
            view! { <a href=move || site.href(&link)>{label.clone()}</a> }.into_any()
        }
    }
}

fn mathml(math: &Math) -> AnyView {
    let all = |parts: &[Math]| parts.iter().map(mathml).collect_view();
    match math {
        Math::Number(number) => view! { <mn>{number.clone()}</mn> }.into_any(),
        Math::Name(name) => view! { <mi>{name.clone()}</mi> }.into_any(),
        Math::Operator(operator) => view! { <mo>{operator.to_string()}</mo> }.into_any(),
        Math::Row(parts) => view! { <mrow>{all(parts)}</mrow> }.into_any(),
        Math::Over(pair) => view! { <mfrac>{all(&**pair)}</mfrac> }.into_any(),
        // In some text fonts WebKit leaves scripts on the baseline, unless it is given a least shift.
        Math::Power(pair) => {
            msup().attr("superscriptshift", "0.4em").child(all(&**pair)).into_any()
        }
        Math::Subscript(pair) => {
            msub().attr("subscriptshift", "0.2em").child(all(&**pair)).into_any()
        }
    }
}

/// Context that names the spot to light up in any drawing that has it.
#[derive(Clone, Copy)]
pub struct LitSpot(pub Signal<String>);

/// A chart with its caption, its table and its downloads.
fn render_chart(chart: &Chart) -> AnyView {
    let (data, shows_data) = (Arc::new(chart.data.clone()), RwSignal::new(false));
    let (title, drawing) = (data.title.clone(), chart.drawing.clone());
    let figure = Arc::new(Figure { title, drawing, caption: chart.caption.to_string() });
    let save = use_figure_saver();
    let pictures = figure_buttons(&data.title, move |kind| save(Arc::clone(&figure), kind));
    let csv = csv_button(Arc::clone(&data));
    view! {
        <figure class="exhibit">
            <div class="drawing" tabindex="0" role="img" aria-label=data.title.clone()>{render_drawing(&chart.drawing)}</div>
            <p class="note">{render_text(&chart.caption)}</p>
            <div class="tools">
                <Menu face="Data" label=format!("Data: {}", data.title) class="tool">
                    <button type="button" aria-pressed=move || shows_data.get().to_string() on:click=move |_| shows_data.set(!shows_data.get())>"Show as a table"</button>
                    {csv}
                    {pictures}
                </Menu>
            </div>
            {move || shows_data.get().then(|| bare_table(&data))}
        </figure>
    }
    .into_any()
}

pub(super) fn render_drawing(drawing: &Drawing) -> AnyView {
    let Drawing { width, height, .. } = *drawing;
    let lit = use_context().filter(|_| !drawing.spots.is_empty()).map(|LitSpot(name)| {
        let spots = drawing.spots.clone();
        let outline = move || {
            spots.iter().find(|spot| spot.0 == name.get()).map(|spot| spot.1.data().to_owned())
        };
        view! { <path class="lit" d=outline /> }
    });
    view! {
        <svg viewBox=format!("0 0 {width} {height}") style:--natural=format!("{width}px") aria-hidden="true">
            {drawing.elements().map(render_element).collect_view()}
            {lit}
        </svg>
    }
    .into_any()
}

fn render_element(Element { colour, attributes, text }: Element) -> AnyView {
    let attributes = attributes.into_iter().chain([("class", colour.class().to_owned())]);
    let attributes: Vec<_> =
        attributes.map(|(name, value)| custom_attribute(name, value).into_any_attr()).collect();
    match text {
        Some(text) => svg::text().child(text).add_any_attr(attributes).into_any(),
        None => svg::path().add_any_attr(attributes).into_any(),
    }
}

/// More rows than this would slow the page, and nobody reads them there.
const MOST_ROWS: usize = 300;
/// A longer table waits to be asked for, so that it does not bury what follows it.
const MOST_ROWS_UNASKED: usize = 36;
const FIRST_ROWS: usize = 12;

fn render_table(table: &Table) -> AnyView {
    let tools = table.downloads.then(|| {
        let (label, csv) = (format!("Data: {}", table.title), csv_button(Arc::new(table.clone())));
        view! { <div class="tools"><Menu face="Data" label class="tool">{csv}</Menu></div> }
    });
    view! { <div class="exhibit">{bare_table(table)} {tools}</div> }.into_any()
}

fn bare_table(table: &Table) -> AnyView {
    let heading = |column: &String| view! { <th scope="col">{column.clone()}</th> };
    let cell = |(index, text): (usize, &Text)| match index {
        0 => view! { <th scope="row">{render_text(text)}</th> }.into_any(),
        _ => view! { <td>{render_text(text)}</td> }.into_any(),
    };
    let row = |cells: &Vec<Text>| {
        view! { <tr>{cells.iter().enumerate().map(cell).collect_view()}</tr> }
    };
    let is_short = RwSignal::new(table.rows.len() > MOST_ROWS_UNASKED);
    let cut_short = (table.rows.len() > MOST_ROWS).then(|| {
        let note = format!(
            "These are the first {MOST_ROWS} of {} rows. The CSV has them all.",
            grouped(table.rows.len())
        );
        // A program that reads the page still finds every named answer.
        let unseen = table.rows[MOST_ROWS..].iter().flatten().flat_map(Text::answers);
        let named = unseen.filter(|answer| answer.name.is_some());
        let named = named.map(|answer| render_answer(answer, ().into_any())).collect_view();
        view! { <p class="note" hidden=is_short>{note}</p> <div hidden>{named}</div> }
    });
    let rows = |range: Range<usize>| table.rows[range].iter().map(row).collect_view();
    let (first, all) = (FIRST_ROWS.min(table.rows.len()), MOST_ROWS.min(table.rows.len()));
    view! {
        <div class="scroller" tabindex="0" role="group" aria-label=table.title.clone()>
            <table>
                <thead><tr>{table.columns.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows(0..first)}</tbody>
                <tbody hidden=is_short>{rows(first..all)}</tbody>
            </table>
        </div>
        <button type="button" class="tool" hidden=move || !is_short.get() on:click=move |_| is_short.set(false)>{format!("Show {} more rows", all - first)}</button>
        {cut_short}
    }
    .into_any()
}

fn csv_button(table: Arc<Table>) -> AnyView {
    let title = table.title.clone();
    let download = move || export::download(&table.title, "csv", "text/csv", &table.csv());
    download_button("CSV", &title, download)
}
