//! What is wrong with the input, and the buttons that fix it. A page shows it once: at the field
//! that is at fault, or where its answer would be if that field is not on show.

use leptos::prelude::*;

use crate::link::{Fix, InputError, Key, Refusal};
use crate::session::Navigation;
use crate::ui::site::use_site;

/// The error or the warning about one key, for a place just after its field.
pub fn field_message(key: Key) -> AnyView {
    let site = use_site();
    site.claim_errors(key);
    let trouble =
        Memo::new(move |_| site.trouble().filter(|trouble| trouble.error.key == Some(key)));
    (move || Some(with_fixes(trouble.get()?, untrack(|| site.error()).is_some()))).into_any()
}

#[component]
pub fn ErrorAlert() -> impl IntoView {
    let site = use_site();
    move || {
        let Some(error) = site.error() else {
            // A warning about a field that is folded away is about the answer all the same.
            let warning =
                site.trouble().filter(|warning| !warning.fixes.is_empty() && !site.is_puzzle())?;
            let is_at_its_field = warning.error.key.is_some_and(|key| site.has_field(key));
            return (!is_at_its_field).then(|| with_fixes(warning, false));
        };
        if error.key.is_some_and(|key| site.has_field(key)) {
            let note = format!("Mend “{}” to go on.", error.field());
            return Some(view! { <p class="note placeholder">{note}</p> }.into_any());
        }
        Some(with_fixes(site.trouble()?, true))
    }
}

fn with_fixes(Refusal { error, fixes }: Refusal, is_error: bool) -> AnyView {
    let site = use_site();
    let button = move |Fix { label, draft }| {
        let navigation = Navigation::Discard("What you had was replaced.");
        let fix = move |_| site.edit_with(navigation, |old| old.clone_from(&draft));
        view! { <button type="button" class="button" on:click=fix>{label}</button> }.into_any()
    };
    message(error, fixes.into_iter().map(button).collect(), is_error)
}

/// An error that spoils only its own field, and not the whole link.
pub fn own_error(error: InputError) -> AnyView {
    message(error, Vec::new(), true)
}

fn message(error: InputError, fixes: Vec<AnyView>, is_error: bool) -> AnyView {
    view! {
        <div class=if is_error { "trouble alert" } else { "trouble notice" }>
            <p role=if is_error { "alert" } else { "status" } id=error.key.map(message_id)>
                <strong>{error.field()} ": "</strong> {error.mistake.0}
            </p>
            {fixes}
        </div>
    }
    .into_any()
}

pub fn message_id(key: Key) -> String {
    format!("{}-message", key.name)
}
