//! Playing against the house, which is polite enough to let the visitor choose first.

use leptos::prelude::*;

use super::play::Play;
use super::play_area::play_area;
use crate::pages::duel::HOUSE_TRICK;
use crate::pages::duel::link::{MODE, PICK};
use crate::pages::duel::session::Action;
use crate::present::chips::{GAMES_BEFORE_THE_REVEAL, standing};
use crate::session::Navigation;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{ErrorAlert, PageHeading, SummaryCard, render_text};

pub fn house(play: Play) -> AnyView {
    let site = use_site();
    let is_revealed = Memo::new(move |_| {
        play.seating.read().is_some()
            && play.session.read().is_revealed(&play.contest())
            && !site.hides_answers()
    });
    let trick = use_job(move || {
        let settings = play.settings.get().filter(|_| is_revealed.get())?;
        Some(HOUSE_TRICK.of((settings.on_the_play_area(), settings.pick?)))
    });
    let reveal = move |_| {
        site.reveal();
        play.act(Action::RevealTrick);
    };
    let is_due = move || play.score().tally.games() >= GAMES_BEFORE_THE_REVEAL;
    let patter = move || {
        if is_due() {
            "Is it only luck? Try the die that keeps beating you, or see how the house picks."
        } else {
            "Take the best die, if you can tell which it is. The house will make do with one of the rest."
        }
    };
    let beside = move || {
        if is_revealed.get() {
            return view! { <SummaryCard summary=trick /> }.into_any();
        }
        view! {
            <section class="card flow" aria-label="The house">
                <ErrorAlert />
                <h2 aria-live="polite">{move || render_text(&standing(&play.score().tally, 0))}</h2>
                <p>{patter}</p>
                <p><button type="button" class="button" class:primary=is_due disabled=move || play.seating.read().is_none() on:click=reveal>"Reveal the trick"</button></p>
            </section>
        }
        .into_any()
    };
    let leave = move |_| site.edit_with(Navigation::Push, |draft| draft.remove_all(&[MODE, PICK]));
    view! {
        <PageHeading>"You pick a die, and then the house does. The higher roll wins."</PageHeading>
        <div class="stage">
            {play_area(play)}
            <div class="side">
                {beside}
                <div class="controls" hidden=move || site.is_puzzle()>
                    <button type="button" class="button" on:click=leave>"Leave the house"</button>
                </div>
                {play.replies.progress()}
            </div>
        </div>
    }
    .into_any()
}
