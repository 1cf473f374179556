//! The heaps. They are one stop for the Tab key, within which the arrow keys pick a move.

use leptos::ev::KeyboardEvent;
use leptos::html::P;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::play::NimPlay;
use crate::games::nim::Move;
use crate::pages::nim::explain::board::{Counter, Heap, MOST_ROWS, Spot};
use crate::pages::nim::explain::reason::Group;
use crate::pages::nim::explain::view_model::Phase;
use crate::pages::nim::explain::words::taking;
use crate::pages::nim::session::{Action, Nudge};
use crate::present::number::grouped;
use crate::ui::widgets::thrown;

/// Counters shrink so that a heap of this many keeps to one line. More would be too small to tap.
const MOST_UNBROKEN: usize = 10;
/// A phone has room for this many on the line of their caption.
const MOST_BESIDE_CAPTION: usize = 6;

#[component]
pub fn Board(play: NimPlay) -> impl IntoView {
    let press = move |event: KeyboardEvent| {
        let is_on_board = event.target() == play.board.get_untracked().map(Into::into);
        let action = play.model.with_untracked(|model| match event.key().as_str() {
            _ if event.alt_key() || event.ctrl_key() || event.meta_key() => None,
            "Enter" | " " if !is_on_board || event.repeat() => None,
            // One press too many must not wipe out a result, so it only goes to the button.
            "Enter" if model.is_over() => {
                event.prevent_default();
                focus_lead();
                None
            }
            "Enter" | " " if model.can_move => model.shortcut("Enter").or(Some(Action::Confirm)),
            key if model.can_move => picking(key),
            key => model.shortcut(key),
        });
        if let Some(action) = action {
            event.prevent_default();
            play.act_on_board(action);
        }
    };
    let touch = Callback::new(move |(step, is_picked)| {
        let act = if is_picked { NimPlay::act_on_board } else { NimPlay::act };
        act(play, Action::Touch(step));
    });
    let heaps = move || {
        let model = play.model.read();
        let (heaps, hand) = (model.heaps.iter().enumerate(), Hand { touch, tab_index: "-1" });
        heaps.map(|(index, heap)| row(hand, index, heap, model.can_move)).collect_view()
    };
    let longest = move || longest(&play.model.read().heaps);
    let rows = move || play.model.read().heaps.len();
    let is_short = move || longest() <= MOST_BESIDE_CAPTION && rows() <= MOST_ROWS;
    Effect::new(move || {
        play.model.track();
        request_animation_frame(move || _ = scroll_to_pick(play));
    });
    view! {
        <div class="heaps" class:tiled=move || { rows() > MOST_ROWS } class:trays=move || { longest() > MOST_UNBROKEN } class:short=is_short class:open=move || play.model.read().can_move class:triumph=move || play.model.read().phase == Phase::Triumph
            style:--longest=move || longest().max(1).to_string() style:--rows=move || rows().max(1).to_string()
            data-repeats node_ref=play.board tabindex="0" role="group" aria-label="Board" aria-describedby="nim-keys" on:keydown=press on:scroll=move |_| play.board_scrolls.notify()>
            {heaps}
        </div>
    }
}

/// A few small heaps for another page, whose counters are plain buttons if they can be touched.
pub fn plain_heaps(heaps: &[Heap], touch: Option<Callback<Move>>) -> AnyView {
    let on_touch = Callback::new(move |(step, _)| _ = touch.map(|touch| touch.run(step)));
    let hand = Hand { touch: on_touch, tab_index: "0" };
    let rows =
        heaps.iter().enumerate().map(|(index, heap)| row(hand, index, heap, touch.is_some()));
    view! {
        <div class="heaps" style:--longest=longest(heaps).to_string() style:--rows=heaps.len().to_string() data-repeats role="group" aria-label="Board">
            {rows.collect_view()}
        </div>
    }
    .into_any()
}

/// How counters are reached.
#[derive(Clone, Copy)]
struct Hand {
    /// It is given the move, and whether that is picked already.
    touch: Callback<(Move, bool)>,
    tab_index: &'static str,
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
fn scroll_to_pick(play: NimPlay) -> Option<()> {
    let board = play.board.try_get_untracked()??;
    let find = |selector| board.query_selector(selector).ok()?;
    let heap: HtmlElement =
        find(".heap.chosen").or_else(|| find(".heap.pointed"))?.unchecked_into();
    let top = heap.offset_top();
    let lowest = top + heap.offset_height() - board.client_height();
    board.set_scroll_top(board.scroll_top().max(lowest).min(top));
    Some(())
}

fn row(hand: Hand, index: usize, heap: &Heap, can_move: bool) -> AnyView {
    let step = |amount| Move { heap: index, amount };
    let place = |&place: &Spot| match place {
        Spot::Counter(counter @ Counter { amount, is_allowed, .. }) => {
            let label = (is_allowed && can_move).then(|| format!("Take {}", taking(step(amount))));
            target(
                hand,
                step(amount),
                look(counter),
                label,
                heap.picked == Some(amount),
                String::new(),
            )
        }
        Spot::JustEmptied => view! { <span class="hollow recent"></span> }.into_any(),
        Spot::Empty => view! { <span class="hollow"></span> }.into_any(),
    };
    let pile = || {
        let label = format!("Take from heap {}, which has {}", index + 1, grouped(heap.size));
        let label = (can_move && heap.size > 0).then_some(label);
        let class = if heap.size == 0 { "pile spent" } else { "pile" }.to_owned();
        // No move takes 0, so a touch only ever picks a pile. Its amount is for the stepper.
        vec![target(hand, step(0), class, label, heap.picked.is_some(), grouped(heap.size))]
    };
    let counters =
        heap.places.as_ref().map_or_else(pile, |places| places.iter().map(place).collect());
    view! {
        <div class="heap" class:chosen=heap.picked.is_some() class:pointed=heap.is_pointed role="group" aria-label=format!("Heap {}, {}", index + 1, heap.holds)>
            {caption(index, heap)}
            <div class="counters">{counters}</div>
        </div>
    }
    .into_any()
}

/// A counter's classes.
fn look(Counter { is_picked, is_advised, group, .. }: Counter) -> String {
    let is = |test: fn(Group, u32) -> bool| group.is_some_and(|(group, place)| test(group, place));
    let classes = [
        ("counter", true),
        ("picked", is_picked),
        ("advised", is_advised),
        ("grouped", group.is_some()),
        ("first", is(|_, place| place == 0)),
        ("last", is(|group, place| place + 1 == group.size)),
        ("alone", is(|group, _| group.is_marked)),
    ];
    classes
        .iter()
        .filter(|(_, applies)| *applies)
        .map(|(name, _)| *name)
        .collect::<Vec<_>>()
        .join(" ")
}

fn caption(index: usize, heap: &Heap) -> AnyView {
    let Heap { count, dice, value, groups, news, .. } = heap.clone();
    let part = |group: Group| {
        view! { <span class="part" class:alone=group.is_marked>{grouped(group.size)}</span> }
    };
    view! {
        <p class="caption">
            <span class="heap-name">{index + 1}</span>
            <span class="count">{count}</span>
            {thrown(&dice)}
            <span class="value">{value}</span>
            {groups.into_iter().map(part).collect_view()}
            <span class="news">{news}</span>
        </p>
    }
    .into_any()
}

/// Something to touch. Without a label it is no move, and a screen reader is not offered it.
fn target(
    hand: Hand,
    step: Move,
    class: String,
    label: Option<String>,
    is_pressed: bool,
    text: String,
) -> AnyView {
    let touch = move |_| hand.touch.run((step, is_pressed));
    match label {
        Some(label) => view! {
            <button type="button" class=class tabindex=hand.tab_index aria-label=label aria-pressed=is_pressed.to_string() on:click=touch>{text}</button>
        }
        .into_any(),
        None => view! { <span class=class on:click=touch>{text}</span> }.into_any(),
    }
}

/// The height in pixels of the label that names the heaps below.
const LABEL_HEIGHT: f64 = 22.0;

/// Names the heaps that are out of sight, so that no board looks complete when it is not. The
/// label goes in the bar of buttons, which may float over the board.
pub fn heaps_below(play: NimPlay) -> impl IntoView {
    let (label, words) = (NodeRef::<P>::new(), RwSignal::new(None));
    let measure = move || {
        request_animation_frame(move || {
            let bar = label.try_get_untracked().flatten().and_then(|label| label.parent_element());
            if let (Some(board), Some(bar)) = (play.board.try_get_untracked().flatten(), bar) {
                words.try_set(name_hidden(&board, &bar));
            }
        });
    };
    Effect::new(move || {
        play.model.track();
        play.board_scrolls.track();
        play.purse.output();
        measure();
    });
    // A click may open or close something above the board.
    for event in ["scroll", "resize", "click"] {
        let listener = window_event_listener_untyped(event, move |_| measure());
        on_cleanup(move || listener.remove());
    }
    view! { <p class="heaps-below" style:line-height=format!("{LABEL_HEIGHT}px") aria-hidden="true" node_ref=label hidden=move || words.read().is_none()>{words}</p> }
}

fn name_hidden(board: &Element, bar: &Element) -> Option<String> {
    /// The margin of a counter or a pile, which may be covered unnoticed.
    const MARGIN: f64 = 6.0;
    let edge = bar.get_bounding_client_rect().top().min(board.get_bounding_client_rect().bottom());
    let first_below = |edge: f64| {
        std::iter::successors(board.first_element_child(), Element::next_element_sibling)
            .position(|heap| heap.get_bounding_client_rect().bottom() > edge + MARGIN)
    };
    first_below(edge)?;
    // Once the label is shown, it covers a strip too.
    let first = 1 + first_below(edge - LABEL_HEIGHT)?;
    Some(match board.child_element_count() as usize {
        last if last == first => format!("↓ Heap {first}"),
        last => format!("↓ Heaps {first} to {last}"),
    })
}
