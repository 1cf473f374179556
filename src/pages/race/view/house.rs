//! Playing against the house, which is polite enough to let the visitor pick first.

use leptos::prelude::*;

use super::play::RacePlay;
use super::play_area::RacePlayArea;
use crate::pages::race::explain::house;
use crate::pages::race::link::{Mode, PICKS, PLAYERS, Picks, RaceSettings};
use crate::pages::race::session::{RaceAction, house_reply};
use crate::pages::race::{HOUSE_REPLIES, HOUSE_TRICK};
use crate::pattern::Pattern;
use crate::present::document::Summary;
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{HouseCard, PageHeading};

#[component]
pub fn House(play: RacePlay, summary: Task<Summary>) -> impl IntoView {
    let site = use_site();
    let picks = move || play.picks.get().unwrap_or(Picks::First);
    let replies = use_job(move || {
        let mut race = play.race().filter(|_| site.choice(PICKS) == Some(Picks::First))?;
        // The house's own move must not make it think again.
        race.patterns.truncate(1);
        Some(HOUSE_REPLIES.of(race))
    });
    let is_ready = answer_the_visitor(play, replies);
    let refusal = move || Result::as_ref(&*replies.output()?).err().cloned();

    let is_revealed = Memo::new(move |_| {
        play.is_trick_revealed() && !site.hides_answers() && refusal().is_none()
    });
    let trick = use_job(move || {
        Some(HOUSE_TRICK.of((play.race().filter(|_| is_revealed.get())?, picks())))
    });
    let patter = move |is_due| {
        let (patter, label) = match picks() {
            Picks::First if is_due => (
                "Is it only luck? Try another pattern, or see how the house picks.",
                Some("Reveal the trick"),
            ),
            Picks::First => (
                "Pick any pattern you like. You even get first choice, so what could be fairer?",
                None,
            ),
            Picks::Second => (
                "This time the house has picked first. Choose your reply, and play.",
                Some("Check my reply"),
            ),
        };
        (refusal().unwrap_or_else(|| patter.to_owned()), label)
    };
    let tally = Memo::new(move |_| play.score().tally);
    view! {
        <PageHeading>{move || house::rules(play.race().as_ref())}</PageHeading>
        <div class="stage">
            <RacePlayArea play summary shows_chances=is_revealed.into() is_ready />
            <div class="side">
                <HouseCard trick is_revealed tally visitor=Signal::derive(move || picks().visitor()) patter can_reveal=is_ready on_reveal=move || play.act(RaceAction::RevealTrick) on_leave=move || play.act(RaceAction::LeaveHouse)>
                    <button type="button" class="button" class:primary=is_revealed hidden=move || !is_revealed.get() && picks() == Picks::First disabled=move || site.error().is_some() on:click=move |_| play.act(RaceAction::SwapTurns)>
                        {move || if picks() == Picks::First { "Let me pick second" } else { "Let me pick first" }}
                    </button>
                </HouseCard>
                {replies.progress()}
            </div>
        </div>
    }
}

/// Keeps the second pattern a best reply to the first while the house picks second. Returns
/// whether play can begin.
fn answer_the_visitor(play: RacePlay, replies: Task<Result<Vec<Pattern>, String>>) -> Signal<bool> {
    let site = use_site();
    // `None` until the best replies are known.
    let next_move = move || {
        // This view outlives its link by a moment, and the race that Back returns to is not its own.
        let RaceSettings { race, .. } =
            play.settings.get().filter(|settings| settings.mode == Mode::House)?;
        Some(house_reply(&race, replies.output()?.as_deref().ok()?))
    };
    // The reply is a move, and goes into the link like the visitor's own.
    Effect::new(move || _ = next_move().flatten().map(|reply| site.set(PLAYERS, &reply)));
    Signal::derive(move || match site.choice(PICKS) {
        Some(Picks::Second) => play
            .settings
            .read()
            .as_ref()
            .is_some_and(|settings| settings.race.players() == 2 && !settings.is_uneven_bet()),
        _ => next_move() == Some(None),
    })
}
