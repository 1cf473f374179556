mod class;
mod house;
mod play;
mod play_area;
mod sections;
mod setup;

use leptos::prelude::*;

use self::class::worksheet;
use self::house::House;
use self::play::RacePlay;
use self::play_area::RacePlayArea;
use self::sections::{copy_working, sections};
use self::setup::settings_line;
use super::as_rules::rules_link;
use super::explain::summary::{goal, wait_question};
use super::link::RaceSettings;
use super::session::RaceAction;
use super::{POST, SUMMARY};
use crate::games::race::{Coins, Race};
use crate::pages::ask::more::about_race;
use crate::present::document::Summary;
use crate::ui::browser::keys::a_frame_behind;
use crate::ui::job::Task;
use crate::ui::site::use_site;
use crate::ui::widgets::{PageHeading, Stage, ask_more, change_the_rules, offer_post, use_summary};
pub use class::{blank, pupils_sheet};
pub use setup::{CoinsChoice, TieRule, name_coins};

/// `None` while the link has an error.
type Raced = Memo<Option<Race>>;

pub fn page() -> impl IntoView {
    let settings = use_site().settings::<RaceSettings>();
    let play = RacePlay::new(settings);
    let race: Raced = Memo::new(move |_| play.race());
    let summary = use_summary(SUMMARY, race);
    let is_house = Memo::new(move |_| play.picks.get().is_some());
    offer_post(POST, move || race.get().filter(|_| !is_house.get()));
    move || {
        if is_house.get() {
            view! { <House play summary /> }.into_any()
        } else {
            view! { <Explore race play summary /> }.into_any()
        }
    }
}

#[component]
fn Explore(race: Raced, play: RacePlay, summary: Task<Summary>) -> impl IntoView {
    let site = use_site();
    let figure_question = Signal::derive(move || wait_question(&race.get()?));
    // A typo must not change the height of what is above its field.
    let goal = Memo::new(move |before: Option<&&'static str>| {
        race.read().as_ref().map_or(before.copied().unwrap_or_default(), goal)
    });
    let (settings, race) = (settings_line(race), a_frame_behind(race));
    let more = Signal::derive(move || {
        let race = race.get().filter(|race| race.coins == Coins::Shared || race.players() == 1)?;
        about_race(&race.patterns, &race.source)
    });
    let rules = Signal::derive(move || rules_link(race.read().as_ref()?));
    let footer = (ask_more(more), change_the_rules(rules), copy_working(race)).into_any();
    view! {
        <div class="worksheet print-only">{worksheet(race)}</div>
        <PageHeading aside=settings>
            {move || goal.get()} " "
            <button type="button" class="link" hidden=move || site.is_puzzle() on:click=move |_| play.act(RaceAction::ChallengeHouse)>"Play the house"</button>
        </PageHeading>
        <Stage summary sections=sections(race, play, summary) figure_question footer>
            <RacePlayArea play summary shows_chances=Signal::derive(move || !site.hides_answers()) is_ready=Signal::stored(true) />
        </Stage>
    }
}
