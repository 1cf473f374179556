//! Keeps a keyboard's place in the page.

use std::cell::{Cell, RefCell};

use leptos::ev;
use leptos::prelude::{document, request_animation_frame, window, window_event_listener};
use wasm_bindgen::JsCast;
use web_sys::{Element, FocusOptions, HtmlElement};

use super::time::Timer;

pub fn focus_page() {
    if let Some(main) = find("main") {
        focus(&main);
    }
}

/// For a control that is about to go.
pub fn focus_card(control: &Element) {
    if let Ok(Some(card)) = control.closest("section") {
        focus(&card);
    }
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

fn focus(element: &Element) {
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = element.set_attribute("tabindex", "-1");
    _ = element.unchecked_ref::<HtmlElement>().focus_with_options(&options);
}

/// Scrolls so that the next frame has the element where it is now, whatever grows above it.
/// Call it before anything has changed, when measuring costs no layout.
pub fn hold_in_place(element: Element) {
    thread_local! {
        static IS_HOLDING: Cell<bool> = const { Cell::new(false) };
    }
    // A second key within the frame would find the element moved already, and hold it there.
    if IS_HOLDING.replace(true) {
        return;
    }
    let top = element.get_bounding_client_rect().top();
    request_animation_frame(move || {
        IS_HOLDING.set(false);
        if element.is_connected() {
            window().scroll_by_with_x_and_y(0.0, element.get_bounding_client_rect().top() - top);
        }
    });
}

/// When pressing a button or a link removes, hides or disables it, the focus moves to the card that held
/// it, instead of falling back to the top of the page.
pub fn catch_lost_focus() {
    let check = RefCell::new(None);
    window_event_listener(ev::click, move |event| {
        let path: Vec<Element> =
            event.composed_path().iter().filter_map(|node| node.dyn_into().ok()).collect();
        let catch = move || {
            let is = |element: &Element, selector| element.matches(selector).unwrap_or(false);
            let is_lost = document()
                .active_element()
                .is_none_or(|active| is(&active, "body, [hidden], :disabled"));
            if is_lost && path.iter().any(|element| is(element, "button, a")) {
                path.iter()
                    .find(|element| element.is_connected() && is(element, "section, main"))
                    .inspect(|card| focus(card));
            }
        };
        check.replace(Some(Timer::after(0, catch)));
    });
}
