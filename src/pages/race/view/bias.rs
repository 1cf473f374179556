//! The race with any other coin.

use leptos::prelude::*;

use super::Raced;
use crate::chance::{Source, SourceKind, Symbol};
use crate::games::race::{Coins, Race};
use crate::pages::race::explain::play::bias_spot_name;
use crate::pages::race::jobs;
use crate::ui::job::use_job;
use crate::ui::widgets::{Binding, Fold, LitSpot, render_blocks};

const LOWEST_PERCENT: u8 = 1;
const HIGHEST_PERCENT: u8 = 99;
/// A race of this size is solved at every percentage in about a tenth of a second.
const MOST_STATES_FOR_EVERY_READING: u64 = 300;

fn applies_to(race: &Race) -> bool {
    race.coins == Coins::Shared && *race.source.kind() == SourceKind::Coin && race.players() > 1
}

pub fn bias(race: Raced) -> AnyView {
    let applies = Memo::new(move |_| race.read().as_ref().is_some_and(applies_to));
    (move || applies.get().then(|| untrack(|| section(race)))).into_any()
}

/// The whole percentage nearest to the race's own chance of heads.
fn own_percent(race: &Race) -> u8 {
    let heads = race.source.weight(Symbol::HEADS) as f64 / race.source.total() as f64;
    ((100.0 * heads).round() as u8).clamp(LOWEST_PERCENT, HIGHEST_PERCENT)
}

fn section(race: Raced) -> AnyView {
    let (fold, slider) = (Fold::new("bias"), Binding::local(""));
    // A new coin takes the slider with it. New patterns leave it where it was put.
    Effect::new(move |before: Option<Option<Source>>| {
        let coin = race.read().as_ref().map(|race| race.source.clone());
        if before.is_some_and(|before| before != coin) {
            slider.set(String::new());
        }
        coin
    });
    let percent = move || {
        let own = || race.read().as_ref().map(own_percent);
        slider.get().parse().ok().or_else(own).unwrap_or(LOWEST_PERCENT)
    };
    provide_context(LitSpot(Signal::derive(move || bias_spot_name(percent()))));

    // These jobs do not depend on the race's own bias, so a change in it need not run them again.
    let unbiased =
        move || Some(Race { source: Source::fair_coin(), ..race.get().filter(applies_to)? });
    let curves =
        use_job(move || Some(jobs::BIAS_CURVES.of(unbiased().filter(|_| fold.is_open())?)));
    let formula =
        use_job(move || Some(jobs::BIAS_FORMULA.of(fold.wanting(unbiased(), Race::is_slight)?)));
    // Every reading at once, so that the slider never waits; for a large race, only the one wanted.
    let readings = use_job(move || {
        let race = unbiased().filter(|_| fold.is_open())?;
        let wanted = if race.most_states() <= MOST_STATES_FOR_EVERY_READING {
            [LOWEST_PERCENT, HIGHEST_PERCENT]
        } else {
            [percent(); 2]
        };
        Some(jobs::BIAS_READINGS.of((race, wanted)))
    });
    let reading = readings.view(move |readings| {
        let (readings, index) = (readings.clone(), move || usize::from(percent() - LOWEST_PERCENT));
        (move || render_blocks(readings.get(index()..=index()).unwrap_or(&readings))).into_any()
    });
    let is_on_slider = move || {
        race.read()
            .as_ref()
            .is_none_or(|race| race.source.total() > 1 && 100 % race.source.total() == 0)
    };
    let shown = move || format!("{}%", percent());
    let body = view! {
        {curves.document()}
        <label class="slider">
            "Chance of heads"
            <input
                type="range"
                min=LOWEST_PERCENT.to_string()
                max=HIGHEST_PERCENT.to_string()
                prop:value=move || percent().to_string()
                aria-valuetext=shown
                on:input=move |event| slider.set(event_target_value(&event))
            />
            <strong aria-hidden="true">{shown}</strong>
        </label>
        <p class="note" hidden=is_on_slider>"The slider moves in whole percents, so it cannot stop on this race’s own coin."</p>
        <div aria-live="polite">{reading}</div>
        {move || fold.is_open().then(|| formula.body())}
    };
    fold.view("With a biased coin", formula.gist(), body.into_any())
}
