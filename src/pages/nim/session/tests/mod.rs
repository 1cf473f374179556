mod drills;
mod play;
mod scores;
mod storage;

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::generator;
use crate::games::nim::{Hint, Level, NimMatch, Outcome};
use crate::link::values::calendar_date;
use crate::pages::nim::explain::board::{Counter, Heap, Spot};
use crate::pages::nim::explain::review::MoveList;
use crate::pages::nim::explain::view_model::{Phase, ToSend, ViewModel};
use crate::pages::nim::explain::words::taking;
use crate::pages::nim::link::{
    Assignment, FIRST, HEAPS, HINTS, LAST, MODE, OPPONENT, Opponent, STAKE, TAKE,
};
use crate::present::document::{Block, Span, Text, answers_in};
use crate::session::testing::{MemoryStore, Tab};
use crate::testing::seeded;

type NimTab = Tab<NimSession>;

const RECORD: &str = "penney-arcade.nim.v1";
const PROGRESS: &str = "penney-arcade.nim-progress.v1";

impl NimTab {
    fn to(query: &str) -> Self {
        Self::at(&format!("#/nim?{query}"))
    }

    fn settings(&self) -> NimSettings {
        self.session.in_force(NimSettings::read(&self.entry.draft).unwrap())
    }

    fn query(&self) -> String {
        NimSettings::read(&self.entry.draft).unwrap().link().replace("#/nim?", "")
    }

    fn game(&self) -> NimMatch {
        self.session.game(&self.settings()).unwrap()
    }

    fn model(&self) -> ViewModel {
        let settings =
            NimSettings::read(&self.entry.draft).ok().map(|linked| self.session.in_force(linked));
        ViewModel::of(&self.session, settings.as_ref(), false)
    }

    fn link(&self) -> String {
        format!("#/nim?{}", self.query())
    }

    fn offers(&self, label: &str) -> bool {
        let ViewModel { choices, tools, extras, .. } = self.model();
        [choices, tools, extras].concat().iter().any(|button| button.label == label)
    }

    /// The page looks at the calendar, which shows this day of January 2027.
    fn meet(&mut self, day: u8) -> Navigation {
        let today = calendar_date(2027, 1, day).unwrap();
        self.change(|session, entry, generator| session.meet_day(today, entry, generator))
    }

    fn story(&self) -> String {
        self.model().story.to_string()
    }

    fn press(&mut self, label: &str) {
        let ViewModel { choices, tools, extras, .. } = self.model();
        let button =
            [choices, tools, extras].concat().into_iter().find(|button| button.label == label);
        self.act(button.and_then(|button| button.action).expect(label));
    }

    /// Plays to the end, each time taking the counters that the last hint marks on the board.
    fn follow_hints(&mut self) {
        self.wait();
        while self.game().ending().is_none() {
            while let Some(action) = self.model().tools[0].action.clone() {
                self.act(action);
            }
            let marked = |(heap, drawn): (usize, Heap)| {
                drawn.places?.into_iter().find_map(|place| match place {
                    Spot::Counter(counter) if counter.is_advised => Some((heap, counter.amount)),
                    _ => None,
                })
            };
            let (heap, amount) =
                self.model().heaps.into_iter().enumerate().find_map(marked).unwrap();
            self.take(heap + 1, amount);
        }
    }

    /// Makes a move that gives the game away.
    fn slip(&mut self) {
        let game = self.game();
        let mut moves = (1..10).flat_map(|amount| (0..5).map(move |heap| Move { heap, amount }));
        let loses = |&step: &Move| {
            game.after(step).is_ok_and(|next| Hint::of(&next).outcome == Outcome::Win)
        };
        let step = moves.find(loses).unwrap();
        self.take(step.heap + 1, step.amount);
    }

    fn act(&mut self, action: Action) -> Navigation {
        self.change(|session, entry, generator| session.act(action, entry, generator))
    }

    /// Makes a move, with heaps counted from 1, and lets the computer reply.
    fn take(&mut self, heap: usize, amount: u32) {
        self.act(Action::Touch(Move { heap: heap - 1, amount }));
        self.act(Action::Confirm);
        self.wait();
    }

    fn wait(&mut self) {
        if self.session.is_computers_turn(&self.settings()) {
            let step = reply(&self.settings(), &mut self.generator).unwrap();
            self.act(Action::Reply(step));
        }
    }

    fn solve(&mut self) {
        let step = Hint::of(&self.game()).winning_moves[0];
        self.take(step.heap + 1, step.amount);
        self.act(Action::NextPuzzle);
    }

    fn streak(&self) -> u32 {
        self.session.practice(&self.settings()).streak
    }

    fn report(&self) -> Vec<Block> {
        self.session.purse(&self.settings()).unwrap().report()
    }

    fn purse(&self) -> String {
        let Block::Paragraph(standing) = &self.report()[0] else { panic!() };
        standing.to_string()
    }

    fn balance(&self) -> String {
        answers_in(&self.report())[0].value.to_string()
    }
}
