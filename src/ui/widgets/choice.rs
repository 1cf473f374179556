//! Controls that pick one of a few words.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use crate::link::Key;
use crate::link::values::{Choice, OPPONENT, Opponent, normalise};
use crate::session::Navigation;
use crate::ui::site::{Site, use_site};

/// Text that a control shows and changes.
#[derive(Clone, Copy)]
pub struct Binding {
    /// A memo, so that a control is redrawn for its own text and not for every key of the link.
    text: Memo<String>,
    change: Callback<String>,
}

impl Binding {
    pub fn new(
        text: impl Fn() -> String + Send + Sync + 'static,
        change: impl Fn(String) + Send + Sync + 'static,
    ) -> Self {
        Self { text: Memo::new(move |_| text()), change: Callback::new(change) }
    }

    /// Text that belongs to the page alone, and not to its link.
    pub fn local(initial: &str) -> Self {
        let text = RwSignal::new(initial.to_owned());
        Self::new(move || text.get(), move |new| text.set(new))
    }

    pub fn key(site: Site, key: Key) -> Self {
        Self::new(move || site.text(key), move |text| site.set(key, &text))
    }

    pub fn get(self) -> String {
        self.text.get()
    }

    pub fn set(self, text: String) {
        self.change.run(text);
    }

    pub fn is(self, word: &str) -> bool {
        normalise(&self.get()).eq_ignore_ascii_case(word)
    }
}

/// The words that a control offers, each with its label.
pub type Options = Vec<(String, String)>;

pub fn options(pairs: &[(&str, &str)]) -> Options {
    pairs.iter().map(|&(word, label)| (word.to_owned(), label.to_owned())).collect()
}

/// A row of joined buttons, for two or three options.
#[component]
pub fn Segmented(label: &'static str, options: Options, binding: Binding) -> impl IntoView {
    let button = move |(word, label): (String, String)| {
        let chosen = word.clone();
        let pressed = move || binding.is(&word).to_string();
        view! { <button type="button" data-repeats aria-pressed=pressed on:click=move |_| binding.set(chosen.clone())>{label}</button> }
    };
    view! { <div class="segmented" role="group" aria-label=label>{options.into_iter().map(button).collect_view()}</div> }
}

/// A drop-down. Text that is none of the options is shown as it is.
#[component]
pub fn Select(label: &'static str, options: Options, binding: Binding) -> impl IntoView {
    let entries = move || {
        let mut options = options.clone();
        if !options.iter().any(|(word, _)| binding.is(word)) {
            options.push((normalise(&binding.get()), binding.get()));
        }
        let entry = |(word, label): (String, String)| {
            view! { <option prop:selected=binding.is(&word) value=word.clone()>{label}</option> }
        };
        options.into_iter().map(entry).collect_view()
    };
    view! {
        <span class="select">
            <select aria-label=label on:change=move |event| binding.set(event_target_value(&event))>{entries}</select>
        </span>
    }
}

pub fn opponent_picker() -> AnyView {
    let options = options(&[
        (Opponent::Perfect.word(), "vs Perfect"),
        (Opponent::Medium.word(), "vs Medium"),
        (Opponent::Easy.word(), "vs Easy"),
        (Opponent::Human.word(), "Two players"),
        (Opponent::Link.word(), "By link"),
    ]);
    view! { <Select label=OPPONENT.label options binding=Binding::key(use_site(), OPPONENT) /> }
        .into_any()
}

/// Tabs over one panel. The binding holds the chosen tab's name, and the children follow it.
#[component]
pub fn Tabs(
    label: &'static str,
    names: &'static [&'static str],
    binding: Binding,
    children: Children,
) -> impl IntoView {
    let tab = move |(index, &name): (usize, &&'static str)| {
        let step = move |event: KeyboardEvent| {
            let next = match event.key().as_str() {
                "ArrowRight" => (index + 1) % names.len(),
                "ArrowLeft" => (index + names.len() - 1) % names.len(),
                _ => return,
            };
            binding.set(names[next].to_owned());
            let list = event_target::<HtmlElement>(&event).parent_element();
            if let Some(tab) = list
                .and_then(|list| list.query_selector(&format!(":nth-child({})", next + 1)).ok()?)
            {
                _ = tab.unchecked_into::<HtmlElement>().focus();
            }
        };
        view! {
            <button
                type="button"
                role="tab"
                aria-selected=move || binding.is(name).to_string()
                tabindex=move || if binding.is(name) { "0" } else { "-1" }
                on:click=move |_| binding.set(name.to_owned())
                on:keydown=step
            >
                {name}
            </button>
        }
    };
    view! {
        <div class="tabs" role="tablist" aria-label=label>{names.iter().enumerate().map(tab).collect_view()}</div>
        <div class="flow" role="tabpanel" aria-label=move || binding.get()>{children()}</div>
    }
}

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
