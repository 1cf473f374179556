//! The heat map's card: its cells, the cursor that moves among them, and the simulation that fills them.

use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, ImageData};

use crate::games::race::Race;
use crate::games::table::Matchups;
use crate::jobs::Placement;
use crate::pages::table::explain::heat::{
    Cell, Detail, HeatMap, Place, Shade, TITLE, has_figures, scale, step, wash,
};
use crate::pages::table::explain::race_link;
use crate::pages::table::fill::{CellResults, no_results, summary};
use crate::pages::table::{CHECK, CSV, FIGURE, FILL, HEAT_MAP, READ_CELL, SECTIONS};
use crate::present::chart::Path;
use crate::present::words::GAME;
use crate::ui::browser::export;
use crate::ui::job::use_job;
use crate::ui::runner::{RunState, Runner};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    FileKind, Menu, RunForm, Sections, download_button, figure_buttons, use_figure_saver,
};

#[component]
pub fn Map(table: Memo<Option<Matchups>>) -> impl IntoView {
    let map = use_job(move || Some(HEAT_MAP.of(table.get()?)));
    let simulation = Memo::new(move |_| {
        let table = table.get().filter(has_figures)?;
        Some(FILL.of(&table).starting_from(no_results(&table)))
    });
    let runner = Runner::new(simulation.into());
    let body = move |map: &Option<HeatMap>| match map {
        Some(map) => render_map(map, runner, table),
        None => ().into_any(),
    };
    let sections = Sections::new(SECTIONS, table)
        .with_view(CHECK.name, move |frame| frame.view(simulation_controls(runner)));
    view! { {map.view(body)} {sections.view(Placement::Aside)} }
}

fn render_map(
    map: &HeatMap,
    runner: Runner<CellResults>,
    table: Memo<Option<Matchups>>,
) -> AnyView {
    let cursor = CellCursor::new(map);
    let readout = use_job(move || Some(READ_CELL.of(cursor.race.get())));
    let (cells, mark) = match &map.detail {
        Detail::Figures { openings, replies, cells } => {
            (render_figures(openings, replies, cells, &map.shades, cursor, runner), "heat-best")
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

/// A large file takes a while, so a worker writes it on request.
#[component]
fn Downloads(table: Memo<Option<Matchups>>) -> impl IntoView {
    let (wants_csv, wanted_kind) = (RwSignal::new(false), RwSignal::new(None::<FileKind>));
    let csv = use_job(move || Some(CSV.of(table.get().filter(|_| wants_csv.get())?)));
    let figure = use_job(move || Some(FIGURE.of(wanted_kind.get().and(table.get())?)));
    let save = use_figure_saver();
    Effect::new(move || {
        if let Some(csv) = csv.output() {
            export::download(TITLE, "csv", "text/csv", &csv);
            wants_csv.set(false);
        }
        if let (Some(Some(figure)), Some(kind)) = (figure.output().as_deref(), wanted_kind.get()) {
            save(figure.clone().into(), kind);
            wanted_kind.set(None);
        }
    });
    view! {
        <div class="tools heat-tools">
            {csv.progress()}
            {figure.progress()}
            <Menu face="Data" label=format!("Data: {TITLE}") class="tool">
                {download_button("CSV", TITLE, move || wants_csv.set(true))}
                {figure_buttons(TITLE, move |kind| wanted_kind.set(Some(kind)))}
            </Menu>
        </div>
    }
}

/// As many rows of figures as a phone shows at once.
const ROWS_IN_VIEW: usize = 8;

/// The cell that the read-out is about.
#[derive(Clone, Copy)]
struct CellCursor {
    place: RwSignal<Place>,
    race: Signal<Race>,
    /// The number of rows and of columns.
    size: Place,
}

impl CellCursor {
    fn new(map: &HeatMap) -> Self {
        let place = RwSignal::new(map.start);
        let (table, openings, replies) =
            (map.table.clone(), map.table.openings(), map.table.replies());
        let race = Signal::derive(move || {
            let (row, column) = place.get();
            table.race(&openings[row], &replies[column])
        });
        Self { place, race, size: map.size() }
    }

    fn move_to(self, place: Place) {
        if self.place.get_untracked() != place {
            self.place.set(place);
        }
    }
}

/// A small heat map: a real table, with a figure and a link in every cell.
fn render_figures(
    openings: &[String],
    replies: &[String],
    cells: &[Vec<Cell>],
    shades: &[Vec<Shade>],
    cursor: CellCursor,
    runner: Runner<CellResults>,
) -> AnyView {
    let heading = |scope: &'static str, name: &String| {
        view! { <th scope=scope>{name.clone()}</th> }
    };
    // A box that scrolls sideways cannot keep its top row on the screen, so a tall table repeats it.
    let repeat = |row: usize| {
        let is_due = (row + 1).is_multiple_of(ROWS_IN_VIEW) || row + 1 == openings.len();
        (is_due && openings.len() > ROWS_IN_VIEW).then(|| {
            let names = replies.iter().map(|reply| heading("col", reply)).collect_view();
            view! { <tr aria-hidden="true"><th></th> {names}</tr> }
        })
    };
    let line = |(row, opening): (usize, &String)| {
        let cell =
            |(column, cell)| render_cell(cell, shades[row][column], (row, column), cursor, runner);
        let cells: Vec<AnyView> = cells[row].iter().enumerate().map(cell).collect();
        view! { <tr>{heading("row", opening)} {cells}</tr> {repeat(row)} }
    };
    view! {
        <div class="heat-table">
            <table aria-label="The reply’s chance in every matchup">
                <thead>
                    <tr>
                        <th scope="col"><span class="visually-hidden">"Opening"</span></th>
                        {replies.iter().map(|reply| heading("col", reply)).collect_view()}
                    </tr>
                </thead>
                <tbody>{openings.iter().enumerate().map(line).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Only the cursor's cell is a tab stop. The arrow keys reach the others.
fn render_cell(
    cell: &Cell,
    shade: Shade,
    place: Place,
    cursor: CellCursor,
    runner: Runner<CellResults>,
) -> AnyView {
    let number = move |(row, column): Place| row * cursor.size.1 + column;
    let walk = move |event: KeyboardEvent| {
        if let Some(next) = step(place, &event.key(), cursor.size).filter(|_| !event.alt_key())
            && let Some(link) = document().get_element_by_id(&format!("cell-{}", number(next)))
        {
            event.prevent_default();
            _ = link.unchecked_into::<HtmlElement>().focus();
        }
    };
    view! {
        <td style:background-color=wash(shade)>
            <a
                id=format!("cell-{}", number(place))
                class=cell.is_best.then_some("heat-best")
                href=use_site().href(&cell.link)
                tabindex=move || if cursor.place.get() == place { "0" } else { "-1" }
                on:focus=move |_| cursor.move_to(place)
                on:mousemove=move |_| cursor.move_to(place)
                on:keydown=walk
            >
                {cell.figure.clone()}
                <span class="visually-hidden">{if cell.is_best { ", best reply " } else { " " }}</span>
                <small hidden=cell.is_mirror>{move || label(runner, number(place))}</small>
            </a>
        </td>
    }
    .into_any()
}

/// A large heat map: a canvas with a pixel for each cell, which is a link to the cursor's race.
fn render_picture(
    pixels: Vec<u8>,
    row_parts: &[String],
    column_parts: &[String],
    best_replies: &Path,
    cursor: CellCursor,
) -> AnyView {
    let (site, (rows, columns)) = (use_site(), cursor.size);
    let canvas = NodeRef::<Canvas>::new();
    // Painting cannot fail in a browser that can run the page.
    Effect::new(move || _ = canvas.get().map(|canvas| paint(&canvas, &pixels)));

    // A finger cannot hit so small a cell, so a tap only moves the cursor. The read-out has the link.
    let is_finger = StoredValue::new(false);
    let point = move |event: PointerEvent| {
        is_finger.set_value(event.pointer_type() == "touch");
        let Some(area) = canvas.get_untracked().map(|canvas| canvas.get_bounding_client_rect())
        else {
            return;
        };
        let index = |part: f64, count: usize| ((part * count as f64) as usize).min(count - 1);
        cursor.move_to((
            index((f64::from(event.client_y()) - area.top()) / area.height(), rows),
            index((f64::from(event.client_x()) - area.left()) / area.width(), columns),
        ));
    };
    let click = move |event: MouseEvent| {
        if is_finger.get_value() && event.detail() > 0 {
            event.prevent_default();
        }
    };
    let walk = move |event: KeyboardEvent| {
        if let Some(next) =
            step(cursor.place.get(), &event.key(), cursor.size).filter(|_| !event.alt_key())
        {
            event.prevent_default();
            cursor.move_to(next);
        }
    };
    let cross_hairs = move || {
        let (row, column) = cursor.place.get();
        format!(
            "M0 {row}.5H{column}m1 0H{columns}M{column}.5 0V{row}m0 1V{rows}M{column} {row}h1v1h-1z"
        )
    };
    let axis = |class: &'static str, parts: &[String]| {
        let parts = parts.iter().map(|part| view! { <span>{part.clone()}</span> }).collect_view();
        view! { <div class=class aria-hidden="true">{parts}</div> }
    };
    view! {
        <div class="heat-picture" style:--side=rows.max(columns).to_string()>
            {axis("heat-columns", column_parts)}
            {axis("heat-rows", row_parts)}
            <a
                href=move || site.href(&race_link(cursor.race.get()))
                aria-label="Heat map. The arrow keys pick a cell, and Enter opens its race."
                draggable="false"
                on:pointerdown=point
                on:pointermove=point
                on:click=click
                on:keydown=walk
            >
                <canvas node_ref=canvas width=columns.to_string() height=rows.to_string()></canvas>
                <svg viewBox=format!("0 0 {columns} {rows}") preserveAspectRatio="none" aria-hidden="true">
                    <path class="heat-dots" d=best_replies.data().to_owned() />
                    <path d=cross_hairs />
                </svg>
            </a>
        </div>
    }
    .into_any()
}

fn paint(canvas: &HtmlCanvasElement, pixels: &[u8]) -> Result<(), JsValue> {
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    let image = ImageData::new_with_u8_clamped_array(Clamped(pixels), canvas.width())?;
    context.put_image_data(&image, 0.0, 0.0)
}

const USUAL_GAMES: u64 = 10_000;

/// What the simulation has to show in a cell.
fn label(runner: Runner<CellResults>, cell: usize) -> Option<String> {
    runner.read(|latest| Some(latest.results.get(cell).copied()??.label()))?
}

fn simulation_controls(runner: Runner<CellResults>) -> impl IntoView {
    let form = RunForm::new(USUAL_GAMES);
    let note = move || match runner.read(|latest| summary(&latest.results, latest.run.games)) {
        Some(progress) if runner.state() == Some(RunState::Stopped) => {
            format!("Stopped. {progress}")
        }
        Some(progress) => progress,
        None => format!(
            "Don’t take it on trust: play {} in every cell, and count.",
            GAME.counted(form.planned_games())
        ),
    };
    view! {
        <div class="heat-fill">
            {form.button(runner)}
            <p class="note">{note}</p>
        </div>
        {move || runner.failure().or_else(|| runner.progress_bar("Cells filled in"))}
        {form.fields("Any number of games a cell, or a seed", runner)}
    }
}
