//! The best way to play: for each line with a choice, a rule, a table, or a map with its sliders.

use std::sync::Arc;

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use super::{Binding, Select, download_button, render_blocks, render_text};
use crate::jobs::Request;
use crate::present::best_play::{Coordinate, Guide, MOST_IN_CSV, Map, Slice};
use crate::present::document::Block;
use crate::present::number::grouped;
use crate::ui::browser::export;
use crate::ui::browser::viewport::place_in_drawing;
use crate::ui::job::{Status, use_job};

/// Gives the job that draws a slice, while there is a game.
type MapRequests = Callback<Slice, Option<Request<Option<Map>>>>;

/// All of one line's guide but its title.
pub fn render_guide(guide: &Guide, requests: MapRequests) -> AnyView {
    let map = guide.slice.clone().map(|slice| map(slice, guide.coordinates.clone(), requests));
    (map, render_blocks(&guide.blocks)).into_any()
}

fn map(first: Slice, coordinates: Vec<Coordinate>, requests: MapRequests) -> AnyView {
    let (count, slice) = (coordinates.len(), RwSignal::new(first));
    let coordinates = StoredValue::new(coordinates);
    let task = use_job(move || requests.run(slice.get()));
    // The last map stays until the next is drawn, so that a slider does not make it blink.
    let drawn = Memo::new(move |before: Option<&Option<Arc<Map>>>| {
        let latest = task.output().and_then(|map| Option::clone(&map)).map(Arc::new);
        latest.or_else(|| before?.clone())
    });
    let pick = move |event: MouseEvent| {
        if let Some(map) = drawn.get_untracked()
            && let Some(place) = place_in_drawing(&event, map.chart.drawing.width)
        {
            slice.write().pick(map.grid.cell_at(place));
        }
    };
    let is_waiting =
        Memo::new(move |_| drawn.read().is_none() || matches!(task.status(), Status::Failed));
    let chart = move || drawn.get().map(|map| render_blocks(&[Block::Chart(map.chart.clone())]));
    let places = (2..count).chain([0, 1]);
    view! {
        <div class="strategy-map flow">
            {move || is_waiting.get().then(|| task.progress())}
            <div on:click=pick>{chart}</div>
            <p class="picked" role="status">{move || drawn.get().map(|map| render_text(&map.picked))}</p>
            <div class="coordinates">{places.map(|place| slider(place, slice, coordinates)).collect_view()}</div>
        </div>
    }
    .into_any()
}

/// The slider of whichever coordinate has this place in the order. An axis can also be exchanged.
fn slider(place: usize, slice: RwSignal<Slice>, all: StoredValue<Vec<Coordinate>>) -> AnyView {
    let own = move || slice.read().order[place];
    let level = move || slice.read().picked[own()];
    let name = move || all.read_value()[own()].name.clone();
    let label = move || all.read_value()[own()].labels[level()].clone();
    let last = move || (all.read_value()[own()].labels.len() - 1).to_string();
    let set_level = move |event| {
        if let Ok(level) = event_target_value(&event).parse() {
            let own = untrack(own);
            slice.write().picked[own] = level;
        }
    };
    let heading = if let Some(&(arrow, label)) = [("→", "Across"), ("↑", "Up")].get(place) {
        let option = |(at, coordinate): (usize, &Coordinate)| {
            (at.to_string(), format!("{arrow} {}", coordinate.name))
        };
        let options = all.read_value().iter().enumerate().map(option).collect();
        let binding = Binding::new(
            move || own().to_string(),
            move |chosen| slice.write().arrange(place, chosen.parse().unwrap_or_default()),
        );
        view! { <Select label options binding /> }.into_any()
    } else {
        view! { <span>{name}</span> }.into_any()
    };
    view! {
        <div class="slider">
            {heading}
            <input type="range" min="0" max=last prop:value=move || level().to_string() aria-label=name aria-valuetext=label on:input=set_level />
            <strong aria-hidden="true">{label}</strong>
        </div>
    }
    .into_any()
}

/// A button that has a worker write every position, and then saves the file.
pub fn positions_download(request: Callback<(), Option<Request<String>>>) -> AnyView {
    const TITLE: &str = "Every position";
    let is_wanted = RwSignal::new(false);
    let csv = use_job(move || if is_wanted.get() { request.run(()) } else { None });
    Effect::new(move || {
        if let Some(csv) = csv.output() {
            export::download(TITLE, "csv", "text/csv", &csv);
            is_wanted.set(false);
        }
    });
    view! {
        <p class="positions-download">
            {download_button("CSV", TITLE, move || is_wanted.set(true))}
            <span class="note">{format!("Up to {} positions.", grouped(MOST_IN_CSV))}</span>
        </p>
        {csv.progress()}
    }
    .into_any()
}
