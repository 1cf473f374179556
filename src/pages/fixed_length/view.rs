//! The settings and the play area that streaks, scores and cards share.

use leptos::prelude::*;

use super::link::FLIPS;
use super::session::{DealSession, Underline, Watchable};
use crate::chance::Source;
use crate::link::values::{Listing, SOURCE};
use crate::link::{Key, Settings};
use crate::present::words::{Vocabulary, name_source};
use crate::ui::browser::rng::fresh_generator;
use crate::ui::browser::storage::Storage;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    AddPattern, Buttons, Field, LastDraws, PatternRows, PlayArea, SettingsLine, SourcePicker,
    dice_behind, draws_so_far, render_text,
};

/// What a page lays on the play area.
pub struct Lanes {
    pub key: Key,
    pub source: Signal<Option<Source>>,
    pub listing: Listing,
    pub name: fn(usize) -> String,
}

/// The settings of a game of so many flips of any source. A new source respells the `patterns`.
pub fn flips_line(extent: Signal<Option<(usize, Source)>>, patterns: Key) -> AnyView {
    let summary = move || {
        let (flips, source) = extent.get()?;
        let flips = Vocabulary::of(&source).flip.counted(flips as u64);
        Some(if source.is_fair_coin() {
            flips
        } else {
            format!("{flips}, {}", name_source(&source))
        })
    };
    view! {
        <SettingsLine summary=Signal::derive(summary) keys=&[FLIPS, SOURCE]>
            <div class="controls"><Field key=FLIPS numeric=true /><SourcePicker patterns /></div>
        </SettingsLine>
    }
    .into_any()
}

/// The play area, where a game is watched symbol by symbol.
pub fn play_area<G: Settings + Watchable>(game: Memo<Option<G>>, lanes: Lanes) -> impl IntoView {
    let (site, Lanes { key, source, listing, name }) = (use_site(), lanes);
    let resume =
        move |game: G| DealSession::resume(game.terms(), game.link(), site.game(), &Storage);
    // `None` while the link has an error.
    let watched = RwSignal::new(None);
    Effect::new(move || watched.set(game.get().map(resume)));
    let on_press = move |button| {
        if let Some(session) = &mut *watched.write() {
            session.press(button, &Storage, &mut fresh_generator());
        }
    };
    let buttons = Memo::new(move |before: Option<&Buttons>| match &*watched.read() {
        Some(session) => Buttons::new(session.verb, session.game.is_over()),
        None => before.cloned().unwrap_or_else(|| Buttons::new("flip", true)).idle(),
    });
    let (headway, status) =
        (part(watched, DealSession::headway), part(watched, DealSession::status));
    let last_draws = part(watched, |session| {
        let (source, moves) = (session.source().clone(), session.game.moves());
        Some(LastDraws {
            source,
            symbols: Vec::from_iter(moves.last().copied()),
            moves: moves.len(),
        })
    });
    let points = part(watched, |session| session.game.state().points().to_vec());
    let points = Callback::new(move |player: usize| {
        view! { {points.read().get(player).copied()} <span class="lane scores"></span> }.into_any()
    });
    let are_rivals = listing == Listing::Rivals;
    view! {
        <PlayArea class="dealt" buttons on_press score=part(watched, DealSession::running_score) chips=part(watched, |session| Some(session.chips()))>
            <PatternRows key source listing headway fewest=if are_rivals { 2 } else { 1 } name=Callback::new(name) aside=are_rivals.then_some(points) />
            {(!are_rivals).then(|| view! { <AddPattern key label="Add pattern" class="tool add" /> })}
            <div class="watching">
                {move || watched.read().as_ref().map(symbols)}
                <div class="said"><p class="commentary" role="status">{move || render_text(&status.read())}</p></div>
            </div>
            {dice_behind(last_draws)}
        </PlayArea>
    }
}

/// Follows one thing that the session shows, which is its default while there is no session.
fn part<T: Default + PartialEq + Send + Sync + 'static>(
    watched: RwSignal<Option<DealSession>>,
    read: fn(&DealSession) -> T,
) -> Memo<T> {
    Memo::new(move |_| watched.read().as_ref().map(read).unwrap_or_default())
}

fn symbols(session: &DealSession) -> AnyView {
    let lane = |line| {
        let class = match line {
            Underline::None => "lane",
            Underline::Part => "lane part",
            Underline::Scores => "lane scores",
        };
        view! { <span class=class></span> }
    };
    let cell = |index, token| {
        view! { <div>{token} {session.underlines(index).into_iter().map(lane).collect_view()}</div> }.into_any()
    };
    let (game, earlier) = (&session.game, |count| session.earlier(count));
    draws_so_far(session.source(), game.moves(), game.is_over(), earlier, cell)
}
