//! For a class with real coins: the tally of its results, and the sheets to print.

use leptos::prelude::*;

use super::Raced;
use super::play::Play;
use super::results::Results;
use crate::link::values::Switch;
use crate::link::{Draft, SPOILERS, Settings};
use crate::pages::race::explain::class::{PAIR, WORKSHEET_GAMES, Worksheet, rules};
use crate::pages::race::link::RaceSettings;
use crate::pages::race::{ANSWER_KEY, POOLED};
use crate::ui::browser::address;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{SectionFrame, Spoiler, render_text};

pub fn class(frame: SectionFrame, race: Raced, play: Play) -> AnyView {
    let site = use_site();
    let results = Results::new(play);
    let is_contest = move || race.read().as_ref().is_some_and(|race| race.players() > 1);
    let pooled = use_job(move || {
        let (race, tally) = results.settled()?;
        Some(POOLED.of((race, tally, site.hides_answers())))
    });
    let subtitle = move || {
        race.read().as_ref()?;
        Some(match results.settled().map(|(_, tally)| tally.rows.len()) {
            _ if !is_contest() => "a worksheet to print".to_owned(),
            None => "results to check".to_owned(),
            Some(0) => "tally real coins, or print a worksheet".to_owned(),
            Some(pairs) => format!("the results of {}", PAIR.counted(pairs as u64)),
        })
    };
    let sheets = move || {
        if site.hides_answers() {
            "One page. The answer key is left out while answers are hidden."
        } else {
            "One page, followed by its answer key."
        }
    };
    // The menu leads straight here, so it says what the game is.
    let game = move || Some(render_text(&rules(&race.get().filter(|_| frame.is_open())?)));
    let body = view! {
        <p>{game}</p>
        <p class="note teaching">
            <span hidden=move || site.hides_answers()>"To have them guess first, " <button type="button" class="link" on:click=move |_| site.toggle_hiding()>"hide the answers"</button> ". "</span>
            <strong>"Share"</strong> ", at the top of the page, has a QR code for their phones."
        </p>
        {results.elsewhere()}
        <div class="flow" hidden=move || !is_contest() on:input=move |_| frame.keep_open()>
            {results.view()}
            <div aria-live="polite">{pooled.document()}</div>
        </div>
        <div class="controls printing">
            <button type="button" class="button" on:click=|_| _ = window().print()>"Print a worksheet"</button>
            <p class="note">{sheets}</p>
        </div>
    };
    frame.view_with_subtitle(Signal::derive(subtitle), body)
}

/// The first sheet of a print. The page itself follows, as its answer key.
pub fn worksheet(race: Raced) -> AnyView {
    let site = use_site();
    let sheet = move || {
        let race = race.get().filter(|_| !site.is_puzzle())?;
        let Worksheet { title, rules, prediction, columns, totals, question } =
            Worksheet::of(&race);
        let mut link = Draft::parse(&RaceSettings::of(race).link());
        link.set_choice(SPOILERS, Switch::Off);
        let blank = |label: String| view! { <p class="blank">{label}</p> }.into_any();
        let row =
            |game: u64| view! { <tr><th>{game.to_string()}</th><td></td><td></td></tr> }.into_any();
        let sheet = view! {
            <h2>{title}</h2>
            {blank("Names".to_owned())}
            <p>{render_text(&rules)}</p>
            {blank(prediction.to_owned())}
            <table>
                <thead><tr>{columns.map(|column| view! { <th>{column}</th> })}</tr></thead>
                <tbody>{(1..=WORKSHEET_GAMES).map(row).collect_view()}</tbody>
            </table>
            <div class="totals">{totals.into_iter().map(blank).collect_view()}</div>
            <p class="essay">{question}</p>
            <p class="note">"Check it at " {address::absolute(&link.link())}</p>
        };
        Some(view! { <div class="sheet flow">{sheet}</div> })
    };
    let key = move || use_job(move || Some(ANSWER_KEY.of(race.get()?))).document();
    view! { {sheet} <Spoiler><div class="key flow"><h2>"Answer key"</h2>{key()}</div></Spoiler> }
        .into_any()
}
