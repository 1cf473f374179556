//! Text fields. They keep the raw text while it is typed, or the caret would jump.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

use super::Binding;
use super::trouble::{field_message, message_id, own_error};
use crate::link::{InputError, Key};
use crate::ui::browser::focus::hold_in_place;
use crate::ui::browser::keys::ENTER;
use crate::ui::browser::time::pause_background;
use crate::ui::site::use_site;

/// Workers wait this many milliseconds for another key, which would only outdate their work.
pub const BETWEEN_KEYS: f64 = 140.0;

#[component]
pub fn TextInput(
    #[prop(into)] label: Signal<String>,
    binding: Binding,
    /// The key that it is for, and whether that key's error is about this input.
    #[prop(optional)]
    fault: Option<(Key, Signal<bool>)>,
    /// Runs when the visitor leaves the input, or presses Enter.
    #[prop(optional)]
    on_finish: Option<Callback<()>>,
    #[prop(optional)] placeholder: &'static str,
    #[prop(optional)] numeric: bool,
) -> impl IntoView {
    let site = use_site();
    let wrong_key = move || fault.filter(|(_, is_wrong)| is_wrong.get()).map(|(key, _)| key);
    let enter = move |event| {
        pause_background(BETWEEN_KEYS);
        site.typing(|| binding.set(event_target_value(&event)));
    };
    let finish = move || {
        // Removing a focused input blurs it too, by which time its page may be gone.
        on_finish.and_then(|callback| callback.try_run(()));
        site.settle();
    };
    let press = move |event: KeyboardEvent| {
        if event.key_code() == ENTER {
            finish();
        }
    };
    view! {
        <input
            type="text"
            aria-label=label
            placeholder=placeholder
            inputmode=numeric.then_some("numeric")
            autocomplete="off"
            autocapitalize="off"
            spellcheck="false"
            aria-invalid=move || wrong_key().map(|_| "true")
            aria-describedby=move || wrong_key().map(message_id)
            prop:value=move || binding.get()
            on:beforeinput=|event| hold_in_place(event_target(&event))
            on:input=enter
            on:blur=move |_| finish()
            on:keydown=press
        />
    }
}

/// A labelled input for one key of the link.
#[component]
pub fn Field(
    key: Key,
    /// Where its text is kept, if not under its key.
    #[prop(optional)]
    binding: Option<Binding>,
    /// Its error, if its mistakes do not spoil the whole link.
    #[prop(optional)]
    error: Option<Signal<Option<InputError>>>,
    #[prop(optional)] placeholder: &'static str,
    #[prop(optional)] numeric: bool,
) -> impl IntoView {
    let site = use_site();
    let binding = binding.unwrap_or_else(|| Binding::key(site, key));
    let on_finish = Callback::new(move |()| {
        let is_in_link = binding.get() == site.text(key);
        if let Some(canonical) =
            site.canonical_text(key).filter(|canonical| is_in_link && *canonical != binding.get())
        {
            binding.set(canonical);
        }
    });
    let is_wrong = Signal::derive(move || match error {
        Some(error) => error.read().is_some(),
        None => site.is_wrong(key),
    });
    let message = match error {
        Some(error) => (move || error.get().map(own_error)).into_any(),
        None => field_message(key),
    };
    view! {
        <label class="field" class:numeric=numeric>
            <span>{key.label}</span>
            <TextInput label=key.label binding fault=(key, is_wrong) on_finish placeholder numeric />
        </label>
        {message}
    }
}

/// Tells text that was typed from text that was picked. A field that appears for unusual values
/// must not vanish under the caret when `1-30` passes through `1-3`.
#[derive(Clone, Copy)]
pub struct Typed {
    pub binding: Binding,
    last: RwSignal<Option<String>>,
}

impl Typed {
    pub fn new(inner: Binding) -> Self {
        let last = RwSignal::new(None);
        let set = move |text: String| {
            last.set(Some(text.clone()));
            inner.set(text);
        };
        Self { binding: Binding::new(move || inner.get(), set), last }
    }

    pub fn is_current(self) -> bool {
        self.last.get() == Some(self.binding.get())
    }

    pub fn forget(self) {
        self.last.set(None);
    }
}
