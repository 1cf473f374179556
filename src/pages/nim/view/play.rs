//! Ties a session to the page, and gives the computer its turns.

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::link::Settings;
use crate::link::values::Choice;
use crate::pages::nim::PURSE;
use crate::pages::nim::explain::view_model::{Phase, ViewModel};
use crate::pages::nim::link::{Assignment, MODE, Mode, NimSettings};
use crate::pages::nim::session::{Action, NimSession, reply};
use crate::present::document::Block;
use crate::ui::browser::calendar::{today, use_today};
use crate::ui::browser::rng::fresh_generator;
use crate::ui::browser::storage::ask_to_persist;
use crate::ui::browser::time::Timer;
use crate::ui::job::{Task, use_job};
use crate::ui::session::SessionHandle;
use crate::ui::site::{Site, use_site};

/// Milliseconds from the start of the computer's turn until it shows its move, and until it makes it.
const PREVIEWS_AFTER: u32 = 450;
const REPLIES_AFTER: u32 = 1_250;

#[derive(Clone, Copy)]
pub struct NimPlay {
    pub site: Site,
    /// The settings in force, which on a level or in a daily puzzle are not the link's.
    pub settings: Memo<Option<NimSettings>>,
    handle: SessionHandle<NimSession>,
    pub session: ReadSignal<NimSession>,
    /// The index of the move under review.
    pub review: Memo<Option<usize>>,
    pub model: Memo<ViewModel>,
    /// How the purse stands, and then its terms.
    pub purse: Task<Vec<Block>>,
    pub board: NodeRef<Div>,
    /// A board of many heaps scrolls by itself.
    pub board_scrolls: Trigger,
}

impl NimPlay {
    pub fn start() -> Self {
        let (site, handle) = (use_site(), SessionHandle::<NimSession>::start(NimSettings::PATH));
        let (linked, session) = (site.settings(), handle.session.read_only());
        let settings = Memo::new(move |_| Some(session.read().in_force(linked.get()?)));
        let model = move |_: Option<&ViewModel>| {
            ViewModel::of(&session.read(), settings.read().as_ref(), site.hides_answers())
        };
        let purse = use_job(move || {
            let purse = session.read().purse(settings.read().as_ref()?)?;
            (!site.hides_answers()).then(|| PURSE.of(purse))
        });
        let play = Self {
            site,
            settings,
            handle,
            session,
            review: Memo::new(move |_| session.read().review),
            model: Memo::new(model),
            purse,
            board: NodeRef::new(),
            board_scrolls: Trigger::new(),
        };
        let turn = Memo::new(move |_| {
            settings.get().filter(|settings| session.read().is_computers_turn(settings))
        });
        // The effect keeps the timers, so any change to the game calls the reply off.
        Effect::new(move |_: Option<Option<[Timer; 2]>>| play.schedule_reply(&turn.get()?));
        handle.follow_other_tabs();
        play.follow_calendar(linked);
        let earnings = Memo::new(move |_| session.read().earnings());
        Effect::watch(move || earnings.get(), |_, _, _| ask_to_persist(), false);
        play
    }

    /// Tells the session today's date whenever Daily opens, and whenever that date changes.
    fn follow_calendar(self, linked: Memo<Option<NimSettings>>) {
        let today = use_today();
        Effect::new(move || {
            self.site.track_openings();
            let is_daily =
                linked.read().as_ref().is_some_and(|settings| settings.mode == Mode::Daily);
            if let Some(today) = today.get().filter(|_| is_daily) {
                untrack(|| {
                    self.handle.act(|session, entry, rng| session.meet_day(today, entry, rng));
                });
            }
        });
    }

    /// Picks a mode by its word. In Daily, that is also the way back to today.
    pub fn pick_mode(self, word: &str) {
        let is_daily = untrack(|| self.site.choice(MODE)) == Some(Mode::Daily);
        match today() {
            Some(today) if is_daily && word == Mode::Daily.word() => {
                self.act(Action::Open(Assignment::Day(today)));
            }
            _ => self.site.set(MODE, word),
        }
    }

    pub fn name_device(self) {
        self.handle.change(|session| session.name_device(&mut fresh_generator()));
    }

    pub fn act(self, action: Action) {
        match action {
            Action::NextPuzzle => self.site.cover(),
            // To ask for a hint is to ask for the answers that a link hides.
            Action::Hint | Action::Reveal => self.site.reveal(),
            _ => {}
        }
        let is_hint = action == Action::Hint;
        let is_move = matches!(action, Action::Touch(_) | Action::Confirm);
        self.handle.act(|session, entry, generator| session.act(action, entry, generator));
        if is_hint
            || is_move && self.model.try_with_untracked(|model| model.phase) == Some(Phase::Slip)
        {
            request_animation_frame(show_whole_table);
        }
    }

    /// Hints that are on but hidden are revealed, and not turned off.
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

    fn schedule_reply(self, settings: &NimSettings) -> Option<[Timer; 2]> {
        let step = reply(settings, &mut fresh_generator())?;
        Some([
            Timer::after(PREVIEWS_AFTER, move || self.act(Action::PreviewReply(step))),
            Timer::after(REPLIES_AFTER, move || self.act(Action::Reply(step))),
        ])
    }
}

/// A hint or a slip speaks of the heaps, so on a short screen its words must not lie over them.
fn show_whole_table() {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    for selector in [".below-bar", ".heaps:not(.tiled) .pointed"] {
        if let Ok(Some(element)) = document().query_selector(selector) {
            element.scroll_into_view_with_scroll_into_view_options(&options);
        }
    }
}
