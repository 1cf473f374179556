//! The play area, where the dice are set and rolled, with friends or against the house.

use leptos::prelude::*;

use super::play::DuelPlay;
use super::rows::dice_rows;
use crate::games::duel::Duel;
use crate::link::values::join_items;
use crate::pages::duel::HOUSE_TRICK;
use crate::pages::duel::explain::play::{plain_name, running_score, status};
use crate::pages::duel::link::{MODE, Mode, PICK, PLAYERS};
use crate::pages::duel::names::written;
use crate::pages::duel::rows::{each_rolled, editable_faces, rows};
use crate::pages::duel::sets::{CIRCLES, EXAMPLES};
use crate::present::chips::Chips;
use crate::session::Navigation;
use crate::ui::browser::rng::fresh_generator;
use crate::ui::job::use_job;
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::{Buttons, HouseCard, Menu, PageHeading, PlayArea, presets, render_text};

pub fn play_area(play: DuelPlay) -> AnyView {
    let site = use_site();
    let is_house = untrack(|| site.choice(MODE)) == Some(Mode::House);
    let buttons = Memo::new(move |_| {
        let buttons = Buttons { finish: None, ..Buttons::new("roll", false) };
        if play.seating.read().is_some() { buttons } else { buttons.idle() }
    });
    let on_press = move |button| {
        play.change(|session, seating| session.press(button, seating, &mut fresh_generator()));
    };
    let commentary = move || match (&*play.seating.read(), &*play.table.read()) {
        (Some(seating), Some(table)) => render_text(&status(seating, table.state())),
        _ => view! { <span class="note hint">{hint(site, play, is_house)}</span> }.into_any(),
    };
    let score = Memo::new(move |_| {
        play.seating.get().map(|seating| running_score(&seating, &play.score())).unwrap_or_default()
    });
    let may_not_add = move || {
        is_house || site.is_puzzle() || rows(&site.text(PLAYERS)).len() >= Duel::MOST_PLAYERS
    };
    let add = move |_| {
        site.set(
            PLAYERS,
            &join_items(&[rows(&site.text(PLAYERS)), vec!["d6".to_owned()]].concat()),
        );
    };
    let add = view! { <button type="button" class="button" hidden=may_not_add on:click=add>"Add player"</button> };
    view! {
        <PlayArea class="duel-table" buttons on_press more_buttons=add.into_any() score chips=Memo::new(move |_| chips(play))>
            <div class="duel-sets" hidden=move || site.is_puzzle()>
                {presets(PLAYERS, CIRCLES, &[PICK])}
                {(!is_house).then(|| examples(site))}
            </div>
            {dice_rows(play, is_house)}
            <div class="duel-said">
                <p role="status">{commentary}</p>
                {move || again(site, play)}
            </div>
        </PlayArea>
    }
    .into_any()
}

/// The notation, taught by duels to start from.
fn examples(site: Site) -> AnyView {
    let example = move |(meaning, players): (&'static str, &'static str)| {
        let pick = move |_| site.edit_with(Navigation::Push, |draft| draft.set(PLAYERS, players));
        view! { <button type="button" on:click=pick>{meaning} " " <code>{players.replace(',', " vs ")}</code></button> }
    };
    view! { <Menu face="Other dice" label="Other dice, and how to write them" class="button">{EXAMPLES.map(example)}</Menu> }
        .into_any()
}

fn hint(site: Site, play: DuelPlay, is_house: bool) -> &'static str {
    let has_faces = |duel: Duel| duel.players.iter().any(|dice| editable_faces(dice).is_some());
    match play.seating.get() {
        None if is_house => "Pick any one you like.",
        Some(_) if is_house => "The house has picked too.",
        _ if site.is_puzzle() => "Ready to roll.",
        _ if play.duel().is_some_and(has_faces) => {
            "Tap a face to change it, or ✎ to type any dice."
        }
        _ => "Type any dice, with a name if you like, as in “Axe: d12”.",
    }
}

/// For a set of single dice, or of pairs of them: a switch between the two.
fn again(site: Site, play: DuelPlay) -> Option<AnyView> {
    let duel = play.duel().filter(|duel| duel.players.len() > 2 && !site.is_puzzle())?;
    let (other, label) = (each_rolled(&duel, 1, 2).zip(Some("Two of each")))
        .or_else(|| each_rolled(&duel, 2, 1).zip(Some("One of each")))?;
    let switch = move |_| {
        site.edit_with(Navigation::Push, |draft| draft.set(PLAYERS, &written(&other).join(",")));
    };
    Some(view! { <button type="button" class="tool" on:click=switch>{label}</button> }.into_any())
}

/// The line of chips. Against the house, only the visitor's are followed.
fn chips(play: DuelPlay) -> Option<Chips> {
    let seating = play.seating.get()?;
    let sides = seating.rows.len();
    let followed = (0..if seating.is_house { 1 } else { sides })
        .map(|player| (player, plain_name(&seating, player)));
    Some(play.score().chips(sides, followed.collect()))
}

/// The page against the house, which is polite enough to let the visitor choose first.
pub fn house(play: DuelPlay) -> AnyView {
    let site = use_site();
    let is_revealed = Memo::new(move |_| {
        play.seating.read().is_some()
            && play.session.read().revealed == Some(play.contest())
            && !site.hides_answers()
    });
    let trick = use_job(move || {
        let settings = play.settings.get().filter(|_| is_revealed.get())?;
        Some(HOUSE_TRICK.of((settings.on_the_play_area(), settings.pick?)))
    });
    let patter = |is_due: bool| {
        let patter = if is_due {
            "Is it only luck? Try the die that keeps beating you, or see how the house picks."
        } else {
            "Take the best die, if you can tell which it is. The house will make do with one of the rest."
        };
        (patter.to_owned(), is_due.then_some("Reveal the trick"))
    };
    let tally = Memo::new(move |_| play.score().tally);
    let can_reveal = Signal::derive(move || play.seating.read().is_some());
    let on_reveal =
        move || play.change(|session, seating| session.revealed = Some(seating.contest.clone()));
    let on_leave =
        move || site.edit_with(Navigation::Push, |draft| draft.remove_all(&[MODE, PICK]));
    view! {
        <PageHeading>"You pick a die, and then the house does. The higher roll wins."</PageHeading>
        <div class="stage">
            {play_area(play)}
            <div class="side">
                <HouseCard trick is_revealed tally visitor=0usize patter can_reveal on_reveal on_leave />
                {play.replies.progress()}
            </div>
        </div>
    }
    .into_any()
}
