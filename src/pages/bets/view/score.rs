//! The list of the bets, and the score at the end.

use leptos::prelude::*;

use super::change;
use crate::pages::bets::link_to;
use crate::pages::bets::propositions::PENNEYS_TRICK;
use crate::pages::bets::tour::{BOOTHS, Tour, count_chips};
use crate::ui::browser::address;
use crate::ui::site::use_site;
use crate::ui::widgets::send_row;

/// Each bet with its judgement, as a way to go to it.
pub fn booths(tour: RwSignal<Tour>, current: Option<usize>) -> AnyView {
    let site = use_site();
    let row = move |bet: usize| {
        let judgement = move || tour.read().records[bet].judgement().map(|it| format!("{it}%"));
        view! {
            <li><a href=move || site.href(&link_to(Some(bet))) aria-current=(current == Some(bet)).then_some("step")>
                <span>{BOOTHS[bet].title}</span> " " <small>{judgement}</small>
            </a></li>
        }
    };
    view! {
        <section class="card booths" aria-label="The six bets">
            <div class="card-head">
                <h2>"The six bets"</h2>
                <a class="note" hidden=current.is_none() href=move || site.href(&link_to(None))>"Your score"</a>
            </div>
            <ol>{(0..BOOTHS.len()).map(row).collect_view()}</ol>
        </section>
    }
    .into_any()
}

pub fn score(tour: RwSignal<Tour>) -> AnyView {
    let site = use_site();
    let onward = move || {
        let tour = tour.read();
        if let Some(bet) = tour.next_bet() {
            let link = site.href(&link_to(Some(bet)));
            return view! { <a class="button primary" href=link>"Play " {BOOTHS[bet].title}</a> }
                .into_any();
        }
        send_row("Copy result", "", format!("{}\n{}", tour.boast(), address::absolute("#/")))
    };
    let luck = move || {
        let best = tour.read().best.map(|best| format!(" Your best before this was {best}."));
        format!(
            "It counts only your choices as the house, and not how the games fell. You hold {}.{}",
            count_chips(tour.read().chips()),
            best.unwrap_or_default()
        )
    };
    view! {
        <div class="bets">
            <div class="flow">
                <section class="play-area flow judgement" aria-label="Score">
                    <h2>{move || tour.read().rank()}</h2>
                    <p><b>{move || tour.read().judgement()}</b> " out of 100 for judgement"</p>
                    <p class="note">{luck}</p>
                    {onward}
                </section>
                <section class="card flow">
                    <h2>"Come back tomorrow"</h2>
                    <p>"There is a new bet every day, the same for everyone. Guess its odds, and keep a streak."</p>
                    <div class="controls">
                        <a class="button primary" href=move || site.href("#/daily")>"Today’s bet"</a>
                        <a class="button" href=move || site.href("#/games")>"All games"</a>
                    </div>
                </section>
            </div>
            <div class="flow">
                <section class="card flow" hidden=move || !tour.read().records[0].is_done>
                    <h2>"One to take home"</h2>
                    <p>{PENNEYS_TRICK}</p>
                </section>
                {booths(tour, None)}
                <a class="button" hidden=move || !tour.read().is_begun() href=move || site.href(&link_to(Some(0))) on:click=move |_| change(tour, Tour::start_again)>"Start again with fresh chips"</a>
            </div>
        </div>
    }
    .into_any()
}
