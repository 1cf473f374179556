mod bias;
mod class;
mod folds;
mod house;
mod play;
mod play_area;
mod results;
mod setup;
mod tape;

use leptos::prelude::*;

use self::class::worksheet;
use self::folds::{folds, why};
use self::house::House;
use self::play::Play;
use self::play_area::RacePlayArea;
use self::setup::settings_line;
use super::explain::summary::{goal, wait_question};
use super::jobs;
use super::link::RaceSettings;
use super::session::Action;
use crate::games::race::Race;
use crate::present::document::Summary;
use crate::ui::browser::keys::a_frame_behind;
use crate::ui::job::{Priority, Task, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{PageHeading, SummaryCard};
pub use setup::{CoinsChoice, TieRule, name_coins};

/// `None` while the link has an error.
type Raced = Memo<Option<Race>>;

pub fn page() -> impl IntoView {
    let settings = use_site().settings::<RaceSettings>();
    let play = Play::new(settings);
    let race: Raced = Memo::new(move |_| play.race());
    let summary = use_job_as(Priority::Headline, move || Some(jobs::SUMMARY.of(race.get()?)));
    let is_house = Memo::new(move |_| play.picks.get().is_some());
    move || {
        if is_house.get() {
            view! { <House play summary /> }.into_any()
        } else {
            view! { <Explore race play summary /> }.into_any()
        }
    }
}

#[component]
fn Explore(race: Raced, play: Play, summary: Task<Summary>) -> impl IntoView {
    let site = use_site();
    let figure_question = Signal::derive(move || wait_question(&race.get()?));
    // A typo must not change the height of what is above its field.
    let goal = Memo::new(move |before: Option<&&'static str>| {
        race.read().as_ref().map_or(before.copied().unwrap_or_default(), goal)
    });
    let (settings, race) = (settings_line(race), a_frame_behind(race));
    view! {
        <div class="worksheet print-only">{worksheet(race)}</div>
        <PageHeading aside=settings.view()>
            {move || goal.get()} " "
            <button type="button" class="link" hidden=move || site.is_puzzle() on:click=move |_| play.act(Action::ChallengeHouse)>"Play the house"</button>
        </PageHeading>
        <div class="stage">
            <RacePlayArea play summary shows_chances=Signal::derive(move || !site.hides_answers()) is_ready=Signal::stored(true) />
            <div class="side">
                <SummaryCard summary figure_question>{why(race)}</SummaryCard>
            </div>
            <div class="folds">{folds(race, play, summary)}</div>
        </div>
    }
}
