//! The page that streaks, scores and cards each fill with their own set-up.

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::explain::Playable;
use super::session::{Action, Cell, DealSession, Mark};
use crate::chance::Source;
use crate::jobs::{Job, Progress, Stream};
use crate::link::Settings;
use crate::present::document::{Block, Verdict};
use crate::present::words::capitalised;
use crate::ui::browser::luck::fresh_seed;
use crate::ui::browser::storage::Storage;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Card, PageHeading, SimulationCard, Spoiler, VerdictCard, render_text, token,
};

/// The answer, the reason for it, and the simulation.
type Jobs<G> = (Job<G, Verdict>, Job<G, Vec<Block>>, Stream<G, Progress>);

pub fn page_of<G: Settings + Playable + Serialize + DeserializeOwned>(
    rules: &'static str,
    setup: AnyView,
    (verdict, why, simulation): Jobs<G>,
) -> AnyView {
    let site = use_site();
    let game = site.settings::<G>();
    let verdict = use_job(move || Some(verdict.of(game.get()?)));
    let why = use_job(move || Some(why.of(game.get().filter(|_| !site.hides_answers())?)));
    let simulation = Signal::derive(move || Some(simulation.of(&game.get()?)));
    view! {
        <PageHeading>{rules}</PageHeading>
        <div class="columns">
            <section class="card flow" aria-label="Set-up">{setup}</section>
            <VerdictCard verdict />
        </div>
        {move || game.get().map(|game| felt(game.link(), Box::new(game)))}
        <div class="columns">
            <Spoiler><Card title="Why">{why.document()}</Card></Spoiler>
            <SimulationCard simulation verdict />
        </div>
    }
    .into_any()
}

/// A game to watch.
fn felt(link: String, game: Box<dyn Playable>) -> AnyView {
    let session = DealSession::resume(game, link, use_site().game(), &Storage, fresh_seed());
    let session = RwSignal::new(session);
    // No button is ever disabled, which would lose the focus: after the end, each starts anew.
    let button = move |class: &'static str, label: AnyView, action: Action| {
        let repeats = move || {
            (action == Action::Play(100) || action == Action::Step && !session.read().is_over())
                .then_some("")
        };
        view! { <button type="button" class=class data-repeats=repeats on:click=move |_| session.write().act(action, &Storage)>{label}</button> }.into_any()
    };
    let show = move |render: fn(&DealSession) -> AnyView| (move || session.with(render)).into_any();
    let next = show(|session| {
        capitalised(if session.is_over() { "new game" } else { session.terms().verb }).into_any()
    });
    let finish =
        show(|session| if session.is_over() { "Play again" } else { "Finish game" }.into_any());

    view! {
        <section class="felt flow dealt" aria-label="Watch a game">
            <div class="card-head">
                <div class="controls">
                    {button("button primary", next, Action::Step)}
                    {button("button", finish, Action::Play(1))}
                    {button("button", "Play 100".into_any(), Action::Play(100))}
                </div>
                {show(standings)}
            </div>
            <div class="card-head reports" role="status">{show(commentary)}</div>
            {show(symbols)}
        </section>
    }
    .into_any()
}

fn standings(session: &DealSession) -> AnyView {
    let line =
        |text| view! { <p><span class="lane scores"></span>{render_text(text)}</p> }.into_any();
    view! { <div class="scoreboard">{session.standings().iter().map(line).collect_view()}</div> }
        .into_any()
}

fn commentary(session: &DealSession) -> AnyView {
    view! {
        <p class="commentary">{render_text(&session.status())}</p>
        <p class="note">{render_text(&session.running_score())}</p>
    }
    .into_any()
}

fn symbols(session: &DealSession) -> AnyView {
    let (cells, source) = (session.cells(), &session.terms().source);
    let names: Vec<&str> = cells.iter().map(|cell| source.name(cell.symbol)).collect();
    let label = if names.is_empty() { "An empty table".to_owned() } else { names.join(" ") };
    view! {
        {session.left_out().map(|note| view! { <p class="note">{note}</p> })}
        <div class="cells" role="img" aria-label=label>
            {cells.iter().map(|each| cell(each, source)).collect_view()}
            {(!session.is_over()).then(|| view! { <span class="token unseen">"?"</span> })}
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
