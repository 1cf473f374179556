//! What opens over the page: a dialog, and a menu.

use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use crate::ui::browser::keys::ESCAPE;

/// A modal dialog that is open for as long as it is in the page.
#[component]
pub fn Dialog(title: &'static str, on_close: Callback<()>, children: Children) -> impl IntoView {
    let node = NodeRef::<html::Dialog>::new();
    Effect::new(move || _ = node.get().map(|dialog| dialog.show_modal()));
    // Closing it the browser's way returns the focus to where it was.
    let close = move || node.get_untracked().inspect(web_sys::HtmlDialogElement::close);
    let leaving = window_event_listener(ev::hashchange, move |_| _ = close());
    on_cleanup(move || leaving.remove());
    let close_from_backdrop = move |event: ev::MouseEvent| {
        if event.target() == event.current_target() {
            close();
        }
    };
    view! {
        <dialog node_ref=node aria-label=title on:close=move |_| on_close.run(()) on:click=close_from_backdrop>
            <div class="flow">
                <div class="card-head">
                    <h2>{title}</h2>
                    <button type="button" class="button" on:click=move |_| _ = close()>"Close"</button>
                </div>
                {children()}
            </div>
        </dialog>
    }
}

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
