//! What lies beside the table: the moves so far, the scores, how to win, and the progress link.

use leptos::prelude::*;

use super::play::NimPlay;
use crate::games::nim::{Level, Mark, NimMatch, Rules};
use crate::jobs::Placement;
use crate::pages::nim::explain::lesson::Lesson;
use crate::pages::nim::explain::review::{ListedMove, MoveList, describe_mark};
use crate::pages::nim::explain::words::describe_rules;
use crate::pages::nim::link::{Assignment, Mode, NimSettings};
use crate::pages::nim::session::Action;
use crate::pages::nim::{LESSON, POST, PROGRESS, SECTIONS, WORKING};
use crate::present::document::{Block, Span, text};
use crate::ui::browser::address;
use crate::ui::widgets::{
    CopyButton, SectionFrame, Sections, offer_post, post_button, render_blocks, render_text,
};

#[component]
pub fn Notes(play: NimPlay) -> impl IntoView {
    let part = move |render: fn(NimPlay, &NimSettings) -> Option<AnyView>| {
        move || render(play, play.settings.read().as_ref()?)
    };
    let of_mode = |play: NimPlay, settings: &NimSettings| match (settings.mode, settings.assignment)
    {
        (Mode::Practice, _) => Some(practice(play, settings)),
        (_, Some(Assignment::Level(level))) => Some(known(play, level)),
        (_, Some(Assignment::Day(_))) => Some(daily()),
        (_, None) => moves(play, settings),
    };
    view! {
        <section class="card flow nim-notes" aria-label="Notes">
            {part(cover)}
            {part(of_mode)}
            {move || play.purse.output().map(|purse| render_blocks(&purse[1..]))}
            {part(record)}
        </section>
        <div>{sections(play).view(Placement::Below)}</div>
    }
}

fn sections(play: NimPlay) -> Sections<(Rules, Option<NimMatch>)> {
    let position = Memo::new(move |_| {
        let settings = play.settings.get()?;
        // Elsewhere the working would be a hint that nothing counts.
        let is_allowed = settings.mode == Mode::Play && settings.allows_hints();
        let game = play.session.read().game(&settings).filter(|_| is_allowed);
        Some((settings.rules, game))
    });
    offer_post(POST, move || position.get()?.1.filter(|game| game.ending().is_none()));
    // A move must not have the lesson written again.
    let rules = Memo::new(move |_| Some((play.settings.get()?.rules, None)));
    Sections::new(SECTIONS, position)
        .with_view(WORKING.name, move |frame| {
            frame.written(&WORKING, position, Some(post_button()))
        })
        .with_view(LESSON.name, move |frame| frame.written(&LESSON, rules, None))
        .with_vary::<NimSettings>()
        .with_view(PROGRESS.name, move |frame| progress_section(frame, play))
}

fn cover(play: NimPlay, _: &NimSettings) -> Option<AnyView> {
    let reveal = move |_| {
        play.site.reveal();
        play.focus_board();
    };
    play.site.hides_answers().then(|| {
        view! {
            <p class="note">"The review and any stakes are hidden until you ask for them, or for a hint."</p>
            <p><button type="button" class="button primary" on:click=reveal>"Show the answers"</button></p>
        }
        .into_any()
    })
}

fn titled(title: &str, blocks: &[Block]) -> AnyView {
    view! { <h2>{title.to_owned()}</h2> {render_blocks(blocks)} }.into_any()
}

fn practice(play: NimPlay, settings: &NimSettings) -> AnyView {
    let session = play.session.read();
    let note = format!(
        "Your best is {}. The positions get harder as a streak goes on, and one that was hinted or played first adds nothing.",
        session.record().best_streak
    );
    let link = session.practice(settings).link(&settings.rules);
    // These are the ways to open the link in another tab.
    let peek = move || play.act(Action::Peek);
    view! {
        {titled("Practice", &[Block::Note(note.into())])}
        <p><span on:click=move |_| peek() on:auxclick=move |_| peek() on:contextmenu=move |_| peek()>{render_text(&link)}</span></p>
    }
    .into_any()
}

fn known(play: NimPlay, current: Level) -> AnyView {
    let session = play.session.read();
    let cleared = Level::ALL.into_iter().filter(|&level| session.progress.is_cleared(level));
    let morals = cleared.map(Lesson::of).map(|Lesson { title, moral, .. }| {
        Block::Paragraph(text!("{title} {moral}", title = Span::strong(&format!("{title}."))))
    });
    let mut blocks = vec![Block::Note(describe_rules(&current.rules()).into())];
    blocks.extend(morals);
    titled(if blocks.len() > 1 { "What you know so far" } else { "The rules" }, &blocks)
}

fn daily() -> AnyView {
    let note = "Everyone gets the same puzzle on a date, and it can always be won. Your result has a \
         mark for each move: 🟩 found unaided, 🟨 found with a hint, ❌ a slip.";
    titled("The daily puzzle", &[Block::Note(note.into())])
}

fn record(play: NimPlay, settings: &NimSettings) -> Option<AnyView> {
    let skill = settings.opponent.skill().filter(|_| settings.mode == Mode::Play)?;
    let record = play.session.read().record().describe(skill)?;
    Some(view! { <p class="note">{record}</p> }.into_any())
}

fn moves(play: NimPlay, settings: &NimSettings) -> Option<AnyView> {
    let reviewed = play.review.get();
    let Some(list) = MoveList::of(settings, reviewed, play.site.hides_answers()) else {
        return invitation(play);
    };
    let review = move |index| move |_| play.act_on_board(Action::Review(Some(index)));
    let line = |ListedMove { index, text, mark }: ListedMove| {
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
    };
    Some(
        view! {
            <h2>{list.title}</h2>
            <ol class="moves">{list.lines.into_iter().map(line).collect_view()}</ol>
            {list.summary.map(|summary| view! { <p class="note">{summary}</p> })}
        }
        .into_any(),
    )
}

fn invitation(play: NimPlay) -> Option<AnyView> {
    let level = play.session.read().progress.first_uncleared()?;
    let label = if level == Level::OneHeap {
        "Learn the secret".to_owned()
    } else {
        format!("Go on with level {}", level.number())
    };
    let note =
        "Nim has no luck in it, and one idea wins it. Ten short levels teach it on this board.";
    let learn = move |_| play.act_on_board(Action::Switch(Mode::Learn));
    Some(
        view! {
            {titled("New to Nim?", &[Block::Note(note.into())])}
            <p><button type="button" class="button" on:click=learn>{label}</button></p>
        }
        .into_any(),
    )
}

const WHY: &str = "Your record, levels, daily puzzles, purses and best streak are kept only in this \
    browser, and Safari may erase them after a week without a visit. Keep this link, or open it on \
    another device. It adds to what is there, and counts nothing twice.";

/// The link that carries progress to another device. It is absent until there is something to keep.
fn progress_section(frame: SectionFrame, play: NimPlay) -> AnyView {
    let subtitle = Memo::new(move |_| play.session.read().earnings());
    let is_wanted = Memo::new(move |_| frame.is_open() && subtitle.read().is_some());
    let made = Memo::new(move |_| is_wanted.get().then(|| play.session.read().progress_link())?);
    Effect::new(move || {
        if is_wanted.get() && made.read().is_none() {
            untrack(|| play.name_device());
        }
    });
    // Each link gets a new button, because one that has copied goes on copying whatever it holds.
    let row = move || {
        let made = made.get()?;
        let text = Signal::stored(address::absolute(&made.link));
        let cut = "A link cannot hold it all, so the oldest daily puzzles or purses are left out.";
        Some(view! {
            <div class="copy-row nim-progress"><code tabindex="0">{text}</code><CopyButton label="Copy progress" text /></div>
            {(!made.is_whole).then(|| view! { <p class="note">{cut}</p> })}
        })
    };
    frame.view_with_subtitle(subtitle.into(), view! { <p class="note">{WHY}</p> {row} })
}
