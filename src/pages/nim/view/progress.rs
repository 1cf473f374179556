//! The link that carries a visitor's progress to another device, or keeps it safe.

use leptos::prelude::*;

use super::play::NimPlay;
use crate::ui::browser::address;
use crate::ui::widgets::{CopyButton, SectionFrame};

const WHY: &str = "Your record, levels, daily puzzles, purses and best streak are kept only in this \
    browser, and Safari may erase them after a week without a visit. Keep this link, or open it on \
    another device. It adds to what is there, and counts nothing twice.";

/// It is absent until there is something to keep.
pub fn progress_section(frame: SectionFrame, play: NimPlay) -> AnyView {
    let subtitle = Memo::new(move |_| play.session.read().earnings());
    let is_wanted = Memo::new(move |_| frame.is_open() && subtitle.read().is_some());
    let made = Memo::new(move |_| is_wanted.get().then(|| play.session.read().progress_link())?);
    Effect::new(move || {
        if is_wanted.get() && made.read().is_none() {
            untrack(|| play.name_device());
        }
    });
    // Each link gets a new button, because one that has copied goes on copying whatever it holds.
    let row = move || {
        let made = made.get()?;
        let text = Signal::stored(address::absolute(&made.link));
        let cut = "A link cannot hold it all, so the oldest daily puzzles or purses are left out.";
        Some(view! {
            <div class="copy-row nim-progress"><code tabindex="0">{text}</code><CopyButton label="Copy progress" text /></div>
            {(!made.is_whole).then(|| view! { <p class="note">{cut}</p> })}
        })
    };
    frame.view_with_subtitle(subtitle.into(), view! { <p class="note">{WHY}</p> {row} })
}
