//! Changes to a `<textarea>` that the browser can undo. Places are bytes, where its own are UTF-16.

use std::ops::Range;

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{FocusOptions, HtmlDocument, HtmlTextAreaElement};

pub fn selection(area: &HtmlTextAreaElement) -> Range<usize> {
    let units: Vec<u16> = area.value().encode_utf16().collect();
    let byte = |unit: Result<Option<u32>, _>| {
        let unit = units.len().min(unit.ok().flatten().unwrap_or(0) as usize);
        String::from_utf16_lossy(&units[..unit]).len()
    };
    let text = area.value();
    let [start, end] = [area.selection_start(), area.selection_end()].map(byte);
    text.floor_char_boundary(start)..text.floor_char_boundary(end)
}

/// It takes the focus too.
pub fn select(area: &HtmlTextAreaElement, bytes: Range<usize>) {
    let text = area.value();
    let unit = |byte| text[..text.floor_char_boundary(byte)].encode_utf16().count() as u32;
    let options = FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = area.focus_with_options(&options);
    _ = area.set_selection_range(unit(bytes.start), unit(bytes.end));
}

pub fn type_over(area: &HtmlTextAreaElement, bytes: Range<usize>, text: &str) {
    select(area, bytes);
    run(if text.is_empty() { "delete" } else { "insertText" }, text);
}

pub fn undo(area: &HtmlTextAreaElement) {
    select(area, selection(area));
    run("undo", "");
}

/// `execCommand` is deprecated, but nothing else adds to the browser's own history of edits.
fn run(command: &str, text: &str) {
    let document: HtmlDocument = document().unchecked_into();
    _ = document.exec_command_with_show_ui_and_value(command, false, text);
}
