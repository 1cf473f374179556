//! The quiet lines at the foot of a page that lead to the same game on another.

use leptos::prelude::*;

use crate::ui::site::use_site;

pub fn ask_more(link: Signal<Option<String>>) -> AnyView {
    onward("Ask more about this", link)
}

pub fn change_the_rules(link: Signal<Option<String>>) -> AnyView {
    onward("Change the rules", link)
}

fn onward(label: &'static str, link: Signal<Option<String>>) -> AnyView {
    let site = use_site();
    let href = Memo::new(move |_| Some(site.href(&link.get().filter(|_| !site.is_puzzle())?)));
    let offer =
        move || href.get().map(|href| view! { <p class="onward"><a href=href>{label}</a></p> });
    offer.into_any()
}
