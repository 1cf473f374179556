//! The buttons that end a page, which take its game to another page or away as a post.

use leptos::prelude::*;

use super::answer::Spoiler;
use super::post::post_button;
use crate::present::document::Summary;
use crate::ui::job::Task;
use crate::ui::site::use_site;

/// The page's own `ways` on, and then the post, unless there is no answer to give.
pub fn onward(summary: Task<Summary>, ways: Option<AnyView>) -> AnyView {
    // The button stays put while the next answer is awaited.
    let is_solved = Memo::new(move |before: Option<&bool>| {
        summary.output().map_or(before == Some(&true), |summary| summary.unsolved.is_none())
    });
    view! { <div class="onward">{ways} <Spoiler>{move || is_solved.get().then(|| untrack(post_button))}</Spoiler></div> }
        .into_any()
}

pub fn ask_more(link: Signal<Option<String>>) -> AnyView {
    way_to("Ask more about this", link)
}

pub fn change_the_rules(link: Signal<Option<String>>) -> AnyView {
    way_to("Change the rules", link)
}

fn way_to(label: &'static str, link: Signal<Option<String>>) -> AnyView {
    let site = use_site();
    let href = Memo::new(move |_| Some(site.href(&link.get().filter(|_| !site.is_puzzle())?)));
    let offer = move || href.get().map(|href| view! { <a class="button" href=href>{label}</a> });
    offer.into_any()
}
