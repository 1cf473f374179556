//! The views of those sections of a race that have controls or follow the play.

use leptos::prelude::*;

use super::Raced;
use super::class::class;
use super::play::RacePlay;
use crate::games::race::{Flip, Race};
use crate::link::values::Choice;
use crate::pages::race::RaceSettings;
use crate::pages::race::explain::names;
use crate::pages::race::explain::play::spot_name;
use crate::pages::race::{
    BEST_REPLIES, CHECK, CLASS, LENGTH, LENGTH_CHART, PLAYED_LENGTH, REPLIES, SECTIONS, SIMULATION,
    SPREAD, STATES, WAITS, WORKING_AS_TEXT,
};
use crate::present::document::Summary;
use crate::present::markup::Markup;
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, CopyButton, Dialog, LitSpot, Sampling, SectionFrame, Sections, Segmented, Select,
    Spoiler, options,
};

pub fn sections(race: Raced, play: RacePlay, summary: Task<Summary>) -> Sections<Race> {
    Sections::new(SECTIONS, race)
        .with_view(STATES.name, move |frame| states(frame, race, play))
        .with_view(CHECK.name, move |frame| simulation(frame, race, summary))
        .with_view(LENGTH.name, move |frame| length(frame, race))
        .with_view(BEST_REPLIES.name, move |frame| replies(frame, race))
        .with_vary::<RaceSettings>()
        .with_view(CLASS.name, move |frame| class(frame, race, play))
}

/// The states, with that of the game on the play area lit up.
fn states(frame: SectionFrame, race: Raced, play: RacePlay) -> AnyView {
    let standing = move || {
        play.game().map(|(_, game)| game.ending.map_or(Flip::Continues(game.position), Flip::Ends))
    };
    provide_context(LitSpot(Signal::derive(move || standing().map(spot_name).unwrap_or_default())));
    frame.written(&STATES, race, None)
}

fn simulation(frame: SectionFrame, race: Raced, summary: Task<Summary>) -> AnyView {
    let site = use_site();
    let played_length = use_job(move || {
        let run = site.run().filter(|_| !site.hides_answers())?;
        Some(PLAYED_LENGTH.of((race.get()?, run)))
    });
    let simulation = Signal::derive(move || Some(SIMULATION.of(&race.get()?)));
    Sampling::of_outcomes(simulation, summary).view(frame, Some(played_length.document()))
}

pub fn copy_working(race: Raced) -> AnyView {
    let is_open = RwSignal::new(false);
    let dialog = move || {
        let chosen = Binding::local(Markup::Markdown.word());
        let written = use_job(move || {
            Some(WORKING_AS_TEXT.of((race.get()?, Markup::read(&chosen.get()).ok()?)))
        });
        let copy = written.view(|text| {
            view! {
                <div class="copy-row source">
                    <code tabindex="0">{text.clone()}</code>
                    <CopyButton label="Copy" text=Signal::stored(text.clone()) leads=true />
                </div>
            }
            .into_any()
        });
        let markups: Vec<_> =
            Markup::ALL.iter().map(|markup| (markup.word(), markup.word())).collect();
        let markups = options(&markups);
        view! {
            <Dialog title="Copy working" on_close=Callback::new(move |()| is_open.set(false))>
                <Segmented label="Written in" options=markups binding=chosen />
                {copy}
            </Dialog>
        }
    };
    view! {
        <Spoiler>
            <button type="button" class="button" on:click=move |_| is_open.set(true)>"Copy working"</button>
            {move || is_open.get().then(|| untrack(dialog))}
        </Spoiler>
    }
    .into_any()
}

fn length(frame: SectionFrame, race: Raced) -> AnyView {
    let site = use_site();
    // These two hold named answers, so they are in the page even while it is folded.
    let waits = use_job(move || Some(WAITS.of(race.get()?)));
    let spread = use_job(move || Some(SPREAD.of(race.get()?)));
    let chart = use_job(move || {
        Some(LENGTH_CHART.of((race.get().filter(|_| frame.is_open())?, site.run())))
    });
    frame.view_with_subtitle(spread.subtitle(), (spread.body(), chart.document(), waits.document()))
}

fn replies(frame: SectionFrame, race: Raced) -> AnyView {
    // A reply takes the second turn, so in turns it can only be one to the first player.
    let openers = |race: &Race| if race.is_in_turns() { 1 } else { race.players() };
    let names = Memo::new(move |_| {
        race.get().map(|race| names(&race).all()[..openers(&race)].to_vec()).unwrap_or_default()
    });
    let chosen = Binding::local("");
    let player =
        move || (0..names.read().len()).find(|player| chosen.is(&player.to_string())).unwrap_or(0);
    // A lone pattern's replies are named answers.
    let is_needed = |race: &Race| race.players() == 1 || race.is_slight();
    let replies =
        use_job(move || Some(REPLIES.of((frame.wanted(race.get(), is_needed)?, player()))));
    let binding = Binding::new(move || player().to_string(), move |player| chosen.set(player));
    let choice = move || {
        let option =
            |(player, name): (usize, &String)| (player.to_string(), format!("Against {name}"));
        let options = names.read().iter().enumerate().map(option).collect();
        (names.read().len() > 1).then(|| {
            view! { <div class="controls"><Select label="Whose pattern to reply to" options binding /></div> }.into_any()
        })
    };
    frame.view_with_subtitle(replies.subtitle(), (choice, replies.body()))
}
