//! The heaps. They are one stop for the Tab key, within which the arrow keys pick a move.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::play::Play;
use crate::games::nim::Move;
use crate::pages::nim::explain::board::{Face, Heap, MOST_ROWS, Place};
use crate::pages::nim::explain::pick::Nudge;
use crate::pages::nim::explain::words::taking;
use crate::pages::nim::session::Action;
use crate::present::number::grouped;

/// Counters shrink so that a heap of this many keeps to one line. More would be too small to tap.
const MOST_UNBROKEN: usize = 7;

#[component]
pub fn Board(play: Play) -> impl IntoView {
    let press = move |event: KeyboardEvent| {
        let is_on_board = event.target() == play.board.get_untracked().map(Into::into);
        let action = play.scene.with_untracked(|scene| match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => None,
            "Enter" | " " if !is_on_board || event.repeat() => None,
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
    let per_line = move || longest(&play.scene.read().heaps).clamp(1, MOST_UNBROKEN).to_string();
    let class = move || {
        let scene = play.scene.read();
        let longest = longest(&scene.heaps);
        let layout = match scene.heaps.len() {
            count if count > MOST_ROWS => "tiled",
            count if count > 5 || longest > 9 => "crowded",
            _ => "",
        };
        let ruled = if longest > MOST_UNBROKEN { "ruled" } else { "" };
        format!("heaps {layout} {ruled} {}", if scene.can_move { "open" } else { "" })
    };
    Effect::new(move || {
        play.scene.track();
        request_animation_frame(move || _ = scroll_to_pick(play));
    });
    view! {
        <div class=class style:--per-line=per_line data-repeats node_ref=play.board tabindex="0" role="group" aria-label="Board" aria-describedby="nim-keys" on:keydown=press>
            {heaps}
        </div>
        <p id="nim-keys" class="note">"Up and down arrows choose a heap, left takes more, right takes fewer, and Enter moves."</p>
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
        "Enter" | " " => Action::Confirm,
        "Escape" => Action::Unpick,
        _ => return None,
    })
}

/// Scrolls a board of many heaps, but never the page, to the heap in the preview.
fn scroll_to_pick(play: Play) -> Option<()> {
    let board = play.board.try_get_untracked()??;
    let heap: HtmlElement = board.query_selector(".heap.chosen").ok()??.unchecked_into();
    let top = heap.offset_top();
    let lowest = top + heap.offset_height() - board.client_height();
    board.set_scroll_top(board.scroll_top().max(lowest).min(top));
    Some(())
}

fn row(play: Play, index: usize, heap: &Heap, can_move: bool) -> AnyView {
    let step = |amount| Move { heap: index, amount };
    let place = |&place: &Place| match place {
        Place::Counter { amount, is_allowed, is_picked } => {
            let class = if is_picked { "counter picked" } else { "counter" };
            let label = (is_allowed && can_move).then(|| format!("Take {}", taking(step(amount))));
            target(play, step(amount), class, label, heap.picked == Some(amount), String::new())
        }
        Place::JustEmptied => view! { <span class="hollow recent"></span> }.into_any(),
        Place::Empty => view! { <span class="hollow"></span> }.into_any(),
    };
    let pile = || {
        let label = format!("Take from heap {}, which has {}", index + 1, grouped(heap.size));
        let label = (can_move && heap.size > 0).then_some(label);
        let class = if heap.size == 0 { "pile spent" } else { "pile" };
        // No move takes 0, so a touch only ever picks a pile. Its amount is for the stepper.
        vec![target(play, step(0), class, label, heap.picked.is_some(), grouped(heap.size))]
    };
    let counters =
        heap.places.as_ref().map_or_else(pile, |places| places.iter().map(place).collect());
    let change = match (heap.picked, heap.just_lost) {
        (Some(amount), _) => format!("Take {}", grouped(amount)),
        (None, Some(amount)) => format!("−{}", grouped(amount)),
        (None, None) => String::new(),
    };
    let class = if heap.picked.is_some() { "heap chosen" } else { "heap" };
    view! {
        <div class=class role="group" aria-label=heap.label.clone()>
            <span class="heap-number" aria-hidden="true">{(index + 1).to_string()}</span>
            {dice(&heap.dice)}
            <div class="counters">{counters} <span class="change" aria-hidden="true">{change}</span></div>
        </div>
    }
    .into_any()
}

/// Something to touch. Without a label it is no move, and a screen reader is not offered it.
fn target(
    play: Play,
    step: Move,
    class: &'static str,
    label: Option<String>,
    is_pressed: bool,
    text: String,
) -> AnyView {
    let act = if is_pressed { Play::act_on_board } else { Play::act };
    let touch = move |_| act(play, Action::Touch(step));
    match label {
        Some(label) => view! {
            <button type="button" class=class tabindex="-1" aria-label=label aria-pressed=is_pressed.to_string() on:click=touch>{text}</button>
        }
        .into_any(),
        None => view! { <span class=class on:click=touch>{text}</span> }.into_any(),
    }
}

fn dice(faces: &[Face]) -> Option<AnyView> {
    let face = |Face { text, look }: &Face| {
        view! { <span class=format!("token {look}") data-face=text.clone()>{text.clone()}</span> }
            .into_any()
    };
    let texts: Vec<&str> = faces.iter().map(|face| face.text.as_str()).collect();
    let label = format!("Rolled {}", texts.join(" "));
    (!faces.is_empty()).then(|| {
        view! { <span class="rolled" role="img" aria-label=label>{faces.iter().map(face).collect_view()}</span> }.into_any()
    })
}
