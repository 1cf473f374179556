use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::ui::browser::keys::ESCAPE;

/// A few buttons that are seldom wanted, behind one.
#[component]
pub fn Menu(
    face: &'static str,
    #[prop(into)] label: String,
    class: &'static str,
    children: Children,
) -> impl IntoView {
    view! {
        <details class="menu">
            <summary class=class aria-label=label>{face}</summary>
            <div>{children()}</div>
        </details>
    }
}

/// Closes the open menu on a choice, on a click elsewhere and on Escape.
pub fn watch_menus() {
    let open_menu = || document().query_selector(".menu[open]").ok().flatten();
    let close = |menu: &Element| {
        _ = menu.remove_attribute("open");
        if menu.matches(":focus-within") == Ok(true) {
            _ = menu.first_element_child().map(|face| face.unchecked_into::<HtmlElement>().focus());
        }
    };
    window_event_listener(ev::click, move |event| {
        let face = event_target::<Element>(&event).closest("summary").ok().flatten();
        open_menu().filter(|menu| menu.first_element_child() != face).inspect(close);
    });
    window_event_listener(ev::keydown, move |event| {
        open_menu().filter(|_| event.key_code() == ESCAPE).inspect(close);
    });
}
