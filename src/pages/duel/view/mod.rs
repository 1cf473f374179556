mod play;
mod play_area;
mod rows;

use leptos::prelude::*;

use self::play::DuelPlay;
use self::play_area::{house, play_area};
use super::as_rules::rules_link;
use super::explain::chart::Reading;
use super::explain::summary::{goal, question};
use super::link::{DuelSettings, MODE, Mode, TIES};
use super::{CHART, POST, SECTIONS, SIMULATION, SUMMARY, TOTALS};
use crate::games::duel::{AfterTie, Duel};
use crate::link::values::Choice;
use crate::present::words::capitalised;
use crate::session::Navigation;
use crate::ui::job::use_job;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, PageHeading, SectionFrame, Sections, Segmented, SettingsLine, Stage, change_the_rules,
    offer_post, options, use_summary,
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
        .with_view(TOTALS.name, move |frame| totals(frame, duel))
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

/// The chart of each player's totals, with a choice of how to read it.
fn totals(frame: SectionFrame, duel: Memo<Option<Duel>>) -> AnyView {
    let binding = Binding::local(Reading::Exactly.word());
    let chart = use_job(move || {
        let duel = duel.get().filter(|_| frame.is_open())?;
        Some(CHART.of((duel, Reading::read(&binding.get()).ok()?)))
    });
    let option = |reading: &Reading| (reading.word().to_owned(), capitalised(reading.word()));
    let options = Reading::ALL.iter().map(option).collect();
    frame.view(view! {
        <div class="controls"><Segmented label="The chance to roll" options binding /></div>
        {chart.document()}
    })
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
