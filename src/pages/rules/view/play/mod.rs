//! The Play view: a board, and what can be done on it.

mod board;
mod controls;

use std::sync::Arc;

use leptos::prelude::*;

use super::RulesPage;
use crate::link::Settings;
use crate::link::values::Opponent;
use crate::pages::rules::play::advice::{Advice, Appraisal};
use crate::pages::rules::play::board::{Board, Company, Prompt};
use crate::pages::rules::play::press::{Playout, Press};
use crate::pages::rules::play::session::RulesSession;
use crate::pages::rules::play::{Bout, Whereabouts};
use crate::pages::rules::{ADVICE, BOARD, PRESS, REPLY, RulesSettings, Setup};
use crate::ui::browser::rng::fresh_seed;
use crate::ui::browser::time::Timer;
use crate::ui::job::{Priority, Task, use_job, use_job_as};
use crate::ui::session::SessionHandle;
use crate::ui::site::use_site;
use crate::ui::widgets::{Playouts, SectionFrame, render_blocks};
pub use board::thing;

/// The game on the table. It lasts as long as the page, so that every edit goes through its session.
#[derive(Clone, Copy)]
pub struct Playing {
    settings: Memo<Option<RulesSettings>>,
    /// The game, once a worker holds its solution.
    solved: Memo<Option<Setup>>,
    handle: SessionHandle<RulesSession>,
    /// `None` while the link has an error, and while the rules are being edited.
    bout: Memo<Option<Bout>>,
    drawn: Task<Board>,
    /// The latest to be drawn, which stays while the next is not.
    board: Memo<Option<Arc<Board>>>,
    advice: Task<Advice>,
    presses: StoredValue<Playouts<(Bout, Press), Playout>>,
    reply: StoredValue<Task<Playout>>,
    /// The game whose link had no room for its next move.
    full: RwSignal<Option<Bout>>,
}

impl Playing {
    pub fn start(page: RulesPage, is_wanted: Signal<bool>) -> Self {
        let handle = SessionHandle::<RulesSession>::start(RulesSettings::PATH);
        let bout = Memo::new(move |_| {
            page.settings.read().as_ref().filter(|_| is_wanted.get()).map(Bout::from)
        });
        let drawn = use_job_as(Priority::Action, move || Some(BOARD.of(bout.get()?)));
        let board =
            Memo::new(move |before: Option<&Option<_>>| drawn.output().or_else(|| before?.clone()));
        let solved = Memo::new(move |_| page.solved());
        let advice = use_job(move || {
            let (setup, bout) = (solved.get()?, bout.get()?);
            let board = drawn.output()?;
            let is_news = board.prompt != Prompt::Computer
                && (board.moves > 0 || board.company != Company::Watching);
            is_news.then(|| ADVICE.of(bout).about(&setup))
        });
        let full = RwSignal::new(None);
        let take = move |from: Bout, playout: &Playout| {
            handle.play(|session, entry, _| session.take(entry, &from, playout));
            full.set(bout.get_untracked().filter(|_| playout.is_cut));
        };
        let presses = Playouts::new(
            |(from, press), seed| PRESS.of((from, press, seed)),
            move |(from, _), playout| take(from, playout),
        );
        let (settings, presses) = (page.settings, StoredValue::new(presses));
        let reply = StoredValue::new(reply_for_the_computer(bout, drawn, solved, take));
        Self { settings, solved, handle, bout, drawn, board, advice, presses, reply, full }
    }

    fn press(self, press: Press) {
        if let Some(bout) = self.bout.get_untracked() {
            self.presses.get_value().start((bout, press));
        }
    }

    /// Begins again, in the other seat if the visitor `swaps`.
    fn new_game(self, swaps: bool) {
        let Some(Bout { play, .. }) = self.bout.get_untracked() else { return };
        let seat = if swaps { 1 - play.seat } else { play.seat };
        self.handle.act(|_, entry, generator| RulesSession::new_game(entry, seat, generator));
    }

    /// Something of the board on show.
    fn of<T: Default>(self, read: impl FnOnce(&Board) -> T) -> T {
        self.board.read().as_deref().map(read).unwrap_or_default()
    }

    fn opponent(self) -> Option<Opponent> {
        let is_contest = self.of(|board| board.company == Company::Contest);
        self.bout.read().as_ref().filter(|_| is_contest).map(|bout| bout.play.opponent)
    }

    /// Whether the solution may speak. A friend is played without it until the game is over.
    fn may_advise(self) -> bool {
        let is_over = self.of(|board| board.prompt == Prompt::Over);
        !use_site().hides_answers() && (is_over || self.opponent() != Some(Opponent::Link))
    }

    fn advice(self) -> Option<Arc<Advice>> {
        self.advice.output().filter(|_| self.may_advise())
    }

    pub fn whereabouts(self) -> Signal<Option<Whereabouts>> {
        Signal::derive(move || self.advice()?.whereabouts.clone())
    }

    pub fn view(self) -> AnyView {
        let company = Memo::new(move |_| self.board.read().as_ref().map(|board| board.company));
        let area = move || match company.get() {
            None => view! { <div>{self.drawn.progress()}</div> }.into_any(),
            Some(Company::Watching) => untrack(|| controls::watched(self)),
            Some(Company::Alone | Company::Contest) => untrack(|| controls::played(self)),
        };
        area.into_any()
    }

    /// A card with the worth of each option of the choice that the visitor faces.
    pub fn where_you_are(self) -> AnyView {
        let line = |Appraisal { label, worth, is_best, .. }: &Appraisal| {
            view! { <li class:best=*is_best><span>{label.clone()} {is_best.then_some(" ✓")}</span> <span>{worth.clone()}</span></li> }
        };
        let card = move || {
            let advice = self.advice().filter(|advice| !advice.options.is_empty())?;
            Some(view! {
                <section class="card flow appraisals" aria-label="Where you are">
                    <h2>"Where you are"</h2>
                    <p class="note">{advice.outlook.clone()}</p>
                    <ul>{advice.options.iter().map(line).collect_view()}</ul>
                </section>
            })
        };
        card.into_any()
    }

    pub fn review(self, frame: SectionFrame) -> AnyView {
        let reviewed = move || self.advice().filter(|advice| !advice.review.blocks.is_empty());
        let subtitle = Signal::derive(move || Some(reviewed()?.review.subtitle.clone()));
        frame.view_with_subtitle(subtitle, move || Some(render_blocks(&reviewed()?.review.blocks)))
    }
}

/// Plays the computer's turn whenever it comes, and gives that to `take`.
fn reply_for_the_computer(
    bout: Memo<Option<Bout>>,
    drawn: Task<Board>,
    solved: Memo<Option<Setup>>,
    take: impl Fn(Bout, &Playout) + 'static,
) -> Task<Playout> {
    /// The milliseconds in which a die that has ended a turn is seen to fall.
    const TUMBLE: u32 = 650;
    let due = RwSignal::new(None::<(Bout, u64)>);
    Effect::new(move |_: Option<Option<Timer>>| {
        due.set(None);
        let board = drawn.output().filter(|board| board.prompt == Prompt::Computer)?;
        let bout = bout.get()?;
        let is_tumbling = board.trail[1].falls.last().is_some_and(|fall| !fall.is_choice);
        let wait = if is_tumbling { TUMBLE } else { 0 };
        Some(Timer::after(wait, move || due.set(Some((bout, fresh_seed())))))
    });
    let reply = use_job(move || Some(REPLY.of(due.get()?).about(&solved.get()?)));
    Effect::new(move || {
        if let Some((playout, (from, _))) = reply.output().zip(due.get_untracked()) {
            untrack(|| take(from, &playout));
        }
    });
    reply
}
