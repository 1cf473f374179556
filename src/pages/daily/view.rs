//! The bet on the play area, and beside it how to play or how the guess did.

use std::sync::Arc;

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use time::Date;

use super::bet::{Bet, Piece, Round};
use super::closeness::{Closeness, MARGINS};
use super::{CHANCE, DailySettings, answer};
use crate::exact::{Fraction, approximate};
use crate::link::Settings;
use crate::link::values::name_day;
use crate::pages::rules::view::thing;
use crate::present::number::percent;
use crate::session::{Attempt, Diary, Stored};
use crate::ui::browser::address;
use crate::ui::browser::calendar::use_today;
use crate::ui::browser::focus::focus_card;
use crate::ui::browser::rng::fresh_generator;
use crate::ui::browser::storage::{Storage, on_storage_change};
use crate::ui::job::{Priority, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{ErrorAlert, render_text, send_row};

/// One date's bet, with what this device has made of it.
#[derive(Clone, Copy)]
struct Visit {
    date: Date,
    today: Date,
    bet: StoredValue<Bet>,
    diary: RwSignal<Diary>,
}

impl Visit {
    fn attempt(self) -> Attempt {
        self.diary.read().attempt(self.date)
    }

    fn note<T>(self, change: impl FnOnce(&mut Diary) -> T) -> T {
        self.diary.write().update(&Storage, change)
    }
}

pub fn page() -> impl IntoView {
    let (settings, today) = (use_site().settings::<DailySettings>(), use_today());
    let diary = RwSignal::new(Diary::load(&Storage));
    on_storage_change(move || _ = diary.try_set(Diary::load(&Storage)));
    let days = Memo::new(move |_| {
        let today = today.get()?;
        Some((settings.get()?.day.unwrap_or(today), today))
    });
    let title = move || match days.get() {
        Some((date, today)) if date != today => "The day’s bet",
        _ => DailySettings::NAME,
    };
    let dateline = move || {
        let (date, today) = days.get()?;
        Some(match diary.read().streak(today) {
            0 => name_day(date),
            streak => format!("{} · streak\u{A0}{streak}", name_day(date)),
        })
    };
    let day = move || {
        let (date, today) = days.get()?;
        Some(untrack(|| stage(Visit { date, today, diary, bet: StoredValue::new(Bet::of(date)) })))
    };
    view! {
        <div class="page-heading">
            <h1>{title}</h1>
            <p class="note dateline">{dateline}</p>
        </div>
        <ErrorAlert />
        {day}
    }
}

fn stage(visit: Visit) -> AnyView {
    let (site, bet) = (use_site(), visit.bet);
    let guess = Memo::new(move |_| visit.attempt().guess);
    let chance =
        use_job_as(Priority::Headline, move || Some(CHANCE.of(bet.read_value().setup().clone())));
    let card = move || {
        match guess.get() {
        None => how_to_play(visit),
        Some(_) if site.hides_answers() => {
            view! { <button type="button" class="button" on:click=move |_| site.reveal()>"Show the answer"</button> }.into_any()
        }
        Some(guess) => chance.view(move |chance| {
            chance.as_ref().map(|chance| result(visit, guess, chance)).into_any()
        }),
    }
    };
    let spoken = move || {
        let chance =
            chance.output().filter(|_| !site.hides_answers()).and_then(Arc::unwrap_or_clone)?;
        Some(format!("{}. {}", percent(&chance), Closeness::of(guess.get()?, &chance).sentence()))
    };
    view! {
        <div class="stage daily">
            {table(visit, guess)}
            <div class="side">
                <section class="card flow" aria-label="Answer">{card}</section>
                <p class="visually-hidden" role="status">{spoken}</p>
            </div>
        </div>
    }
    .into_any()
}

fn table(visit: Visit, locked: Memo<Option<u8>>) -> AnyView {
    let (site, Visit { date, today, bet, .. }) = (use_site(), visit);
    let (watched, guess) = (RwSignal::new(None::<Round>), RwSignal::new(50));
    let watch = move |_| {
        let round = bet.read_value().rounds(&mut fresh_generator()).next().unwrap_or_default();
        if visit.note(|diary| diary.watch(date, round.is_won)) {
            watched.set(Some(round));
        }
    };
    let lock_in = move |event: MouseEvent| {
        focus_card(&event_target(&event));
        site.reveal();
        visit.note(|diary| diary.lock_in(date, guess.get_untracked(), today));
    };
    // Each game has a key of its own, so that its pieces are new and fall afresh.
    let games = move || {
        let attempt = visit.attempt();
        [(attempt.watched.len(), watched.get(), attempt)]
    };
    let game = move |(_, round, attempt): (usize, Option<Round>, Attempt)| match round {
        Some(round) => fallen(&round, if round.is_won { "I win." } else { "I lose." }, &attempt),
        None => fallen(&bet.read_value().illustration(), "I would win this one.", &attempt),
    };
    let games_left = move || visit.attempt().games_left();
    let watch_label = move || if games_left() > 0 { "Watch a game" } else { "No games left" };
    view! {
        <section class="play-area flow tabletop" aria-label="The bet">
            <h2>{bet.read_value().title.clone()}</h2>
            <p>{bet.read_value().story()}</p>
            <div aria-live="polite">
                <For each=games key=|(count, round, _)| (*count, round.is_some()) children=game />
            </div>
            <div hidden=move || locked.get().is_some()>{slider(guess)}</div>
            <div class="play-controls">
                <button type="button" class="button" data-repeats aria-disabled=move || (games_left() == 0).then_some("true") on:click=watch>{watch_label}</button>
                <button type="button" class="button primary" hidden=move || locked.get().is_some() on:click=lock_in>"Lock it in"</button>
            </div>
        </section>
    }
    .into_any()
}

/// A game's pieces, which land one after another, and then how the games have gone.
fn fallen(Round { pieces, .. }: &Round, verdict: &'static str, attempt: &Attempt) -> AnyView {
    let piece = |(place, Piece { thing: shown, name, is_lit }): (usize, &Piece)| {
        view! {
            <span class="piece" class:lit=*is_lit style=("--place", place.to_string())>
                {thing(shown)} " " <small>{name.clone()}</small>
            </span>
        }
    };
    let (played, won) = (attempt.watched.len(), attempt.watched.iter().filter(|won| **won).count());
    let count = (played > 0).then(|| format!(" I have won {won} of {played}."));
    let marks = attempt.watched.iter().map(|&is_won| if is_won { '✓' } else { '✗' });
    let marks: String = marks.chain("·".repeat(attempt.games_left()).chars()).collect();
    view! {
        <div class="round" style=("--pieces", pieces.len().to_string())>
            <div class="pieces">{pieces.iter().enumerate().map(piece).collect_view()}</div>
            <p><strong>{verdict}</strong> {count} <span class="marks" aria-hidden="true">{marks}</span></p>
        </div>
    }
    .into_any()
}

fn slider(guess: RwSignal<u8>) -> AnyView {
    let step = move |face: &'static str, label: &'static str, by: i8| {
        let press =
            move |_| guess.update(|guess| *guess = guess.saturating_add_signed(by).min(100));
        view! { <button type="button" class="icon-button" data-repeats aria-label=label on:click=press>{face}</button> }
    };
    let slide = move |event| guess.set(event_target_value(&event).parse().unwrap_or_default());
    let shown = move || format!("{}%", guess.get());
    view! {
        <div class="guessing">
            <label for="guess">"How often do I win?"</label>
            <output for="guess">{shown}</output>
            {step("−", "One point less", -1)}
            <input id="guess" type="range" min="0" max="100" aria-valuetext=shown prop:value=move || guess.get().to_string() on:input=slide />
            {step("+", "One point more", 1)}
        </div>
    }
    .into_any()
}

fn how_to_play(Visit { date, today, .. }: Visit) -> AnyView {
    let streak = if date < today {
        "This day is past, so it does not count towards a streak."
    } else {
        "Guess each day, or solve Nim’s daily puzzle, to keep up a streak."
    };
    view! {
        <h2>"Guess the odds"</h2>
        <p>"Everyone gets the same bet, and one guess. You may watch ten games first, but luck can mislead. Come within " {MARGINS[0]} " points for five stars."</p>
        <p class="note">{streak}</p>
    }
    .into_any()
}

fn result(Visit { date, today, bet, .. }: Visit, guess: u8, chance: &Fraction) -> AnyView {
    /// Any longer fraction is left for a press of the percentage.
    const READABLE: usize = 13;
    let (site, bet, closeness) = (use_site(), bet.read_value(), Closeness::of(guess, chance));
    let exactly = Some(chance.to_string()).filter(|written| written.len() <= READABLE);
    let link = address::absolute(&DailySettings { day: Some(date) }.link());
    let onward = |label: &'static str, link: &str| view! { <a class="button" href=site.href(link)>{label}</a> };
    let next = if date == today {
        onward("Nim’s daily puzzle", "#/nim?mode=daily")
    } else {
        onward("Go to today’s bet", "#/daily")
    };
    view! {
        <div class="headline">
            <div class="figure">{render_text(&answer(chance).into())} <small>{exactly}</small></div>
            <div>
                <h2>{closeness.sentence()}</h2>
                <p class="stars" role="img" aria-label=format!("{} stars out of {}", closeness.score(), MARGINS.len())>{closeness.stars()}</p>
            </div>
        </div>
        <div class="scale" style=("--guess", format!("{guess}%")) style=("--truth", format!("{:.2}%", 100.0 * approximate(chance)))>
            <span>"You said " {guess} "%"</span>
            <i></i>
            <span aria-hidden="true">"The truth"</span>
        </div>
        <p>{bet.reason(chance)}</p>
        {send_row("Copy result", "", format!("{}\n{link}", closeness.to_share(date)))}
        <div class="controls">{next} {onward("Change the bet", &bet.rules_link)}</div>
        <p class="note">"There is a new bet tomorrow. Until then, try " <a href=site.href("#/")>"six bets with the house"</a> "."</p>
    }
    .into_any()
}
