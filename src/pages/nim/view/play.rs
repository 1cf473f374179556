//! Ties a session to the link, the clock and the browser's storage.

use std::cell::Cell;

use leptos::html::Div;
use leptos::prelude::*;

use crate::link::{Draft, History, Key, Settings};
use crate::pages::nim::explain::record::Record;
use crate::pages::nim::explain::scene::Scene;
use crate::pages::nim::link::NimSettings;
use crate::pages::nim::session::{Action, NimSession, Scores};
use crate::ui::browser::luck::fresh_generator;
use crate::ui::browser::storage;
use crate::ui::browser::storage::Kept;
use crate::ui::browser::time::Timer;
use crate::ui::site::{Site, use_site};
use crate::ui::widgets::Binding;

/// Milliseconds from the start of the computer's turn until it shows its move, and until it makes it.
const PREVIEWS_AFTER: u32 = 450;
const REPLIES_AFTER: u32 = 1_250;

thread_local! {
    /// Keeps the purses while the visitor is on another page, such as the one that rolls the dice.
    static SCORES: Cell<Scores> = Cell::default();
}

#[derive(Clone, Copy)]
pub struct Play {
    pub site: Site,
    pub settings: Memo<Option<NimSettings>>,
    pub session: RwSignal<NimSession>,
    /// The index of the move under review.
    pub review: Memo<Option<usize>>,
    pub scene: Memo<Scene>,
    pub board: NodeRef<Div>,
}

impl Play {
    pub fn start() -> Self {
        let site = use_site();
        let (settings, session) =
            (site.settings(), RwSignal::new(NimSession::with_scores(SCORES.take())));
        on_cleanup(move || SCORES.set(session.read_untracked().scores.clone()));
        let scene = move |_: Option<&Scene>| {
            Scene::of(&session.read(), settings.read().as_ref(), site.hides_answers())
        };
        let play = Self {
            site,
            settings,
            session,
            review: Memo::new(move |_| session.read().review),
            scene: Memo::new(scene),
            board: NodeRef::new(),
        };
        Effect::new(move || {
            site.track_openings();
            play.open();
        });
        // An effect must not change what it follows, so the roll is left to a timer.
        Effect::new(move |_: Option<Option<Timer>>| {
            let is_due = settings.get().is_some_and(|settings| settings.game.is_none());
            is_due.then(|| Timer::after(0, move || play.act(Action::Roll)))
        });
        // The effect keeps the timers, so any change to the game calls the reply off.
        Effect::new(move |_: Option<Option<[Timer; 2]>>| play.schedule_reply());
        play
    }

    pub fn act(self, action: Action) {
        self.change(|session, draft| {
            let had_moved = session.has_moved;
            let history = session.act(action, draft, &mut fresh_generator());
            if session.has_moved != had_moved {
                let sent = session.sent_link(draft).unwrap_or_default();
                storage::save(Kept::ForTheTab, NimSession::SENT_KEY, &sent);
            }
            history
        });
    }

    /// To ask for hints is to ask for the answers that a challenge hides.
    pub fn toggle_hints(self) {
        let are_on = self.settings.read_untracked().as_ref().is_some_and(NimSettings::shows_hints);
        if !(are_on && untrack(|| self.site.hides_answers())) {
            self.act(Action::ToggleHints);
        }
        self.site.reveal();
    }

    /// Acts, and gives the board the focus, for a control that may be gone afterwards.
    pub fn act_on_board(self, action: Action) {
        self.act(action);
        self.focus_board();
    }

    pub fn focus_board(self) {
        if let Some(board) = self.board.get_untracked() {
            _ = board.focus();
        }
    }

    pub fn binding(self, key: Key) -> Binding {
        Binding::new(move || self.site.text(key), move |text| self.act(Action::Set(key, text)))
    }

    fn open(self) {
        let seed = untrack(|| self.site.seed());
        let sent = storage::load(Kept::ForTheTab, NimSession::SENT_KEY).unwrap_or_default();
        self.change(|session, draft| {
            session.open(draft, seed, &sent);
            History::SameGame
        });
    }

    fn schedule_reply(self) -> Option<[Timer; 2]> {
        self.review.track();
        let settings = self.settings.get()?;
        let skill = self.session.read_untracked().computer_to_move(&settings)?;
        let step = skill.choose(settings.game.as_ref()?, &mut fresh_generator())?;
        Some([
            Timer::after(PREVIEWS_AFTER, move || self.act(Action::PreviewReply(step))),
            Timer::after(REPLIES_AFTER, move || self.act(Action::Reply(step))),
        ])
    }

    fn change(self, change: impl FnOnce(&mut NimSession, &mut Draft) -> History) {
        self.site.play(NimSettings::PATH, |draft| {
            let mut session = self.session.get_untracked();
            // Another tab may have added to the record.
            let stored = storage::load(Kept::ForGood, Record::STORAGE_KEY)
                .and_then(|text| Record::read(&text));
            let record = stored.unwrap_or(session.scores.record);
            session.scores.record = record;
            let history = change(&mut session, draft);
            if session.scores.record != record {
                storage::save(Kept::ForGood, Record::STORAGE_KEY, &session.scores.record.write());
            }
            self.session.set(session);
            history
        });
    }
}
