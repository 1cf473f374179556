//! The play area, where the dice are set and rolled.

use leptos::prelude::*;

use super::play::Play;
use super::rows::dice_rows;
use crate::games::duel::Duel;
use crate::link::values::join_items;
use crate::pages::duel::explain::play::{plain_name, running_score, status};
use crate::pages::duel::link::{MODE, Mode, PICK, PLAYERS, written};
use crate::pages::duel::rows::{each_rolled, editable_faces, rows};
use crate::pages::duel::session::Action;
use crate::pages::duel::sets::{CIRCLES, PRESETS};
use crate::present::chips::Ledger;
use crate::session::Navigation;
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::{chips, presets, render_text};

pub fn play_area(play: Play) -> AnyView {
    let site = use_site();
    let is_house = untrack(|| site.choice(MODE)) == Some(Mode::House);
    let button = move |class: &'static str, label: &'static str, action: Action| {
        view! { <button type="button" class=class data-repeats disabled=move || play.seating.read().is_none() on:click=move |_| play.act(action)>{label}</button> }.into_any()
    };
    let commentary = move || match (play.seating.get(), play.totals()) {
        (Some(seating), Some(totals)) => render_text(&status(&seating, &totals)),
        _ => view! { <span class="note hint">{hint(site, play, is_house)}</span> }.into_any(),
    };
    let score = move || Some(render_text(&running_score(&play.seating.get()?, &play.score())));
    let may_not_add = move || {
        is_house || site.is_puzzle() || rows(&site.text(PLAYERS)).len() >= Duel::MOST_PLAYERS
    };
    let add = move |_| {
        site.set(
            PLAYERS,
            &join_items(&[rows(&site.text(PLAYERS)), vec!["d6".to_owned()]].concat()),
        );
    };
    view! {
        <section class="play-area flow duel-table" aria-label="Play">
            {presets(PLAYERS, if is_house { CIRCLES } else { &PRESETS }, &[PICK])}
            {dice_rows(play, is_house)}
            <div class="duel-said">
                <p role="status">{commentary}</p>
                {move || again(site, play)}
            </div>
            <div class="play-controls">
                {button("button primary", "Roll", Action::Roll)}
                {button("button", "Play 100", Action::Play(100))}
                <button type="button" class="button" hidden=may_not_add on:click=add>"Add player"</button>
            </div>
            <p class="score" aria-live="polite">{score}</p>
            {chips(Memo::new(move |_| ledger(play)))}
        </section>
    }
    .into_any()
}

fn hint(site: Site, play: Play, is_house: bool) -> &'static str {
    let has_faces = |duel: Duel| duel.players.iter().any(|dice| editable_faces(dice).is_some());
    match play.seating.get() {
        None if is_house => "Pick any one you like.",
        Some(_) if is_house => "The house has picked too.",
        _ if site.is_puzzle() => "Ready to roll.",
        _ if play.duel().is_some_and(has_faces) => {
            "Tap a face to change it, or ✎ to type any dice."
        }
        _ => "Type any dice, such as 4d6 drop lowest.",
    }
}

/// For a set of single dice, or of pairs of them: a switch between the two.
fn again(site: Site, play: Play) -> Option<AnyView> {
    let players = play.duel().filter(|duel| duel.players.len() > 2 && !site.is_puzzle())?.players;
    let (other, label) = (each_rolled(&players, 1, 2).zip(Some("Two of each")))
        .or_else(|| each_rolled(&players, 2, 1).zip(Some("One of each")))?;
    let switch = move |_| {
        site.edit_with(Navigation::Push, |draft| draft.set(PLAYERS, &written(&other).join(",")));
    };
    Some(view! { <button type="button" class="tool" on:click=switch>{label}</button> }.into_any())
}

/// Against the house, only the visitor's chips are followed.
fn ledger(play: Play) -> Option<Ledger> {
    let seating = play.seating.get()?;
    let sides = seating.rows.len();
    let followed = (0..if seating.is_house { 1 } else { sides })
        .map(|it| (it, plain_name(&seating, it).to_owned()));
    let trail = play.session.read().trail(&seating.contest);
    Some(Ledger { sides, followed: followed.collect(), tally: play.score().tally, trail })
}
