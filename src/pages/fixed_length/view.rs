//! The page that streaks, scores and cards each fill with their own set-up.

use std::sync::Arc;

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::explain::{Playable, Why};
use super::link::FLIPS;
use super::session::{Action, Cell, DealSession, Mark};
use crate::chance::Source;
use crate::jobs::{Job, Progress, Simulation, Stream};
use crate::link::values::{Listing, SOURCE};
use crate::link::{Key, Settings};
use crate::pages::ask::view::ask_more;
use crate::present::document::{Block, Summary, Text};
use crate::present::words::{Vocabulary, capitalised, name_source};
use crate::ui::browser::rng::fresh_seed;
use crate::ui::browser::storage::Storage;
use crate::ui::job::{Priority, Task, use_job, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    AddPattern, Field, Fold, Lately, PageHeading, PatternRows, SettingsLine, SourcePicker, Spoiler,
    SummaryCard, chips, dice_behind, render_blocks, render_text, simulation_fold, token,
};

/// The answer, the reason for it, and the simulation.
type Jobs<G> = (Job<G, Summary>, Job<G, Why>, Stream<G, Progress>);
type Simulated = Signal<Option<Simulation<Progress>>>;
/// The link to the same game in Ask.
type More = Signal<Option<String>>;
/// `None` while the link has an error.
type Watched = RwSignal<Option<DealSession>>;

/// What a page lays on the play area.
pub struct Lanes {
    pub key: Key,
    pub source: Signal<Option<Source>>,
    pub listing: Listing,
    pub name: fn(usize) -> String,
}

pub fn page_of<G: Settings + Playable + Serialize + DeserializeOwned>(
    rules: &'static str,
    game: Memo<Option<G>>,
    settings: SettingsLine,
    lanes: Lanes,
    (summary, why, simulation): Jobs<G>,
) -> AnyView {
    let site = use_site();
    let resume = move |game: G| {
        DealSession::resume(
            Box::new(game.clone()),
            game.link(),
            site.game(),
            &Storage,
            fresh_seed(),
        )
    };
    let session = RwSignal::new(None);
    Effect::new(move || session.set(game.get().map(resume)));
    let summary = use_job_as(Priority::Headline, move || Some(summary.of(game.get()?)));
    let why = use_job(move || Some(why.of(game.get().filter(|_| !site.hides_answers())?)));
    let simulation = Signal::derive(move || Some(simulation.of(&game.get()?)));
    let more = Signal::derive(move || game.get()?.as_question());
    let heading = view! { <PageHeading aside=settings.view()>{rules}</PageHeading> };
    (heading, stage(play_area(lanes, session), summary, why, simulation, more)).into_any()
}

/// The settings of a game of so many flips of any source.
pub fn flips_line(
    summary: Signal<Option<(usize, Source)>>,
    panel: fn() -> AnyView,
) -> SettingsLine {
    let summary = move || {
        let (flips, source) = summary.get()?;
        let flips = Vocabulary::of(&source).flip.counted(flips as u64);
        Some(if source.is_fair_coin() {
            flips
        } else {
            format!("{flips}, {}", name_source(&source))
        })
    };
    SettingsLine { summary: Signal::derive(summary), keys: &[FLIPS, SOURCE], panel }
}

pub fn flips_panel(patterns: Key) -> AnyView {
    view! {
        <div class="controls"><Field key=FLIPS numeric=true /><SourcePicker patterns /></div>
    }
    .into_any()
}

fn stage(
    play_area: AnyView,
    summary: Task<Summary>,
    why: Task<Why>,
    simulation: Simulated,
    more: More,
) -> AnyView {
    view! {
        <div class="stage">
            {play_area}
            <div class="side">
                <SummaryCard summary>{words(why)}</SummaryCard>
                <Spoiler>{chart(why)}</Spoiler>
            </div>
            <div class="folds">
                {(simulation_fold(simulation, summary, None), ask_more(more))}
            </div>
        </div>
    }
    .into_any()
}

fn words(why: Task<Why>) -> AnyView {
    let paragraph = |text: &Text| view! { <p>{render_text(text)}</p> }.into_any();
    let paragraphs =
        why.view(move |why| why.paragraphs.iter().map(paragraph).collect_view().into_any());
    Fold::new("why").unfolded("Why", paragraphs)
}

fn chart(why: Task<Why>) -> AnyView {
    let gist = move || Some(why.output().map(|why| why.gist.to_string()).unwrap_or_default());
    let chart = why.view(|why| render_blocks(&[Block::Chart(why.chart.clone())]));
    Fold::beside("chart").view("The chart", Signal::derive(gist), chart)
}

/// A game to watch.
fn play_area(Lanes { key, source, listing, name }: Lanes, watched: Watched) -> AnyView {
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
