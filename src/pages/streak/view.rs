use leptos::prelude::*;

use super::{PATTERNS, POST, SECTIONS, SIMULATION, SUMMARY, Streak};
use crate::link::values::Listing;
use crate::pages::ask::more::about_streak;
use crate::pages::fixed_length::view::{Lanes, flips_line, play_area};
use crate::ui::site::use_site;
use crate::ui::widgets::{PageHeading, Sections, Stage, ask_more, offer_post, use_summary};

const RULES: &str = "Does any of these patterns turn up in time?";

pub fn page() -> impl IntoView {
    let site = use_site();
    let streak = site.settings::<Streak>();
    let extent = Signal::derive(move || {
        streak.get().map(|streak| (streak.flips(), streak.source().clone()))
    });
    let name = |row| format!("No. {}", row + 1);
    let lanes =
        Lanes { key: PATTERNS, source: site.source(), listing: Listing::Alternatives, name };
    let more = Signal::derive(move || {
        let streak = streak.get()?;
        about_streak(streak.patterns(), streak.source(), streak.flips())
    });
    let summary = use_summary(SUMMARY, streak);
    offer_post(POST, move || streak.get());
    let sections = Sections::new(SECTIONS, streak)
        .with_vary::<Streak>()
        .with_simulation(|streak| SIMULATION.of(streak), summary);
    view! {
        <PageHeading aside=flips_line(extent, PATTERNS)>{RULES}</PageHeading>
        <Stage summary sections footer=ask_more(more)>{play_area(streak, lanes)}</Stage>
    }
}
