//! A game to play draw by draw.

use leptos::prelude::*;

use super::Settled;
use crate::lang::ask::{Measure, Stop};
use crate::link::Settings;
use crate::link::values::grouped;
use crate::pages::ask::explain::commentary::{score, status};
use crate::pages::ask::language::Nouns;
use crate::pages::ask::session::AskSession;
use crate::pages::ask::table::{AskMove, AskState, Table, room};
use crate::pages::ask::{AskSettings, OUTLOOK, PLAY};
use crate::present::document::{Summary, Text};
use crate::session::PlayButton;
use crate::ui::job::{Task, use_job};
use crate::ui::session::SessionHandle;
use crate::ui::site::use_site;
use crate::ui::widgets::{
    Buttons, LastDraws, PlayArea, Playouts, dice_behind, draws_so_far, render_text,
};

/// The play area, where the question's game is played draw by draw.
pub fn play_area(settings: Settled, summary: Task<Summary>) -> impl IntoView {
    let (site, handle) = (use_site(), SessionHandle::<AskSession>::start(AskSettings::PATH));
    let table = Memo::new_owning(move |_| {
        (settings.read().as_ref().map(|settings| Table::of(settings).state().clone()), true)
    });
    let outlook = use_job(move || {
        let settings = settings.get().filter(|settings| !settings.tosses.is_empty())?;
        Some(OUTLOOK.of(settings.clone()).about(&settings.question))
    });
    let playouts = Playouts::new(
        |(from, button): (AskSettings, _), seed| {
            PLAY.of((from.clone(), button, seed)).about(&from.question)
        },
        move |(from, _), playout| {
            handle.play(|session, entry, _| session.take(entry, &from, playout));
        },
    );
    let is_lost = move || outlook.output().is_some_and(|outlook| outlook.is_lost);
    let is_closed = move || with_table(settings, table, is_full_or_over) == Some(true) || is_lost();
    let draws = move || table.read().as_ref().map_or(0, |table| table.standing.draws);
    let has_choice = move || {
        settings.read().as_ref().is_some_and(|settings| settings.question.stop == Stop::Best)
    };
    let may_stop = move || has_choice() && draws() > 0 && !is_closed();

    let buttons = Memo::new(move |before: Option<&Buttons>| {
        let Some(AskSettings { question, .. }) = &*settings.read() else {
            return before.cloned().unwrap_or_else(|| Buttons::new("draw", false)).idle();
        };
        let mut buttons = Buttons::new(Nouns::of(&question.supply).draw.one, is_closed());
        if may_stop() {
            buttons.finish = Some("Stop");
        } else if draws() == 0 {
            buttons.finish = Some("Play 1");
        }
        // Only the visitor can play a game whose best time to stop is not known.
        if has_choice() && summary.output().is_some_and(|summary| summary.expected.is_none()) {
            buttons.disabled = if may_stop() {
                &[PlayButton::Hundred]
            } else {
                &[PlayButton::Finish, PlayButton::Hundred]
            };
        }
        buttons
    });
    let new_game = move || {
        let is_lost = is_lost();
        handle.act(|session, entry, _| session.new_game(entry, is_lost));
    };
    let on_press = move |button| match button {
        PlayButton::Step if is_closed() => new_game(),
        PlayButton::Step => {
            handle
                .play(|session, entry, rng| session.play(entry, |table| _ = table.play_on(1, rng)));
        }
        PlayButton::Finish if may_stop() => {
            handle.play(|session, entry, _| {
                session.play(entry, |table| _ = table.play(AskMove::Stop));
            });
        }
        PlayButton::Finish | PlayButton::Hundred => {
            if button == PlayButton::Finish && is_closed() {
                new_game();
            }
            if let Some(settings) = settings.get() {
                playouts.start((settings, button));
            }
        }
    };

    let ahead = move || {
        let outlook =
            outlook.output().filter(|outlook| outlook.is_lost || !site.hides_answers())?;
        Some(render_text(&outlook.said))
    };
    let last_draws = Memo::new(move |_| {
        let (AskSettings { question, tosses, .. }, moves) = (settings.get()?, draws());
        let symbols = tosses[moves.saturating_sub(1)..moves].to_vec();
        Some(LastDraws { source: question.supply.source().clone(), symbols, moves })
    });
    let score = Memo::new(move |_| {
        let said = |settings: &AskSettings| {
            score(&settings.question, &handle.session.read().score(settings))
        };
        Text::from(settings.read().as_ref().map(said))
    });
    view! {
        <PlayArea class="drawn" buttons on_press score progress=playouts.task.progress()>
            {move || with_table(settings, table, symbols)}
            {dice_behind(last_draws)}
            <p class="said-of-draws" role="status">{move || with_table(settings, table, status)} " " {ahead}</p>
        </PlayArea>
    }
}

/// Reads something off the table, unless the link has an error.
fn with_table<T>(
    settings: Settled,
    table: Memo<Option<AskState>>,
    read: fn(&AskSettings, &AskState) -> T,
) -> Option<T> {
    Some(read(settings.read().as_ref()?, table.read().as_ref()?))
}

fn is_full_or_over(settings: &AskSettings, table: &AskState) -> bool {
    table.is_over() || settings.tosses.len() >= room(&settings.question)
}

fn symbols(settings: &AskSettings, table: &AskState) -> AnyView {
    let used = &settings.tosses[..table.standing.draws];
    // Where only different symbols count, one that comes again is dimmed.
    let collects = settings.question.measures().contains(&&Measure::Different);
    let cell = |index: usize, token| {
        let class = (collects && used[..index].contains(&used[index])).then_some("again");
        view! { <div class=class>{token}</div> }.into_any()
    };
    let earlier = |count| format!("After {} more:", grouped(count));
    draws_so_far(
        settings.question.supply.source(),
        used,
        is_full_or_over(settings, table),
        earlier,
        cell,
    )
}
