//! The browser's storage, which may be missing, full or forbidden.

use std::cell::{Cell, RefCell};

use js_sys::Reflect;
use leptos::prelude::{document, on_cleanup, window, window_event_listener_untyped};

use super::time::on_return;
use crate::session::{Lifetime, Recent, Store};

/// A text that the browser would not take. It is kept until the page is reloaded, or until
/// another tab changes what is stored, which it would otherwise come to overwrite.
#[derive(Clone)]
struct Refused {
    text: String,
    stored: Option<String>,
}

thread_local! {
    static REFUSED: RefCell<Recent<String, Refused>> = RefCell::default();
    static HAS_ASKED_TO_PERSIST: Cell<bool> = const { Cell::new(false) };
}

pub struct Storage;

impl Store for Storage {
    fn load(&self, lifetime: Lifetime, key: &str) -> Option<String> {
        let stored = stored(lifetime, key);
        match REFUSED.with_borrow(|refused| refused.get(&key.to_owned()).cloned()) {
            Some(refused) if refused.stored == stored => Some(refused.text),
            _ => stored,
        }
    }

    fn save(&self, lifetime: Lifetime, key: &str, text: &str) {
        let is_saved = area(lifetime).is_some_and(|area| area.set_item(key, text).is_ok());
        REFUSED.with_borrow_mut(|refused| {
            if is_saved {
                refused.remove(&key.to_owned());
            } else {
                let text = text.to_owned();
                refused.insert(key.to_owned(), Refused { text, stored: stored(lifetime, key) });
            }
        });
    }
}

/// Whether the latest text for this key is kept only until the page is reloaded.
pub fn was_refused(key: &str) -> bool {
    REFUSED.with_borrow(|refused| refused.get(&key.to_owned()).is_some())
}

fn stored(lifetime: Lifetime, key: &str) -> Option<String> {
    area(lifetime)?.get_item(key).ok()?
}

fn area(lifetime: Lifetime) -> Option<web_sys::Storage> {
    match lifetime {
        Lifetime::Device => window().local_storage().ok()?,
        Lifetime::Tab => window().session_storage().ok()?,
    }
}

/// Calls back whenever another tab may have stored something, while the caller is in the page.
pub fn on_storage_change(callback: impl Fn() + Copy + 'static) {
    let listener = window_event_listener_untyped("storage", move |_| callback());
    on_cleanup(move || listener.remove());
    // A tab that was frozen has missed the events.
    on_return(callback);
}

/// Asks the browser, once, not to erase the site's storage of its own accord. Firefox puts the
/// question to the visitor, so it should wait until they have something to lose, and are looking.
pub fn ask_to_persist() {
    let navigator = window().navigator();
    // Plain HTTP has no storage manager.
    let may_ask = Reflect::has(&navigator, &"storage".into()).unwrap_or(false);
    if may_ask
        && !document().hidden()
        && !HAS_ASKED_TO_PERSIST.replace(true)
        && let Ok(answer) = navigator.storage().persist()
    {
        leptos::task::spawn_local(async move { _ = answer.await });
    }
}
