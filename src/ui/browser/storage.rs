//! The browser's storage, which may be missing, full or forbidden.

use std::cell::RefCell;

use leptos::prelude::window;

use crate::session::{Kept, Recent, Store};

thread_local! {
    /// What the browser would not take, which is then kept until the page is reloaded.
    static REFUSED: RefCell<Recent<String, String>> = RefCell::default();
}

pub struct Storage;

impl Store for Storage {
    fn load(&self, kept: Kept, key: &str) -> Option<String> {
        let refused = REFUSED.with_borrow(|refused| refused.get(&key.to_owned()).cloned());
        refused.or_else(|| area(kept)?.get_item(key).ok()?)
    }

    fn save(&self, kept: Kept, key: &str, text: &str) {
        REFUSED.with_borrow_mut(|refused| match area(kept).map(|area| area.set_item(key, text)) {
            Some(Ok(())) => _ = refused.remove(&key.to_owned()),
            _ => _ = refused.insert(key.to_owned(), text.to_owned()),
        });
    }
}

fn area(kept: Kept) -> Option<web_sys::Storage> {
    match kept {
        Kept::ForGood => window().local_storage().ok()?,
        Kept::ForTheTab => window().session_storage().ok()?,
    }
}
