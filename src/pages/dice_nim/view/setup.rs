use leptos::prelude::*;

use super::Settings;
use crate::pages::dice_nim::link::{HEAPS, STAKE};
use crate::pages::nim::explain::words::describe_heap_dice;
use crate::pages::nim::link::{LAST, TAKE};
use crate::pages::nim::view::{LastChoice, TakeRule};
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Field};

const PRESETS: [(&str, &str); 4] = [
    ("Three dice", "3xd6"),
    ("Three pairs", "3x2d6"),
    ("Five dice", "5xd6"),
    ("A mixed bag", "d6,2d6,d20"),
];

#[component]
pub fn Setup(settings: Settings) -> impl IntoView {
    let site = use_site();
    let reading = move || match &*settings.read() {
        Some(settings) => format!("Read as {}.", describe_heap_dice(settings.bet.heaps())),
        None => {
            "Give dice for each heap, as in d6,2d6,d20. 3x2d6 is three heaps of 2d6.".to_owned()
        }
    };
    let preset = move |(name, heaps): (&'static str, &'static str)| {
        let pick = move |_| site.edit_as_new_game(|draft| draft.set(HEAPS, heaps));
        let is_picked = move || (site.text(HEAPS) == heaps).to_string();
        view! { <button type="button" class="button" aria-pressed=is_picked on:click=pick>{name}</button> }
    };
    view! {
        <section class="card flow" aria-label="Set-up">
            <div class="controls bet-presets" role="group" aria-label="Some dice to try">{PRESETS.map(preset)}</div>
            <div class="bet-fields">
                <Field key=HEAPS placeholder="3x2d6" />
                <Field key=STAKE placeholder="5¢" />
            </div>
            <p class="note">{reading}</p>
            <div class="controls">
                <LastChoice binding=Binding::key(site, LAST) />
                <TakeRule binding=Binding::key(site, TAKE) />
            </div>
        </section>
    }
}
