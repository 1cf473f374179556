//! Names the heaps that are out of sight, so that no board looks complete when it is not.

use leptos::html::P;
use leptos::prelude::*;
use web_sys::Element;

use super::play::Play;

/// It goes in the bar of buttons, which may float over the board.
pub fn heaps_below(play: Play) -> AnyView {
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
        play.scene.track();
        play.board_scrolls.track();
        play.purse.output();
        measure();
    });
    // A click may open or close something above the board.
    for event in ["scroll", "resize", "click"] {
        let listener = window_event_listener_untyped(event, move |_| measure());
        on_cleanup(move || listener.remove());
    }
    view! { <p class="heaps-below" aria-hidden="true" node_ref=label hidden=move || words.read().is_none()>{words}</p> }
        .into_any()
}

fn name_hidden(board: &Element, bar: &Element) -> Option<String> {
    /// The margin of a counter or a pile, which may be covered unnoticed.
    const MARGIN: f64 = 6.0;
    /// As in the style sheet.
    const LABEL_HEIGHT: f64 = 22.0;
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
