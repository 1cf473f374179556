//! All that is on the play area: whose turn it is, what just happened, and what can be done next.

mod drill;
mod ending;
mod looking_back;
mod turn;

use std::cell::OnceCell;

use super::board::{Heap, Marks, lay_out};
use super::words::{Player, standing};
use crate::games::nim::{Game, Hint};
use crate::pages::nim::link::{Mode, NimSettings, Opponent, links};
use crate::pages::nim::session::{Action, NimSession};
use crate::present::document::Text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub title: String,
    /// Beside the title: the streak, the day or the wins on a level.
    pub tally: String,
    /// What a level asks, or what a link with progress has brought.
    pub task: Text,
    /// What just happened.
    pub story: Text,
    /// It takes the story's place on the screen.
    pub hint: Text,
    pub phase: Phase,
    pub heaps: Vec<Heap>,
    pub standing: Text,
    pub can_move: bool,
    /// The previewed move, in words.
    pub preview: String,
    /// The amount in the stepper, while a heap that is shown as a number is picked.
    pub stepper: Option<String>,
    pub parcel: Option<Parcel>,
    /// What to do next. The first is the obvious choice.
    pub choices: Vec<Button>,
    pub tools: Vec<Button>,
    /// Seldom wanted, and so shown quietly.
    pub extras: Vec<Button>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Playing,
    /// A move that loses is being answered.
    Slip,
    Over,
    /// Over, with a win to celebrate in place of the heaps.
    Triumph,
}

/// Something to send to another person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parcel {
    /// The page's own link, which holds the move just made.
    Turn,
    Challenge(String),
    Result {
        words: String,
        link: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Button {
    pub label: String,
    /// `None` while it is disabled.
    pub action: Option<Action>,
}

fn button(label: &str, action: impl Into<Option<Action>>) -> Button {
    Button { label: label.to_owned(), action: action.into() }
}

/// A scene in the making, with all that it is made from.
struct Stagehand<'a> {
    session: &'a NimSession,
    settings: &'a NimSettings,
    game: Game,
    /// Solved on first need, since a game without hints never asks.
    solved: OnceCell<Hint>,
    hides_answers: bool,
    scene: Scene,
    marks: Marks,
}

impl Scene {
    /// The settings are those in force. While the input has an error there are none, and only
    /// Undo remains.
    pub fn of(session: &NimSession, settings: Option<&NimSettings>, hides_answers: bool) -> Self {
        let Some((settings, game)) = settings.and_then(|all| Some((all, session.game(all)?)))
        else {
            let undo = button("Undo", session.can_undo(settings).then_some(Action::Undo));
            return Self { tools: vec![undo], ..Self::default() };
        };
        let preview = session.pick.filter(|&step| game.allowed(step.heap).contains(step.amount));
        let marks = Marks { preview, ..Marks::default() };
        let scene = Self {
            can_move: session.can_move(settings),
            standing: standing(&game),
            phase: if game.ending().is_some() { Phase::Over } else { Phase::Playing },
            ..Self::default()
        };
        let mut hand = Stagehand {
            session,
            settings,
            game,
            solved: OnceCell::new(),
            hides_answers,
            scene,
            marks,
        };
        match (settings.mode, settings.assignment, session.review) {
            (Mode::Practice, ..) => hand.practise(),
            (_, Some(assignment), _) => hand.drill(assignment),
            (_, None, Some(index)) => hand.review(index),
            (_, None, None) => hand.play(),
        }
        hand.finish()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over | Phase::Triumph)
    }

    /// The whole scene but the preview and the hint, for a screen reader.
    pub fn spoken(&self) -> String {
        if self.title.is_empty() {
            return String::new();
        }
        format!("{} {} {}.", self.story, self.standing, self.title)
    }

    /// What a key does when it is not picking a move: the arrows step through a review, and
    /// Enter makes the obvious choice, unless one press too many would wipe out a result.
    pub fn shortcut(&self, key: &str) -> Option<Action> {
        let action = |index: usize| self.choices.get(index)?.action.clone();
        let step = |index| action(index).filter(|action| matches!(action, Action::Review(_)));
        match key {
            "Enter" => action(0).filter(|_| !self.is_over()),
            "ArrowLeft" => step(1),
            "ArrowRight" => step(2),
            _ => None,
        }
    }
}

impl Stagehand<'_> {
    fn mover(&self) -> Player {
        Player::on(self.game.to_move(), self.settings)
    }

    /// A game by link is with a friend already, and has only its own link to send.
    fn challenge(&self) -> Option<Button> {
        (self.settings.opponent != Opponent::Link)
            .then(|| button("Challenge a friend", Action::Challenge))
    }

    fn finish(self) -> Scene {
        let Self { session, settings, game, mut scene, marks, .. } = self;
        let throw = settings.throw.as_ref().filter(|_| settings.mode == Mode::Play);
        let last_mover = Player::on(game.to_move().other(), settings);
        scene.heaps = lay_out(&game, &marks, throw, last_mover);
        if let Some(pick) = session.pick.filter(|_| scene.can_move) {
            let heap = scene.heaps.get(pick.heap).filter(|heap| heap.places.is_none());
            let amount = || session.typed.clone().unwrap_or_else(|| pick.amount.to_string());
            scene.stepper = heap.map(|_| amount());
        }
        if session.is_challenging {
            scene.parcel = Some(Parcel::Challenge(links::challenge(settings)));
        }
        if let Some(arrival) = &session.arrival {
            scene.task.clone_from(arrival);
        }
        scene
    }
}
