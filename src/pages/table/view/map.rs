//! The heat map's card: the map, its legend, the read-out of one cell, and the simulation.

use leptos::prelude::*;

use super::cells::{Cursor, render_figures, render_picture};
use super::fill::{Fill, FillControls};
use crate::games::table::Matchups;
use crate::pages::table::explain::files::TITLE;
use crate::pages::table::explain::heat::{Detail, HeatMap, scale};
use crate::pages::table::{CSV, HEAT_MAP, READ_CELL, SVG};
use crate::ui::browser::export;
use crate::ui::job::use_job;
use crate::ui::site::use_site;

#[component]
pub fn MapCard(table: Memo<Option<Matchups>>) -> impl IntoView {
    let site = use_site();
    let shown = move || table.get().filter(|_| !site.hides_answers());
    let map = use_job(move || Some(HEAT_MAP.of(shown()?)));
    let fill = Fill::new(Signal::derive(shown));
    let body = move |map: &Option<HeatMap>| match map {
        Some(map) => render_map(map, fill, table),
        None => ().into_any(),
    };
    let instead = move || {
        let note = match site.error() {
            Some(_) => "Mend the input to see the table.",
            None if site.hides_answers() => {
                "The table would give the answer away, so it waits until you show it."
            }
            None => return None,
        };
        Some(view! { <p class="note placeholder">{note}</p> }.into_any())
    };
    view! {
        <section class="card flow">
            <h2>"The reply’s chance in every matchup"</h2>
            {instead}
            {map.view(body)}
            {move || (!site.hides_answers()).then(|| view! { <FillControls fill /> })}
        </section>
    }
}

fn render_map(map: &HeatMap, fill: Fill, table: Memo<Option<Matchups>>) -> AnyView {
    let cursor = Cursor::new(map);
    let readout = use_job(move || Some(READ_CELL.of(cursor.race())));
    let (cells, mark) = match &map.detail {
        Detail::Figures { openings, replies, cells } => {
            (render_figures(openings, replies, cells, &map.shades, cursor, fill), "heat-best")
        }
        Detail::Picture { row_parts, column_parts, best_replies } => (
            render_picture(map.pixels(), row_parts, column_parts, best_replies, cursor),
            "heat-dot",
        ),
    };
    let steps =
        scale().map(|wash| view! { <span style:background-color=wash></span> }).collect_view();
    view! {
        <p class="note">
            "Find the " <strong class="ink-red">"opening"</strong> " down the side and the "
            <strong class="ink-blue">"reply"</strong> " along the top. Each cell leads to its race."
        </p>
        {cells}
        <div class="heat-readout" aria-live="polite">{readout.document()}</div>
        <div class="card-head">
            <p class="note heat-legend">
                <span>"Reply wins: never" <span class="heat-scale">{steps}</span> "always"</span>
                <span><span class=mark></span> "Best reply"</span>
            </p>
            <Downloads table />
        </div>
    }
    .into_any()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Csv,
    Svg,
}

/// A large file takes a while, so a worker writes it on request.
#[component]
fn Downloads(table: Memo<Option<Matchups>>) -> impl IntoView {
    let wanted = RwSignal::new(None);
    let file = use_job(move || {
        Some(if wanted.get()? == Format::Csv { CSV } else { SVG }.of(table.get()?))
    });
    Effect::new(move || {
        let (Some(format), Some(contents)) = (wanted.get(), file.output()) else { return };
        let (extension, media_type) = match format {
            Format::Csv => ("csv", "text/csv"),
            Format::Svg => ("svg", "image/svg+xml"),
        };
        export::download(TITLE, extension, media_type, &contents);
        wanted.set(None);
    });
    let button = |name: &'static str, format: Format| {
        let label = format!("Download {name}: {TITLE}");
        view! { <button type="button" class="tool" aria-label=label on:click=move |_| wanted.set(Some(format))>{name}</button> }
    };
    view! {
        <div class="tools heat-tools">
            {file.progress()}
            {button("CSV", Format::Csv)}
            {button("SVG", Format::Svg)}
        </div>
    }
}
