use leptos::prelude::*;

use crate::link::Key;
use crate::session::Navigation;
use crate::ui::site::use_site;

/// A row of named values to try for one key. Picking one also clears the `stale` keys.
pub fn presets(
    key: Key,
    named: &'static [(&'static str, &'static str)],
    stale: &'static [Key],
) -> AnyView {
    let site = use_site();
    let preset = move |&(name, text): &'static (&'static str, &'static str)| {
        let pick = move |_| {
            site.edit_with(Navigation::Push, |draft| {
                draft.set(key, text);
                draft.remove_all(stale);
            });
        };
        let is_picked = move || (site.text(key) == text).to_string();
        view! { <button type="button" class="button" aria-pressed=is_picked on:click=pick>{name}</button> }
    };
    let buttons = named.iter().map(preset).collect_view();
    view! { <div class="presets" role="group" aria-label="Some dice to try" hidden=move || site.is_puzzle()>{buttons}</div> }.into_any()
}
