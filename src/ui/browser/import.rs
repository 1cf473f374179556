//! Text from a file that the visitor has chosen.

use wasm_bindgen::prelude::*;
use web_sys::{FileReader, HtmlInputElement};

/// Gives `done` the text of the input's file, or a sentence that says why not. The browser reads
/// UTF-8, or the UTF-16 that a byte order mark announces.
pub fn read_chosen(
    input: &HtmlInputElement,
    most_bytes: usize,
    done: impl FnOnce(Result<String, &'static str>) + 'static,
) {
    let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
    // Choosing the same file again would otherwise be no change.
    input.set_value("");
    if file.size() > most_bytes as f64 {
        return done(Err("That file is far too long."));
    }
    let Ok(reader) = FileReader::new() else { return };
    let finished = reader.clone();
    let on_end = Closure::once_into_js(move || {
        let text = finished.result().ok().and_then(|text| text.as_string());
        done(text.filter(|text| !text.contains('\0')).ok_or("That file cannot be read as text."));
    });
    reader.set_onloadend(Some(on_end.unchecked_ref()));
    _ = reader.read_as_text(&file);
}
