//! The worked questions, to search and to start from.

use leptos::ev::{self, KeyboardEvent, MouseEvent};
use leptos::prelude::*;
use web_sys::Element;

use super::focus::{is_touch, take_text};
use crate::link::Draft;
use crate::pages::ask::worked::destination;
use crate::pages::library::WORKED;
use crate::pages::library::view::Library;
use crate::ui::browser::address;
use crate::ui::browser::focus::find;
use crate::ui::browser::keys::ENTER;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Dialog};

/// The list has a step of its own in the history, so that Back closes it and does no more.
pub fn library_button() -> AnyView {
    let (site, is_open) = (use_site(), RwSignal::new(false));
    let was_touched = StoredValue::new(false);
    let open = move |event: MouseEvent| {
        was_touched.set_value(is_touch(&event));
        _ = window().history().and_then(|entries| entries.push_state(&entries.state()?, ""));
        is_open.set(true);
    };
    let going_back = window_event_listener(ev::popstate, move |_| is_open.set(false));
    on_cleanup(move || going_back.remove());
    let dialog = move || {
        let takes_focus = !was_touched.get_value();
        view! {
            <Dialog title="Worked questions" on_close=Callback::new(move |()| close(is_open))>
                {library(is_open, takes_focus)}
            </Dialog>
        }
        .into_any()
    };
    view! {
        <button type="button" class="button worked-button" hidden=move || site.is_puzzle() on:click=open>"Start from a worked question"</button>
        {move || is_open.get().then(dialog)}
    }
    .into_any()
}

fn close(is_open: RwSignal<bool>) {
    if is_open.try_get_untracked() == Some(true) {
        is_open.set(false);
        address::take_back();
    }
}

fn library(is_open: RwSignal<bool>, takes_focus: bool) -> AnyView {
    Effect::new(move |_: Option<_>| takes_focus.then(|| take_text(".classics input")));
    let open_first = |event: KeyboardEvent| {
        if event.key_code() == ENTER && event_target::<Element>(&event).tag_name() == "INPUT" {
            event.prevent_default();
            _ = find(".classics a").map(|first| first.click());
        }
    };
    // A question takes over the list's step, unless it is the one that is already asked.
    let site = use_site();
    let pick = move |event: MouseEvent| {
        let anchor = event_target::<Element>(&event).closest("a").ok().flatten();
        let Some(link) = anchor.and_then(|anchor| anchor.get_attribute("href")) else { return };
        if event.ctrl_key() || event.meta_key() || event.shift_key() {
            return;
        }
        event.prevent_default();
        if Draft::parse(&link).link() == site.link() {
            close(is_open);
        } else {
            is_open.set(false);
            // Until the click is over, the page may still write the address that it is leaving.
            request_animation_frame(move || _ = window().location().replace(&link));
        }
    };
    view! {
        <div class="classics" on:keydown=open_first on:click=pick>
            <Library exhibits=Signal::stored(WORKED.exhibits().collect()) query=Binding::local("") link=destination
                label="Search the worked questions" placeholder="coupon, ruin, birthday, reroll…"
                advice="Close this, and tap the parts of the sentence to ask your own." />
        </div>
    }
    .into_any()
}
