//! The sections that explain a race.

use leptos::prelude::*;

use super::Raced;
use super::bias::bias;
use super::class::class;
use super::play::Play;
use crate::games::race::{Coins, Flip, Race};
use crate::link::values::Choice;
use crate::pages::ask::more::about_race;
use crate::pages::ask::view::ask_more;
use crate::pages::race::explain::endings::Lengths;
use crate::pages::race::explain::play::spot_name;
use crate::pages::race::explain::why::{Method, has_diagram};
use crate::pages::race::jobs;
use crate::present::document::{Summary, player_name};
use crate::present::markup::Markup;
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, CopyButton, Dialog, Fold, LitSpot, Segmented, Select, Spoiler, options, render_blocks,
    simulation_fold,
};

pub fn why(race: Raced) -> AnyView {
    Fold::new("why").unfolded("Why", use_job(move || Some(jobs::WHY.of(race.get()?))).document())
}

/// The states, with that of the game on the play area lit up.
fn diagram(race: Raced, play: Play) -> AnyView {
    let standing = move || {
        play.game().map(|(_, game)| game.ending.map_or(Flip::Continues(game.position), Flip::Ends))
    };
    provide_context(LitSpot(Signal::derive(move || standing().map(spot_name).unwrap_or_default())));
    let fold = Fold::beside("states");
    let states = use_job(move || Some(jobs::STATES.of(race.get().filter(|_| fold.is_open())?)));
    let gist = move || race.get().filter(has_diagram).map(|_| "a map of the game".to_owned());
    fold.view("The states", Signal::derive(gist), states.document())
}

pub fn folds(race: Raced, play: Play, summary: Task<Summary>) -> AnyView {
    let (site, length_fold) = (use_site(), Fold::new("length"));
    let lengths = use_job(move || {
        let is_wanted = !site.hides_answers() && (length_fold.is_open() || site.run().is_some());
        Some(jobs::LENGTHS.of((race.get().filter(|_| is_wanted)?, site.run())))
    });
    let simulation = Signal::derive(move || Some(jobs::SIMULATION.of(&race.get()?)));
    let played_mean = lengths.view(|lengths| render_blocks(&lengths.played_mean));
    view! {
        <Spoiler>{diagram(race, play)} {Method::ALL.map(|method| working(race, method))}</Spoiler>
        {simulation_fold(simulation, summary, Some(played_mean))}
        <Spoiler>{length(race, length_fold, lengths)} {replies(race)} {bias(race)}</Spoiler>
        {class(race, play)}
        {ask_more(Signal::derive(move || {
            let race = race.get().filter(|it| it.coins == Coins::Shared || it.players() == 1)?;
            about_race(&race.patterns, &race.source)
        }))}
    }
    .into_any()
}

fn working(race: Raced, method: Method) -> AnyView {
    let applies = Memo::new(move |_| race.read().as_ref().is_some_and(|race| method.applies(race)));
    let section = move || {
        let [name, title, gist] = method.heading();
        let fold = Fold::new(name);
        let blocks = use_job(move || {
            Some(jobs::WORKING.of((race.get().filter(|_| fold.is_open())?, method)))
        });
        fold.described(title, gist, view! { {blocks.document()} <CopyWorking race /> }.into_any())
    };
    (move || applies.get().then(|| untrack(section))).into_any()
}

#[component]
fn CopyWorking(race: Raced) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let dialog = move || {
        let chosen = Binding::local(Markup::Markdown.word());
        let written = use_job(move || {
            Some(jobs::WORKING_AS_TEXT.of((race.get()?, Markup::read(&chosen.get()).ok()?)))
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
        let markups: Vec<_> = Markup::ALL.iter().map(|it| (it.word(), it.word())).collect();
        let markups = options(&markups);
        view! {
            <Dialog title="Copy working" on_close=Callback::new(move |()| is_open.set(false))>
                <Segmented label="Written in" options=markups binding=chosen />
                {copy}
            </Dialog>
        }
    };
    view! {
        <p class="copy-working"><button type="button" class="button" on:click=move |_| is_open.set(true)>"Copy working"</button></p>
        {move || is_open.get().then(|| untrack(dialog))}
    }
}

fn length(race: Raced, fold: Fold, lengths: Task<Lengths>) -> AnyView {
    let waits = use_job(move || Some(jobs::WAITS.of(race.get()?)));
    let spread = use_job(move || Some(jobs::SPREAD.of(race.get()?)));
    let chart = lengths.view(|lengths| render_blocks(&lengths.chart));
    let body = view! { {spread.body()} {chart} {waits.document()} };
    fold.view("How long it lasts", spread.gist(), body.into_any())
}

fn replies(race: Raced) -> AnyView {
    // A reply takes the second turn, so in turns it can only be one to the first player.
    let openers = |race: &Race| if race.is_in_turns() { 1 } else { race.players() };
    let players = Memo::new(move |_| race.read().as_ref().map_or(0, openers));
    let chosen = Binding::local("");
    let player =
        move || (0..players.get()).find(|&player| chosen.is(player_name(player))).unwrap_or(0);
    // A lone pattern's replies are named answers.
    let (fold, is_needed) = (Fold::new("replies"), |it: &Race| it.players() == 1 || it.is_slight());
    let replies =
        use_job(move || Some(jobs::REPLIES.of((fold.wanting(race.get(), is_needed)?, player()))));
    let binding =
        Binding::new(move || player_name(player()).to_owned(), move |name| chosen.set(name));
    let choice = move || {
        let option = |name: &str| (name.to_owned(), format!("Against {name}"));
        let options = (0..players.get()).map(player_name).map(option).collect();
        (players.get() > 1).then(|| {
            view! { <div class="controls"><Select label="Whose pattern to reply to" options binding /></div> }.into_any()
        })
    };
    let body = view! { {choice} {replies.body()} };
    fold.view("Best replies", replies.gist(), body.into_any())
}
