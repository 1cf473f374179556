//! What is wrong with the input, and the buttons that mend it. A page shows it once: at the field
//! that is at fault, or where its answer would be if that field is not on show.

use leptos::prelude::*;

use crate::link::{InputError, Key, Mend, Refusal};
use crate::session::History;
use crate::ui::site::use_site;

/// The error or the doubt about one key, for a place just after its field.
pub fn field_message(key: Key) -> AnyView {
    let site = use_site();
    site.claim_errors(key);
    let trouble = Memo::new(move |_| site.trouble().filter(|it| it.error.key == Some(key)));
    (move || Some(with_mends(trouble.get()?, untrack(|| site.error()).is_some()))).into_any()
}

#[component]
pub fn ErrorAlert() -> impl IntoView {
    let site = use_site();
    move || {
        let Some(error) = site.error() else {
            // A warning about a field that is folded away is about the answer all the same.
            let doubt =
                site.trouble().filter(|doubt| !doubt.mends.is_empty() && !site.is_puzzle())?;
            let is_at_its_field = doubt.error.key.is_some_and(|key| site.has_field(key));
            return (!is_at_its_field).then(|| with_mends(doubt, false));
        };
        if error.key.is_some_and(|key| site.has_field(key)) {
            let note = format!("Mend “{}” to go on.", error.field());
            return Some(view! { <p class="note placeholder">{note}</p> }.into_any());
        }
        Some(with_mends(site.trouble()?, true))
    }
}

fn with_mends(Refusal { error, mends }: Refusal, is_error: bool) -> AnyView {
    let site = use_site();
    let button = move |Mend { label, draft }| {
        let history = History::Discard("What you had was replaced.");
        let mend = move |_| site.edit_with(history, |old| old.clone_from(&draft));
        view! { <button type="button" class="button" on:click=mend>{label}</button> }.into_any()
    };
    message(error, mends.into_iter().map(button).collect(), is_error)
}

/// An error that spoils only its own field, and not the whole link.
pub fn own_error(error: InputError) -> AnyView {
    message(error, Vec::new(), true)
}

fn message(error: InputError, mends: Vec<AnyView>, is_error: bool) -> AnyView {
    view! {
        <div class=if is_error { "trouble alert" } else { "trouble notice" }>
            <p role=if is_error { "alert" } else { "status" } id=error.key.map(message_id)>
                <strong>{error.field()} ": "</strong> {error.mistake.0}
            </p>
            {mends}
        </div>
    }
    .into_any()
}

pub fn message_id(key: Key) -> String {
    format!("{}-message", key.name)
}
