use leptos::prelude::*;

use super::explain::dice::{Piece, pieces};
use super::explain::unit;
use super::link::{DiceNimSettings, HEAPS, OFFER, STAKE};
use super::{BOTH_RULES, GAIN, LOSING_ROLLS, SIMULATION, SUMMARY, WHY};
use crate::games::dice_nim::cost;
use crate::pages::nim::explain::words::{describe_heap_dice, describe_rules};
use crate::pages::nim::link::links::roll_and_play;
use crate::pages::nim::link::{LAST, TAKE, read_rules, write_bet};
use crate::pages::nim::view::{LastChoice, TakeRule};
use crate::present::document::Summary;
use crate::present::money::money;
use crate::ui::job::{Priority, Task, use_job, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, Field, Fold, PageHeading, SettingsLine, Spoiler, SummaryCard, presets, simulation_fold,
};

type Settings = Memo<Option<DiceNimSettings>>;

pub fn page() -> impl IntoView {
    let site = use_site();
    let settings: Settings = site.settings();
    let summary = use_job_as(Priority::Headline, move || {
        settings.get().map(|it| SUMMARY.of((it.bet, it.stake)))
    });
    let line = SettingsLine {
        summary: Signal::derive(move || settings.read().as_ref().map(describe)),
        keys: &[HEAPS, STAKE, LAST, TAKE],
        panel: || panel().into_any(),
    };
    let rules = move || describe_rules(&read_rules(&site.draft()).unwrap_or_default());
    view! {
        <PageHeading aside=line.view()>"Dice set the heaps for perfect players. " {rules}</PageHeading>
        <div class="stage">
            <Tray settings />
            <div class="side">
                <SummaryCard summary>{why(settings)}</SummaryCard>
            </div>
            <div class="folds">{folds(settings, summary)}</div>
        </div>
    }
}

fn describe(DiceNimSettings { bet, stake, .. }: &DiceNimSettings) -> String {
    format!("{} against {}", write_bet(bet), money(&stake.amount, stake.currency))
}

fn why(settings: Settings) -> AnyView {
    Fold::new("why").unfolded("Why", use_job(move || Some(WHY.of(settings.get()?.bet))).document())
}

fn folds(settings: Settings, summary: Task<Summary>) -> AnyView {
    let losing_rolls = move || {
        let fold = Fold::beside("rolls");
        let rolls =
            use_job(move || Some(LOSING_ROLLS.of(settings.get().filter(|_| fold.is_open())?.bet)));
        fold.described("The losing rolls", "each one a game to play", rolls.document())
    };
    let both_rules = move || {
        let (fold, is_slight) =
            (Fold::new("rules"), |it: &DiceNimSettings| cost(&it.bet) < 12_000.0);
        let wanted = move || fold.wanting(settings.get(), is_slight);
        let both = use_job(move || wanted().map(|it| BOTH_RULES.of((it.bet, it.stake))));
        fold.view("The other rule", both.gist(), both.body())
    };
    let simulation = Signal::derive(move || Some(SIMULATION.of(&settings.get()?.bet)));
    view! {
        <Spoiler>
            {losing_rolls()}
            {both_rules()}
            {other_stake(settings)}
        </Spoiler>
        {simulation_fold(simulation, summary, None)}
    }
    .into_any()
}

fn other_stake(settings: Settings) -> AnyView {
    let fold = Fold::new("stakes").opened_by(OFFER);
    let gain = use_job(move || {
        let DiceNimSettings { bet, stake, offer } = settings.get().filter(|_| fold.is_open())?;
        Some(GAIN.of((bet, stake, offer.ok()?)))
    });
    let error = Signal::derive(move || Some(settings.get()?.offer.err()?.error));
    let unit =
        move || settings.read().as_ref().map(|it| unit(it.stake.currency)).unwrap_or_default();
    let body = view! {
        <div class="bet-fields"><Field key=OFFER placeholder="the same" error /></div>
        <p class="note">{unit}</p>
        <div aria-live="polite">{gain.document()}</div>
    };
    fold.described("At any other stake", "who gains, and how much", body.into_any())
}

const PRESETS: [(&str, &str); 4] = [
    ("Three dice", "3xd6"),
    ("Three pairs", "3x2d6"),
    ("Five dice", "5xd6"),
    ("A mixed bag", "d6,2d6,d20"),
];

fn panel() -> impl IntoView {
    let site = use_site();
    let settings: Settings = site.settings();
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
fn Tray(settings: Settings) -> impl IntoView {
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
