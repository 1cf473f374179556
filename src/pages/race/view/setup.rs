use leptos::prelude::*;

use super::play::Play;
use super::{CoinsChoice, TieRule};
use crate::games::race::Race;
use crate::link::values::items;
use crate::pages::race::link::{PLAYERS, TIES, clear_table};
use crate::pattern::Matches;
use crate::ui::site::use_site;
use crate::ui::widgets::{PatternRows, SourcePicker, add_pattern};

#[component]
pub fn Setup(race: Memo<Option<Race>>, play: Play) -> impl IntoView {
    let site = use_site();
    let source = site.source();
    let players = play.patterns();
    let count = move || items(&site.text(PLAYERS)).len();
    let add =
        move |_| _ = source.get().map(|source| players.set(add_pattern(site, PLAYERS, &source)));
    // While the input has an error, the rule stays as it was, so that the controls keep still.
    let can_tie = Memo::new(move |before: Option<&bool>| {
        race.read().as_ref().map_or(before == Some(&true) || site.is_wrong(TIES), Race::can_tie)
    });
    view! {
        <section class="card flow" aria-label="Set-up">
            <PatternRows key=PLAYERS source fewest=1 binding=players />
            <div class="controls">
                <CoinsChoice on_change=clear_table />
                <SourcePicker patterns=PLAYERS on_change=clear_table />
                <button type="button" class="button" disabled=move || { count() >= Matches::CAPACITY } on:click=add>"Add player"</button>
                {move || can_tie.get().then(TieRule)}
            </div>
        </section>
    }
}
