use leptos::prelude::*;

use super::explain::CONTEST;
use super::{DECK, PLAYERS, SIMULATION, VERDICT, WHY};
use crate::games::cards::Cards;
use crate::pages::fixed_length::view::page_of;
use crate::ui::site::use_site;
use crate::ui::widgets::{Field, PatternRows};

const RULES: &str = "Deal a shuffled deck, red (R) and black (B). Your pattern takes a trick and \
                     clears the table. Most tricks wins.";

pub fn page() -> impl IntoView {
    let cards = use_site().settings::<Cards>();
    let source = Signal::derive(|| Some(Cards::source().clone()));
    let name =
        Callback::new(|row: usize| CONTEST.names.get(row).copied().unwrap_or("Extra").to_owned());
    let reading = move || match &*cards.read() {
        Some(cards) => format!("Read as {} red and {} black.", cards.red(), cards.black()),
        None => "Red cards, then black.".to_owned(),
    };
    let setup = view! {
        <PatternRows key=PLAYERS source fewest=2 name />
        <div class="controls"><Field key=DECK /><p class="note">{reading}</p></div>
    };
    page_of(RULES, setup.into_any(), (VERDICT, WHY, SIMULATION))
}
