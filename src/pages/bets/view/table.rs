//! The table: the two choices, what is thrown or taken, and the buttons.

use leptos::prelude::*;

use super::BetPlay;
use crate::games::nim::Move;
use crate::pages::bets::course::Action;
use crate::pages::bets::propositions::{Felt, Pick, Press, Throws};
use crate::pages::bets::scene::{Button, Scene, Seat};
use crate::pages::bets::tour::{BOOTHS, count_chips};
use crate::pages::nim::explain::words::taking;
use crate::pages::nim::view::plain_heaps;
use crate::pages::rules::play::things::aloud;
use crate::pages::rules::view::thing;
use crate::present::words::capitalised;

pub fn table(play: BetPlay) -> AnyView {
    let picked = RwSignal::new(None::<Move>);
    Effect::new(move || {
        play.record.track();
        picked.set(None);
    });
    let part = move |render: fn(BetPlay, &Scene) -> AnyView| {
        move || play.scene.read().as_deref().map(|scene| render(play, scene))
    };
    let patter = move || play.of(|scene| scene.seats.is_empty().then_some(BOOTHS[play.bet].patter));
    let felt = move || play.of(|scene| Some(felt(play, picked, scene.felt.as_ref()?, scene)));
    let buttons = move || play.of(|scene| buttons(scene, picked.get())).into_iter().enumerate();
    view! {
        <section class="play-area flow bet" class:playing=move || play.of(|scene| scene.felt.is_some()) aria-label="Play">
            <div class="card-head">
                <h2>{move || play.of(|scene| scene.heading.clone())}</h2>
                <p class="purse">{move || count_chips(play.tour.read().chips())}</p>
            </div>
            <p class="patter">{patter}</p>
            <div class="sides">{part(|_, scene| scene.seats.iter().map(seat).collect_view().into_any())}</div>
            {felt}
            <div class="telling" role="status">{part(|_, scene| telling(scene))}</div>
            <div class="picks">{part(offers)}</div>
            <div class="play-controls">{move || buttons().map(|(place, it)| button(play, place, it)).collect_view()}</div>
            {part(|_, scene| results(&scene.results))}
            <button type="button" class="link" hidden=move || !play.of(Scene::can_pick_again) on:click=move |_| play.act(Action::PickAgain)>"Choose again"</button>
            {play.drawn.progress()}
            {play.orders.get_value().task.progress()}
        </section>
    }
    .into_any()
}

/// What was picked, with its first `held` things lit if that is given.
fn shown(Pick { name, things }: &Pick, held: Option<usize>) -> AnyView {
    if things.is_empty() {
        return capitalised(name).into_any();
    }
    let token = |(place, shown)| {
        view! { <span class:unlit=held.is_some_and(|held| place >= held)>{thing(shown)}</span> }
    };
    let label = format!("{name}: {}", aloud(things));
    view! { <span class="picked-things" role="img" aria-label=label>{things.iter().enumerate().map(token).collect_view()}</span> }
        .into_any()
}

fn seat(Seat { name, is_visitor, pick, standing }: &Seat) -> AnyView {
    let pick = match pick {
        Some(pick) => view! { <div class="chosen">{shown(pick, standing.held)}</div> }.into_any(),
        None => view! { <span class="token unknown">"?"</span> }.into_any(),
    };
    view! { <p class:own=*is_visitor>{name.clone()}</p> {pick} <b>{standing.figure.clone()}</b> }
        .into_any()
}

fn offers(play: BetPlay, scene: &Scene) -> AnyView {
    let offer = |&(place, ref pick): &(usize, Pick)| {
        view! { <button type="button" class="button" on:click=move |_| play.act(Action::Pick(place))>{shown(pick, None)}</button> }
    };
    scene.offers.iter().map(offer).collect_view().into_any()
}

fn felt(play: BetPlay, picked: RwSignal<Option<Move>>, felt: &Felt, scene: &Scene) -> AnyView {
    match felt {
        Felt::Throws(all) => {
            let all = all.iter().map(|each| throws(each, scene.beat)).collect_view();
            view! { <div class="fallen">{all}</div> }.into_any()
        }
        Felt::Pot(rolls, pot) => {
            let pot = pot
                .clone()
                .map(|pot| view! { <p class="pot"><small>"pot"</small> " " <b>{pot}</b></p> });
            view! { <div class="fallen">{throws(rolls, scene.beat)} {pot}</div> }.into_any()
        }
        Felt::Heaps(heaps) => {
            let touch = Callback::new(move |step| match picked.get_untracked() {
                Some(same) if same == step => play.act(Action::Press(Press::Take(step))),
                _ => picked.set(Some(step)),
            });
            plain_heaps(&heaps.lay_out(picked.get()), scene.can_move.then_some(touch))
        }
    }
}

fn throws(Throws { name, earlier, latest }: &Throws, beat: (usize, usize)) -> AnyView {
    let label = format!("{name} {} {}", aloud(earlier), aloud(latest));
    let label = if latest.is_empty() { "Nothing yet".to_owned() } else { label };
    let latest = latest.clone();
    // A new key makes new things, which are then seen to fall.
    let fall = move |_| match latest.as_slice() {
        [] => view! { <span class="token unknown">"?"</span> }.into_any(),
        things => things.iter().map(thing).collect_view().into_any(),
    };
    view! {
        <div class="throws" role="img" aria-label=label>
            <span class="earlier">{earlier.iter().map(thing).collect_view()}</span>
            <span class="newest"><For each=move || [beat] key=|beat| *beat children=fall /></span>
            <small>{capitalised(name)}</small>
        </div>
    }
    .into_any()
}

fn telling(Scene { verdict, said, .. }: &Scene) -> AnyView {
    let verdict = verdict.clone().map(|(is_best, words)| {
        view! { <p class="verdict" class:best=is_best>{if is_best { "✓ " } else { "✗ " }} {words}</p> }
    });
    view! { {verdict} <p>{said.clone()}</p> }.into_any()
}

/// A move at Nim is picked before it is made.
fn buttons(scene: &Scene, picked: Option<Move>) -> Vec<Button> {
    if !matches!(scene.felt, Some(Felt::Heaps(_))) {
        return scene.buttons.clone();
    }
    vec![Button {
        label: picked.map_or("Pick counters".to_owned(), |step| format!("Take {}", taking(step))),
        action: picked.map(|step| Action::Press(Press::Take(step))),
    }]
}

/// A button that is out of use can still hold the focus, so that the focus is never lost.
fn button(play: BetPlay, place: usize, Button { label, action }: Button) -> AnyView {
    let repeats = matches!(action, Some(Action::Throw | Action::Press(Press::Roll)));
    view! {
        <button type="button" class="button" class:primary=place == 0 && action.is_some() data-repeats=repeats.then_some("")
            aria-disabled=action.is_none().then_some("true") on:click=move |_| _ = action.map(|action| play.act(action))>{label}</button>
    }
    .into_any()
}

fn results(results: &[Option<bool>]) -> AnyView {
    let count = |has_won| results.iter().filter(|&&result| result == Some(has_won)).count();
    let label = format!("You have won {} and lost {}", count(true), count(false));
    let mark = |(game, &result): (usize, &Option<bool>)| {
        view! { <i class:won=result == Some(true) class:lost=result == Some(false) style=("--game", game.to_string())></i> }
    };
    view! { <p class="results" role="img" aria-label=label hidden=results.is_empty()>{results.iter().enumerate().map(mark).collect_view()}</p> }
        .into_any()
}
