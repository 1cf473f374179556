//! The table: the state of play, the board, and the buttons beneath it.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::board::Board;
use super::heap::classes;
use super::overflow::heaps_below;
use super::play::Play;
use crate::link::values::Choice;
use crate::pages::nim::explain::pick::Nudge;
use crate::pages::nim::explain::scene::{Button, Parcel, Scene};
use crate::pages::nim::link::{Mode, OPPONENT, Opponent};
use crate::pages::nim::session::Action;
use crate::ui::browser::{address, export};
use crate::ui::widgets::{
    Binding, CopyButton, ErrorAlert, Select, TextInput, options, render_blocks, render_text,
};

#[component]
pub fn PlayArea(play: Play) -> impl IntoView {
    let Play { scene, site, .. } = play;
    let words = move |of: fn(&Scene) -> String| move || of(&scene.read());
    let part = move |render: fn(Play, &Scene) -> AnyView| move || render(play, &scene.read());
    // These are built once and stay while they are wanted, so that they keep the focus.
    let when = move |is_wanted: fn(Play) -> bool, part: fn(Play) -> AnyView| {
        let is_wanted = Memo::new(move |_| is_wanted(play));
        move || is_wanted.get().then(|| untrack(|| part(play)))
    };
    let class = move || {
        classes(&[
            ("play-area flow nim-table", true),
            ("idle", site.error().is_some()),
            ("over", scene.read().is_over()),
        ])
    };
    view! {
        <section class=class aria-label="Game">
            <ErrorAlert />
            <div class="card-head">
                <h2>{words(|scene| scene.title.clone())}</h2>
                {part(|_, scene| tally(scene))}
                {when(|play| play.settings.read().as_ref().is_some_and(|it| it.mode == Mode::Play), opponent)}
            </div>
            <p class="task">{part(|_, scene| render_text(&scene.task))}</p>
            <Board play />
            <p class="visually-hidden">{part(|_, scene| render_text(&scene.standing))}</p>
            <div class="nim-buttons">
                {heaps_below(play)}
                <div class="talk">
                    <p hidden=move || !scene.read().hint.0.is_empty()>{part(|_, scene| render_text(&scene.story))}</p>
                    <p aria-live="polite" aria-atomic="true">{part(|_, scene| render_text(&scene.hint))}</p>
                </div>
                <div class="nim-score" aria-live="polite">{play.purse.view(|purse| render_blocks(&purse[..1]))}</div>
                {when(|play| play.scene.read().stepper.is_some(), stepper)}
                <div class="controls">
                    {part(|play, scene| buttons(play, &scene.choices, Priority::Choice))}
                    {part(|play, scene| buttons(play, &scene.tools, Priority::Tool))}
                </div>
                {when(|play| play.scene.read().parcel.is_some(), parcel)}
            </div>
            <div class="below-bar"></div>
            <p id="nim-keys" class="note">"Up and down arrows choose a heap, left takes more and right fewer. Enter moves, and H gives a hint."</p>
            <div class="nim-extras">{part(|play, scene| buttons(play, &scene.extras, Priority::Extra))}</div>
            <p class="visually-hidden" role="status">{words(Scene::spoken)}</p>
            <p class="visually-hidden" role="status">{words(|scene| scene.preview.clone())}</p>
        </section>
    }
}

fn tally(scene: &Scene) -> AnyView {
    (!scene.tally.is_empty()).then(|| view! { <h3>{scene.tally.clone()}</h3> }).into_any()
}

fn opponent(play: Play) -> AnyView {
    let options = options(&[
        (Opponent::Perfect.word(), "vs Perfect"),
        (Opponent::Medium.word(), "vs Medium"),
        (Opponent::Easy.word(), "vs Easy"),
        (Opponent::Human.word(), "Two players"),
        (Opponent::Link.word(), "By link"),
    ]);
    view! { <Select label=OPPONENT.label options binding=Binding::key(play.site, OPPONENT) /> }
        .into_any()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Priority {
    Choice,
    Tool,
    Extra,
}

/// A button that is out of use can still hold the focus, so that the focus is never lost.
fn buttons(play: Play, buttons: &[Button], rank: Priority) -> AnyView {
    let button = |(index, Button { label, action }): (usize, &Button)| {
        let class = match (rank, index, action) {
            (Priority::Extra, ..) => "tool",
            (Priority::Choice, 0, Some(_)) if play.scene.read_untracked().parcel.is_none() => {
                "button lead primary"
            }
            (Priority::Choice, 0, _) => "button lead",
            _ => "button",
        };
        let (is_disabled, action) = (action.is_none().then_some("true"), action.clone());
        let is_stepping = play.review.get_untracked().is_some();
        let repeats = is_stepping && index > 0 || action == Some(Action::Undo);
        let press = move |_| match action.clone() {
            Some(Action::ToggleHints) => play.toggle_hints(),
            Some(action @ (Action::Hint | Action::Challenge)) => play.act(action),
            Some(action @ Action::Undo) if rank == Priority::Tool => play.act(action),
            Some(action @ Action::Review(Some(_))) if is_stepping => play.act(action),
            Some(action) => play.act_on_board(action),
            None => {}
        };
        view! { <button type="button" class=class data-repeats=repeats.then_some("") aria-disabled=is_disabled on:click=press>{label.clone()}</button> }.into_any()
    };
    buttons.iter().enumerate().map(button).collect_view().into_any()
}

fn stepper(play: Play) -> AnyView {
    let binding = Binding::new(
        move || play.scene.read().stepper.clone().unwrap_or_default(),
        move |text| play.act(Action::Type(text)),
    );
    let nudge = |face: &'static str, label: &'static str, nudge: Nudge| {
        view! { <button type="button" data-repeats class="button" aria-label=label on:click=move |_| play.act(Action::Nudge(nudge))>{face}</button> }.into_any()
    };
    let enter = move |event: KeyboardEvent| {
        let action = play.scene.read_untracked().shortcut(&event.key());
        if let Some(action) = action {
            play.act_on_board(action);
        }
    };
    view! {
        <div class="controls stepper" role="group" aria-label="Amount">
            {nudge("−", "Take fewer", Nudge::Fewer)}
            <TextInput label="How many to take" binding numeric=true on:keydown=enter />
            {nudge("+", "Take more", Nudge::More)}
            {nudge("Most", "Take the most allowed", Nudge::Most)}
        </div>
    }
    .into_any()
}

/// Each parcel gets a new button, because one that has copied goes on copying whatever it holds.
fn parcel(play: Play) -> AnyView {
    let contents = Memo::new(move |_| {
        // A challenge is copied bare, so that it can be pasted into an address bar as well.
        let scene = play.scene.read();
        let (label, greeting, words, link) = match scene.parcel.clone()? {
            Parcel::Turn if scene.is_over() => {
                ("Copy link", "The end of our game of Nim.\n", String::new(), play.site.link())
            }
            Parcel::Turn => ("Copy link", "Your move at Nim.\n", String::new(), play.site.link()),
            Parcel::Challenge(link) => {
                ("Copy challenge", "Can you win this game of Nim?\n", String::new(), link)
            }
            Parcel::Result { words, link } => ("Copy result", "", words + "\n", link),
        };
        Some((label, greeting, words + &address::absolute(&link)))
    });
    let row = |(label, greeting, text): (&'static str, &'static str, String)| {
        let text = Signal::stored(text);
        let sheet = export::has_share_sheet().then(|| {
            view! { <button type="button" class="button" on:click=move |_| export::share_text(&format!("{greeting}{}", text.get()))>"Send…"</button> }.into_any()
        });
        view! {
            <div class="copy-row">
                <code tabindex="0">{text}</code>
                <div class="controls">{sheet}<CopyButton label text leads=true /></div>
            </div>
        }
        .into_any()
    };
    (move || contents.get().map(row)).into_any()
}
