use leptos::prelude::*;

use crate::link::values::read_result;
use crate::present::binomial::judge;
use crate::present::document::{Outcome, Summary};
use crate::ui::job::Task;
use crate::ui::site::use_site;
use crate::ui::widgets::{Binding, Select, TextInput, render_blocks};

/// Judges a count from a class or a script against the exact chance.
#[component]
pub fn OwnResult(summary: Task<Summary>) -> impl IntoView {
    let site = use_site();
    let (outcome, wins, games) = (Binding::local("0"), Binding::local(""), Binding::local(""));
    let result = move || read_result(&wins.get(), &games.get());
    let outcomes = move || {
        summary.output().filter(|_| !site.hides_answers()).map(|summary| summary.outcomes.clone())
    };
    // An outcome that the game has since lost gives way to the first.
    let chosen = move || {
        outcome
            .get()
            .parse()
            .ok()
            .filter(|&index: &usize| index < outcomes().map_or(0, |all| all.len()))
            .unwrap_or(0)
    };
    let judgement = move || {
        let (wins, games) = result().ok()??;
        let chance = outcomes()?.get(chosen())?.chance.as_ref()?.figure()?.clone();
        Some(render_blocks(&judge(wins, games, &chance)))
    };
    let choice = Binding::new(move || chosen().to_string(), move |index| outcome.set(index));
    // The names seldom change with the chances, and a list is costly to draw.
    let names = Memo::new(move |_| {
        let shown = outcomes()?
            .into_iter()
            .enumerate()
            .filter(|(index, outcome)| outcome.is_shown() || *index == untrack(chosen));
        Some(shown.map(|(index, outcome)| (index.to_string(), outcome.name)).collect::<Vec<_>>())
    });
    let select = move || {
        let options = names.get()?;
        Some(view! { <Select label="Which outcome you counted" options binding=choice /> })
    };
    let is_known = |outcome: &&Outcome| outcome.is_shown() && outcome.chance.is_some();
    let applies = move || outcomes().is_some_and(|all| all.iter().filter(is_known).count() > 1);
    view! {
        <details hidden=move || !applies()>
            <summary>"Is my own result plausible?"</summary>
            <div class="flow">
                <div class="controls">
                    {select}
                    <label class="field numeric">"Wins" <TextInput label="Wins" binding=wins numeric=true /></label>
                    <label class="field numeric">"out of" <TextInput label="out of how many games" binding=games numeric=true /></label>
                </div>
                {move || result().err().map(|mistake| view! { <div class="alert"><p role="alert">{mistake.to_string()}</p></div> })}
                <div class="flow" aria-live="polite">{judgement}</div>
            </div>
        </details>
    }
}
