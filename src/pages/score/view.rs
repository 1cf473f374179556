//! The page: a heading with the settings, and then the play area, the answer and the sections.

use leptos::prelude::*;

use super::{PLAYERS, POST, SECTIONS, SIMULATION, SUMMARY, Score};
use crate::link::values::Listing;
use crate::pages::fixed_length::view::{Lanes, flips_line, play_area};
use crate::present::names::by_number;
use crate::ui::site::use_site;
use crate::ui::widgets::{PageHeading, Sections, Stage, offer_post, use_summary};

const RULES: &str = "A point each time your pattern appears, overlaps included. Most points wins.";

pub fn page() -> impl IntoView {
    let site = use_site();
    // `None` while the link has an error, which the answer's card then shows.
    let score = site.settings::<Score>();
    let summary = use_summary(SUMMARY, score);
    offer_post(POST, move || score.get());
    let sections = Sections::new(SECTIONS, score)
        .with_vary::<Score>()
        .with_simulation(|score| SIMULATION.of(score), summary);

    let extent =
        Signal::derive(move || score.get().map(|score| (score.flips(), score.source().clone())));

    let lanes =
        Lanes { key: PLAYERS, source: site.source(), listing: Listing::Rivals, name: by_number };
    view! {
        <PageHeading aside=flips_line(extent, PLAYERS)>{RULES}</PageHeading>
        <Stage summary sections>{play_area(score, lanes)}</Stage>
    }
}
