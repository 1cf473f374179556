//! Draws a board: the players, the latest throws, and the names that they share.

use leptos::prelude::*;

use super::Playing;
use crate::pages::rules::play::board::{Board, Prompt};
use crate::pages::rules::play::choice::{Choice, Manner};
use crate::pages::rules::play::holdings::{Held, Holding, Seat};
use crate::pages::rules::play::press::Press;
use crate::pages::rules::play::things::{Look, Thing, aloud};
use crate::pages::rules::play::trail::Fall;
use crate::present::document::Colour;
use crate::present::number::grouped;
use crate::ui::site::use_site;

/// What the visitor is doing about the choice that is next.
#[derive(Clone, Copy)]
pub struct Hand {
    /// The place in its row and the spot of each thing that has been picked up.
    pub picked: RwSignal<Vec<(usize, usize)>>,
    pub wants_hint: RwSignal<bool>,
}

impl Hand {
    /// It is emptied by every move.
    pub fn new(playing: Playing) -> Self {
        let hand = Self { picked: RwSignal::default(), wants_hint: RwSignal::default() };
        Effect::new(move || {
            playing.bout.track();
            hand.picked.set(Vec::new());
            hand.wants_hint.set(false);
        });
        hand
    }

    pub fn spots(self) -> Vec<usize> {
        self.picked.read().iter().map(|&(_, spot)| spot).collect()
    }
}

impl Playing {
    /// Something of the choice that the visitor faces.
    pub(super) fn of_choice<T: Default>(self, read: impl FnOnce(&Choice) -> T) -> T {
        self.of(|board| match &board.prompt {
            Prompt::Choose(choice) => read(choice),
            _ => T::default(),
        })
    }

    /// The place of the best option, while a hint is wanted.
    pub(super) fn hinted(self, hand: Hand) -> Option<u64> {
        Some(self.advice().filter(|_| hand.wants_hint.get())?.options.first()?.place)
    }
}

pub fn board(playing: Playing, hand: Hand) -> AnyView {
    let holdings = move |holdings: &[Holding]| -> Vec<AnyView> {
        holdings.iter().map(|held| holding(held, playing, hand)).collect()
    };
    let seat = move |(place, seat): (usize, &Seat)| {
        let class = format!(
            "seat {}{}",
            Colour::Player(place).class(),
            if seat.is_to_move { " to-move" } else { "" }
        );
        view! {
            <div class=class>
                <strong>{seat.called.clone()} " " <small>{seat.alias.clone()}</small></strong>
                {holdings(&seat.holdings)}
            </div>
        }
    };
    let seats = move || playing.of(|board| board.seats.iter().enumerate().map(seat).collect_view());
    let spoken = move || {
        playing
            .of(|board| format!("{} {}. {}", board.trail[1].aloud(), board.heading, board.remark))
    };
    view! {
        <div class="seats">{seats}</div>
        <div class="felt">
            <div class="trail">{spell(playing, 0)} {spell(playing, 1)}</div>
            <span class="token unknown" aria-hidden="true" hidden=move || !playing.of(is_yet_to_throw)>"?"</span>
            <div class="holdings">{move || playing.of(|board| holdings(&board.shared))}</div>
        </div>
        <p class="visually-hidden" role="status">{spoken}</p>
    }
    .into_any()
}

fn is_yet_to_throw(board: &Board) -> bool {
    board.moves == 0 && (board.shared.is_empty() || matches!(board.prompt, Prompt::Throw(_)))
}

/// One of the two lines of the trail. Each fall is keyed, so that only a new one tumbles.
fn spell(playing: Playing, line: usize) -> AnyView {
    let site = use_site();
    let player = move || {
        let (seat, name) = playing.of(|board| board.trail[line].player.clone())?;
        Some(view! { <strong class=Colour::Player(seat).class()>{name}</strong> })
    };
    let falls = move || playing.of(|board| board.trail[line].falls.clone());
    let fall = |fall: Fall| {
        view! {
            <span class="fall">
                <small>{fall.name}</small>
                {fall.things.iter().map(thing).collect_view()}
            </span>
        }
    };
    let is_paced = move || playing.of(|board| board.trail[line].is_paced);
    let label = move || playing.of(|board| board.trail[line].aloud());
    view! {
        <div class="spell" class:paced=is_paced role="img" aria-label=label hidden=move || label().is_empty()>
            {player}
            <For each=falls key=move |fall| (site.game().0, fall.clone()) children=fall />
        </div>
    }
    .into_any()
}

fn holding(Holding { name, held }: &Holding, playing: Playing, hand: Hand) -> AnyView {
    let label = view! { <small>{name.clone()}</small> };
    match held {
        Held::Figure(figure, share) => {
            let bar = share.map(|share| view! { <span class="way"><span style:width=format!("{share}%")></span></span> });
            view! { <p class="holding figure-held" class:raced=share.is_some()>{label} {bar} <b>{figure.clone()}</b></p> }.into_any()
        }
        Held::Row { things, side, spots } => {
            let cell = |(place, shown): (usize, &Thing)| match spots
                .as_ref()
                .and_then(|spots| spots[place])
            {
                Some(spot) => tappable(shown, (place, spot), playing, hand),
                None => thing(shown),
            };
            let cells = things.iter().enumerate().map(cell).collect_view();
            let (role, said) = match spots {
                Some(_) => ("group", name.clone()),
                None if aloud(things).is_empty() => ("img", "nothing".to_owned()),
                None => ("img", aloud(things)),
            };
            view! {
                <div class="holding row-held">
                    {label}
                    <div class="things" class:squares=side.is_some() style=("--side", side.unwrap_or(1).to_string()) role=role aria-label=said>{cells}</div>
                </div>
            }
            .into_any()
        }
    }
}

/// A thing of the row on which a choice is made.
fn tappable(shown: &Thing, picking: (usize, usize), playing: Playing, hand: Hand) -> AnyView {
    let (place, spot) = picking;
    let gathers = playing.of_choice(|choice| choice.manner == Manner::Gather);
    let is_picked = move || hand.picked.read().contains(&picking);
    let can_tap = move || {
        is_picked()
            || playing.of_choice(|choice| choice.can_hold(&[hand.spots(), vec![spot]].concat()))
    };
    let tap = move |_| {
        let offer =
            playing.of_choice(|choice| choice.gathered(vec![spot]).map(|offer| offer.place));
        match offer {
            _ if !can_tap() => {}
            Some(offer) if !gathers => playing.press(Press::Choose(offer)),
            _ if is_picked() => hand.picked.write().retain(|picked| *picked != picking),
            _ => hand.picked.write().push(picking),
        }
    };
    let is_hinted = move || {
        let hinted = playing.hinted(hand);
        playing.of_choice(|choice| {
            choice
                .offers
                .iter()
                .any(|offer| Some(offer.place) == hinted && offer.spots.contains(&spot))
        })
    };
    let label =
        if gathers { shown.text.clone() } else { format!("Place {}: {}", place + 1, shown.text) };
    view! {
        <button type="button" class="token-button" class:hinted=is_hinted aria-label=label aria-pressed=move || gathers.then(|| is_picked().to_string()) aria-disabled=move || (!can_tap()).then_some("true") on:click=tap>
            {thing(shown)}
        </button>
    }
    .into_any()
}

pub fn thing(Thing { text, look, copies }: &Thing) -> AnyView {
    let (class, counters) = match *look {
        Look::Tile => ("token tile", 0),
        Look::Die => ("token die", 0),
        Look::Dropped => ("token tile dropped", 0),
        Look::Heads => ("token coin heads", 0),
        Look::Tails => ("token coin tails", 0),
        Look::Card { is_red: true } => ("token tile suited red-suit", 0),
        Look::Card { is_red: false } => ("token tile suited", 0),
        Look::Ball => ("token ball", 0),
        Look::Heap(counters) => ("stack", counters),
        Look::Gap => ("token gap", 0),
        Look::Words => ("said-of-fall", 0),
    };
    let counters = (0..counters).map(|_| view! { <i></i> }).collect_view();
    let copies =
        (*copies > 1).then(|| view! { <span class="copies">{grouped(*copies)} " ×"</span> });
    // A ball bears its colour's initial, so that colour is not the only cue.
    let face = if *look == Look::Ball { text[..1].to_uppercase() } else { text.clone() };
    view! { {copies} <span class=class data-face=text.clone()>{face} {counters}</span> }.into_any()
}
