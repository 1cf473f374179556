//! A distribution's chart, with a slider that goes through its bars.

use leptos::prelude::*;

use super::{Binding, LitSpot, render_blocks};
use crate::present::document::Block;
use crate::present::tails::Tails;

pub fn render_tails(Tails { chart, readings, middle }: &Tails) -> AnyView {
    let (slider, readings) = (Binding::local(&middle.to_string()), readings.clone());
    provide_context(LitSpot(Signal::derive(move || slider.get())));
    let last = readings.len() - 1;
    let reading =
        Signal::derive(move || readings.get(slider.get().parse::<usize>().ok()?).cloned());
    view! {
        <div class="tails-chart">{render_blocks(&[Block::Chart(chart.clone())])}</div>
        <label class="slider tails-slider">
            <span class="visually-hidden">"The chances on either side of a value"</span>
            <input type="range" min="0" max=last.to_string() prop:value=move || slider.get() aria-valuetext=move || reading.get().map(|all| all.join(", ")) on:input=move |event| slider.set(event_target_value(&event)) />
        </label>
        <p class="tail-chances" aria-hidden="true">{move || reading.get().map(|all| all.into_iter().map(|chance| view! { <span>{chance}</span> }).collect_view())}</p>
    }
    .into_any()
}
