use leptos::prelude::*;

use super::explain::dice::{Piece, pieces};
use super::explain::unit;
use super::link::{DiceNimSettings, HEAPS, OFFER, STAKE};
use super::{GAIN, LOSING_ROLLS, NIM_SUMS, SIMULATION, VERDICT};
use crate::games::dice_nim::Bet;
use crate::jobs::Job;
use crate::pages::nim::explain::words::describe_heap_dice;
use crate::pages::nim::link::links::roll_and_play;
use crate::pages::nim::link::{LAST, TAKE};
use crate::pages::nim::view::{LastChoice, TakeRule};
use crate::present::document::Block;
use crate::session::History;
use crate::ui::deferred::{When, deferred};
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Card, Field, PageHeading, SimulationCard, Spoiler, VerdictCard};

type Settings = Memo<Option<DiceNimSettings>>;

pub fn page() -> impl IntoView {
    let settings: Settings = use_site().settings();
    let verdict = use_job(move || settings.get().map(|it| VERDICT.of((it.bet, it.stake))));
    let simulation = Signal::derive(move || Some(SIMULATION.of(&settings.get()?.bet)));
    view! {
        <PageHeading>
            "Dice set the heaps, and both sides play Nim perfectly. What should the first player stake?"
        </PageHeading>
        <div class="columns">
            <Setup settings />
            <VerdictCard verdict />
        </div>
        <Tray settings />
        {deferred!(When::Later, extras(settings: Settings) => view! { <Working settings /> })}
        <SimulationCard simulation verdict />
    }
}

#[component]
fn Working(settings: Settings) -> impl IntoView {
    view! {
        <div class="columns">
            <Spoiler>
                <Card title="Why: the losing rolls">{explanation(settings, LOSING_ROLLS)}</Card>
            </Spoiler>
            <div class="bet-cards">
                <Spoiler>
                    <Card title="How the nim-sum falls">{explanation(settings, NIM_SUMS)}</Card>
                </Spoiler>
                <OtherStake settings />
            </div>
        </div>
    }
}

fn explanation(settings: Settings, job: Job<Bet, Vec<Block>>) -> AnyView {
    use_job(move || Some(job.of(settings.get()?.bet))).document()
}

#[component]
fn OtherStake(settings: Settings) -> impl IntoView {
    let site = use_site();
    let gain = use_job(move || {
        let DiceNimSettings { bet, stake, offer } = settings.get()?;
        (!site.hides_answers()).then_some(GAIN.of((bet, stake, offer.ok()?)))
    });
    let error = Signal::derive(move || Some(settings.get()?.offer.err()?.error));
    let unit =
        move || settings.read().as_ref().map(|it| unit(it.stake.currency)).unwrap_or_default();
    view! {
        <Card title="At any other stake">
            <div class="bet-fields"><Field key=OFFER placeholder="the same" error /></div>
            <p class="note">{unit}</p>
            <p class="note" hidden=move || !site.hides_answers()>"Who gains is hidden until you show the answer."</p>
            <div aria-live="polite">{gain.document()}</div>
        </Card>
    }
}

const PRESETS: [(&str, &str); 4] = [
    ("Three dice", "3xd6"),
    ("Three pairs", "3x2d6"),
    ("Five dice", "5xd6"),
    ("A mixed bag", "d6,2d6,d20"),
];

#[component]
fn Setup(settings: Settings) -> impl IntoView {
    let site = use_site();
    let reading = move || match &*settings.read() {
        Some(settings) => format!("Read as {}.", describe_heap_dice(settings.bet.heaps())),
        None => {
            "Give dice for each heap, as in d6,2d6,d20. 3x2d6 is three heaps of 2d6.".to_owned()
        }
    };
    let preset = move |(name, heaps): (&'static str, &'static str)| {
        let pick = move |_| site.edit_with(History::Push, |draft| draft.set(HEAPS, heaps));
        let is_picked = move || (site.text(HEAPS) == heaps).to_string();
        view! { <button type="button" class="button" aria-pressed=is_picked on:click=pick>{name}</button> }
    };
    view! {
        <section class="card flow" aria-label="Set-up">
            <div class="controls bet-presets" role="group" aria-label="Some dice to try">{PRESETS.map(preset)}</div>
            <div class="bet-fields">
                <Field key=HEAPS placeholder="3x2d6" />
                <Field key=STAKE placeholder="5¢" />
            </div>
            <p class="note">{reading}</p>
            <div class="controls">
                <LastChoice binding=Binding::key(site, LAST) />
                <TakeRule binding=Binding::key(site, TAKE) />
            </div>
        </section>
    }
}

/// The dice on the felt, and the way from the bet to a game.
#[component]
fn Tray(settings: Settings) -> impl IntoView {
    let site = use_site();
    let heap = |pieces: Vec<Piece>| {
        view! { <div>{pieces.into_iter().map(render_piece).collect_view()}</div> }.into_any()
    };
    move || {
        let DiceNimSettings { bet, stake, .. } = settings.get()?;
        let tray = view! {
            <section class="felt bet-tray" aria-label="Play">
                <div class="bet-dice" aria-hidden="true">{pieces(&bet).into_iter().map(heap).collect_view()}</div>
                <a class="button primary" href=site.href(&roll_and_play(&bet, &stake))>"Roll and play"</a>
            </section>
        };
        Some(tray.into_any())
    }
}

fn render_piece(piece: Piece) -> AnyView {
    let (class, text) = match piece {
        Piece::Pips(face) => ("token die", face.to_string()),
        Piece::Tile(name) => ("token tile", name),
        Piece::Words(words) => ("", words),
    };
    view! { <span class=class data-face=text.clone()>{text.clone()}</span> }.into_any()
}
