//! The way out of the projector's view, which is otherwise all in `style/projector.css`.

use leptos::ev;
use leptos::prelude::*;
use web_sys::Element;

use crate::link::EMBED;
use crate::ui::browser::keys::ESCAPE;
use crate::ui::site::Site;

pub fn leave_projector(site: Site) -> AnyView {
    let leave = move || site.edit(|draft| draft.remove(EMBED));
    let listener = window_event_listener(ev::keydown, move |event| {
        let user = event_target::<Element>(&event).closest("dialog, .menu, input, textarea");
        let is_spare = !event.default_prevented() && matches!(user, Ok(None));
        if event.key_code() == ESCAPE && is_spare {
            leave();
        }
    });
    on_cleanup(move || listener.remove());
    view! { <button type="button" class="button leave" on:click=move |_| leave()>"Leave projector"</button> }
        .into_any()
}
