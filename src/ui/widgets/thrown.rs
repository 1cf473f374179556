//! Dice as they have fallen.

use std::sync::Arc;

use leptos::prelude::*;

use crate::chance::{Source, SourceKind, Symbol, generator};
use crate::present::dice::{Face, Look, faces, faces_aloud};
use crate::ui::site::use_site;

pub fn thrown(faces: &[Face]) -> Option<AnyView> {
    let face = |Face { text, look, is_dropped }: &Face| {
        let look = match look {
            Look::Pips => "die",
            Look::Numeral => "tile",
            Look::Words => "term",
        };
        let class = format!("token {look}{}", if *is_dropped { " dropped" } else { "" });
        view! { <span class=class data-face=text.clone()>{text.clone()}</span> }.into_any()
    };
    (!faces.is_empty()).then(|| {
        view! { <span class="rolled" role="img" aria-label=faces_aloud(faces)>{faces.iter().map(face).collect_view()}</span> }.into_any()
    })
}

/// The latest draws of a game.
#[derive(Clone, PartialEq)]
pub struct Lately {
    pub source: Source,
    pub symbols: Vec<Symbol>,
    /// How many draws the game has had.
    pub draws: usize,
}

/// `None` while the link has an error.
type Latest = Arc<dyn Fn() -> Option<Lately> + Send + Sync>;

/// A line for the faces that made the latest draws, where those are the totals of several dice.
pub fn dice_behind(latest: Latest) -> AnyView {
    let is_thrown =
        |it: Lately| matches!(it.source.kind(), SourceKind::Dice(dice) if dice.count() > 1);
    let watched = Arc::clone(&latest);
    // A typo elsewhere must not move the buttons.
    let applies =
        Memo::new(move |before: Option<&bool>| watched().map_or(before == Some(&true), is_thrown));
    let line = move || {
        let latest = applies.get().then(|| Arc::clone(&latest));
        latest.map_or_else(|| ().into_any(), |latest| throws(latest).into_any())
    };
    line.into_any()
}

fn throws(latest: Latest) -> AnyView {
    let lately = Memo::new(move |_| latest());
    let site = use_site();
    let throws = move || {
        let Lately { source, symbols, draws } = lately.get()?;
        let rng = &mut generator(untrack(|| site.game()).0.into(), draws as u64);
        let throw = |&symbol| {
            let dice = thrown(&faces(&source.throw_behind(symbol, rng)?));
            Some(view! { <span>{dice} " = " {source.name(symbol).to_owned()}</span> })
        };
        Some(symbols.iter().filter_map(throw).collect_view())
    };
    view! { <div class="latest-dice">{throws}</div> }.into_any()
}
