//! The table: the state of play, the board, and the buttons beneath it.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::board::{Board, heaps_below};
use super::play::NimPlay;
use crate::pages::nim::explain::view_model::{Button, ToSend, ViewModel};
use crate::pages::nim::link::Mode;
use crate::pages::nim::session::{Action, Nudge};
use crate::ui::browser::address;
use crate::ui::widgets::{
    Binding, ErrorAlert, TextInput, opponent_picker, render_blocks, render_text, send_row,
};

#[component]
pub fn NimPlayArea(play: NimPlay) -> impl IntoView {
    let NimPlay { model, site, .. } = play;
    let words = move |of: fn(&ViewModel) -> String| move || of(&model.read());
    let part =
        move |render: fn(NimPlay, &ViewModel) -> AnyView| move || render(play, &model.read());
    // These are built once and stay while they are wanted, so that they keep the focus.
    let when = move |is_wanted: fn(NimPlay) -> bool, part: fn(NimPlay) -> AnyView| {
        let is_wanted = Memo::new(move |_| is_wanted(play));
        move || is_wanted.get().then(|| untrack(|| part(play)))
    };
    view! {
        <section class="play-area flow nim-table" class:idle=move || site.error().is_some() class:over=move || model.read().is_over() aria-label="Game">
            <ErrorAlert />
            <div class="card-head">
                <h2>{words(|model| model.title.clone())}</h2>
                {part(|_, model| tally(model))}
                {when(|play| play.settings.read().as_ref().is_some_and(|settings| settings.mode == Mode::Play), |_| opponent_picker())}
            </div>
            <p class="task">{part(|_, model| render_text(&model.task))}</p>
            <Board play />
            <p class="visually-hidden">{part(|_, model| render_text(&model.standing))}</p>
            <div class="nim-buttons">
                {heaps_below(play)}
                <div class="talk">
                    <p hidden=move || !model.read().hint.0.is_empty()>{part(|_, model| render_text(&model.story))}</p>
                    <p aria-live="polite" aria-atomic="true">{part(|_, model| render_text(&model.hint))}</p>
                </div>
                <div class="nim-score" aria-live="polite">{play.purse.view(|purse| render_blocks(&purse[..1]))}</div>
                {when(|play| play.model.read().stepper.is_some(), stepper)}
                <div class="controls">
                    {part(|play, model| buttons(play, &model.choices, Prominence::Choice))}
                    {part(|play, model| buttons(play, &model.tools, Prominence::Tool))}
                </div>
                {when(|play| play.model.read().to_send.is_some(), to_send)}
            </div>
            <div class="below-bar"></div>
            <p id="nim-keys" class="note">"Up and down arrows choose a heap, left takes more and right fewer. Enter moves, and H gives a hint."</p>
            <div class="nim-extras">{part(|play, model| buttons(play, &model.extras, Prominence::Extra))}</div>
            <p class="visually-hidden" role="status">{words(ViewModel::spoken)}</p>
            <p class="visually-hidden" role="status">{words(|model| model.preview.clone())}</p>
        </section>
    }
}

fn tally(model: &ViewModel) -> AnyView {
    (!model.tally.is_empty()).then(|| view! { <h3>{model.tally.clone()}</h3> }).into_any()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Prominence {
    Choice,
    Tool,
    Extra,
}

/// A button that is out of use can still hold the focus, so that the focus is never lost.
fn buttons(play: NimPlay, buttons: &[Button], prominence: Prominence) -> AnyView {
    let button = |(index, Button { label, action }): (usize, &Button)| {
        let class = match (prominence, index, action) {
            (Prominence::Extra, ..) => "tool",
            (Prominence::Choice, 0, Some(_)) if play.model.read_untracked().to_send.is_none() => {
                "button lead primary"
            }
            (Prominence::Choice, 0, _) => "button lead",
            _ => "button",
        };
        let (is_disabled, action) = (action.is_none().then_some("true"), action.clone());
        let is_stepping = play.review.get_untracked().is_some();
        let repeats = is_stepping && index > 0 || action == Some(Action::Undo);
        let press = move |_| match action.clone() {
            Some(Action::ToggleHints) => play.toggle_hints(),
            Some(action @ (Action::Hint | Action::Challenge)) => play.act(action),
            Some(action @ Action::Undo) if prominence == Prominence::Tool => play.act(action),
            Some(action @ Action::Review(Some(_))) if is_stepping => play.act(action),
            Some(action) => play.act_on_board(action),
            None => {}
        };
        view! { <button type="button" class=class data-repeats=repeats.then_some("") aria-disabled=is_disabled on:click=press>{label.clone()}</button> }
    };
    buttons.iter().enumerate().map(button).collect_view().into_any()
}

fn stepper(play: NimPlay) -> AnyView {
    let binding = Binding::new(
        move || play.model.read().stepper.clone().unwrap_or_default(),
        move |text| play.act(Action::Type(text)),
    );
    let nudge = |face: &'static str, label: &'static str, nudge: Nudge| {
        view! { <button type="button" data-repeats class="button" aria-label=label on:click=move |_| play.act(Action::Nudge(nudge))>{face}</button> }
    };
    let enter = move |event: KeyboardEvent| {
        let action = play.model.read_untracked().shortcut(&event.key());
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

/// Each text gets a new button, because one that has copied goes on copying whatever it holds.
fn to_send(play: NimPlay) -> AnyView {
    let contents = Memo::new(move |_| {
        // A challenge is copied bare, so that it can be pasted into an address bar as well.
        let model = play.model.read();
        let (label, greeting, words, link) = match model.to_send.clone()? {
            ToSend::Turn if model.is_over() => {
                ("Copy link", "The end of our game of Nim.\n", String::new(), play.site.link())
            }
            ToSend::Turn => ("Copy link", "Your move at Nim.\n", String::new(), play.site.link()),
            ToSend::Challenge(link) => {
                ("Copy challenge", "Can you win this game of Nim?\n", String::new(), link)
            }
            ToSend::Result { words, link } => ("Copy result", "", words + "\n", link),
        };
        Some((label, greeting, words + &address::absolute(&link)))
    });
    (move || contents.get().map(|(label, greeting, text)| send_row(label, greeting, text)))
        .into_any()
}
