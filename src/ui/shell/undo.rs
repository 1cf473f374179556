use leptos::prelude::*;

use crate::ui::browser::time::Timer;
use crate::ui::site::{Discarded, use_site};

/// After this many milliseconds, the way back is the browser's Back button.
const SHOWN_FOR: u32 = 12_000;

/// Says what the latest change gave up, and offers it back.
#[component]
pub fn UndoNotice() -> impl IntoView {
    let site = use_site();
    Effect::new(move |_: Option<Option<Timer>>| {
        site.discarded().map(|_| Timer::after(SHOWN_FOR, move || site.dismiss_discarded()))
    });
    let notice = move |discarded: Discarded| {
        let notice = discarded.notice;
        let undo = move |_| site.undo(discarded.clone());
        view! { <p>{notice} <button type="button" class="button" on:click=undo>"Undo that"</button></p> }.into_any()
    };
    view! { <div class="undo-notice" aria-live="polite">{move || site.discarded().map(notice)}</div> }
}
