//! A pattern as things on the play area, which light up as it is matched and go dark when it falls back.

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{Binding, token};
use crate::chance::{Source, Symbol};
use crate::pattern::{Headway, Pattern};

/// A longer pattern is spelled out.
pub const MOST_TOKENS: usize = 12;

#[derive(Clone, Copy)]
pub struct Lane {
    /// `None` while its text cannot be read.
    pub pattern: Memo<Option<(Pattern, Source)>>,
    /// `None` before the first flip.
    pub headway: Signal<Option<Headway>>,
}

impl Lane {
    /// Draws the lane. Given its owner's name and text, a tap turns a token over. The lane is one stop for the Tab
    /// key, and the arrows move along it.
    pub fn view(self, editable: Option<(&str, Binding)>) -> AnyView {
        let long = move || {
            let (pattern, source) =
                self.pattern.get().filter(|(pattern, _)| pattern.len() > MOST_TOKENS)?;
            Some(spelled(&pattern, &source, self.headway.get()))
        };
        let places = (0..MOST_TOKENS).map(|place| self.place(place, editable));
        (long, places.collect_view()).into_any()
    }

    /// Each place follows its own symbol, so that a keystroke redraws only those that it changes.
    fn place(self, place: usize, editable: Option<(&str, Binding)>) -> AnyView {
        let shown = Memo::new(move |_| {
            let read = self.pattern.read();
            let (pattern, source) =
                read.as_ref().filter(|(pattern, _)| pattern.len() <= MOST_TOKENS)?;
            Some((*pattern.get(place)?, source.clone()))
        });
        let editable = editable.map(|(name, text)| (name.to_owned(), text));
        let view = move || {
            let (symbol, source) = shown.get()?;
            let (face, class) = (token(&source, symbol), move || light(place, self.headway.get()));
            let Some((name, text)) = editable.clone() else {
                return Some(view! { <span class=class>{face}</span> }.into_any());
            };
            let label =
                format!("{}, place {} of {name}: turn over", source.name(symbol), place + 1);
            let turn = move |_| _ = self.turned(place).map(|turned| text.set(turned));
            Some(view! { <button type="button" data-repeats class=class tabindex=(place > 0).then_some("-1") aria-label=label on:click=turn on:keydown=|event| step(&event)>{face}</button> }.into_any())
        };
        view.into_any()
    }

    fn turned(self, place: usize) -> Option<String> {
        let (pattern, source) = self.pattern.get_untracked()?;
        let mut turned = pattern.to_vec();
        let symbol = turned.get_mut(place)?;
        *symbol = Symbol::new((symbol.index() + 1) % source.size());
        Some(source.spell(&turned))
    }
}

fn step(event: &KeyboardEvent) {
    let token = event_target::<HtmlElement>(event);
    let next = match event.key().as_str() {
        _ if event.alt_key() || event.meta_key() => None,
        "ArrowRight" => token.next_element_sibling(),
        "ArrowLeft" => token.previous_element_sibling(),
        _ => None,
    };
    if let Some(next) = next {
        event.prevent_default();
        _ = next.unchecked_into::<HtmlElement>().focus();
    }
}

fn light(place: usize, headway: Option<Headway>) -> &'static str {
    match headway {
        None => "token-button",
        Some(Headway { held, .. }) if place < held => "token-button lit",
        Some(Headway { before, .. }) if place < before => "token-button unlit fallen",
        Some(_) => "token-button unlit",
    }
}

fn spelled(pattern: &Pattern, source: &Source, headway: Option<Headway>) -> AnyView {
    let whole = source.spell(pattern);
    let held =
        source.spell(&pattern[..headway.map_or(0, |headway| headway.held.min(pattern.len()))]);
    let rest = whole[held.len()..].to_owned();
    view! { <span class="pattern spelled"><mark>{held}</mark>{rest}</span> }.into_any()
}
