mod bias;
pub mod felt;
mod house;
mod lanes;
mod play;
mod setup;
mod why;

use leptos::prelude::*;

use self::bias::BiasCard;
use self::felt::RaceFelt;
use self::house::House;
use self::play::Play;
use self::setup::Setup;
use self::why::{LengthCard, RepliesCard, WhyCard};
use super::explain::play::spot_name;
use super::explain::verdict::wait_question;
use super::jobs;
use super::link::{MODE, Mode, RaceSettings};
use super::session::Action;
use crate::games::race::{Flip, Race};
use crate::present::document::{Span, Verdict};
use crate::ui::deferred::{When, deferred};
use crate::ui::job::{Task, use_job};
use crate::ui::site::use_site;
use crate::ui::widgets::{LitSpot, PageHeading, SimulationCard, Spoiler, VerdictCard};
pub use setup::{CoinsChoice, TieRule};

pub fn page() -> impl IntoView {
    let site = use_site();
    let settings = site.settings::<RaceSettings>();
    let play = Play::new(settings);
    let race: Memo<Option<Race>> = Memo::new(move |_| play.race());
    let verdict = use_job(move || Some(jobs::VERDICT.of(race.get()?)));
    let is_house = Memo::new(move |_| site.choice(MODE) == Some(Mode::House));
    move || {
        if is_house.get() {
            deferred!(When::Now, extras(play: Play, verdict: Task<Verdict>) => view! { <House play verdict /> })
        } else {
            view! { <Explore race play verdict /> }.into_any()
        }
    }
}

#[component]
fn Explore(race: Memo<Option<Race>>, play: Play, verdict: Task<Verdict>) -> impl IntoView {
    let site = use_site();
    let standing = move || {
        play.game().map(|(_, game)| game.ending.map_or(Flip::Continues(game.position), Flip::Ends))
    };
    provide_context(LitSpot(Signal::derive(move || standing().map(spot_name).unwrap_or_default())));
    let other_coins = use_job(move || {
        Some(jobs::ON_OTHER_COINS.of(race.get().filter(|race| race.players() > 1)?))
    });
    let played_mean = use_job(move || {
        Some(jobs::PLAYED_MEAN.of((race.get().filter(|_| !site.hides_answers())?, site.run()?)))
    });
    let figure_question = Signal::derive(move || wait_question(&race.get()?));
    let simulation = Signal::derive(move || Some(jobs::SIMULATION.of(&race.get()?)));
    view! {
        <PageHeading>
            "Each player picks a pattern. The first pattern to appear wins. "
            <button type="button" class="link" on:click=move |_| play.act(Action::ChallengeHouse)>"Play the house"</button>
        </PageHeading>
        <div class="columns">
            <Setup race />
            <VerdictCard verdict figure_question>{other_coins.document()}</VerdictCard>
        </div>
        <RaceFelt
            play
            verdict
            name=Callback::new(Span::player)
            shows_chances=Signal::derive(move || !site.hides_answers())
            is_ready=Signal::stored(true)
        />
        <div class="columns">
            <Spoiler>
                {deferred!(When::Later, extras(race: Memo<Option<Race>>) => view! { <WhyCard race /> })}
            </Spoiler>
            <SimulationCard simulation verdict remarks=played_mean />
        </div>
        <Spoiler>
            {deferred!(When::Later, extras(race: Memo<Option<Race>>) => view! {
                <div class="columns">
                    <LengthCard race />
                    <RepliesCard race />
                </div>
                <BiasCard race />
            })}
        </Spoiler>
    }
}
