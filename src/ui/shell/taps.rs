//! Makes a double tap one action. The first tap often puts another button under the finger.

use leptos::prelude::{event_target, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent, PointerEvent};

/// Milliseconds and pixels within which a second tap belongs to the first.
const DOUBLE_TAP: f64 = 300.0;
const FINGER: i32 = 24;

/// What is meant to be pressed again and again, such as Flip, and what a double click selects in.
const REPEATS: &str = "[data-repeats], input, select, label";

#[derive(Clone, Copy)]
struct Tap {
    time: f64,
    place: (i32, i32),
    repeats: bool,
}

pub fn ignore_second_taps() {
    let (mut last, mut is_finger) = (None::<Tap>, false);
    let listener = Closure::<dyn FnMut(MouseEvent)>::new(move |event: MouseEvent| {
        if event.type_() == "pointerdown" {
            is_finger = event.unchecked_ref::<PointerEvent>().pointer_type() != "mouse";
            return;
        }
        // A key's click has no count.
        if event.detail() == 0 {
            return;
        }
        let tap = Tap {
            time: event.time_stamp(),
            place: (event.client_x(), event.client_y()),
            repeats: event_target::<Element>(&event).closest(REPEATS).is_ok_and(|it| it.is_some()),
        };
        let follows = |last: Tap| {
            let is_near =
                (tap.place.0 - last.place.0).abs().max((tap.place.1 - last.place.1).abs()) < FINGER;
            let is_soon = is_near && tap.time - last.time < DOUBLE_TAP;
            // Safari counts every tap of a finger as a first click.
            let is_second = if is_finger {
                is_soon
            } else {
                event.detail() == 2 || event.detail() > 2 && is_soon
            };
            is_second && !(tap.repeats && last.repeats)
        };
        if last.is_some_and(follows) {
            event.prevent_default();
            event.stop_immediate_propagation();
        } else {
            last = Some(tap);
        }
    })
    .into_js_value();
    for name in ["pointerdown", "click"] {
        _ = window().add_event_listener_with_callback_and_bool(
            name,
            listener.unchecked_ref(),
            true,
        );
    }
}
