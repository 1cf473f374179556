//! The heaps. They are one stop for the Tab key, within which the arrow keys pick a move.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::heap::{classes, row};
use super::play::Play;
use crate::pages::nim::explain::board::{Heap, MOST_ROWS};
use crate::pages::nim::explain::pick::Nudge;
use crate::pages::nim::explain::scene::Phase;
use crate::pages::nim::session::Action;

/// Counters shrink so that a heap of this many keeps to one line. More would be too small to tap.
const MOST_UNBROKEN: usize = 10;
/// A phone has room for this many on the line of their caption.
const MOST_BESIDE_CAPTION: usize = 6;

#[component]
pub fn Board(play: Play) -> impl IntoView {
    let press = move |event: KeyboardEvent| {
        let is_on_board = event.target() == play.board.get_untracked().map(Into::into);
        let action = play.scene.with_untracked(|scene| match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => None,
            "Enter" | " " if !is_on_board || event.repeat() => None,
            // One press too many must not wipe out a result, so it only goes to the button.
            "Enter" if scene.is_over() => {
                event.prevent_default();
                focus_lead();
                None
            }
            "Enter" | " " if scene.can_move => scene.shortcut("Enter").or(Some(Action::Confirm)),
            key if scene.can_move => picking(key),
            key => scene.shortcut(key),
        });
        if let Some(action) = action {
            event.prevent_default();
            play.act_on_board(action);
        }
    };
    let heaps = move || {
        let scene = play.scene.read();
        let heaps = scene.heaps.iter().enumerate();
        heaps.map(|(index, heap)| row(play, index, heap, scene.can_move)).collect_view().into_any()
    };
    let longest = move || longest(&play.scene.read().heaps);
    let class = move || {
        let scene = play.scene.read();
        classes(&[
            ("heaps", true),
            ("tiled", scene.heaps.len() > MOST_ROWS),
            ("trays", longest() > MOST_UNBROKEN),
            ("short", longest() <= MOST_BESIDE_CAPTION && scene.heaps.len() <= MOST_ROWS),
            ("open", scene.can_move),
            ("triumph", scene.phase == Phase::Triumph),
        ])
    };
    Effect::new(move || {
        play.scene.track();
        request_animation_frame(move || _ = scroll_to_pick(play));
    });
    view! {
        <div class=class style:--longest=move || longest().max(1).to_string() style:--rows=move || play.scene.read().heaps.len().max(1).to_string() data-repeats node_ref=play.board tabindex="0" role="group" aria-label="Board" aria-describedby="nim-keys" on:keydown=press on:scroll=move |_| play.board_scrolls.notify()>
            {heaps}
        </div>
    }
}

fn focus_lead() {
    if let Ok(Some(button)) = document().query_selector(".nim-buttons :is(.lead, .primary)") {
        _ = button.unchecked_into::<HtmlElement>().focus();
    }
}

/// The most places that any heap has.
fn longest(heaps: &[Heap]) -> usize {
    heaps.iter().filter_map(|heap| heap.places.as_ref()).map(Vec::len).max().unwrap_or(0)
}

fn picking(key: &str) -> Option<Action> {
    Some(match key {
        "ArrowLeft" | "+" => Action::Nudge(Nudge::More),
        "ArrowRight" | "-" => Action::Nudge(Nudge::Fewer),
        "ArrowDown" => Action::Nudge(Nudge::NextHeap),
        "ArrowUp" => Action::Nudge(Nudge::PreviousHeap),
        "Home" => Action::Nudge(Nudge::Most),
        "End" => Action::Nudge(Nudge::Fewest),
        "Escape" => Action::Unpick,
        "h" | "H" => Action::Hint,
        _ => return None,
    })
}

/// Scrolls a board of many heaps, but never the page, to the heap in the preview or the hint.
fn scroll_to_pick(play: Play) -> Option<()> {
    let board = play.board.try_get_untracked()??;
    let find = |selector| board.query_selector(selector).ok()?;
    let heap: HtmlElement =
        find(".heap.chosen").or_else(|| find(".heap.pointed"))?.unchecked_into();
    let top = heap.offset_top();
    let lowest = top + heap.offset_height() - board.client_height();
    board.set_scroll_top(board.scroll_top().max(lowest).min(top));
    Some(())
}
