mod bias;
mod class;
mod felt;
mod folds;
mod glance;
mod house;
mod play;
mod results;
mod setup;
mod tape;

use leptos::prelude::*;

use self::class::worksheet;
use self::felt::RaceFelt;
use self::folds::{folds, why};
use self::glance::glance;
use self::house::House;
use self::play::Play;
use self::setup::settings_line;
use super::explain::verdict::{goal, wait_question};
use super::jobs;
use super::link::{Mode, RaceSettings};
use super::session::Action;
use crate::games::race::Race;
use crate::present::document::Verdict;
use crate::ui::browser::keys::a_frame_behind;
use crate::ui::deferred::{When, deferred};
use crate::ui::job::{Rank, Task, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{PageHeading, VerdictCard};
pub use setup::{CoinsChoice, TieRule, name_coins};

/// `None` while the link has an error.
type Raced = Memo<Option<Race>>;

/// Most shared links are to a race, so its answer comes ahead of the rest of its code.
pub fn page() -> impl IntoView {
    let site = use_site();
    let (settings, is_whole) = (site.settings::<RaceSettings>(), RwSignal::new(false));
    let whole = deferred!(When::Now, racing(settings: Memo<Option<RaceSettings>>, is_whole: RwSignal<bool>) => {
        is_whole.set(true);
        whole(settings)
    });
    let meanwhile = move || {
        (!is_whole.get() && !site.hides_answers() && !site.is_puzzle()).then_some(())?;
        glance(&settings.get().filter(|it| it.mode == Mode::Explore)?.race)
    };
    (meanwhile, whole)
}

fn whole(settings: Memo<Option<RaceSettings>>) -> impl IntoView {
    let play = Play::new(settings);
    let race: Raced = Memo::new(move |_| play.race());
    let verdict = use_job_as(Rank::Headline, move || Some(jobs::VERDICT.of(race.get()?)));
    let is_house = Memo::new(move |_| play.picks.get().is_some());
    move || {
        if is_house.get() {
            deferred!(When::Now, extras(play: Play, verdict: Task<Verdict>) => view! { <House play verdict /> })
        } else {
            view! { <Explore race play verdict /> }.into_any()
        }
    }
}

#[component]
fn Explore(race: Raced, play: Play, verdict: Task<Verdict>) -> impl IntoView {
    let site = use_site();
    let figure_question = Signal::derive(move || wait_question(&race.get()?));
    // A typo must not change the height of what is above its field.
    let goal = Memo::new(move |before: Option<&&'static str>| {
        race.read().as_ref().map_or(before.copied().unwrap_or_default(), goal)
    });
    let (settings, race) = (settings_line(race), a_frame_behind(race));
    view! {
        <div class="worksheet print-only">{deferred!(When::Later, extras(race: Raced) => worksheet(race))}</div>
        <PageHeading aside=settings.view()>
            {move || goal.get()} " "
            <button type="button" class="link" hidden=move || site.is_puzzle() on:click=move |_| play.act(Action::ChallengeHouse)>"Play the house"</button>
        </PageHeading>
        <div class="stage">
            <RaceFelt play verdict shows_chances=Signal::derive(move || !site.hides_answers()) is_ready=Signal::stored(true) />
            <div class="side">
                <VerdictCard verdict figure_question>{deferred!(When::Later, extras(race: Raced) => why(race))}</VerdictCard>
            </div>
            <div class="folds">{deferred!(When::Later, extras(race: Raced, play: Play, verdict: Task<Verdict>) => folds(race, play, verdict))}</div>
        </div>
    }
}
