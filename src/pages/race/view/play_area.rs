//! The play area, where a race is played flip by flip.

use std::sync::Arc;

use leptos::prelude::*;

use super::play::Play;
use super::tape::tape;
use crate::games::race::{Coins, Ending};
use crate::link::values::items;
use crate::pages::race::LIVE_CHANCES;
use crate::pages::race::explain::play::status;
use crate::pages::race::link::{COINS, PLAYERS, Picks, RaceSettings, TOSSES};
use crate::pages::race::session::{Action, Feed};
use crate::present::contest::score_line;
use crate::present::document::Summary;
use crate::present::words::{Vocabulary, capitalised};
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    AddPattern, Field, Lately, Menu, PatternRows, WorkerFailure, chips, dice_behind, render_text,
    token,
};

/// More symbols than this are typed, and not tapped.
const MOST_KEYS: usize = 11;

#[component]
pub fn RacePlayArea(
    play: Play,
    summary: Task<Summary>,
    shows_chances: Signal<bool>,
    /// Whether the patterns are settled, so that play can begin.
    is_ready: Signal<bool>,
) -> impl IntoView {
    let site = use_site();
    // Before the first flip, the chances are those of the answer beside the play area.
    let chances = use_job(move || {
        let (race, game) = play.game().filter(|_| shows_chances.get())?;
        let is_under_way = race.players() > 1 && game.played > 0 && game.ending.is_none();
        is_under_way.then(|| LIVE_CHANCES.of((race, game.position)))
    });
    let aside = move |player: usize| {
        if let Some(chance) = chances.output().and_then(|it| it.get(player).cloned()) {
            return view! { {render_text(&chance.into())} " " <small>"from here"</small> }
                .into_any();
        }
        let has_won = play.game().is_some_and(|(_, it)| it.ending == Some(Ending::Win(player)));
        has_won.then(|| view! { <span class="star" aria-hidden="true">"★"</span> }).into_any()
    };
    let headway =
        Memo::new(move |_| play.game().map(|(race, game)| game.headway(&race)).unwrap_or_default());
    let commentary = move || {
        let (race, game) = play.game()?;
        let most_flips = RaceSettings::most_flips(&race);
        Some(render_text(&status(&race, &game, most_flips, &|player| play.name(player))))
    };
    let hint = move || {
        let (race, _) = play.game().filter(|(_, game)| game.played == 0)?;
        Some(format!("Tap a {} to change it.", Vocabulary::of(&race.source).piece))
    };
    let score = move || {
        let race = play.race().filter(|race| race.players() > 1)?;
        Some(render_text(&score_line(race.players(), &play.score(), &|player| play.name(player))))
    };
    let is_house = untrack(|| play.picks.get()).is_some();
    let is_alone = Memo::new(move |_| !is_house && items(&site.text(PLAYERS)).len() == 1);
    let is_typed = Memo::new(move |_| play.feed() == Feed::Typed);
    let lately = move || {
        let (race, game) = play.game()?;
        // Real dice are in front of whoever types their totals.
        let latest = game.played.checked_sub(1).filter(|_| !is_typed.get());
        let symbols = latest.map(|flip| game.symbols_of(&race, flip)).unwrap_or_default();
        Some(Lately { source: race.source, symbols, draws: game.played })
    };
    let keys = move || own_flips(play, is_ready).into_any();
    view! {
        <section class="play-area flow race-table" aria-label="Play">
            <PatternRows
                key=PLAYERS
                source=site.source()
                fewest=if is_house { 2 } else { 1 }
                name=Callback::new(move |player| play.plain_name(player))
                own_row=Signal::derive(move || play.picks.get().map(Picks::visitor))
                headway
                aside=Some(Callback::new(aside))
            />
            {move || is_alone.get().then(|| view! { <AddPattern key=PLAYERS label="Add player" class="tool add" /> })}
            <div class="watching">
                {play.watch.view(move |_| tape(play))}
                <div class="said"><p class="commentary" role="status">{commentary}</p><p class="note hint">{hint}</p></div>
            </div>
            {dice_behind(Arc::new(lately))}
            {move || is_typed.get().then(keys)}
            <Controls play summary is_ready is_typed is_alone />
            <p class="score" aria-live="polite">{score}</p>
            {chips(Memo::new(move |_| play.ledger()))}
            {move || play.has_failed.get().then(|| view! { <WorkerFailure retry=Callback::new(move |()| play.play_hundred()) /> }.into_any())}
        </section>
    }
}

#[component]
fn Controls(
    play: Play,
    summary: Task<Summary>,
    is_ready: Signal<bool>,
    is_typed: Memo<bool>,
    is_alone: Memo<bool>,
) -> impl IntoView {
    let site = use_site();
    let is_idle = move || !is_ready.get() || play.watch.output().is_none();
    let flip_label = move || match play.race() {
        _ if play.is_over() || is_typed.get() => "New game".to_owned(),
        race => capitalised(race.map_or("flip", |race| Vocabulary::of(&race.source).flip.one)),
    };
    let repeats = move || (!play.is_over() && !is_typed.get()).then_some("");
    let refusal = move || summary.output().and_then(|summary| summary.pace.refusal());
    view! {
        <div class="play-controls">
            <button type="button" class="button primary" data-repeats=repeats disabled=is_idle on:click=move |_| play.act(Action::Flip)>{flip_label}</button>
            <button type="button" class="button" hidden=is_typed disabled=is_idle on:click=move |_| play.act(Action::Finish)>
                {move || if play.is_over() { "Play 1" } else { "Finish" }}
            </button>
            <button
                type="button"
                class="button"
                hidden=move || play.feed() != Feed::Random || is_alone.get()
                disabled=move || is_idle() || summary.output().is_none() || refusal().is_some()
                data-repeats
                title=move || refusal().filter(|_| !site.hides_answers())
                on:click=move |_| play.play_hundred()
            >
                "Play 100"
            </button>
            <Menu face="⋯" label="More ways to play" class="button">
                {more(play, is_alone)}
            </Menu>
        </div>
    }
}

fn more(play: Play, is_alone: Memo<bool>) -> AnyView {
    let feed = move |(feed, label): (Feed, &'static str)| {
        let is_pi = matches!(feed, Feed::Pi | Feed::PiSwapped);
        let is_barred = move || is_pi && !play.race().is_some_and(|race| race.can_use_pi());
        let is_chosen = move || (play.feed() == feed).to_string();
        view! { <button type="button" hidden=is_barred aria-pressed=is_chosen on:click=move |_| play.act(Action::ChooseFeed(feed))>{label}</button> }
    };
    let feeds = [
        (Feed::Random, "Random luck"),
        (Feed::Typed, "Enter my own"),
        (Feed::Pi, "Digits of π"),
        (Feed::PiSwapped, "π, sides swapped"),
    ];
    let may_add = move || play.picks.get().is_none() && !is_alone.get();
    let is_blank =
        move || play.score().games() == 0 && play.game().is_none_or(|(_, game)| game.played == 0);
    view! {
        {move || may_add().then(|| view! { <AddPattern key=PLAYERS label="Add player" class="" /> })}
        <button type="button" hidden=is_blank on:click=move |_| play.reset()>"Reset"</button>
        <div role="group" aria-label="Where the luck comes from">{feeds.map(feed)}</div>
    }
    .into_any()
}

/// For a real coin: a key for each symbol, and the field that they fill.
fn own_flips(play: Play, is_ready: Signal<bool>) -> AnyView {
    let site = use_site();
    let source = site.source();
    let keys = move || {
        let source = source.get().filter(|source| source.size() <= MOST_KEYS)?;
        let key = |symbol| {
            let label = format!("It came up {}", source.name(symbol));
            view! { <button type="button" data-repeats class="token-button" disabled=move || !is_ready.get() aria-label=label on:click=move |_| play.act(Action::Enter(symbol))>{token(&source, symbol)}</button> }
        };
        Some(source.symbols().map(key).collect_view().into_any())
    };
    let help = move || match site.choice(COINS) {
        Some(Coins::Own) => {
            "Tap each player’s result in turn, or type a lane each with commas between."
        }
        _ => "Tap or type each result as it comes.",
    };
    view! { <div class="controls own-flips">{keys} <Field key=TOSSES /> <p class="note">{help}</p></div> }
        .into_any()
}
