use leptos::prelude::*;

use crate::ui::browser::retry::{on_retry, retry_all};

#[component]
pub fn WorkerFailure(retry: Callback<()>) -> impl IntoView {
    view! { <Failure what="The background worker failed." retry /> }
}

/// `retry` runs when the button of this failure, or of any other, is pressed.
///
/// A reload helps where a retry cannot: when a new release has replaced the files.
#[component]
pub fn Failure(what: &'static str, retry: Callback<()>) -> impl IntoView {
    on_retry(retry);
    view! {
        <div class="alert" role="alert">
            <p>{what} " Try again; if it keeps failing, reload the page."</p>
            <button type="button" class="button" on:click=|_| retry_all()>"Try again"</button>
        </div>
    }
}
