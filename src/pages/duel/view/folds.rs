//! The sections that explain a duel.

use leptos::prelude::*;

use super::play::Play;
use crate::link::values::Choice;
use crate::pages::duel::explain::chart::Reading;
use crate::pages::duel::{CHART, PAIRS, SIMULATION, WHY};
use crate::present::document::Summary;
use crate::present::words::capitalised;
use crate::ui::job::{Task, use_job};
use crate::ui::widgets::{Binding, Fold, Segmented, simulation_fold};

fn is_alone(play: Play) -> Memo<bool> {
    Memo::new(move |_| play.duel().is_some_and(|duel| duel.players.len() == 1))
}

/// For one player the chart is most of the answer, and so comes first.
pub fn why(play: Play) -> AnyView {
    let is_alone = is_alone(play);
    let totals =
        move || Fold::new("chart").unfolded("The totals", chart(play, Signal::stored(true)));
    let why =
        Fold::new("why").unfolded("Why", use_job(move || Some(WHY.of(play.duel()?))).document());
    view! { {move || is_alone.get().then(|| untrack(totals))} {why} }.into_any()
}

fn chart(play: Play, is_wanted: Signal<bool>) -> AnyView {
    let binding = Binding::local(Reading::Exactly.word());
    let chart =
        use_job(move || {
            Some(CHART.of((
                play.duel().filter(|_| is_wanted.get())?,
                Reading::read(&binding.get()).ok()?,
            )))
        });
    let options =
        Reading::ALL.iter().map(|it| (it.word().to_owned(), capitalised(it.word()))).collect();
    view! { <div class="controls"><Segmented label="The chance to roll" options binding /></div> {chart.document()} }.into_any()
}

pub fn comparisons(play: Play) -> AnyView {
    let is_alone = is_alone(play);
    let totals = move || {
        let fold = Fold::beside("chart");
        fold.described(
            "The totals",
            "exactly, at least and at most",
            chart(play, Signal::derive(move || fold.is_open())),
        )
    };
    let (fold, several) =
        (Fold::new("pairs"), move || play.duel().filter(|duel| duel.players.len() > 2));
    let pairs = use_job(move || Some(PAIRS.of(several().filter(|_| fold.is_open())?)));
    let gist =
        Signal::derive(move || several().map(|_| "who beats whom, in every pair".to_owned()));
    view! { {fold.view("One against one", gist, pairs.document())} {move || (!is_alone.get()).then(|| untrack(totals))} }.into_any()
}

pub fn simulation(play: Play, summary: Task<Summary>) -> AnyView {
    simulation_fold(Signal::derive(move || Some(SIMULATION.of(&play.duel()?))), summary, None)
}
