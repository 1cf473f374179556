//! A large heat map: a canvas with a pixel for each cell, which is a link to the cursor's race.

use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::{Clamped, JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::cursor::Cursor;
use crate::pages::table::explain::heat::step;
use crate::pages::table::explain::race_link;
use crate::present::chart::Path;
use crate::ui::site::use_site;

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
        <div class="heat-picture" class:fine={rows.max(columns) > 64}>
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
