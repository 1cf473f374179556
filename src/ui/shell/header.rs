use leptos::ev;
use leptos::prelude::*;

use super::share::Share;
use crate::link::Draft;
use crate::ui::MenuEntry;
use crate::ui::browser::focus::focus_page;
use crate::ui::browser::keys::ESCAPE;
use crate::ui::site::use_site;

pub const NAME: &str = "Penney Arcade";

#[component]
pub fn Header(menu: &'static [MenuEntry]) -> impl IntoView {
    let site = use_site();
    let is_open = RwSignal::new(false);
    Effect::new(move || {
        site.track_openings();
        is_open.set(false);
    });
    let listeners = [
        window_event_listener(ev::click, move |event| {
            if event_target::<web_sys::Element>(&event)
                .closest("header button")
                .is_ok_and(|button| button.is_none())
            {
                is_open.set(false);
            }
        }),
        window_event_listener(ev::keydown, move |event| {
            if event.key_code() == ESCAPE {
                is_open.set(false);
            }
        }),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));

    let entry = |&(label, link): &MenuEntry| {
        let target = Draft::parse(link);
        let current =
            move || site.route().filter(|route| route.path == target.path()).map(|_| "page");
        view! { <a href=move || site.href(link) aria-current=current>{label}</a> }
    };
    view! {
        <header>
            <button type="button" class="button skip" on:click=move |_| focus_page()>"Skip to the page"</button>
            <a class="brand" href=move || site.href("#/")><img src="icon.svg" alt="" width="26" height="26" />{NAME}</a>
            <nav aria-label="Games" class:open=is_open>{menu.iter().map(entry).collect_view()}</nav>
            <Share />
            <button type="button" class="button menu-button" aria-expanded=move || is_open.get().to_string() on:click=move |_| is_open.set(!is_open.get())>"Menu"</button>
        </header>
    }
}
