//! Ways for text and pictures to leave the page: the clipboard, a file, and the share sheet.

use js_sys::{Array, Function, Object, Promise, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{
    Blob, BlobPropertyBag, CanvasRenderingContext2d, HtmlAnchorElement, HtmlCanvasElement,
    HtmlImageElement, ShareData, Url,
};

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

/// Takes the text that [`copy_later`] was promised.
pub type Delivery = Box<dyn FnOnce(&str)>;

/// Like [`copy`], for text that is still to be written. Safari must be asked within the click.
pub fn copy_later(done: impl Fn(bool) + Copy + 'static) -> Delivery {
    let ask = || -> Result<Function, JsValue> {
        let (mut deliver, parts) = (None, Object::new());
        let text = Promise::new(&mut |resolve, _| deliver = Some(resolve));
        Reflect::set(&parts, &"text/plain".into(), &text)?;
        let class: Function = Reflect::get(&window(), &"ClipboardItem".into())?.dyn_into()?;
        let item = Reflect::construct(&class, &Array::of1(&parts))?;
        settle(&window().navigator().clipboard().write(&Array::of1(&item)), Box::new(done));
        deliver.ok_or(JsValue::NULL)
    };
    match navigator_has("clipboard").then(ask) {
        Some(Ok(deliver)) => Box::new(move |text| {
            _ = blob("text/plain", text).and_then(|blob| deliver.call1(&JsValue::NULL, &blob));
        }),
        _ => Box::new(move |text| copy(text, done)),
    }
}

fn settle(promise: &Promise, done: Box<dyn Fn(bool)>) {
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
    // None of these steps fails in a browser that can run the page.
    _ = blob(media_type, contents).and_then(|blob| save(title, extension, &blob));
}

/// Saves an SVG picture as a PNG of twice its size, which stays sharp on a phone.
pub fn download_as_png(title: String, svg: String) {
    const SCALE: u32 = 2;
    let paint = async move {
        let image = HtmlImageElement::new()?;
        image.set_src(&Url::create_object_url_with_blob(&blob("image/svg+xml", &svg)?)?);
        image.decode().await?;
        let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
        canvas.set_width(SCALE * image.natural_width());
        canvas.set_height(SCALE * image.natural_height());
        let pen: CanvasRenderingContext2d =
            canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
        pen.scale(SCALE.into(), SCALE.into())?;
        pen.draw_image_with_html_image_element(&image, 0.0, 0.0)?;
        Url::revoke_object_url(&image.src())?;
        let png = Promise::new(&mut |resolve, _| _ = canvas.to_blob(&resolve)).await?;
        save(&title, "png", &png.dyn_into()?)
    };
    // A task of Leptos would end with the effect that started it.
    js_sys::futures::spawn_local(async move { _ = paint.await });
}

fn blob(media_type: &str, contents: &str) -> Result<Blob, JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_str_sequence_and_options(&Array::of1(&contents.into()), &options)
}

fn save(title: &str, extension: &str, blob: &Blob) -> Result<(), JsValue> {
    let is_mark = |character: char| !character.is_alphabetic() && !character.is_ascii_digit();
    let words: Vec<&str> = title.split(is_mark).filter(|word| !word.is_empty()).collect();
    let stem = if words.is_empty() { "untitled".to_owned() } else { words.join("-") };
    let name = format!("{}.{extension}", stem.to_lowercase());
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&Url::create_object_url_with_blob(blob)?);
    anchor.set_download(&name);
    anchor.click();
    Url::revoke_object_url(&anchor.href())
}
