//! The house, which lets the visitor pick first, and owns up to its trick after a few games.

use leptos::prelude::*;

use super::document::render_text;
use super::summary::SummaryCard;
use super::trouble::ErrorAlert;
use crate::chance::Tally;
use crate::present::chips::standing;
use crate::present::document::Summary;
use crate::present::words::GAME;
use crate::ui::job::Task;
use crate::ui::site::use_site;

/// What stands beside a game against the house: how the bet is going, and at last the `trick`.
#[component]
pub fn HouseCard(
    trick: Task<Summary>,
    is_revealed: Memo<bool>,
    tally: Memo<Tally>,
    /// The visitor's side in the tally.
    #[prop(into)]
    visitor: Signal<usize>,
    /// What the house says, given whether the score has begun to tell, and the label of its button
    /// once it has one.
    patter: impl Fn(bool) -> (String, Option<&'static str>) + Copy + Send + Sync + 'static,
    can_reveal: Signal<bool>,
    on_reveal: impl Fn() + Copy + Send + 'static,
    on_leave: impl Fn() + 'static,
    /// Any buttons that come before the one to leave.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    const TELLING_GAMES: u64 = 5;
    let site = use_site();
    let games_left = move || TELLING_GAMES.saturating_sub(tally.read().games());
    let is_due = move || games_left() == 0;
    let offer = move || patter(is_due()).1;
    let wait = move || format!("The house shows its trick in {}.", GAME.spelled(games_left()));
    let reveal = move |_| {
        site.reveal();
        on_reveal();
    };
    let card = move || {
        if is_revealed.get() {
            return view! { <SummaryCard summary=trick /> }.into_any();
        }
        view! {
            <section class="card flow" aria-label="The house">
                <ErrorAlert />
                <h2 aria-live="polite">{move || render_text(&standing(&tally.read(), visitor.get()))}</h2>
                <p>{move || patter(is_due()).0}</p>
                <p hidden=move || offer().is_none()><button type="button" class="button primary" disabled=move || !can_reveal.get() on:click=reveal>{offer}</button></p>
                <p class="note" hidden=move || offer().is_some() || !can_reveal.get()>{wait}</p>
            </section>
        }
        .into_any()
    };
    view! {
        {card}
        <div class="onward" hidden=move || site.is_puzzle()>
            {children.map(|children| children())}
            <a class="button" hidden=move || !is_revealed.get() href=move || site.href("#/bets")>"Play the six bets"</a>
            <button type="button" class="button" on:click=move |_| on_leave()>"Leave the house"</button>
        </div>
    }
}
