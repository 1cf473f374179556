//! Makes a double tap one action. The first tap often puts another button under the finger.

use leptos::prelude::{event_target, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent, PointerEvent};

/// Milliseconds and pixels within which a second tap belongs to the first.
const DOUBLE_TAP: f64 = 300.0;
const FINGER: i32 = 24;

/// What is meant to be pressed again and again, such as Flip, and what a double click selects in.
const REPEATS: &str = "[data-repeats], input, select, textarea, label";

struct Tap {
    time: f64,
    place: (i32, i32),
    target: Option<Element>,
    repeats: bool,
}

impl Tap {
    fn of(event: &MouseEvent) -> Self {
        let closest = |selector| event_target::<Element>(event).closest(selector).ok().flatten();
        Self {
            time: event.time_stamp(),
            place: (event.client_x(), event.client_y()),
            target: closest("button"),
            repeats: closest(REPEATS).is_some(),
        }
    }

    fn is_hard_on(&self, last: &Self) -> bool {
        let distance = (self.place.0 - last.place.0).abs().max((self.place.1 - last.place.1).abs());
        distance < FINGER && self.time - last.time < DOUBLE_TAP
    }

    fn may_follow(&self, last: &Self) -> bool {
        self.repeats && (last.repeats || self.target == last.target)
    }
}

pub fn ignore_second_taps() {
    let (mut last, mut is_finger) = (None::<Tap>, false);
    let listener = Closure::<dyn FnMut(MouseEvent)>::new(move |event: MouseEvent| {
        if event.type_() == "pointerdown" {
            is_finger = event.unchecked_ref::<PointerEvent>().pointer_type() != "mouse";
            return;
        }
        let tap = Tap::of(&event);
        // A key's click has no count, and Safari counts every tap of a finger as a first click.
        let is_second = |last: &Tap| match (event.detail(), is_finger) {
            (0, _) | (1, false) => false,
            (2, false) => true,
            _ => tap.is_hard_on(last),
        };
        match &mut last {
            Some(last) if is_second(last) && !tap.may_follow(last) => {
                event.prevent_default();
                event.stop_immediate_propagation();
                // Someone who is tapping Flip steadily must pause before New game takes a tap.
                if last.repeats {
                    last.time = tap.time;
                }
            }
            _ => last = Some(tap),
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
