//! What is flipped, and the rule for a tie. The table of matchups uses these controls too.

use leptos::prelude::*;

use crate::chance::Source;
use crate::games::race::{Coins, Race, Ties};
use crate::link::Draft;
use crate::link::values::{Choice, SOURCE};
use crate::pages::race::ON_OTHER_COINS;
use crate::pages::race::link::{COINS, PLAYERS, RaceSettings, TIES, read_ties};
use crate::present::words::{Vocabulary, capitalised, name_source};
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Segmented, Select, SettingsLine, SourcePicker, options};

pub fn settings_line(race: Memo<Option<Race>>) -> AnyView {
    let summary = move || race.get().map(|race| capitalised(&name_coins(&race.source, race.coins)));
    view! { <SettingsLine summary=Signal::derive(summary) keys=&[SOURCE, COINS, TIES]>{panel()}</SettingsLine> }
        .into_any()
}

/// `one fair coin`, `a fair coin each`, `random letters, a stream each`.
pub fn name_coins(source: &Source, coins: Coins) -> String {
    let name = name_source(source);
    match (name.strip_prefix("one "), coins) {
        (_, Coins::Shared) => name,
        (Some(thing), Coins::Own) => format!("a {thing} each"),
        (None, Coins::Own) => format!("{name}, a {} each", Vocabulary::of(source).coin),
        (Some(thing), Coins::Turns) => format!("a {thing} each, in turns"),
        (None, Coins::Turns) => format!("{name}, in turns"),
    }
}

fn panel() -> impl IntoView {
    let site = use_site();
    let settings = site.settings::<RaceSettings>();
    let race = move || Some(settings.get()?.race);
    // While the input has an error, the rule stays as it was, so that the controls keep still.
    let can_tie = Memo::new(move |before: Option<&bool>| {
        race().map_or(before == Some(&true) || site.is_wrong(TIES), |race| race.can_tie())
    });
    let other_coins = use_job(move || {
        let race = race().filter(|race| race.players() > 1 && !site.hides_answers())?;
        Some(ON_OTHER_COINS.of(race))
    });
    view! {
        <div class="controls">
            <CoinsChoice />
            <SourcePicker patterns=PLAYERS />
            {move || can_tie.get().then(TieRule)}
        </div>
        {other_coins.document()}
    }
}

/// One shared coin, or a coin each, flipped together or in turns.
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
        let options = options(&[
            (Coins::Shared.word(), &shared),
            (Coins::Own.word(), &own),
            (Coins::Turns.word(), "In turns"),
        ]);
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
