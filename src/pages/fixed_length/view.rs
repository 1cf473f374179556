//! The settings and the play area that streaks, scores and cards share.

use std::sync::Arc;

use leptos::prelude::*;

use super::explain::Playable;
use super::link::FLIPS;
use super::session::{Action, Cell, DealSession, Mark};
use crate::chance::Source;
use crate::link::values::{Listing, SOURCE};
use crate::link::{Key, Settings};
use crate::present::words::{Vocabulary, capitalised, name_source};
use crate::ui::browser::rng::fresh_seed;
use crate::ui::browser::storage::Storage;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    AddPattern, Field, Lately, PatternRows, SettingsLine, SourcePicker, chips, dice_behind,
    render_text, token,
};

/// `None` while the link has an error.
type Watched = RwSignal<Option<DealSession>>;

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

/// A game to watch.
pub fn play_area<G: Settings + Playable>(game: Memo<Option<G>>, lanes: Lanes) -> AnyView {
    let site = use_site();
    let resume = move |game: G| {
        let link = game.link();
        DealSession::resume(Box::new(game), link, site.game(), &Storage, fresh_seed())
    };
    let watched = RwSignal::new(None);
    Effect::new(move || watched.set(game.get().map(resume)));
    watch(lanes, watched)
}

fn watch(Lanes { key, source, listing, name }: Lanes, watched: Watched) -> AnyView {
    let show = move |render: fn(&DealSession) -> AnyView| {
        (move || watched.read().as_ref().map(render)).into_any()
    };
    let is_over = move || watched.read().as_ref().is_some_and(DealSession::is_over);
    // After the end each button starts anew, since disabling one would lose the focus.
    let button = move |class: &'static str, label: AnyView, action: Action| {
        let repeats = move || {
            (action == Action::Play(100) || action == Action::Step && !is_over()).then_some("")
        };
        let act = move |_| _ = watched.write().as_mut().map(|it| it.act(action, &Storage));
        view! { <button type="button" class=class data-repeats=repeats disabled=move || watched.read().is_none() on:click=act>{label}</button> }.into_any()
    };
    let next = move || match &*watched.read() {
        Some(session) if !session.is_over() => capitalised(session.terms().verb),
        _ => "New game".to_owned(),
    };
    let finish = move || if is_over() { "Play 1" } else { "Finish" };
    let headway =
        Memo::new(move |_| watched.read().as_ref().map(DealSession::headway).unwrap_or_default());
    let lately = move || {
        let session = watched.read();
        let (shown, source) = session.as_ref().map(|it| (it.shown(), it.terms().source.clone()))?;
        Some(Lately {
            source,
            symbols: shown.last().copied().into_iter().collect(),
            draws: shown.len(),
        })
    };
    let are_rivals = listing == Listing::Rivals;
    let points = Callback::new(move |player: usize| {
        let points = watched.read().as_ref().and_then(|it| it.points().get(player).copied());
        view! { {points.map(|it| it.to_string())} <span class="lane scores"></span> }.into_any()
    });
    view! {
        <section class="play-area flow dealt" aria-label="Play">
            <PatternRows key source listing headway fewest=1 + usize::from(are_rivals) name=Callback::new(name) aside=are_rivals.then_some(points) />
            {(!are_rivals).then(|| view! { <AddPattern key label="Add pattern" class="tool add" /> })}
            <div class="watching">
                {show(symbols)}
                <div class="said"><p class="commentary" role="status">{show(|session| render_text(&session.status()))}</p></div>
            </div>
            {dice_behind(Arc::new(lately))}
            <div class="play-controls">
                {button("button primary", next.into_any(), Action::Step)}
                {button("button", finish.into_any(), Action::Play(1))}
                {button("button", "Play 100".into_any(), Action::Play(100))}
            </div>
            <p class="score" aria-live="polite">{show(|session| render_text(&session.running_score()))}</p>
            {chips(Memo::new(move |_| watched.read().as_ref().map(|it| it.ledger(&Storage))))}
        </section>
    }
    .into_any()
}

fn symbols(session: &DealSession) -> AnyView {
    let (cells, source) = (session.cells(), &session.terms().source);
    let names: Vec<&str> = cells.iter().map(|cell| source.name(cell.symbol)).collect();
    let label = if names.is_empty() { "An empty table".to_owned() } else { names.join(" ") };
    view! {
        <div class="flips" tabindex="0" role="img" aria-label=label>
            <div class="cells">
                <span class="note">{session.left_out()}</span>
                {cells.iter().map(|each| cell(each, source)).collect_view()}
                {(!session.is_over()).then(|| view! { <span class="token unknown">"?"</span> })}
            </div>
        </div>
    }
    .into_any()
}

fn cell(cell: &Cell, source: &Source) -> AnyView {
    let lane = |mark: &Mark| {
        let class = match mark {
            Mark::None => "lane",
            Mark::Part => "lane part",
            Mark::Scores => "lane scores",
        };
        view! { <span class=class></span> }.into_any()
    };
    view! { <div>{token(source, cell.symbol)} {cell.marks.iter().map(lane).collect_view()}</div> }
        .into_any()
}
