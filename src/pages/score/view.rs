use leptos::prelude::*;

use super::{PLAYERS, SIMULATION, VERDICT, WHY};
use crate::pages::fixed_length::link::FLIPS;
use crate::pages::fixed_length::view::page_of;
use crate::ui::site::use_site;
use crate::ui::widgets::{Field, PatternRows, SourcePicker};

const RULES: &str =
    "Score a point each time your pattern appears, overlaps included. Most points wins.";

pub fn page() -> impl IntoView {
    let setup = view! {
        <PatternRows key=PLAYERS source=use_site().source() fewest=2 />
        <div class="controls">
            <Field key=FLIPS numeric=true />
            <SourcePicker patterns=PLAYERS />
        </div>
    };
    page_of(RULES, setup.into_any(), (VERDICT, WHY, SIMULATION))
}
