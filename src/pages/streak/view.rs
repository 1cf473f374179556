use leptos::prelude::*;

use super::{PATTERNS, SIMULATION, SUMMARY, Streak, WHY};
use crate::link::values::Listing;
use crate::pages::fixed_length::view::{Lanes, flips_line, flips_panel, page_of};
use crate::ui::site::use_site;

const RULES: &str = "Does any of these patterns turn up in time?";

pub fn page() -> impl IntoView {
    let site = use_site();
    let streak = site.settings::<Streak>();
    let extent = Signal::derive(move || streak.get().map(|it| (it.flips(), it.source().clone())));
    let name = |row| format!("No. {}", row + 1);
    let lanes =
        Lanes { key: PATTERNS, source: site.source(), listing: Listing::Alternatives, name };
    let settings = flips_line(extent, || flips_panel(PATTERNS));
    page_of(RULES, streak, settings, lanes, (SUMMARY, WHY, SIMULATION))
}
