use leptos::prelude::*;

use crate::chance::Source;
use crate::pages::bets::link_to;
use crate::pages::bets::tour::{BOOTHS, Record, Tour, count_chips};
use crate::pages::bets::view::dots;
use crate::pages::nim::FIRST_GAME;
use crate::pattern::Pattern;
use crate::session::{Diary, Stored};
use crate::ui::browser::calendar::use_today;
use crate::ui::browser::storage::Storage;
use crate::ui::site::use_site;
use crate::ui::widgets::{ErrorAlert, token};

pub fn page() -> impl IntoView {
    // Whoever is reading the first bet is about to take it.
    use_site()
        .routes
        .iter()
        .filter(|route| route.path == "bets")
        .for_each(|route| (route.prefetch)());
    let (tour, diary, today) = (Tour::load(&Storage), Diary::load(&Storage), use_today());
    let daily = Signal::derive(move || {
        let standing = today.get().map(|day| (diary.has_guessed(day), diary.streak(day)));
        match standing {
            Some((true, days)) => format!("Done for today. Streak {days}"),
            Some((false, days @ 1..)) => format!("Guess the odds. Streak {days}"),
            _ => "Guess the odds. A new one every day".to_owned(),
        }
    });
    let words = |words: &str| Signal::stored(words.to_owned());
    view! {
        <ErrorAlert />
        <h1 class="welcome" tabindex="-1">"Bets that look fair and are not"</h1>
        <div class="home">
            <section class="play-area flow house">
                <div class="card-head"><h2>"Six bets with the house"</h2> {dots(&tour, tour.next_bet())}</div>
                {if tour.is_begun() { carry_on(&tour) } else { first_bet() }}
            </section>
            {door("Today’s bet", daily, "#/daily")}
            {door("Play Nim", words("Beat the computer, then learn the secret"), FIRST_GAME)}
            {door("All games", words("Coins, dice, cards and puzzles"), "#/games")}
            {door("Solve your own", words("Exact odds for a question of yours"), "#/ask")}
        </div>
    }
}

fn first_bet() -> AnyView {
    let (site, coin) = (use_site(), Source::fair_coin());
    let pick = |(opening, pattern): (usize, Pattern)| {
        let take = move |_| {
            Tour::default().update(&Storage, |tour| {
                if tour.records[0] == Record::default() {
                    tour.records[0].open(opening);
                }
            });
        };
        let coins = pattern.iter().map(|&side| token(&coin, side)).collect_view();
        view! {
            <a class="button" aria-label=format!("Bet on {}", coin.spell(&pattern)) href=move || site.href(&link_to(Some(0))) on:click=take>
                <span class="picked-things">{coins}</span>
            </a>
        }
    };
    view! {
        <p class="patter">{BOOTHS[0].patter}</p>
        <div class="picks">{Pattern::all(&coin, 3).enumerate().map(pick).collect_view()}</div>
    }
    .into_any()
}

fn carry_on(tour: &Tour) -> AnyView {
    let (site, next, chips) = (use_site(), tour.next_bet(), count_chips(tour.chips()));
    let (title, standing, label) = match next {
        Some(bet) => {
            (BOOTHS[bet].title, format!("Bet {} of six. You hold {chips}.", bet + 1), "Carry on")
        }
        None => {
            (tour.rank(), format!("Judgement {} out of 100.", tour.judgement()), "See your score")
        }
    };
    view! {
        <div class="flow resumed">
            <h3>{title}</h3>
            <p>{standing}</p>
            <a class="button primary" href=move || site.href(&link_to(next))>{label}</a>
        </div>
    }
    .into_any()
}

fn door(name: &'static str, promise: Signal<String>, link: &'static str) -> AnyView {
    let site = use_site();
    view! { <a class="card door" href=move || site.href(link)><strong>{name}</strong> " " <span>{promise}</span></a> }
        .into_any()
}
