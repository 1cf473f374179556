use leptos::prelude::*;

use super::{PLAYERS, SIMULATION, SUMMARY, Score, WHY};
use crate::link::values::Listing;
use crate::pages::fixed_length::view::{Lanes, flips_line, flips_panel, page_of};
use crate::present::document::player_name;
use crate::ui::site::use_site;

const RULES: &str = "A point each time your pattern appears, overlaps included. Most points wins.";

pub fn page() -> impl IntoView {
    let site = use_site();
    let score = site.settings::<Score>();
    let extent = Signal::derive(move || score.get().map(|it| (it.flips(), it.source().clone())));
    let name = |row| player_name(row).to_owned();
    let lanes = Lanes { key: PLAYERS, source: site.source(), listing: Listing::Rivals, name };
    let settings = flips_line(extent, || flips_panel(PLAYERS));
    page_of(RULES, score, settings, lanes, (SUMMARY, WHY, SIMULATION))
}
