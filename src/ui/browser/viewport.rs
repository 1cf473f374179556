//! The part of the window that can be seen. A phone's keyboard covers the rest, unknown to CSS.

use std::ops::Range;

use js_sys::Function;
use leptos::prelude::{event_target, on_cleanup, window};
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent};

/// Its top and bottom, in pixels down the window.
pub fn visible() -> Range<f64> {
    let viewport = window().visual_viewport();
    viewport.map_or(0.0..0.0, |seen| seen.offset_top()..seen.offset_top() + seen.height())
}

/// Calls back whenever that changes, while the caller is in the page. There is one such caller.
pub fn on_change(callback: impl Fn() + 'static) {
    fn listen(listener: Option<&Function>) {
        if let Some(viewport) = window().visual_viewport() {
            viewport.set_onresize(listener);
            viewport.set_onscroll(listener);
        }
    }
    listen(Some(Closure::<dyn Fn()>::new(callback).into_js_value().unchecked_ref()));
    on_cleanup(|| listen(None));
}

/// Scrolls as little as brings an element into sight, clear of a bar that may lie over it.
pub fn show_above(element: &Element, bar: &Element) {
    /// The height of a line.
    const CLEARANCE: f64 = 24.0;
    let (place, seen) = (element.get_bounding_client_rect(), visible());
    let floor = seen.end - bar.get_bounding_client_rect().height() - CLEARANCE;
    let (overhang, headroom) = (place.bottom() - floor, place.top() - seen.start);
    // The browser knows better which part to show of what cannot fit.
    if overhang <= headroom {
        window().scroll_by_with_x_and_y(0.0, overhang.max(0.0).min(headroom));
    }
}

/// Where a tap fell in a drawing that is this wide in its own units, if it fell in one.
pub fn place_in_drawing(tap: &MouseEvent, width: u32) -> Option<(f64, f64)> {
    let frame = event_target::<Element>(tap).closest("svg").ok()??.get_bounding_client_rect();
    let scale = f64::from(width) / frame.width();
    let (x, y) = (f64::from(tap.client_x()), f64::from(tap.client_y()));
    Some(((x - frame.x()) * scale, (y - frame.y()) * scale))
}
