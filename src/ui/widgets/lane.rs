//! A pattern as things on the felt, which light up as it is matched and go dark when it falls back.

use leptos::prelude::*;

use super::{Binding, token};
use crate::chance::{Source, Symbol};
use crate::pattern::{Headway, Pattern};

/// A longer pattern is spelled out.
pub const MOST_TOKENS: usize = 12;

pub struct Lane {
    pub pattern: Pattern,
    pub source: Source,
    /// `None` before the first flip.
    pub headway: Signal<Option<Headway>>,
}

impl Lane {
    /// With an owner's name and text, a tap turns a token over.
    pub fn view(self, editable: Option<(&str, Binding)>) -> AnyView {
        let Self { pattern, source, headway } = self;
        if pattern.len() > MOST_TOKENS {
            return (move || spelled(&pattern, &source, headway.get())).into_any();
        }
        let place = |(place, &symbol): (usize, &Symbol)| {
            let (face, class) = (token(&source, symbol), move || light(place, headway.get()));
            let Some((name, text)) = editable else {
                return view! { <span class=class>{face}</span> }.into_any();
            };
            let mut turned = pattern.to_vec();
            turned[place] = Symbol::new((symbol.index() + 1) % source.size());
            let turned = source.spell(&turned);
            let label =
                format!("{}, place {} of {name}: turn over", source.name(symbol), place + 1);
            view! { <button type="button" data-repeats class=class aria-label=label on:click=move |_| text.set(turned.clone())>{face}</button> }.into_any()
        };
        pattern.iter().enumerate().map(place).collect_view().into_any()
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
    let held = source.spell(&pattern[..headway.map_or(0, |it| it.held.min(pattern.len()))]);
    let rest = whole[held.len()..].to_owned();
    view! { <span class="pattern spelled"><mark>{held}</mark>{rest}</span> }.into_any()
}
