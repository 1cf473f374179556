//! Tables, and charts with their captions and text equivalents, each with its downloads.

use std::ops::Range;
use std::sync::Arc;

use leptos::attr::any_attribute::IntoAnyAttribute;
use leptos::attr::custom::custom_attribute;
use leptos::prelude::*;
use leptos::svg;

use super::{Menu, render_text};
use crate::present::chart::{Drawing, Element};
use crate::present::document::{Chart, Table, Text};
use crate::present::number::grouped;
use crate::ui::browser::export;

/// Context that names the spot to light up in any drawing that has it.
#[derive(Clone, Copy)]
pub struct LitSpot(pub Signal<String>);

pub fn render_figure(chart: &Chart) -> AnyView {
    let (data, drawing) = (Arc::new(chart.data.clone()), chart.drawing.clone());
    let shows_data = RwSignal::new(false);
    let title = data.title.clone();
    let download = move || export::download(&title, "svg", "image/svg+xml", &drawing.svg(&title));
    let svg = download_button("SVG", &data.title, Box::new(download));
    let csv = csv_button(Arc::clone(&data));
    view! {
        <figure class="exhibit">
            <div class="drawing" tabindex="0" role="img" aria-label=data.title.clone()>{render_drawing(&chart.drawing)}</div>
            <p class="note">{render_text(&chart.caption)}</p>
            <div class="tools">
                <Menu face="Data" label=format!("Data: {}", data.title) class="tool">
                    <button type="button" aria-pressed=move || shows_data.get().to_string() on:click=move |_| shows_data.set(!shows_data.get())>"Show as a table"</button>
                    {csv}
                    {svg}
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

pub fn render_table(table: &Table) -> AnyView {
    let tools = table.downloads.then(|| {
        let (label, csv) = (format!("Data: {}", table.title), csv_button(Arc::new(table.clone())));
        view! { <div class="tools"><Menu face="Data" label class="tool">{csv}</Menu></div> }
    });
    view! { <div class="exhibit">{bare_table(table)} {tools}</div> }.into_any()
}

fn bare_table(table: &Table) -> AnyView {
    let heading = |column: &String| view! { <th scope="col">{column.clone()}</th> }.into_any();
    let cell = |(index, text): (usize, &Text)| match index {
        0 => view! { <th scope="row">{render_text(text)}</th> }.into_any(),
        _ => view! { <td>{render_text(text)}</td> }.into_any(),
    };
    let row = |cells: &Vec<Text>| {
        view! { <tr>{cells.iter().enumerate().map(cell).collect_view()}</tr> }.into_any()
    };
    let is_short = RwSignal::new(table.rows.len() > MOST_ROWS_UNASKED);
    let cut_short = (table.rows.len() > MOST_ROWS).then(|| {
        let note = format!(
            "These are the first {MOST_ROWS} of {} rows. The CSV has them all.",
            grouped(table.rows.len())
        );
        view! { <p class="note" hidden=is_short>{note}</p> }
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
    download_button("CSV", &title, Box::new(download))
}

pub fn download_button(format: &str, title: &str, download: Box<dyn Fn() + Send>) -> AnyView {
    let face = format!("Download {format}");
    view! { <button type="button" aria-label=format!("{face}: {title}") on:click=move |_| download()>{face.clone()}</button> }
        .into_any()
}
