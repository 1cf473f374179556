mod folds;
mod house;
mod play;
mod play_area;
mod rows;

use leptos::prelude::*;

use self::folds::{comparisons, simulation, why};
use self::house::house;
use self::play::Play;
use self::play_area::play_area;
use super::SUMMARY;
use super::explain::summary::{goal, question};
use super::link::{MODE, Mode, TIES};
use crate::games::duel::{AfterTie, Duel};
use crate::link::values::Choice;
use crate::session::Navigation;
use crate::ui::job::{Priority, use_job_as};
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Binding, PageHeading, Segmented, SettingsLine, Spoiler, SummaryCard, options,
};

pub fn page() -> impl IntoView {
    let (site, play) = (use_site(), Play::new());
    let is_house = Memo::new(move |_| site.choice(MODE) == Some(Mode::House));
    move || {
        if is_house.get() { house(play).into_any() } else { untrack(|| explore(play)) }
    }
}

fn explore(play: Play) -> AnyView {
    let site = use_site();
    let summary = use_job_as(Priority::Headline, move || Some(SUMMARY.of(play.duel()?)));
    let figure_question = Signal::derive(move || question(&play.duel()?));
    // A typo must not change the height of what is above its field.
    let goal = Memo::new(move |before: Option<&&'static str>| {
        play.duel().as_ref().map_or(before.copied().unwrap_or_default(), goal)
    });
    let challenge =
        move |_| site.edit_with(Navigation::Push, |draft| draft.set_choice(MODE, Mode::House));
    view! {
        <PageHeading aside=settings_line(play).view()>
            {goal} " "
            <button type="button" class="link" hidden=move || site.is_puzzle() on:click=challenge>"Play the house"</button>
        </PageHeading>
        <div class="stage">
            {play_area(play)}
            <div class="side">
                <SummaryCard summary figure_question>{why(play)}</SummaryCard>
            </div>
            <div class="folds">
                <Spoiler>{comparisons(play)}</Spoiler>
                {simulation(play, summary)}
            </div>
        </div>
    }
    .into_any()
}

const TIE_RULES: [(AfterTie, &str); 2] =
    [(AfterTie::Draw, "A tie is a draw"), (AfterTie::Restart, "A tie is rolled again")];

fn settings_line(play: Play) -> SettingsLine {
    let summary =
        |duel: Duel| Some(TIE_RULES.iter().find(|rule| rule.0 == duel.after_tie)?.1.to_owned());
    SettingsLine {
        summary: Signal::derive(move || play.duel().and_then(summary)),
        keys: &[TIES],
        panel: || {
            {
                let options = options(&TIE_RULES.map(|(rule, label)| (rule.word(), label)));
                view! { <div class="controls"><Segmented label=TIES.label options binding=Binding::key(use_site(), TIES) /></div> }
            }.into_any()
        },
    }
}
