use leptos::prelude::*;

use super::as_rules::rules_link;
use super::explain::dice::{Piece, pieces};
use super::explain::unit;
use super::link::{DiceNimSettings, HEAPS, OFFER, STAKE};
use super::{GAIN, OTHER_STAKE, POST, SECTIONS, SIMULATION, SUMMARY};
use crate::pages::nim::explain::words::{describe_heap_dice, describe_rules};
use crate::pages::nim::link::links::roll_and_play;
use crate::pages::nim::link::{LAST, TAKE, read_rules, write_bet};
use crate::pages::nim::view::{LastChoice, TakeRule};
use crate::present::number::money;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, Field, PageHeading, SectionFrame, Sections, SettingsLine, Stage, change_the_rules,
    offer_post, presets, use_summary,
};

/// `None` while the link has an error.
type BetSettings = Memo<Option<DiceNimSettings>>;

pub fn page() -> impl IntoView {
    let site = use_site();
    let settings: BetSettings = site.settings();
    let bet = Memo::new(move |_| settings.get().map(|settings| (settings.bet, settings.stake)));
    let summary = use_summary(SUMMARY, bet);
    offer_post(POST, move || bet.get());
    let sections = Sections::new(SECTIONS, bet)
        .with_view(OTHER_STAKE.name, move |frame| other_stake(frame, settings))
        .with_vary::<DiceNimSettings>()
        .with_simulation(|(bet, _)| SIMULATION.of(bet), summary);
    let described = Signal::derive(move || settings.read().as_ref().map(describe));
    let line = view! {
        <SettingsLine summary=described keys=&[HEAPS, STAKE, LAST, TAKE]>{panel(settings)}</SettingsLine>
    };
    let rules = move || describe_rules(&read_rules(&site.draft()).unwrap_or_default());
    let written = Signal::derive(move || rules_link(&bet.read().as_ref()?.0));
    view! {
        <PageHeading aside=line.into_any()>"Dice set the heaps for perfect players. " {rules}</PageHeading>
        <Stage summary sections footer=change_the_rules(written)><Tray settings /></Stage>
    }
}

fn describe(DiceNimSettings { bet, stake, .. }: &DiceNimSettings) -> String {
    format!("{} against {}", write_bet(bet), money(&stake.amount, stake.currency))
}

fn other_stake(frame: SectionFrame, settings: BetSettings) -> AnyView {
    let gain = use_job(move || {
        let DiceNimSettings { bet, stake, offer } = settings.get().filter(|_| frame.is_open())?;
        Some(GAIN.of((bet, stake, offer.ok()?)))
    });
    let error = Signal::derive(move || Some(settings.get()?.offer.err()?.error));
    let unit = move || {
        settings.read().as_ref().map(|settings| unit(settings.stake.currency)).unwrap_or_default()
    };
    let body = view! {
        <div class="bet-fields"><Field key=OFFER placeholder="the same" error /></div>
        <p class="note">{unit}</p>
        <div aria-live="polite">{gain.document()}</div>
    };
    frame.view(body)
}

const PRESETS: [(&str, &str); 4] = [
    ("Three dice", "3xd6"),
    ("Three pairs", "3x2d6"),
    ("Five dice", "5xd6"),
    ("A mixed bag", "d6,2d6,d20"),
];

fn panel(settings: BetSettings) -> impl IntoView {
    let site = use_site();
    let reading = move || match &*settings.read() {
        Some(settings) => format!("Read as {}.", describe_heap_dice(settings.bet.heaps())),
        None => {
            "Give dice for each heap, as in d6,2d6,d20. 3x2d6 is three heaps of 2d6.".to_owned()
        }
    };
    view! {
        <div class="bet-fields">
            <Field key=HEAPS placeholder="3x2d6" />
            <Field key=STAKE placeholder="5¢" />
        </div>
        <p class="note">{reading}</p>
        <div class="controls">
            <LastChoice binding=Binding::key(site, LAST) />
            <TakeRule binding=Binding::key(site, TAKE) is_for_dice=true />
        </div>
    }
}

/// The dice on the play area, and the way from the bet to a game.
#[component]
fn Tray(settings: BetSettings) -> impl IntoView {
    let site = use_site();
    let heap = |pieces: Vec<Piece>| {
        view! { <div>{pieces.into_iter().map(render_piece).collect_view()}</div> }.into_any()
    };
    let game = move || {
        let DiceNimSettings { bet, stake, .. } = settings.get()?;
        let label = describe_heap_dice(bet.heaps());
        Some(view! {
            <div class="bet-dice" role="img" aria-label=label>{pieces(&bet).into_iter().map(heap).collect_view()}</div>
            <a class="button primary" href=site.href(&roll_and_play(&bet, &stake))>"Roll and play"</a>
        })
    };
    view! {
        <section class="play-area flow bet-tray" aria-label="Play">
            {presets(HEAPS, &PRESETS, &[])}
            {game}
        </section>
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
