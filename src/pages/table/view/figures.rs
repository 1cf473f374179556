//! A small heat map: a real table, with a figure and a link in every cell.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::cursor::Cursor;
use super::fill::Fill;
use crate::pages::table::explain::heat::{Cell, Place, Shade, step, wash};
use crate::ui::site::use_site;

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
    let line = |(row, opening): (usize, &String)| {
        let cell =
            |(column, cell)| render_cell(cell, shades[row][column], (row, column), cursor, fill);
        let cells: Vec<AnyView> = cells[row].iter().enumerate().map(cell).collect();
        view! { <tr>{heading("row", opening)} {cells}</tr> }.into_any()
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
