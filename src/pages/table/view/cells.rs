//! The heat map's cells, and the cursor that moves among them.

use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlElement, ImageData};

use super::fill::Fill;
use crate::games::race::Race;
use crate::pages::table::explain::heat::{Cell, HeatMap, Place, Shade, step, wash};
use crate::pages::table::explain::race_link;
use crate::present::chart::Path;
use crate::ui::site::use_site;

/// As many rows of figures as a phone shows at once.
const ROWS_IN_VIEW: usize = 8;

/// The cell that the read-out is about.
#[derive(Clone, Copy)]
pub struct Cursor {
    place: RwSignal<Place>,
    race: Signal<Race>,
    /// The number of rows and of columns.
    pub size: Place,
}

impl Cursor {
    pub fn new(map: &HeatMap) -> Self {
        let place = RwSignal::new(map.start);
        let (table, openings, replies) =
            (map.table.clone(), map.table.openings(), map.table.replies());
        let race = Signal::derive(move || {
            let (row, column) = place.get();
            table.race(&openings[row], &replies[column])
        });
        Self { place, race, size: map.size() }
    }

    pub fn place(self) -> Place {
        self.place.get()
    }

    pub fn race(self) -> Race {
        self.race.get()
    }

    pub fn move_to(self, place: Place) {
        if self.place.get_untracked() != place {
            self.place.set(place);
        }
    }
}

/// A small heat map: a real table, with a figure and a link in every cell.
pub fn render_figures(
    openings: &[String],
    replies: &[String],
    cells: &[Vec<Cell>],
    shades: &[Vec<Shade>],
    cursor: Cursor,
    fill: Fill,
) -> AnyView {
    let heading = |scope: &'static str, name: &String| {
        view! { <th scope=scope>{name.clone()}</th> }.into_any()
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
            |(column, cell)| render_cell(cell, shades[row][column], (row, column), cursor, fill);
        let cells: Vec<AnyView> = cells[row].iter().enumerate().map(cell).collect();
        view! { <tr>{heading("row", opening)} {cells}</tr> {repeat(row)} }.into_any()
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
fn render_cell(cell: &Cell, shade: Shade, place: Place, cursor: Cursor, fill: Fill) -> AnyView {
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
                tabindex=move || if cursor.place() == place { "0" } else { "-1" }
                on:focus=move |_| cursor.move_to(place)
                on:mousemove=move |_| cursor.move_to(place)
                on:keydown=walk
            >
                {cell.figure.clone()}
                <span class="visually-hidden">{if cell.is_best { ", best reply " } else { " " }}</span>
                <small hidden=cell.is_mirror>{move || fill.label(number(place))}</small>
            </a>
        </td>
    }
    .into_any()
}

/// A large heat map: a canvas with a pixel for each cell, which is a link to the cursor's race.
pub fn render_picture(
    pixels: Vec<u8>,
    row_parts: &[String],
    column_parts: &[String],
    best_replies: &Path,
    cursor: Cursor,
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
            step(cursor.place(), &event.key(), cursor.size).filter(|_| !event.alt_key())
        {
            event.prevent_default();
            cursor.move_to(next);
        }
    };
    let cross_hairs = move || {
        let (row, column) = cursor.place();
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
                href=move || site.href(&race_link(cursor.race()))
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
