use leptos::prelude::*;
use web_sys::Element;

use super::puzzles::{
    DOORS, FEATURES, Feature, GALLERY, Illustration, PICKS, Puzzle, against_the_house,
};
use crate::chance::{Source, Symbol};
use crate::pages::ask::worked::{Worked, worked};
use crate::session::Unfolded;
use crate::ui::browser::storage::Storage;
use crate::ui::site::use_site;
use crate::ui::widgets::{ErrorAlert, token};

pub fn page() -> impl IntoView {
    let asking = view! { "Or " {link("", "ask your own", "#/ask")} ", starting from a classic" };
    let question =
        |worked: Worked| exhibit(worked.title, worked.question, "", worked.destination());
    let puzzle = |puzzle: &Puzzle| {
        exhibit(puzzle.title, puzzle.question, puzzle.credit, puzzle.link.to_owned())
    };
    view! {
        <ErrorAlert />
        <div class="welcome">
            <h1 tabindex="-1">"Bets that look fair and are not"</h1>
        </div>
        <div class="doors">{DOORS.map(door)}</div>
        <section class="play-area house">
            <div class="flow">
                <h2>"Play the house"</h2>
                <p>"Pick three flips. The house picks three too, and whichever comes up first wins a chip. You even get first choice."</p>
            </div>
            <div class="picks">{PICKS.map(pick)}</div>
        </section>
        <div class="features">{FEATURES.iter().map(feature).collect_view()}</div>
        {gallery("More to puzzle over", "puzzles", GALLERY.iter().map(puzzle).collect())}
        {gallery(asking, "worked questions", worked().map(question).collect())}
    }
}

fn door([name, promise, target]: [&'static str; 3]) -> impl IntoView {
    let site = use_site();
    view! { <a class="card" href=move || site.href(target)><strong>{name}</strong> " " <span>{promise}</span></a> }
}

/// The best known of some exhibits, and the others behind a line.
fn gallery(
    heading: impl IntoView,
    kind: &'static str,
    mut exhibits: Vec<impl IntoView>,
) -> impl IntoView {
    const SHOWN: usize = 3;
    let others = exhibits.split_off(SHOWN);
    let summary = format!("{} more {kind}", others.len());
    // Back must find the list as it was left.
    let was_open = Unfolded::was_open(&Storage, kind) == Some(true);
    let remember = move |event| {
        let is_open = event_target::<Element>(&event).has_attribute("open");
        Unfolded::remember(&Storage, kind, is_open);
    };
    view! {
        <section class="gallery">
            <h2>{heading}</h2>
            <ul>{exhibits}</ul>
            <details open=was_open on:toggle=remember><summary>{summary}</summary><ul>{others}</ul></details>
        </section>
    }
}

fn link(class: &'static str, label: &'static str, target: &'static str) -> impl IntoView {
    let site = use_site();
    view! { <a class=class href=move || site.href(target)>{label}</a> }
}

fn pick(pattern: &'static str) -> impl IntoView {
    let (site, label) = (use_site(), format!("Play the house with {pattern}"));
    view! { <a class="button" aria-label=label href=move || site.href(&against_the_house(pattern))>{coins(pattern)}</a> }
}

fn feature(feature: &Feature) -> impl IntoView + use<> {
    let Feature { scene, puzzle, invitation, game: (game, game_link) } = feature;
    view! {
        <section class="card feature">
            <div class="play-area scene" aria-hidden="true">{illustration(scene)}</div>
            <div class="flow">
                <h2>{puzzle.title}</h2>
                <p>{puzzle.question}</p>
                <p class="note">{puzzle.credit}</p>
                <div class="controls">
                    {link("button primary", invitation, puzzle.link)}
                    {link("button", game, game_link)}
                </div>
            </div>
        </section>
    }
}

fn illustration(scene: &Illustration) -> AnyView {
    match *scene {
        Illustration::Coins([first, second], how) => {
            view! { {coins(first)} <em>"racing on " {how}</em> {coins(second)} }.into_any()
        }
        Illustration::Heaps(faces) => faces.map(heap).into_any(),
    }
}

fn coins(pattern: &str) -> impl IntoView + use<> {
    let source = Source::fair_coin();
    let coin = |side| token(&source, if side == 'H' { Symbol::HEADS } else { Symbol::TAILS });
    view! { <div>{pattern.chars().map(coin).collect_view()}</div> }
}

fn heap(face: usize) -> impl IntoView {
    let counters = (0..face).map(|_| view! { <span class="chip"></span> }).collect_view();
    let die = view! { <span class="token die" data-face=face.to_string()></span> };
    view! { <div class="rolled-heap">{die} {counters}</div> }
}

fn exhibit(
    title: &'static str,
    question: &'static str,
    credit: &'static str,
    link: String,
) -> impl IntoView {
    let site = use_site();
    view! {
        <li>
            <h3><a href=move || site.href(&link)>{title}</a></h3>
            <p>{question}</p>
            <p class="note">{credit}</p>
        </li>
    }
}
