//! One lost connection fails many things at once, so one press tries them all again.

use std::cell::RefCell;

use leptos::prelude::*;

thread_local! {
    static RETRIES: RefCell<Vec<StoredValue<Callback<()>>>> = RefCell::default();
}

/// Runs `retry` at each press of any "Try again", for as long as the calling view lives.
pub fn on_retry(retry: Callback<()>) {
    RETRIES.with_borrow_mut(|retries| {
        retries.retain(|retry| !retry.is_disposed());
        retries.push(StoredValue::new(retry));
    });
}

pub fn retry_all() {
    // A copy, since a retry may add to the list.
    for retry in RETRIES.with_borrow(Vec::clone) {
        retry.try_get_value().and_then(|retry| retry.try_run(()));
    }
}
