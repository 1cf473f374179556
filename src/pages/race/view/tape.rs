//! The flips of a race, with each player's progress marked beneath them.

use leptos::prelude::*;

use super::play::Play;
use crate::games::race::{Game, Race};
use crate::present::document::Colour;
use crate::present::number::grouped;
use crate::ui::widgets::{render_text, token};

/// Room for the longest pattern, and some of what led up to it.
const MOST_PLAYED: usize = 120;
const MOST_UNUSED: usize = 4;

pub fn tape(play: Play) -> AnyView {
    let Some((race, game)) = play.game() else {
        return ().into_any();
    };
    let progress: Vec<usize> =
        (0..race.players()).map(|player| game.progress(&race, player)).collect();
    let given = game.lanes.iter().map(Vec::len).max().unwrap_or(0);
    let rounds = game.played / race.flips_a_round();
    let first = rounds.saturating_sub(MOST_PLAYED);
    let end = if game.ending.is_some() { given } else { given.max(rounds + 1) };
    let columns =
        (first..end.min(rounds + MOST_UNUSED)).map(|flip| column(&race, &game, &progress, flip));
    let label = |lane| view! { <span>{render_text(&play.name(lane).into())}</span> }.into_any();
    let labels = (0..race.lanes()).filter(|_| race.lanes() > 1).map(label);
    let earlier =
        (first > 0).then(|| format!("{} earlier …", grouped(first * race.flips_a_round())));
    view! {
        <div class="tape">
            <div class="lane-names">{labels.collect_view()}</div>
            <div class="flips" tabindex=(given > 0).then_some("0") role="group" aria-label="The flips so far">
                <div><span class="note">{earlier}</span> {columns.collect_view()}</div>
            </div>
        </div>
    }
    .into_any()
}

fn column(race: &Race, game: &Game, progress: &[usize], flip: usize) -> AnyView {
    let cell = |lane: usize| {
        let used = game.used(race, lane);
        let counts_for = |player: usize| (used - progress[player]..used).contains(&flip);
        let players = || (0..race.players()).filter(|&player| race.lane_of(player) == lane);
        let mark = |player| {
            view! { <span class=format!("mark {}", if counts_for(player) { Colour::Player(player).class() } else { "off" })></span> }.into_any()
        };
        let (class, face) = match game.lanes[lane].get(flip) {
            None => ("", view! { <span class="token unknown">"?"</span> }.into_any()),
            Some(&symbol) if flip >= used && game.ending.is_some() => {
                ("unused", token(&race.source, symbol))
            }
            Some(&symbol) if flip >= used || players().any(counts_for) => {
                ("live", token(&race.source, symbol))
            }
            Some(&symbol) => ("spent", token(&race.source, symbol)),
        };
        view! { <div class=class>{face} {players().map(mark).collect_view()}</div> }.into_any()
    };
    let digit = game
        .digits
        .get(flip)
        .map(|digit| view! { <span class="digit">{digit.to_string()}</span> }.into_any());
    let class = if game.ties.contains(&(flip + 1)) { "flip tied" } else { "flip" };
    view! { <div class=class>{(0..race.lanes()).map(cell).collect_view()} {digit}</div> }.into_any()
}
