use leptos::prelude::*;

use crate::link::{InputError, Mend};
use crate::ui::site::use_site;

/// The page's name, and its rules in a line.
#[component]
pub fn PageHeading(children: Children) -> impl IntoView {
    let name = untrack(|| use_site().route()).map(|route| route.name);
    view! {
        <div class="page-heading">
            <h1>{name}</h1>
            <p>{children()}</p>
        </div>
    }
}

#[component]
pub fn Card(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <section class="card flow">
            <h2>{title}</h2>
            {children()}
        </section>
    }
}

/// What is wrong with the input. A page shows it once, where its answer would be.
#[component]
pub fn ErrorAlert() -> impl IntoView {
    let site = use_site();
    let button = move |Mend { label, draft }| {
        let mend = move |_| site.edit_as_new_game(|old| old.clone_from(&draft));
        view! { <button type="button" class="button" on:click=mend>{label}</button> }
    };
    move || {
        Some(input_alert(
            site.error()?,
            site.mends().into_iter().map(button).collect_view().into_any(),
        ))
    }
}

/// The message that describes a wrong field.
pub fn input_alert(error: InputError, mends: AnyView) -> impl IntoView {
    view! {
        <div class="alert">
            <p role="alert" id="input-error"><strong>{error.field()} ": "</strong> {error.mistake.0}</p>
            {mends}
        </div>
    }
}

/// Leaves its children out of the page while answers are hidden or the input has an error.
#[component]
pub fn Spoiler(children: ChildrenFn) -> impl IntoView {
    let site = use_site();
    let is_shown = Memo::new(move |_| !site.hides_answers() && site.error().is_none());
    move || is_shown.get().then(|| children())
}
