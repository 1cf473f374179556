use leptos::prelude::*;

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

/// Leaves its children out of the page while answers are hidden or the input has an error.
#[component]
pub fn Spoiler(children: ChildrenFn) -> impl IntoView {
    let site = use_site();
    let is_shown = Memo::new(move |_| !site.hides_answers() && site.error().is_none());
    move || is_shown.get().then(|| children())
}
