//! The table: the state of play, the board, and the buttons beneath it.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::board::Board;
use super::play::Play;
use crate::pages::nim::explain::pick::Nudge;
use crate::pages::nim::explain::scene::{Button, Scene};
use crate::pages::nim::link::Mode;
use crate::pages::nim::session::Action;
use crate::ui::browser::address;
use crate::ui::widgets::{Binding, CopyButton, ErrorAlert, TextInput, render_blocks, render_text};

#[component]
pub fn Felt(play: Play) -> impl IntoView {
    let Play { scene, site, .. } = play;
    let words = move |of: fn(&Scene) -> String| move || of(&scene.read());
    let part = move |render: fn(Play, &Scene) -> AnyView| move || render(play, &scene.read());
    let has_stepper = Memo::new(move |_| scene.read().stepper.is_some());
    let sends_link = Memo::new(move |_| scene.read().sends_link);
    let streak = move || {
        let settings = play.settings.get().filter(|settings| settings.mode == Mode::Practice)?;
        let streak = play.session.read().practice(&settings).streak;
        Some(view! { <h3>{format!("Streak: {streak}")}</h3> }.into_any())
    };
    view! {
        <section class="felt flow nim-table" class:idle=move || site.error().is_some() aria-label="Game">
            <ErrorAlert />
            <div class="card-head">
                <h2>{words(|scene| scene.title.clone())}</h2>
                <p class="note">{words(|scene| scene.story.clone())}</p>
            </div>
            <Board play />
            <p class="note standing">{part(|_, scene| render_text(&scene.standing))}</p>
            <div class="nim-buttons">
                <div class="nim-score" aria-live="polite">{streak} {play.purse.view(|purse| render_blocks(&purse[..1]))}</div>
                {move || has_stepper.get().then(|| stepper(play))}
                {move || sends_link.get().then(|| link_to_send(play))}
                <div class="controls">{part(|play, scene| buttons(play, &scene.choices, true))}</div>
                <div class="controls">{part(|play, scene| buttons(play, &scene.tools, false))}</div>
            </div>
            <p class="visually-hidden" role="status">{words(Scene::spoken)}</p>
            <p class="visually-hidden" role="status">{words(|scene| scene.preview.clone())}</p>
        </section>
    }
}

/// A button that is out of use can still hold the focus, so that the focus is never lost.
fn buttons(play: Play, buttons: &[Button], leads: bool) -> AnyView {
    let button = |(index, Button { label, action }): (usize, &Button)| {
        let class =
            if leads && index == 0 && action.is_some() { "button primary" } else { "button" };
        let (is_disabled, action) = (action.is_none().then_some("true"), action.clone());
        let is_stepping = play.review.get_untracked().is_some();
        let repeats = is_stepping && index > 0 && leads || action == Some(Action::Undo);
        let press = move |_| match action.clone() {
            Some(Action::ToggleHints) => play.toggle_hints(),
            Some(action @ Action::Undo) => play.act(action),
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

fn link_to_send(play: Play) -> AnyView {
    let link = Signal::derive(move || address::absolute(&play.site.link()));
    view! { <div class="copy-row"><code tabindex="0">{link}</code><CopyButton label="Copy link" text=link leads=true /></div> }
        .into_any()
}
