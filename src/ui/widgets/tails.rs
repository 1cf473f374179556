//! A chart of distributions, with a switch of how to read it and a slider that goes through its bins.

use leptos::prelude::*;

use super::{Binding, LitSpot, Segmented, options, render_blocks, render_text};
use crate::present::document::{Block, Chart};
use crate::present::tails::{Reading, Tails};

/// Shows any such chart. The switch keeps its place from one to the next.
pub fn use_tails() -> impl Fn(&Tails) -> AnyView + Copy + Send + Sync {
    let switch = Binding::local(Reading::Exactly.label());
    move |tails| render_tails(tails, switch)
}

fn render_tails(tails: &Tails, switch: Binding) -> AnyView {
    let (slider, last) = (Binding::local(&tails.middle.to_string()), tails.readings[0].1.len() - 1);
    provide_context(LitSpot(Signal::derive(move || slider.get())));
    let (tails, labels) = (StoredValue::new(tails.clone()), Reading::ALL.map(Reading::label));
    let reading = move || labels.iter().position(|label| switch.is(label)).unwrap_or(0);
    let chart = move || {
        let Tails { chart, readings, .. } = &*tails.read_value();
        let drawing = readings[reading()].0.clone();
        render_blocks(&[Block::Chart(Chart { drawing, ..chart.clone() })])
    };
    let said = move || {
        let bin = slider.get().parse().unwrap_or(0).min(last);
        tails.read_value().readings[reading()].1[bin].clone()
    };
    view! {
        <Segmented label="The chance of each value" options=options(&labels.map(|label| (label, label))) binding=switch />
        <div class="tails-chart">{chart}</div>
        <label class="slider tails-slider">
            <span class="visually-hidden">"The value to read the chart at"</span>
            <input type="range" min="0" max=last.to_string() prop:value=move || slider.get() aria-valuetext=move || said().to_string() on:input=move |event| slider.set(event_target_value(&event)) />
        </label>
        <p class="tail-chances" aria-hidden="true">{move || render_text(&said())}</p>
    }
    .into_any()
}
