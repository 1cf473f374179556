pub mod cells;
mod fill;
mod map;

use leptos::prelude::*;

use self::map::Map;
use super::explain::has_arguments;
use super::link::{AGAINST, LENGTH, shorten_to_fit};
use super::{ARGUMENTS, BEST_REPLIES, CYCLES, SUMMARY};
use crate::games::race::Coins;
use crate::games::table::Matchups;
use crate::jobs::Job;
use crate::link::values::SOURCE;
use crate::pages::race::link::{COINS, TIES};
use crate::pages::race::view::{CoinsChoice, TieRule, name_coins};
use crate::present::document::Block;
use crate::ui::job::{Priority, use_job, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, Fold, PageHeading, Select, SettingsLine, SourcePicker, Spoiler, SummaryCard,
};

type Table = Memo<Option<Matchups>>;

pub fn page() -> impl IntoView {
    let table: Table = use_site().settings();
    let summary = use_job_as(Priority::Headline, move || Some(SUMMARY.of(table.get()?)));
    let settings = SettingsLine {
        summary: Signal::derive(move || table.read().as_ref().map(describe)),
        keys: &[LENGTH, AGAINST, SOURCE, COINS, TIES],
        panel: || panel().into_any(),
    };
    view! {
        <PageHeading aside=settings.view()>"Every opening against every reply."</PageHeading>
        <div class="stage matchups">
            <Spoiler>
                <section class="card flow heat" aria-label="The table">
                    <Map table />
                </section>
            </Spoiler>
            <div class="side">
                <SummaryCard summary />
                <div class="folds"><Spoiler>{folds(table)}</Spoiler></div>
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

fn folds(table: Table) -> AnyView {
    let explanation = move |name,
                            title,
                            gist: &'static str,
                            job: Job<_, Vec<Block>>,
                            applies: fn(&Matchups) -> bool| {
        let fold = Fold::new(name);
        let blocks = use_job(move || Some(job.of(table.get().filter(|_| fold.is_open())?)));
        let gist = move || table.get().filter(applies).map(|_| gist.to_owned());
        fold.view(title, Signal::derive(gist), blocks.document())
    };
    let is_square = |table: &Matchups| table.length == table.against;
    [
        explanation(
            "why",
            "Why",
            "three short arguments cover all eight",
            ARGUMENTS,
            has_arguments,
        ),
        explanation(
            "replies",
            "Best replies",
            "to each opening, with the odds",
            BEST_REPLIES,
            |_| true,
        ),
        explanation("circles", "Round in circles", "where best replies lead", CYCLES, is_square),
    ]
    .into_any()
}
