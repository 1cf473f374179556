pub mod cells;
mod fill;
mod map;

use leptos::prelude::*;

use self::map::MapCard;
use super::explain::has_arguments;
use super::link::{AGAINST, LENGTH, shorten_to_fit};
use super::{ARGUMENTS, BEST_REPLIES, CYCLES, VERDICT};
use crate::games::race::Coins;
use crate::games::table::Matchups;
use crate::jobs::Job;
use crate::pages::race::link::{COINS, TIES};
use crate::pages::race::view::{CoinsChoice, TieRule};
use crate::present::document::Block;
use crate::ui::deferred::{When, deferred};
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Card, PageHeading, Select, SourcePicker, Spoiler, VerdictCard};

pub fn page() -> impl IntoView {
    let table: Memo<Option<Matchups>> = use_site().settings();
    let verdict = use_job(move || Some(VERDICT.of(table.get()?)));
    view! {
        <PageHeading>"One player opens with a pattern, and the other replies. Here is every race they could run."</PageHeading>
        <div class="columns">
            <Setup />
            <VerdictCard verdict />
        </div>
        {deferred!(When::Later, extras(table: Memo<Option<Matchups>>) => view! { <Explanations table /> })}
    }
}

#[component]
fn Setup() -> impl IntoView {
    let site = use_site();
    let lengths = |verb: &'static str| {
        (1..=Matchups::MOST_PATTERNS.ilog2())
            .map(move |length| (length.to_string(), format!("{verb} with a pattern of {length}")))
    };
    let same = (String::new(), "Reply with the same length".to_owned());
    let replies: Vec<_> = [same].into_iter().chain(lengths("Reply")).collect();
    // On one stream, different patterns of one length cannot finish together.
    let can_tie = Memo::new(move |_| {
        site.choice(COINS) == Some(Coins::Own)
            || !(site.text(AGAINST) + &site.text(TIES)).is_empty()
    });
    view! {
        <section class="card flow" aria-label="Set-up">
            <div class="controls">
                <Select label=LENGTH.label options=lengths("Open").collect() binding=Binding::key(site, LENGTH) />
                <Select label=AGAINST.label options=replies binding=Binding::key(site, AGAINST) />
            </div>
            <div class="controls">
                <CoinsChoice on_change=shorten_to_fit />
                <SourcePicker on_pick=shorten_to_fit />
                {move || can_tie.get().then(TieRule)}
            </div>
        </section>
    }
}

#[component]
fn Explanations(table: Memo<Option<Matchups>>) -> impl IntoView {
    let explanation = move |job: Job<Matchups, Vec<Block>>| {
        use_job(move || Some(job.of(table.get()?))).document()
    };
    let is_penneys = Memo::new(move |_| table.get().is_some_and(|table| has_arguments(&table)));
    let arguments = move || {
        view! { <Card title="Why, in three short arguments">{explanation(ARGUMENTS)}</Card> }
            .into_any()
    };
    view! {
        <MapCard table />
        <Spoiler>
            <div class="columns">
                <Card title="The best reply to each opening">{explanation(BEST_REPLIES)}</Card>
                <Card title="Round in circles">{explanation(CYCLES)}</Card>
            </div>
            {move || is_penneys.get().then(arguments)}
        </Spoiler>
    }
}
