use leptos::prelude::*;

use super::{Exhibit, search};
use crate::present::words::Noun;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, TextInput};

/// A search field, and under it whatever matches.
#[component]
pub fn Library(
    exhibits: Vec<Exhibit>,
    noun: Noun,
    label: &'static str,
    placeholder: &'static str,
    /// What to do when nothing matches.
    advice: &'static str,
    /// How many are listed until the visitor searches, or asks for all.
    #[prop(default = usize::MAX)]
    leading: usize,
) -> impl IntoView {
    let (query, shows_all) = (Binding::local(""), RwSignal::new(false));
    let all = noun.counted(exhibits.len() as u64);
    let found = Memo::new(move |_| search(&exhibits, &query.get()));
    let is_searching = move || !query.get().trim().is_empty();
    let is_cut = move || !is_searching() && !shows_all.get();
    let status = move || match found.read().len() {
        _ if !is_searching() => String::new(),
        0 => format!("None has those words. {advice}"),
        count => noun.counted(count as u64),
    };
    let shown = move || {
        let mut shown = found.get();
        if is_cut() {
            shown.truncate(leading);
        }
        list(shown)
    };
    view! {
        <div class="library flow">
            <TextInput label placeholder binding=query />
            <p class="note" role="status">{status}</p>
            {shown}
            <button type="button" class="button" hidden=move || is_searching() || found.read().len() <= leading on:click=move |_| shows_all.set(is_cut())>
                {move || if is_cut() { format!("Show all {all}") } else { "Show fewer".to_owned() }}
            </button>
        </div>
    }
}

pub fn list(exhibits: Vec<Exhibit>) -> AnyView {
    let site = use_site();
    let card = move |Exhibit { title, story, kind, link, .. }| {
        view! {
            <li>
                <a href=move || site.href(&link)>
                    <strong>{title}</strong> " " <small>{kind}</small> " " <span class="note">{story}</span>
                </a>
            </li>
        }
    };
    view! { <ul class="exhibits">{exhibits.into_iter().map(card).collect_view()}</ul> }.into_any()
}
