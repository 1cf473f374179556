use leptos::prelude::*;

use super::{PATTERNS, SIMULATION, VERDICT, WHY};
use crate::link::values::{Listing, items};
use crate::pages::fixed_length::link::FLIPS;
use crate::pages::fixed_length::view::page_of;
use crate::pattern::Matches;
use crate::ui::site::use_site;
use crate::ui::widgets::{Field, PatternRows, SourcePicker, add_pattern};

pub fn page() -> impl IntoView {
    let site = use_site();
    let source = site.source();
    let name = Callback::new(|index: usize| format!("No. {}", index + 1));
    let is_full = move || items(&site.text(PATTERNS)).len() >= Matches::CAPACITY;
    let add = move |_| add_pattern(site, PATTERNS);
    let setup = view! {
        <PatternRows key=PATTERNS source fewest=1 name listing=Listing::Alternatives />
        <div class="controls">
            <Field key=FLIPS numeric=true />
            <SourcePicker patterns=PATTERNS />
            <button type="button" class="button" disabled=is_full on:click=add>"Add pattern"</button>
        </div>
    };
    page_of(
        "Flip a set number of times. Does any of your patterns turn up?",
        setup.into_any(),
        (VERDICT, WHY, SIMULATION),
    )
}
