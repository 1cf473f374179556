//! The card beside the table: hints, the moves so far, and the scores.

use leptos::prelude::*;

use super::play::Play;
use crate::games::nim::Mark;
use crate::pages::nim::LESSON;
use crate::pages::nim::explain::hint::HintSheet;
use crate::pages::nim::explain::review::{Line, MoveList, describe_mark, is_judged};
use crate::pages::nim::explain::words::Player;
use crate::pages::nim::link::{Mode, NimSettings};
use crate::pages::nim::session::{Action, NimSession};
use crate::present::document::Block;
use crate::ui::job::use_job;
use crate::ui::widgets::{Spoiler, render_blocks, render_text};

#[component]
pub fn Notes(play: Play) -> impl IntoView {
    let Play { site, settings, session, .. } = play;
    let part = move |render: fn(Play, &NimSettings) -> Option<AnyView>| {
        move || render(play, settings.read().as_ref()?)
    };
    // A sheet can be large, so it is written again for a new position but not for a new pick.
    let hinted = Memo::new(move |_| {
        let (settings, session) = (settings.get()?, session.read());
        let game = session.game(&settings).filter(|_| wants_hint(&session, &settings))?;
        Some((Player::on(game.to_move(), &settings), game))
    });
    let hint = move || {
        let (mover, game) = hinted.get().filter(|_| !site.hides_answers())?;
        Some(hint_sheet(&HintSheet::of(&game, mover)))
    };
    let is_curious = RwSignal::new(false);
    let lesson = use_job(move || is_curious.get().then_some(LESSON.of(settings.get()?.rules)));
    view! {
        {part(cover)}
        {hint}
        {part(streak)}
        {part(moves)}
        {move || play.purse.output().map(|purse| render_blocks(&purse[1..]))}
        {part(record)}
        <Spoiler>
            <details on:toggle=move |_| is_curious.set(true)>
                <summary>"How to win"</summary>
                {lesson.document()}
            </details>
        </Spoiler>
    }
}

fn wants_hint(session: &NimSession, settings: &NimSettings) -> bool {
    settings.shows_hints()
        || match settings.mode {
            Mode::Practice => session.practice(settings).attempt.is_some(),
            Mode::Play => session.review.is_some() && is_judged(settings),
        }
}

fn cover(play: Play, _: &NimSettings) -> Option<AnyView> {
    let reveal = move |_| {
        play.site.reveal();
        play.focus_board();
    };
    play.site.hides_answers().then(|| {
        view! {
            <p class="note">"Hints, the review and any stakes are hidden. Play first, and then look."</p>
            <p><button type="button" class="button primary" on:click=reveal>"Show the answers"</button></p>
        }
        .into_any()
    })
}

fn hint_sheet(sheet: &HintSheet) -> AnyView {
    let row = |(number, cells): (usize, &Vec<String>)| {
        let cell = |(column, text): (usize, &String)| {
            let (class, text) = (sheet.odd[column].then_some("odd"), text.clone());
            let scope = if number == 0 { Some("col") } else { (column == 0).then_some("row") };
            match scope {
                Some(scope) => view! { <th scope=scope class=class>{text}</th> }.into_any(),
                None => view! { <td class=class>{text}</td> }.into_any(),
            }
        };
        view! { <tr>{cells.iter().enumerate().map(cell).collect_view()}</tr> }.into_any()
    };
    let columns = (!sheet.rows.is_empty()).then(|| {
        view! {
            <div class="scroller binary" tabindex="0" role="group" aria-label="The heaps in binary columns">
                <table><tbody>{sheet.rows.iter().enumerate().map(row).collect_view()}</tbody></table>
            </div>
        }
        .into_any()
    });
    view! {
        <div class="flow hint-sheet">
            <h2 aria-live="polite" aria-atomic="true">{render_text(&sheet.headline)}</h2>
            {columns}
            {render_blocks(&sheet.reasons)}
        </div>
    }
    .into_any()
}

fn streak(play: Play, settings: &NimSettings) -> Option<AnyView> {
    let session = play.session.read();
    let note = format!(
        "Your best is {}. The positions get harder as a streak goes on, and one solved with hints adds nothing.",
        session.record().best_streak
    );
    (settings.mode == Mode::Practice).then(|| {
        let link = session.practice(settings).link(&settings.rules);
        vec![titled("Practice".to_owned(), note), render_blocks(&[Block::Paragraph(link)])]
            .into_any()
    })
}

fn titled(title: String, note: String) -> AnyView {
    view! { <h2>{title}</h2> <p class="note">{note}</p> }.into_any()
}

fn record(play: Play, settings: &NimSettings) -> Option<AnyView> {
    let skill = settings.opponent.skill().filter(|_| settings.mode == Mode::Play)?;
    let record = play.session.read().record().describe(skill)?;
    Some(view! { <p class="note">{record}</p> }.into_any())
}

fn moves(play: Play, settings: &NimSettings) -> Option<AnyView> {
    if settings.mode == Mode::Practice {
        return None;
    }
    let reviewed = play.review.get();
    let Some(list) = MoveList::of(settings, reviewed, play.site.hides_answers()) else {
        let how = "Touch a counter to pick it and all those after it. Touch it again, or press the gold button, to take them.";
        return (!settings.shows_hints()).then(|| titled("How to play".to_owned(), how.to_owned()));
    };
    let review = move |index| move |_| play.act_on_board(Action::Review(Some(index)));
    let line = |Line { index, text, mark }: Line| {
        let class = mark.map(|mark| match mark {
            Mark::KeptWin => "mark kept",
            Mark::ThrewAwayWin => "mark thrown",
            Mark::AlreadyLost => "mark",
        });
        let is_current = (reviewed == Some(index)).then_some("step");
        view! {
            <li>
                <button type="button" aria-current=is_current on:click=review(index)>
                    {text} " " <span class=class>{mark.map(describe_mark)}</span>
                </button>
            </li>
        }
        .into_any()
    };
    let jump = list.first_mistake.map(|index| {
        view! { <p><button type="button" class="button" on:click=review(index)>"Go to the first mistake"</button></p> }.into_any()
    });
    Some(
        view! {
            <h2>{list.title}</h2>
            <ol class="moves">{list.lines.into_iter().map(line).collect_view()}</ol>
            {list.summary.map(|summary| view! { <p class="note">{summary}</p> }.into_any())}
            {jump}
        }
        .into_any(),
    )
}
