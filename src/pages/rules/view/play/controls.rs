//! The buttons around a board, for a game that is played and for one that is watched.

use leptos::prelude::*;

use super::Playing;
use super::board::{Hand, board};
use crate::link::Draft;
use crate::link::values::Opponent;
use crate::pages::rules::play::board::{Company, Prompt};
use crate::pages::rules::play::choice::{Choice, Manner, Offer};
use crate::pages::rules::play::press::Press;
use crate::pages::rules::play::session::RulesSession;
use crate::present::document::Text;
use crate::present::words::capitalised;
use crate::session::PlayButton;
use crate::ui::browser::address;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Buttons, PlayArea, Select, opponent_picker, send_row};

/// More options than this are picked from a list.
const MOST_BUTTONS: usize = 30;

impl Playing {
    fn is_idle(self) -> bool {
        self.bout.read().is_none()
    }

    fn score(self) -> String {
        let settings = self.settings.read();
        let Some(settings) = settings.as_ref() else { return String::new() };
        self.of(|board| self.handle.session.read().score(settings, &board.scoring))
    }

    /// The line under the board: what has come of the game, or else how it stands.
    fn remark(self, hand: Hand) -> AnyView {
        let said = Memo::new(move |_| {
            let (remark, is_waiting) =
                self.of(|board| (board.remark.clone(), board.prompt == Prompt::Computer));
            let is_guesswork = self.advice.output().is_some_and(|advice| advice.is_guesswork);
            match self.advice() {
                _ if self.full.read().is_some() && *self.full.read() == *self.bout.read() => {
                    "This game has grown too long for its link.".to_owned()
                }
                _ if !remark.is_empty() => remark,
                _ if is_waiting && self.solved.read().is_none() => {
                    "The computer moves once it has solved the game.".to_owned()
                }
                _ if is_guesswork && self.opponent().is_some_and(Opponent::is_computer) => {
                    "Best play is not known, so the computer chooses at random.".to_owned()
                }
                Some(advice) if hand.wants_hint.get() && !advice.options.is_empty() => {
                    let worths = advice
                        .options
                        .iter()
                        .take(3)
                        .map(|it| format!("“{}” {}", it.label, it.worth));
                    format!("Best first: {}", worths.collect::<Vec<_>>().join(", "))
                }
                Some(advice) => advice.outlook.clone(),
                None => String::new(),
            }
        });
        view! { <p class="remark" aria-live=move || hand.wants_hint.get().then_some("polite")>{said}</p> }.into_any()
    }
}

/// A game with no choices.
pub fn watched(playing: Playing) -> AnyView {
    let is_over = move || playing.of(|board| board.prompt == Prompt::Over);
    let buttons = Memo::new(move |_| {
        let verb = playing.of(|board| match board.prompt {
            Prompt::Throw(verb) => verb.word(),
            _ => "",
        });
        let buttons = Buttons::new(verb, is_over());
        if playing.is_idle() { buttons.idle() } else { buttons }
    });
    let on_press = move |button| {
        let was_over = is_over();
        if was_over && button != PlayButton::Hundred {
            playing.new_game(false);
        }
        match button {
            PlayButton::Step if was_over => {}
            PlayButton::Step => playing.press(Press::Throw),
            PlayButton::Finish => playing.press(Press::Finish),
            PlayButton::Hundred => playing.press(Press::Hundred),
        }
    };
    let (hand, score) = (Hand::new(playing), Memo::new(move |_| Text::from(playing.score())));
    view! {
        <PlayArea class="tabletop" buttons on_press score progress=playing.presses.get_value().task.progress()>
            <h2>{move || playing.of(|board| board.heading.clone())}</h2>
            {board(playing, hand)}
            {playing.remark(hand)}
        </PlayArea>
    }
    .into_any()
}

/// A game with choices.
pub fn played(playing: Playing) -> AnyView {
    let (site, hand) = (use_site(), Hand::new(playing));
    let is_contest = move || playing.of(|board| board.company == Company::Contest);
    let to_send = move || {
        let (play, mut draft): (_, Draft) =
            (playing.of(|board| board.to_send.clone())?, site.checked()?.fresh);
        play.write(&mut draft);
        let link = address::absolute(&draft.link());
        Some(
            view! { <p class="remark">"Send your friend this link."</p> {send_row("Copy link", "", link)} },
        )
    };
    view! {
        <section class="play-area flow tabletop" class:idle=move || playing.is_idle() inert=move || playing.is_idle() aria-label="Play">
            <div class="card-head">
                <h2>{move || playing.of(|board| board.heading.clone())}</h2>
                <span hidden=move || !is_contest()>{opponent_picker()}</span>
            </div>
            {board(playing, hand)}
            <p class="to-choose">{move || playing.of_choice(asking)}</p>
            <div class="play-controls">{move || buttons(playing, hand)}</div>
            {to_send}
            {playing.remark(hand)}
            {tools(playing, hand)}
            <p class="score">{move || playing.score()}</p>
            {playing.presses.get_value().task.progress()}
            {playing.reply.get_value().progress()}
        </section>
    }
    .into_any()
}

fn asking(Choice { name, manner, is_cut, .. }: &Choice) -> String {
    let cut = if *is_cut { " Only the first of its options can be offered." } else { "" };
    match manner {
        Manner::Words => cut.trim().to_owned(),
        Manner::Values => format!("Choose {name}:{cut}"),
        Manner::Tap => format!("Tap to choose {name}.{cut}"),
        Manner::Gather => format!("Tap to choose {name}, then confirm.{cut}"),
    }
}

/// Every prompt's buttons are of one type, so that the focus stays on them from move to move.
fn buttons(playing: Playing, hand: Hand) -> Vec<AnyView> {
    let button = move |label: String, class: &'static str, press: Option<Callback<()>>| {
        let click = move |_| _ = press.map(|press| press.run(()));
        view! { <button type="button" class=class aria-disabled=press.is_none().then_some("true") on:click=click>{label}</button> }.into_any()
    };
    let pressing = move |press| Some(Callback::new(move |()| playing.press(press)));
    let again = move |swaps| Some(Callback::new(move |()| playing.new_game(swaps)));
    let hinted = playing.hinted(hand);
    let offered = |offer: &Offer| {
        let class =
            if hinted == Some(offer.place) { "button primary hinted" } else { "button primary" };
        button(offer.label.clone(), class, pressing(Press::Choose(offer.place)))
    };
    playing.of(|board| match &board.prompt {
        Prompt::Throw(verb) => vec![button(capitalised(verb.word()), "button primary", pressing(Press::Throw))],
        Prompt::Computer => vec![button("Computer’s turn…".to_owned(), "button", None)],
        Prompt::Friend => Vec::new(),
        Prompt::Over => {
            let has_sides = playing.opponent().is_some_and(|opponent| opponent != Opponent::Human);
            let swap = has_sides.then(|| button("Swap sides".to_owned(), "button", again(true)));
            [button("Play again".to_owned(), "button primary", again(false))].into_iter().chain(swap).collect()
        }
        Prompt::Choose(choice) => match choice.manner {
            Manner::Tap => Vec::new(),
            Manner::Gather => vec![match choice.gathered(hand.spots()) {
                Some(offer) => {
                    let label = format!("{}: {}", capitalised(&choice.name), offer.label.to_lowercase());
                    button(label, "button primary", pressing(Press::Choose(offer.place)))
                }
                None => button("Confirm".to_owned(), "button", None),
            }],
            _ if choice.offers.len() <= MOST_BUTTONS => choice.offers.iter().map(offered).collect(),
            _ => {
                let listed = |offer: &Offer| (offer.place.to_string(), offer.label.clone());
                let binding = Binding::local(&hinted.unwrap_or(0).to_string());
                let choose = move |()| playing.press(Press::Choose(binding.get().parse().unwrap_or(0)));
                vec![
                    view! { <Select label="Options" options=choice.offers.iter().map(listed).collect() binding /> }.into_any(),
                    button("Choose".to_owned(), "button primary", Some(Callback::new(choose))),
                ]
            }
        },
    })
}

fn tools(playing: Playing, hand: Hand) -> AnyView {
    let has_hint = move || playing.advice().is_some_and(|advice| !advice.options.is_empty());
    let undo = move |_| {
        if let Some(moves) = playing.of(|board| board.undo) {
            playing.handle.play(|_, entry, _| RulesSession::rewind(entry, moves));
        }
    };
    let can_swap = move || {
        let is_unbegun = playing.of(|board| board.undo.is_none() && board.prompt != Prompt::Over);
        let is_second = playing.bout.read().as_ref().is_some_and(|bout| bout.play.seat == 1);
        let is_offered = is_unbegun && playing.opponent().is_some_and(Opponent::is_computer);
        (is_offered && (is_second || playing.of(|board| board.moves == 0)))
            .then_some(if is_second { "Go first" } else { "Go second" })
    };
    let is_under_way = move || playing.of(|board| board.moves > 0 && board.prompt != Prompt::Over);
    let unless = |is_able: bool| (!is_able).then_some("true");
    view! {
        <div class="table-tools">
            <button type="button" class="tool" hidden=move || !playing.may_advise() aria-disabled=move || unless(has_hint()) on:click=move |_| hand.wants_hint.set(has_hint())>"Hint"</button>
            <button type="button" class="tool" data-repeats aria-disabled=move || unless(playing.of(|board| board.undo.is_some())) on:click=undo>"Undo"</button>
            <button type="button" class="tool" hidden=move || can_swap().is_none() on:click=move |_| playing.new_game(true)>{can_swap}</button>
            <button type="button" class="tool" hidden=move || !is_under_way() on:click=move |_| playing.new_game(false)>"New game"</button>
        </div>
    }
    .into_any()
}
