//! The patterns and the rules. The table of matchups uses the controls for the rules too.

use leptos::prelude::*;

use crate::games::race::{Coins, Race, Ties};
use crate::link::Draft;
use crate::link::values::{Choice, items};
use crate::pages::race::link::{COINS, PLAYERS, TIES, read_ties};
use crate::pattern::Matches;
use crate::present::words::{Vocabulary, capitalised};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, PatternRows, Segmented, Select, SourcePicker, add_pattern, options,
};

#[component]
pub fn Setup(race: Memo<Option<Race>>) -> impl IntoView {
    let site = use_site();
    let source = site.source();
    let count = move || items(&site.text(PLAYERS)).len();
    let add = move |_| add_pattern(site, PLAYERS);
    // While the input has an error, the rule stays as it was, so that the controls keep still.
    let can_tie = Memo::new(move |before: Option<&bool>| {
        race.read().as_ref().map_or(before == Some(&true) || site.is_wrong(TIES), Race::can_tie)
    });
    view! {
        <section class="card flow" aria-label="Set-up">
            <PatternRows key=PLAYERS source fewest=1 />
            <div class="controls">
                <CoinsChoice />
                <SourcePicker patterns=PLAYERS />
                <button type="button" class="button" disabled=move || { count() >= Matches::CAPACITY } on:click=add>"Add player"</button>
                {move || can_tie.get().then(TieRule)}
            </div>
        </section>
    }
}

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
