mod setup;
mod tray;

use leptos::prelude::*;

use self::setup::Setup;
use self::tray::Tray;
use super::explain::gain::unit;
use super::link::{DiceNimSettings, OFFER};
use super::{GAIN, LOSING_ROLLS, NIM_SUMS, SIMULATION, VERDICT};
use crate::games::dice_nim::Bet;
use crate::jobs::Job;
use crate::present::document::Block;
use crate::ui::deferred::{When, deferred};
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Card, Field, PageHeading, SimulationCard, Spoiler, VerdictCard, input_alert,
};

type Settings = Memo<Option<DiceNimSettings>>;

pub fn page() -> impl IntoView {
    let settings: Settings = use_site().settings();
    let verdict = use_job(move || settings.get().map(|it| VERDICT.of((it.bet, it.stake))));
    let simulation = Signal::derive(move || Some(SIMULATION.of(&settings.get()?.bet)));
    view! {
        <PageHeading>
            "Dice set the heaps, and both sides play Nim perfectly. What should the first player stake?"
        </PageHeading>
        <div class="columns">
            <Setup settings />
            <VerdictCard verdict />
        </div>
        <Tray settings />
        {deferred!(When::Later, extras(settings: Settings) => view! { <Working settings /> })}
        <SimulationCard simulation verdict />
    }
}

#[component]
fn Working(settings: Settings) -> impl IntoView {
    view! {
        <div class="columns">
            <Spoiler>
                <Card title="Why: the losing rolls">{explanation(settings, LOSING_ROLLS)}</Card>
            </Spoiler>
            <div class="bet-cards">
                <Spoiler>
                    <Card title="How the nim-sum falls">{explanation(settings, NIM_SUMS)}</Card>
                </Spoiler>
                <OtherStake settings />
            </div>
        </div>
    }
}

fn explanation(settings: Settings, job: Job<Bet, Vec<Block>>) -> AnyView {
    use_job(move || Some(job.of(settings.get()?.bet))).document()
}

#[component]
fn OtherStake(settings: Settings) -> impl IntoView {
    let site = use_site();
    let gain = use_job(move || {
        let DiceNimSettings { bet, stake, offer } = settings.get()?;
        (!site.hides_answers()).then_some(GAIN.of((bet, stake, offer.ok()?)))
    });
    let error = move || Some(settings.get()?.offer.err()?.error);
    let alert = move || error().map(|error| input_alert(error, ().into_any()));
    let unit =
        move || settings.read().as_ref().map(|it| unit(it.stake.currency)).unwrap_or_default();
    view! {
        <Card title="At any other stake">
            <div class="bet-fields"><Field key=OFFER placeholder="the same" is_wrong=Signal::derive(move || error().is_some()) /></div>
            <p class="note">{unit}</p>
            {alert}
            <p class="note" hidden=move || !site.hides_answers()>"Who gains is hidden until you show the answer."</p>
            <div aria-live="polite">{gain.document()}</div>
        </Card>
    }
}
