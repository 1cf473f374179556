//! The cards that explain a race.

use leptos::prelude::*;

use crate::games::race::Race;
use crate::pages::race::jobs;
use crate::present::document::player_name;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Card, Select, Tabs};

const STATES: &str = "States";
const EQUATIONS: &str = "Equations";
const CONWAY: &str = "Conway’s method";

#[component]
pub fn WhyCard(race: Memo<Option<Race>>) -> impl IntoView {
    let tab = Binding::local(STATES);
    let working = use_job(move || {
        let job = match tab.get().as_str() {
            STATES => jobs::STATES,
            EQUATIONS => jobs::EQUATIONS,
            _ => jobs::CONWAY,
        };
        Some(job.of(race.get()?))
    });
    view! {
        <Card title="Why">
            <Tabs label="Ways to work it out" names=&[STATES, EQUATIONS, CONWAY] binding=tab>
                {working.document()}
            </Tabs>
        </Card>
    }
}

#[component]
pub fn LengthCard(race: Memo<Option<Race>>) -> impl IntoView {
    let site = use_site();
    let spread = use_job(move || Some(jobs::SPREAD.of(race.get()?)));
    let endings = use_job(move || Some(jobs::ENDINGS.of((race.get()?, site.run()))));
    view! { <Card title="How long it lasts">{spread.document()} {endings.document()}</Card> }
}

#[component]
pub fn RepliesCard(race: Memo<Option<Race>>) -> impl IntoView {
    let players = Memo::new(move |_| race.read().as_ref().map_or(0, Race::players));
    let chosen = Binding::local("");
    let player =
        move || (0..players.get()).find(|&player| chosen.is(player_name(player))).unwrap_or(0);
    let replies = use_job(move || Some(jobs::REPLIES.of((race.get()?, player()))));
    let binding =
        Binding::new(move || player_name(player()).to_owned(), move |name| chosen.set(name));
    let choice = move || {
        let option = |name: &str| (name.to_owned(), format!("Against {name}"));
        let options = (0..players.get()).map(player_name).map(option).collect();
        (players.get() > 1).then(|| {
            view! { <div class="controls"><Select label="Whose pattern to reply to" options binding /></div> }.into_any()
        })
    };
    view! { <Card title="Best replies">{choice} {replies.document()}</Card> }
}
