mod play;
mod play_area;
mod rows;

use leptos::prelude::*;

use self::play::DuelPlay;
use self::play_area::{house, play_area};
use super::as_rules::rules_link;
use super::explain::summary::{goal, question};
use super::link::{DuelSettings, MODE, Mode, TIES};
use super::{MARGIN, MARGIN_CHART, POST, SECTIONS, SIMULATION, SUMMARY, TOTALS, TOTALS_CHART};
use crate::games::duel::{AfterTie, Duel};
use crate::jobs::Job;
use crate::link::values::Choice;
use crate::present::tails::Tails;
use crate::session::Navigation;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, PageHeading, SectionFrame, Sections, Segmented, SettingsLine, Stage, change_the_rules,
    offer_post, options, use_summary, use_tails,
};

pub fn page() -> impl IntoView {
    let (site, play) = (use_site(), DuelPlay::new());
    let is_house = Memo::new(move |_| site.choice(MODE) == Some(Mode::House));
    offer_post(POST, move || play.duel().filter(|_| !is_house.get()));
    move || {
        if is_house.get() { house(play) } else { untrack(|| explore(play)) }
    }
}

fn explore(play: DuelPlay) -> AnyView {
    let site = use_site();
    let duel = Memo::new(move |_| play.duel());
    let summary = use_summary(SUMMARY, duel);
    let sections = Sections::new(SECTIONS, duel)
        .with_view(TOTALS.name, move |frame| chart(frame, duel, &TOTALS_CHART))
        .with_view(MARGIN.name, move |frame| chart(frame, duel, &MARGIN_CHART))
        .with_vary::<DuelSettings>()
        .with_simulation(|duel| SIMULATION.of(duel), summary);
    let figure_question = Signal::derive(move || question(&play.duel()?));
    // A typo must not change the height of what is above its field.
    let goal = Memo::new(move |before: Option<&&'static str>| {
        play.duel().as_ref().map_or(before.copied().unwrap_or_default(), goal)
    });
    let rules = Signal::derive(move || rules_link(duel.read().as_ref()?));
    let challenge =
        move |_| site.edit_with(Navigation::Push, |draft| draft.set_choice(MODE, Mode::House));
    view! {
        <PageHeading aside=settings_line(duel)>
            {goal} " "
            <button type="button" class="link" hidden=move || site.is_puzzle() on:click=challenge>"Play the house"</button>
        </PageHeading>
        <Stage summary sections figure_question footer=change_the_rules(rules)>{play_area(play)}</Stage>
    }
    .into_any()
}

fn chart(
    frame: SectionFrame,
    duel: Memo<Option<Duel>>,
    job: &'static Job<Duel, Option<Tails>>,
) -> AnyView {
    let tails = use_job(move || Some(job.of(duel.get().filter(|_| frame.is_open())?)));
    let render_tails = use_tails();
    frame.view(tails.view(move |tails| tails.as_ref().map(render_tails).into_any()))
}

const TIE_RULES: [(AfterTie, &str); 2] =
    [(AfterTie::Draw, "A tie is a draw"), (AfterTie::Restart, "A tie is rolled again")];

fn settings_line(duel: Memo<Option<Duel>>) -> AnyView {
    let summary = Signal::derive(move || {
        let after_tie = duel.read().as_ref()?.after_tie;
        Some(TIE_RULES.iter().find(|(rule, _)| *rule == after_tie)?.1.to_owned())
    });
    let rules = TIE_RULES.map(|(rule, label)| (rule.word(), label));
    view! {
        <SettingsLine summary keys=&[TIES]>
            <div class="controls"><Segmented label=TIES.label options=options(&rules) binding=Binding::key(use_site(), TIES) /></div>
        </SettingsLine>
    }
    .into_any()
}
