//! Ways for text to leave the page: the clipboard, a file, and the share sheet.

use js_sys::{Array, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, ShareData, Url};

fn navigator_has(feature: &str) -> bool {
    Reflect::has(&window().navigator(), &feature.into()).unwrap_or(false)
}

/// Copies `text`, and tells `done` whether that worked. It does not on plain HTTP.
pub fn copy(text: &str, done: impl Fn(bool) + Copy + 'static) {
    if !navigator_has("clipboard") {
        return done(false);
    }
    settle(&window().navigator().clipboard().write_text(text), Box::new(done));
}

fn settle(promise: &js_sys::Promise, done: Box<dyn Fn(bool)>) {
    let promise = promise.clone();
    leptos::task::spawn_local(async move { done(promise.await.is_ok()) });
}

pub fn has_share_sheet() -> bool {
    navigator_has("share")
}

pub fn open_share_sheet(address: &str) {
    let data = ShareData::new();
    data.set_title(&document().title());
    data.set_url(address);
    share(&data);
}

/// Opens the share sheet with a whole message.
pub fn share_text(text: &str) {
    let data = ShareData::new();
    data.set_text(text);
    share(&data);
}

fn share(data: &ShareData) {
    // Closing the sheet counts as a failure, and needs no comment.
    settle(&window().navigator().share_with_data(data), Box::new(drop));
}

/// Saves `contents` as a file named after `title`.
pub fn download(title: &str, extension: &str, media_type: &str, contents: &str) {
    let is_mark = |character: char| !character.is_alphabetic() && !character.is_ascii_digit();
    let words: Vec<&str> = title.split(is_mark).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "untitled".to_owned() } else { words.join("-") };
    let name = format!("{}.{extension}", stem.to_lowercase());
    let save = || -> Result<(), JsValue> {
        let options = BlobPropertyBag::new();
        options.set_type(media_type);
        let blob =
            Blob::new_with_str_sequence_and_options(&Array::of1(&contents.into()), &options)?;
        let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        anchor.set_href(&Url::create_object_url_with_blob(&blob)?);
        anchor.set_download(&name);
        anchor.click();
        Url::revoke_object_url(&anchor.href())
    };
    // None of these steps fails in a browser that can run the page.
    _ = save();
}
