//! The race with any other coin.

use leptos::prelude::*;

use crate::chance::Symbol;
use crate::games::race::Race;
use crate::pages::race::explain::spot::bias_spot_name;
use crate::pages::race::jobs::Bias;
use crate::ui::job::use_job;
use crate::ui::widgets::{Binding, Card, LitSpot, render_blocks};

#[component]
pub fn BiasCard(race: Memo<Option<Race>>) -> impl IntoView {
    let applies = Memo::new(move |_| race.read().as_ref().is_some_and(Bias::applies_to));
    move || applies.get().then(|| card(race))
}

/// The whole percentage nearest to the race's own chance of heads.
fn own_percent(race: &Race) -> u8 {
    let heads = f64::from(race.source.weight(Symbol::HEADS)) / f64::from(race.source.total());
    ((100.0 * heads).round() as u8).clamp(Bias::LOWEST_PERCENT, Bias::HIGHEST_PERCENT)
}

fn card(race: Memo<Option<Race>>) -> AnyView {
    let slider = Binding::local("");
    let percent = move || {
        let own = || race.read().as_ref().map(own_percent);
        slider.get().parse().ok().or_else(own).unwrap_or(Bias::LOWEST_PERCENT)
    };
    provide_context(LitSpot(Signal::derive(move || bias_spot_name(percent()))));

    let unbiased = move || race.get().filter(Bias::applies_to).map(Bias::unbiased);
    let curves = use_job(move || unbiased().map(Bias::Curves));
    let readings = use_job(move || Some(Bias::readings(unbiased()?, percent())));
    let formula = use_job(move || unbiased().map(Bias::Formula));
    let reading = readings.view(move |readings| {
        let readings = readings.clone();
        (move || render_blocks(Bias::pick(&readings, percent()))).into_any()
    });
    let is_on_slider = move || {
        race.read()
            .as_ref()
            .is_none_or(|race| race.source.total() > 1 && 100 % race.source.total() == 0)
    };
    let shown = move || format!("{}%", percent());
    view! {
        <Card title="With a biased coin">
            <div class="columns">
                {curves.document()}
                <div class="flow">
                    <label class="slider">
                        "Chance of heads"
                        <input
                            type="range"
                            min=Bias::LOWEST_PERCENT.to_string()
                            max=Bias::HIGHEST_PERCENT.to_string()
                            prop:value=move || percent().to_string()
                            aria-valuetext=shown
                            on:input=move |event| slider.set(event_target_value(&event))
                        />
                        <strong aria-hidden="true">{shown}</strong>
                    </label>
                    <p class="note" hidden=is_on_slider>"The slider moves in whole percents, so it cannot stop on this race’s own coin."</p>
                    <div aria-live="polite">{reading}</div>
                    {formula.document()}
                </div>
            </div>
        </Card>
    }
    .into_any()
}
