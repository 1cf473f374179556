//! The controls for how a race is run, on any page that runs races.

use leptos::prelude::*;

use crate::games::race::{Coins, Ties};
use crate::link::Draft;
use crate::link::values::Choice;
use crate::pages::race::link::{COINS, TIES, read_ties};
use crate::present::words::{Vocabulary, capitalised};
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Segmented, Select, options};

/// One shared coin, or a coin each.
#[component]
pub fn CoinsChoice(#[prop(optional)] on_change: Option<fn(&mut Draft)>) -> impl IntoView {
    let site = use_site();
    let binding = Binding::new(
        move || site.text(COINS),
        move |coins| {
            site.edit(|draft| {
                draft.set(COINS, &coins);
                on_change.inspect(|on_change| on_change(draft));
            });
        },
    );
    let source = site.source();
    let coin = Memo::new(move |_| source.get().map(|source| Vocabulary::of(&source).coin));
    move || {
        let coin = coin.get().unwrap_or("coin");
        let (shared, own) = (format!("One shared {coin}"), capitalised(&format!("a {coin} each")));
        let options = options(&[(Coins::Shared.word(), &shared), (Coins::Own.word(), &own)]);
        view! { <Segmented label=COINS.label options binding /> }
    }
}

#[component]
pub fn TieRule() -> impl IntoView {
    let site = use_site();
    let binding = Binding::new(
        move || {
            read_ties(&site.draft()).map_or_else(|_| site.text(TIES), |ties| ties.word().to_owned())
        },
        move |ties| site.set(TIES, &ties),
    );
    let options = options(&[
        (Ties::Draw.word(), "A tie is a draw"),
        (Ties::Restart.word(), "After a tie, start over"),
        (Ties::Continue.word(), "After a tie, carry on"),
    ]);
    view! { <Select label=TIES.label options binding /> }
}
