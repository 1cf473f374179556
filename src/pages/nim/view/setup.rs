//! The heaps, the rules and the players.

use leptos::prelude::*;

use super::play::Play;
use super::{LastChoice, TakeRule};
use crate::link::values::Choice;
use crate::pages::nim::explain::words::describe_heap_dice;
use crate::pages::nim::link::{
    DICE, FIRST, First, HEAPS, LAST, MODE, Mode, OPPONENT, Opponent, STAKE, TAKE,
};
use crate::pages::nim::session::Action;
use crate::present::words::capitalised;
use crate::ui::widgets::{Field, Select, options};

const PRESETS: [(&str, &str); 4] = [
    ("3, 4, 5", "#/nim?heaps=3,4,5"),
    ("Marienbad", "#/nim?heaps=1,3,5,7&last=loses"),
    ("The 21 game", "#/nim?heaps=21&take=1-3&last=loses"),
    ("Roll the dice", "#/nim?dice=3xd6"),
];

#[component]
pub fn Setup(play: Play) -> impl IntoView {
    let site = play.site;
    // A part is built once and stays while it is wanted, so that its fields keep the focus.
    let when = move |is_wanted: fn(Play) -> bool, part: fn(Play) -> AnyView| {
        let is_wanted =
            Memo::new(move |_| is_wanted(play) && site.choice(MODE) != Some(Mode::Practice));
        move || is_wanted.get().then(|| part(play))
    };
    let has_computer = |play: Play| {
        play.site.choice(OPPONENT).is_none_or(|opponent: Opponent| opponent.skill().is_some())
    };
    view! {
        <section class="card flow nim-setup" aria-label="Set-up">
            <div class="controls">
                {when(|_| true, |play| view! { <Field key=HEAPS binding=play.binding(HEAPS) /> }.into_any())}
                <LastChoice binding=play.binding(LAST) />
                <TakeRule binding=play.binding(TAKE) />
                {when(|_| true, opponent)}
                {when(has_computer, first)}
            </div>
            {when(|play| play.site.draft().given(DICE).is_some(), dice)}
            {when(|_| true, presets)}
        </section>
    }
}

fn opponent(play: Play) -> AnyView {
    let options = options(&[
        (Opponent::Perfect.word(), "Perfect opponent"),
        (Opponent::Medium.word(), "Medium opponent"),
        (Opponent::Easy.word(), "Easy opponent"),
        (Opponent::Human.word(), "Two at this screen"),
        (Opponent::Link.word(), "A friend, by link"),
    ]);
    view! { <Select label=OPPONENT.label options binding=play.binding(OPPONENT) /> }.into_any()
}

fn first(play: Play) -> AnyView {
    let options =
        options(&[(First::You.word(), "You start"), (First::Opponent.word(), "Computer starts")]);
    view! { <Select label=FIRST.label options binding=play.binding(FIRST) /> }.into_any()
}

fn dice(play: Play) -> AnyView {
    let reading = move || {
        let throw = play.settings.get().and_then(|settings| settings.throw);
        throw
            .map(|throw| capitalised(&describe_heap_dice(throw.bet.heaps())) + ".")
            .unwrap_or_default()
    };
    view! {
        <div class="controls">
            <Field key=DICE binding=play.binding(DICE) placeholder="3xd6" />
            <Field key=STAKE binding=play.binding(STAKE) placeholder="none" />
            <p class="note">{reading}</p>
        </div>
    }
    .into_any()
}

fn presets(play: Play) -> AnyView {
    let preset = |(name, link): (&'static str, &'static str)| {
        let start = move |_| {
            play.act_on_board(Action::Preset(link));
            // The rules may have changed, and they are in the heading.
            window().scroll_to_with_x_and_y(0.0, 0.0);
        };
        view! { <button type="button" class="button" on:click=start>{name}</button> }.into_any()
    };
    view! {
        <div class="controls" role="group" aria-label="Classic games">
            <span class="note">"Classics"</span>
            {PRESETS.into_iter().map(preset).collect_view()}
        </div>
    }
    .into_any()
}
