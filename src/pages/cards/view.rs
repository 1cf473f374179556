use leptos::prelude::*;

use super::{Cards, DECK, PLAYERS, POST, SECTIONS, SIMULATION, SUMMARY};
use crate::link::values::Listing;
use crate::pages::fixed_length::view::{Lanes, play_area};
use crate::present::names::by_number;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Field, PageHeading, Sections, SettingsLine, Stage, offer_post, use_summary,
};

const RULES: &str = "Your pattern of red and black takes a trick and clears the table. Most \
                     tricks in the deck wins.";

pub fn page() -> impl IntoView {
    let cards = use_site().settings::<Cards>();
    let deck =
        move || cards.get().map(|cards| format!("{} red, {} black", cards.red(), cards.black()));
    let settings = view! {
        <SettingsLine summary=Signal::derive(deck) keys=&[DECK]>
            <div class="controls"><Field key=DECK /><p class="note">"Red cards, then black."</p></div>
        </SettingsLine>
    };
    let lanes = Lanes {
        key: PLAYERS,
        source: Signal::derive(|| Some(Cards::source().clone())),
        listing: Listing::Rivals,
        name: by_number,
    };
    let summary = use_summary(SUMMARY, cards);
    offer_post(POST, move || cards.get());
    let sections = Sections::new(SECTIONS, cards)
        .with_vary::<Cards>()
        .with_simulation(|cards| SIMULATION.of(cards), summary);
    view! {
        <PageHeading aside=settings.into_any()>{RULES}</PageHeading>
        <Stage summary sections>{play_area(cards, lanes)}</Stage>
    }
}
