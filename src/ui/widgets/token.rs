//! Symbols and dice, drawn as the things themselves.

use leptos::prelude::*;

use crate::chance::{Source, SourceKind, Symbol};
use crate::present::dice::{Face, Look, faces_aloud};

/// A symbol as the thing itself: a coin, a die with pips, a card or a tile.
pub fn token(source: &Source, symbol: Symbol) -> AnyView {
    let name = source.name(symbol).to_owned();
    let has_pips = |symbol| matches!(source.name(symbol).as_bytes(), [b'1'..=b'6']);
    let look = match source.kind() {
        SourceKind::Coin if symbol == Symbol::HEADS => "coin heads",
        SourceKind::Coin => "coin tails",
        SourceKind::Dice(dice) if dice.count() == 1 && source.symbols().all(has_pips) => "die",
        _ if *source == Source::card_colours() && symbol == Symbol::RED => "playing-card red",
        _ if *source == Source::card_colours() => "playing-card",
        _ => "tile",
    };
    view! { <span class=format!("token {look}") data-face=name.clone()>{name.clone()}</span> }
        .into_any()
}

/// Dice as they have fallen, unless there are none.
pub fn thrown(faces: &[Face]) -> Option<AnyView> {
    let face = |face @ Face { text, look, is_dropped, .. }: &Face| {
        let look = match look {
            Look::Pips => "die",
            Look::Numeral => "tile",
            Look::Words => "term",
        };
        let class = format!("token {look}{}", if *is_dropped { " dropped" } else { "" });
        view! { <span class=class data-face=text.clone() data-badge=face.badge()>{text.clone()}</span> }.into_any()
    };
    (!faces.is_empty()).then(|| {
        view! { <span class="rolled" role="img" aria-label=faces_aloud(faces)>{faces.iter().map(face).collect_view()}</span> }.into_any()
    })
}
