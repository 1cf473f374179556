//! The heat map's card: the map, its legend, the read-out of one cell, and the simulation.

use leptos::prelude::*;

use super::cells::{Cursor, render_figures, render_picture};
use super::fill::{Fill, FillControls};
use crate::games::table::Matchups;
use crate::jobs::Placement;
use crate::pages::table::explain::files::TITLE;
use crate::pages::table::explain::heat::{Detail, HeatMap, scale};
use crate::pages::table::{CHECK, CSV, HEAT_MAP, READ_CELL, SECTIONS, SVG};
use crate::ui::browser::export;
use crate::ui::job::use_job;
use crate::ui::widgets::{Menu, Sections, download_button};

#[component]
pub fn Map(table: Memo<Option<Matchups>>) -> impl IntoView {
    let map = use_job(move || Some(HEAT_MAP.of(table.get()?)));
    let fill = Fill::new(table.into());
    let body = move |map: &Option<HeatMap>| match map {
        Some(map) => render_map(map, fill, table),
        None => ().into_any(),
    };
    let sections = Sections::new(SECTIONS, table)
        .with_view(CHECK.name, move |frame| frame.view(view! { <FillControls fill /> }));
    view! { {map.view(body)} {sections.view(Placement::Aside)} }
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
            "The chance that the " <strong class="ink-blue">"reply"</strong> " along the top beats the "
            <strong class="ink-red">"opening"</strong> " down the side. Best replies are marked."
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
    let button = move |name, format| {
        download_button(name, TITLE, Box::new(move || wanted.set(Some(format))))
    };
    view! {
        <div class="tools heat-tools">
            {file.progress()}
            <Menu face="Data" label=format!("Data: {TITLE}") class="tool">
                {button("CSV", Format::Csv)}
                {button("SVG", Format::Svg)}
            </Menu>
        </div>
    }
}
