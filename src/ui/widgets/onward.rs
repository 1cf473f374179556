//! The buttons that end a page, which take its game to another page or away as a post.

use leptos::prelude::*;

use super::answer::Spoiler;
use super::post::post_button;
use crate::link::{Draft, SPOILERS, Spoilers};
use crate::present::document::Summary;
use crate::ui::job::Task;
use crate::ui::site::use_site;

const ALL_GAMES: &str = "#/games";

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
    way_to("Ask more about this", covered_alike(link))
}

pub fn change_the_rules(link: Signal<Option<String>>) -> AnyView {
    way_to("Change the rules", covered_alike(link))
}

pub fn all_games() -> AnyView {
    way_to("More games", Signal::stored(Some(ALL_GAMES.to_owned())))
}

/// The same game on another page must not give a puzzle away.
fn covered_alike(link: Signal<Option<String>>) -> Signal<Option<String>> {
    let site = use_site();
    Signal::derive(move || {
        let mut target = Draft::parse(&link.get()?);
        if site.hides_answers() {
            target.set_choice(SPOILERS, Spoilers::Guess);
        }
        Some(target.link())
    })
}

fn way_to(label: &'static str, link: Signal<Option<String>>) -> AnyView {
    let site = use_site();
    let href = Memo::new(move |_| Some(site.href(&link.get().filter(|_| !site.is_puzzle())?)));
    let offer = move || href.get().map(|href| view! { <a class="button" href=href>{label}</a> });
    offer.into_any()
}

/// Where to go from a puzzle that was opened with its answer covered.
pub(super) fn next_puzzle() -> Option<AnyView> {
    let site = use_site();
    let was_covered = site.common()?.spoilers != Spoilers::On;
    let solved = site.exhibit().filter(|exhibit| was_covered && exhibit.is_puzzle())?;
    let next = site.page()?.shelf.puzzle_after(solved).map(|next| {
        view! { <a class="button primary" href=site.href(&next.opening())>"Next: " {next.title}</a> }
    });
    let others = view! { <a class="button" href=site.href(ALL_GAMES)>"More puzzles"</a> };
    Some(view! { <div class="controls">{next} {others}</div> }.into_any())
}
