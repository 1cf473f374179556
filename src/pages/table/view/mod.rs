mod map;

use leptos::prelude::*;

use self::map::Map;
use super::link::{AGAINST, LENGTH, shorten_to_fit};
use super::{POST, SECTIONS, SUMMARY};
use crate::games::race::Coins;
use crate::games::table::Matchups;
use crate::jobs::Placement;
use crate::link::values::SOURCE;
use crate::pages::race::link::{COINS, TIES};
use crate::pages::race::view::{CoinsChoice, TieRule, name_coins};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, PageHeading, Sections, Select, SettingsLine, SourcePicker, Spoiler, SummaryCard,
    offer_post, onward, use_summary,
};

pub fn page() -> impl IntoView {
    let table = use_site().settings::<Matchups>();
    let summary = use_summary(SUMMARY, table);
    offer_post(POST, move || table.get());
    let described = Signal::derive(move || table.read().as_ref().map(describe));
    let settings = view! {
        <SettingsLine summary=described keys=&[LENGTH, AGAINST, SOURCE, COINS, TIES]>{panel()}</SettingsLine>
    };
    view! {
        <PageHeading aside=settings.into_any()>"Every opening against every reply."</PageHeading>
        <div class="stage matchups">
            <Spoiler>
                <section class="card flow heat" aria-label="The table">
                    <Map table />
                </section>
            </Spoiler>
            <div class="side">
                <SummaryCard summary />
                <div class="folds">{Sections::new(SECTIONS, table).with_vary::<Matchups>().view(Placement::Below)} {onward(summary, None)}</div>
            </div>
        </div>
    }
}

fn describe(Matchups { length, against, source, coins, .. }: &Matchups) -> String {
    let lengths = if length == against {
        format!("Length {length}")
    } else {
        format!("{length} against {against}")
    };
    if source.is_fair_coin() && *coins == Coins::Shared {
        return lengths;
    }
    format!("{lengths}, {}", name_coins(source, *coins))
}

fn panel() -> impl IntoView {
    let site = use_site();
    let lengths = |verb: &'static str| {
        (1..=Matchups::MOST_PATTERNS.ilog2())
            .map(move |length| (length.to_string(), format!("{verb} with a pattern of {length}")))
    };
    let same = (String::new(), "Reply with the same length".to_owned());
    let replies: Vec<_> = [same].into_iter().chain(lengths("Reply")).collect();
    // On one stream, different patterns of one length cannot finish together.
    let can_tie = Memo::new(move |_| match site.choice(COINS) {
        Some(Coins::Own) => true,
        Some(Coins::Turns) => site.is_wrong(TIES),
        _ => !(site.text(AGAINST) + &site.text(TIES)).is_empty(),
    });
    view! {
        <div class="controls">
            <Select label=LENGTH.label options=lengths("Open").collect() binding=Binding::key(site, LENGTH) />
            <Select label=AGAINST.label options=replies binding=Binding::key(site, AGAINST) />
            <CoinsChoice on_change=shorten_to_fit />
            <SourcePicker on_pick=shorten_to_fit />
            {move || can_tie.get().then(TieRule)}
        </div>
    }
}
