//! The play area, where a race is played flip by flip.

use leptos::prelude::*;

use super::play::RacePlay;
use crate::games::race::{Coins, Race, RaceEnding, RaceGame};
use crate::link::values::items;
use crate::pages::race::LIVE_CHANCES;
use crate::pages::race::explain::play::status;
use crate::pages::race::link::{COINS, PLAYERS, Picks, RaceSettings, TOSSES};
use crate::pages::race::session::{Feed, RaceAction};
use crate::present::chips::score_line;
use crate::present::document::{Colour, Summary};
use crate::present::number::grouped;
use crate::present::words::Vocabulary;
use crate::session::PlayButton;
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    AddPattern, Buttons, Field, LastDraws, Menu, PatternRows, PlayArea, dice_behind, render_text,
    row_name, token,
};

/// More symbols than this are typed, and not tapped.
const MOST_KEYS: usize = 11;

#[component]
pub fn RacePlayArea(
    play: RacePlay,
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
        if let Some(chance) = chances.output().and_then(|chances| chances.get(player).cloned()) {
            return view! { {render_text(&chance.into())} " " <small>"from here"</small> }
                .into_any();
        }
        let has_won =
            play.game().is_some_and(|(_, game)| game.ending == Some(RaceEnding::Win(player)));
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
    let score = Memo::new(move |_| {
        let race = play.race().filter(|race| race.players() > 1);
        let name = |player| play.name(player);
        race.map(|race| score_line(race.players(), &play.score().tally, &name)).unwrap_or_default()
    });
    let is_house = untrack(|| play.picks.get()).is_some();
    let is_alone = Memo::new(move |_| !is_house && items(&site.text(PLAYERS)).len() == 1);
    let is_typed = Memo::new(move |_| play.feed() == Feed::Typed);
    let last_draws = Memo::new(move |_| {
        let (race, game) = play.game()?;
        // Real dice are in front of whoever types their totals.
        let latest = game.played.checked_sub(1).filter(|_| !is_typed.get());
        let symbols = latest.map(|flip| game.symbols_of(&race, flip)).unwrap_or_default();
        Some(LastDraws { source: race.source, symbols, moves: game.played })
    });
    let buttons = Memo::new(move |_| {
        let verb = play.race().map_or("flip", |race| Vocabulary::of(&race.source).flip.one);
        let mut buttons = Buttons::new(verb, play.is_over());
        if is_typed.get() {
            (buttons.verb, buttons.finish) = (None, None);
        }
        buttons.hides_hundred = play.feed() != Feed::Random || is_alone.get();
        let refusal = summary.output().map(|summary| summary.pace.refusal());
        if refusal != Some(None) {
            buttons.disabled = &[PlayButton::Hundred];
            buttons.refusal = refusal.flatten().filter(|_| !site.hides_answers());
        }
        if is_ready.get() && play.watch.output().is_some() { buttons } else { buttons.idle() }
    });
    let menu = view! { <Menu face="⋯" label="More ways to play" class="button">{more(play, is_alone)}</Menu> };
    view! {
        <PlayArea class="race-table" buttons on_press=move |button| play.press(button) more_buttons=menu.into_any() score chips=Memo::new(move |_| play.chips()) progress=play.hundreds.task.progress()>
            <PatternRows
                key=PLAYERS
                source=site.source()
                fewest=if is_house { 2 } else { 1 }
                name=Callback::new(move |player| play.row_name(player))
                own_row=Signal::derive(move || play.picks.get().map(Picks::visitor))
                headway
                aside=Some(Callback::new(aside))
            />
            {move || is_alone.get().then(|| view! { <AddPattern key=PLAYERS label="Add player" class="tool add" /> })}
            <div class="watching">
                {play.watch.view(move |_| tape(play))}
                <div class="said"><p class="commentary" role="status">{commentary}</p><p class="note hint">{hint}</p></div>
            </div>
            {dice_behind(last_draws)}
            {move || is_typed.get().then(|| own_flips(play, is_ready))}
        </PlayArea>
    }
}

fn more(play: RacePlay, is_alone: Memo<bool>) -> AnyView {
    let feed = move |(feed, label): (Feed, &'static str)| {
        let is_pi = matches!(feed, Feed::Pi | Feed::PiSwapped);
        let is_barred = move || is_pi && !play.race().is_some_and(|race| race.can_use_pi());
        let is_chosen = move || (play.feed() == feed).to_string();
        view! { <button type="button" hidden=is_barred aria-pressed=is_chosen on:click=move |_| play.act(RaceAction::ChooseFeed(feed))>{label}</button> }
    };
    let feeds = [
        (Feed::Random, "Random luck"),
        (Feed::Typed, "Enter my own"),
        (Feed::Pi, "Digits of π"),
        (Feed::PiSwapped, "π, sides swapped"),
    ];
    let may_add = move || play.picks.get().is_none() && !is_alone.get();
    let is_blank = move || {
        play.score().tally.games() == 0 && play.game().is_none_or(|(_, game)| game.played == 0)
    };
    view! {
        {move || may_add().then(|| view! { <AddPattern key=PLAYERS label="Add player" class="" /> })}
        <button type="button" hidden=is_blank on:click=move |_| play.reset()>"Reset"</button>
        <div role="group" aria-label="Where the luck comes from">{feeds.map(feed)}</div>
    }
    .into_any()
}

/// For a real coin: a key for each symbol, and the field that they fill.
fn own_flips(play: RacePlay, is_ready: Signal<bool>) -> AnyView {
    let site = use_site();
    let source = site.source();
    let keys = move || {
        let source = source.get().filter(|source| source.size() <= MOST_KEYS)?;
        let key = |symbol| {
            let label = format!("It came up {}", source.name(symbol));
            view! { <button type="button" data-repeats class="token-button" disabled=move || !is_ready.get() aria-label=label on:click=move |_| play.act(RaceAction::Enter(symbol))>{token(&source, symbol)}</button> }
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

/// Room for the longest pattern, and some of what led up to it.
const MOST_PLAYED: usize = 120;
const MOST_UNUSED: usize = 4;

/// The flips of the race, with each player's progress marked beneath them.
fn tape(play: RacePlay) -> AnyView {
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
    let label = |lane| {
        view! { <span class=Colour::Player(lane).class()>{row_name(lane, &play.row_name(lane))}</span> }.into_any()
    };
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

fn column(race: &Race, game: &RaceGame, progress: &[usize], flip: usize) -> AnyView {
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
