use leptos::prelude::*;

use super::{CoinsChoice, TieRule};
use crate::games::race::Race;
use crate::link::Draft;
use crate::link::values::items;
use crate::pages::race::link::{MODE, Mode, PLAYERS, TIES, TOSSES};
use crate::pattern::Matches;
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::{Binding, PatternRows, SourcePicker, add_pattern};

/// Flips of one source or number of lanes mean nothing for another.
pub fn clear_table(draft: &mut Draft) {
    draft.remove(TOSSES);
}

/// New patterns race on the flips that are on the table, unless `always_clears` or they cannot.
pub fn players_binding(site: Site, always_clears: bool) -> Binding {
    let change = move |text: String| {
        site.edit(|draft| {
            if always_clears || items(&text).len() != items(draft.text(PLAYERS)).len() {
                clear_table(draft);
            }
            draft.set(PLAYERS, &text);
        });
    };
    Binding::new(move || site.text(PLAYERS), change)
}

#[component]
pub fn Setup(race: Memo<Option<Race>>) -> impl IntoView {
    let site = use_site();
    let source = site.source();
    let players = players_binding(site, false);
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

/// Takes the first pattern to the house, which will choose the second.
pub fn challenge_the_house(site: Site) {
    site.edit_as_new_game(|draft| {
        let opening = items(draft.text(PLAYERS))[0].to_owned();
        clear_table(draft);
        draft.set(PLAYERS, &opening);
        draft.set_choice(MODE, Mode::House);
    });
}
