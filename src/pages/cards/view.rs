use leptos::prelude::*;

use super::explain::CONTEST;
use super::{Cards, DECK, PLAYERS, SIMULATION, SUMMARY, WHY};
use crate::link::values::Listing;
use crate::pages::fixed_length::view::{Lanes, page_of};
use crate::ui::site::use_site;
use crate::ui::widgets::{Field, SettingsLine};

const RULES: &str = "Your pattern of red and black takes a trick and clears the table. Most \
                     tricks in the deck wins.";

pub fn page() -> impl IntoView {
    let cards = use_site().settings::<Cards>();
    let summary = move || cards.get().map(|it| format!("{} red, {} black", it.red(), it.black()));
    let panel = || {
        view! {
            <div class="controls"><Field key=DECK /><p class="note">"Red cards, then black."</p></div>
        }.into_any()
    };
    let settings = SettingsLine { summary: Signal::derive(summary), keys: &[DECK], panel };
    let lanes = Lanes {
        key: PLAYERS,
        source: Signal::derive(|| Some(Cards::source().clone())),
        listing: Listing::Rivals,
        name: |row| CONTEST.names.get(row).copied().unwrap_or("Extra").to_owned(),
    };
    page_of(RULES, cards, settings, lanes, (SUMMARY, WHY, SIMULATION))
}
