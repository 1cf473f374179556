use leptos::prelude::*;

#[component]
pub fn WorkerFailure(retry: Callback<()>) -> impl IntoView {
    view! { <Failure what="The background worker failed." retry /> }
}

/// A reload helps where a retry cannot: when a new release has replaced the files.
#[component]
pub fn Failure(what: &'static str, retry: Callback<()>) -> impl IntoView {
    view! {
        <div class="alert" role="alert">
            <p>{what} " Try again; if it keeps failing, reload the page."</p>
            <button type="button" class="button" on:click=move |_| retry.run(())>"Try again"</button>
        </div>
    }
}
