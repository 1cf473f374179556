use leptos::ev::MouseEvent;
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, PointerEvent};

use crate::ui::browser::focus::find;
use crate::ui::browser::time::Timer;

/// After a tap, a field must not take the focus: the phone's keyboard would cover the choices.
pub fn is_touch(event: &MouseEvent) -> bool {
    event.dyn_ref::<PointerEvent>().is_some_and(|pointer| pointer.pointer_type() == "touch")
}

pub fn focus(selector: &str) {
    _ = find(selector).map(|element| element.focus());
}

/// Focuses a field once it has its text, and selects that to be typed over.
pub fn take_text(selector: &'static str) -> Timer {
    Timer::after(0, move || {
        focus(selector);
        find(selector).inspect(|input| input.unchecked_ref::<HtmlInputElement>().select());
    })
}
