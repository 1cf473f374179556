//! The felt, where a race is played flip by flip.

use leptos::prelude::*;

use super::lanes::lanes;
use super::play::Play;
use crate::games::race::Coins;
use crate::link::values::Choice;
use crate::pages::race::explain::play::{needs, score_line, status};
use crate::pages::race::jobs;
use crate::pages::race::link::{COINS, RaceSettings, TOSSES};
use crate::pages::race::session::{Action, Feed};
use crate::present::document::{Span, Text, Verdict, text};
use crate::present::words::{Vocabulary, capitalised};
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Field, Select, WorkerFailure, options, render_text, token};

/// More symbols than this are typed, and not tapped.
const MOST_KEYS: usize = 11;

#[component]
pub fn RaceFelt(
    play: Play,
    verdict: Task<Verdict>,
    name: Callback<usize, Span>,
    shows_chances: Signal<bool>,
    /// Whether the patterns are settled, so that play can begin.
    is_ready: Signal<bool>,
) -> impl IntoView {
    let chances = use_job(move || {
        let (race, game) =
            play.game().filter(|(_, game)| shows_chances.get() && game.ending.is_none())?;
        (race.players() > 1).then(|| jobs::LIVE_CHANCES.of((race, game.position)))
    });
    let commentary = move || {
        let (race, game) = play.game()?;
        Some(render_text(&status(&race, &game, RaceSettings::most_flips(&race), &|player| {
            name.run(player)
        })))
    };
    let standings = move || {
        let (race, game) = play.game()?;
        let line = |player: usize| {
            let chance = chances.output().and_then(|chances| chances.get(player).cloned());
            let needs = text!(
                "{name}: {needs}",
                name = name.run(player),
                needs = needs(&race, &game, player)
            );
            let chance = chance.map(|chance| text!("chance from here {chance}", chance));
            let line = Text::joined([needs, chance.into()], " · ");
            view! { <li>{render_text(&line)}</li> }.into_any()
        };
        Some((0..race.players()).map(line).collect_view().into_any())
    };
    let score = move || {
        Some(render_text(&score_line(&play.race()?, &play.score(), &|player| name.run(player))))
    };
    // The keys come first, so that nothing which changes with a flip can move them.
    let is_typed = Memo::new(move |_| play.feed() == Feed::Typed);
    view! {
        <section class="felt flow race-table" aria-label="Play">
            {move || is_typed.get().then(|| own_flips(play, is_ready))}
            <div class="race-play">
                <div class="flow">
                    {play.watch.view(move |_| lanes(play, name))}
                    <p class="commentary" role="status">{commentary}</p>
                </div>
                <ul class="standings">{standings}</ul>
            </div>
            <div class="card-head">
                <Controls play verdict is_ready is_typed />
                {chances.progress()}
                <p class="score" aria-live="polite">{score}</p>
            </div>
            {move || play.has_failed.get().then(|| view! { <WorkerFailure retry=Callback::new(move |()| play.play_hundred()) /> }.into_any())}
        </section>
    }
}

#[component]
fn Controls(
    play: Play,
    verdict: Task<Verdict>,
    is_ready: Signal<bool>,
    is_typed: Memo<bool>,
) -> impl IntoView {
    let choose =
        move |word: String| _ = Feed::read(&word).map(|feed| play.act(Action::ChooseFeed(feed)));
    let feed = Binding::new(move || play.feed().word().to_owned(), choose);
    let can_use_pi = Memo::new(move |_| play.race().is_some_and(|race| race.can_use_pi()));
    let feeds = move || {
        let feeds = [
            (Feed::Random.word(), "Random luck"),
            (Feed::Typed.word(), "Enter my own"),
            (Feed::Pi.word(), "Digits of π"),
            (Feed::PiSwapped.word(), "π, sides swapped"),
        ];
        let options = options(&feeds[..if can_use_pi.get() { 4 } else { 2 }]);
        view! { <Select label="Where the luck comes from" options binding=feed /> }.into_any()
    };

    let is_idle = move || !is_ready.get() || play.watch.output().is_none();
    let flip_label = move || match play.race() {
        _ if play.is_over() || is_typed.get() => "New game".to_owned(),
        race => capitalised(race.map_or("flip", |race| Vocabulary::of(&race.source).flip.one)),
    };
    let repeats = move || (!play.is_over() && !is_typed.get()).then_some("");
    let site = use_site();
    let refusal = move || verdict.output().and_then(|verdict| verdict.pace.refusal());
    let is_blank =
        move || play.score().games() == 0 && play.game().is_none_or(|(_, game)| game.played == 0);
    view! {
        <div class="controls">
            <button type="button" class="button primary" data-repeats=repeats disabled=is_idle on:click=move |_| play.act(Action::Flip)>{flip_label}</button>
            <button type="button" class="button" hidden=is_typed disabled=is_idle on:click=move |_| play.act(Action::Finish)>
                {move || if play.is_over() { "Play again" } else { "Finish game" }}
            </button>
            <button
                type="button"
                class="button"
                hidden=move || play.feed() != Feed::Random
                disabled=move || is_idle() || verdict.output().is_none() || refusal().is_some()
                data-repeats
                title=move || refusal().filter(|_| !site.hides_answers())
                on:click=move |_| play.play_hundred()
            >
                "Play 100"
            </button>
            {feeds}
            <button type="button" class="tool" hidden=is_blank on:click=move |_| play.reset()>"Reset"</button>
        </div>
    }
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
    view! { <div class="controls">{keys} <Field key=TOSSES /> <p class="note">{help}</p></div> }
        .into_any()
}
