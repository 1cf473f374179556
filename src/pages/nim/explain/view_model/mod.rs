//! All that is on the play area: whose turn it is, what just happened, and what can be done next.

mod drill;
mod ending;

use std::cell::OnceCell;

use super::board::{Heap, Marks, is_drawn, lay_out};
use super::hint::{HintStage, hint, judgement, stages};
use super::review::{describe_move, is_judged};
use super::words::{Participant, standing, taking};
use crate::games::nim::{Hint, Move, MoveError, NimMatch, Take};
use crate::pages::nim::link::{Mode, NimSettings, Opponent, links};
use crate::pages::nim::session::{Action, NimSession};
use crate::present::document::Text;
use crate::present::number::grouped;

/// What the play area shows, as plain values, so that it can be tested without a browser.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewModel {
    pub title: String,
    /// Beside the title: the streak, the day or the wins on a level.
    pub tally: String,
    /// What a level asks, or what a link with progress has brought.
    pub task: Text,
    /// What just happened.
    pub story: Text,
    /// The hint that was asked for, which takes the story's place on the screen.
    pub hint: Text,
    pub phase: Phase,
    pub heaps: Vec<Heap>,
    pub standing: Text,
    pub can_move: bool,
    /// The previewed move, in words.
    pub preview: String,
    /// The amount in the stepper, while a heap that is shown as a number is picked.
    pub stepper: Option<String>,
    pub to_send: Option<ToSend>,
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
pub enum ToSend {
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

/// A [`ViewModel`] in the making, with all that it is made from.
struct Builder<'a> {
    session: &'a NimSession,
    settings: &'a NimSettings,
    game: NimMatch,
    /// Solved on first need, since a game without hints never asks.
    solved: OnceCell<Hint>,
    hides_answers: bool,
    model: ViewModel,
    marks: Marks,
}

impl ViewModel {
    /// The play area under the settings in force. While the input has an error there are none, and only
    /// Undo remains.
    pub fn of(session: &NimSession, settings: Option<&NimSettings>, hides_answers: bool) -> Self {
        let Some((settings, game)) = settings.and_then(|all| Some((all, session.game(all)?)))
        else {
            let undo = button("Undo", session.can_undo(settings).then_some(Action::Undo));
            return Self { tools: vec![undo], ..Self::default() };
        };
        let preview = session.pick.filter(|&step| game.allowed(step.heap).contains(step.amount));
        let marks = Marks { preview, ..Marks::default() };
        let model = Self {
            can_move: session.can_move(settings),
            standing: standing(&game),
            phase: if game.ending().is_some() { Phase::Over } else { Phase::Playing },
            ..Self::default()
        };
        let mut builder = Builder {
            session,
            settings,
            game,
            solved: OnceCell::new(),
            hides_answers,
            model,
            marks,
        };
        match (settings.mode, settings.assignment, session.review) {
            (Mode::Practice, ..) => builder.practise(),
            (_, Some(assignment), _) => builder.drill(assignment),
            (_, None, Some(index)) => builder.review(index),
            (_, None, None) => builder.play(),
        }
        builder.finish()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over | Phase::Triumph)
    }

    /// All that is on show but the preview and the hint, for a screen reader.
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

impl Builder<'_> {
    fn mover(&self) -> Participant {
        Participant::on(self.game.to_move(), self.settings)
    }

    /// A game by link is with a friend already, and has only its own link to send.
    fn challenge(&self) -> Option<Button> {
        (self.settings.opponent != Opponent::Link)
            .then(|| button("Challenge a friend", Action::Challenge))
    }

    fn finish(self) -> ViewModel {
        let Self { session, settings, game, mut model, marks, .. } = self;
        let throw = settings.throw.as_ref().filter(|_| settings.mode == Mode::Play);
        let last_mover = Participant::on(game.to_move().other(), settings);
        model.heaps = lay_out(&game, &marks, throw, last_mover.name());
        if let Some(pick) = session.pick.filter(|_| model.can_move) {
            let heap = model.heaps.get(pick.heap).filter(|heap| heap.places.is_none());
            let amount = || session.typed.clone().unwrap_or_else(|| pick.amount.to_string());
            model.stepper = heap.map(|_| amount());
        }
        if session.is_challenging {
            model.to_send = Some(ToSend::Challenge(links::challenge(settings)));
        }
        if let Some(arrival) = &session.arrival {
            model.task.clone_from(arrival);
        }
        model
    }

    /// The game in the link.
    fn play(&mut self) {
        let (session, settings) = (self.session, self.settings);
        let undo = button("Undo", session.can_undo(Some(settings)).then_some(Action::Undo));
        self.model.to_send = session.has_moved(settings).then_some(ToSend::Turn);
        if session.is_unsettled && !self.model.can_move {
            "A new game".clone_into(&mut self.model.title);
            self.model.choices = vec![button("Start", Action::Start)];
            self.model.tools.push(undo);
        } else if let Some(ending) = self.game.ending() {
            self.end(ending);
            self.model.extras.push(undo);
        } else {
            self.turn();
            self.model.extras = [self.new_heaps()].into_iter().chain(self.challenge()).collect();
            if session.has_reopened(settings) {
                let label = format!("I am {}", self.mover().name());
                self.model.extras.insert(0, button(&label, Action::TakeTurn));
            }
            // By link, Undo would be alone under the finger that has just made the move.
            let row = if self.model.to_send.is_some() {
                &mut self.model.extras
            } else {
                &mut self.model.tools
            };
            row.push(undo);
        }
    }

    fn turn(&mut self) {
        let (mover, is_by_link) = (self.mover(), self.settings.opponent == Opponent::Link);
        self.model.title = match mover {
            Participant::You => "Your move".to_owned(),
            Participant::Computer => "The computer’s move".to_owned(),
            _ if self.model.to_send.is_some() => format!("Send the link to {}", mover.name()),
            _ if is_by_link => format!("Your move, {}", mover.name()),
            Participant::Person(_) => format!("{} to move", mover.name()),
        };
        let last_mover = Participant::on(self.game.to_move().other(), self.settings).subject();
        let news = match self.game.moves().last() {
            Some(&step) => format!("{last_mover} took {}.", taking(step)),
            None => format!("{} {}.", mover.subject(), mover.agreeing("start", "starts")),
        };
        let is_waiting = self.session.has_moved(self.settings);
        let seat = match self.game.moves() {
            _ if self.session.has_reopened(self.settings) => {
                Some(format!("This link was made on this device, by {last_mover}."))
            }
            [] if is_waiting => Some(format!("You are {last_mover}.")),
            _ => None,
        };
        self.model.story = Text::sentences([news.into(), seat.into(), self.guidance()]);
        if mover == Participant::Computer {
            let doing = self.session.pick.map(|step| format!("Taking {}…", taking(step)));
            self.model.choices = vec![button(doing.as_deref().unwrap_or("Thinking…"), None)];
        } else if self.model.can_move {
            self.offer_move();
        }
        self.offer_hint();
    }

    /// How much may be taken where that changes, and on a player's first move, how to take it.
    fn guidance(&self) -> Text {
        let most =
            self.game.allowed(0).largest().filter(|_| self.game.rules().take == Take::Double);
        let most = most.map(|most| format!("This move may take up to {}.", grouped(most)));
        let how = match self.game.rules().take {
            Take::Any => "Tap a counter to pick it and those after it, and tap again to take them.",
            _ => {
                "Tap a counter to pick as many from there on as the rule allows. Tap again to take them."
            }
        };
        let how = (self.model.can_move && self.game.moves().len() < 2).then_some(how);
        let has_counters =
            self.game.position().heaps().iter().any(|&size| is_drawn(&self.game, size));
        Text::sentences([most.into(), how.filter(|_| has_counters).into()])
    }

    /// The button that makes the picked move, or says why it cannot.
    fn offer_move(&mut self) {
        let Some(step) = self.session.pick else {
            self.model.choices = vec![button("Pick counters", None)];
            return;
        };
        let outcome = self.game.after(step);
        let label = match &outcome {
            Ok(_) => format!("Take {}", taking(step)),
            Err(MoveError::MoreThanHeap { holds }) => {
                format!("The heap has only {}", grouped(holds))
            }
            Err(MoveError::AmountNotAllowed) => "That amount is not allowed".to_owned(),
            Err(_) => "Type how many to take".to_owned(),
        };
        self.model.choices = vec![button(&label, outcome.is_ok().then_some(Action::Confirm))];
        self.model.preview = match outcome {
            Ok(next) => {
                format!("{label}, leaving {}?", grouped(next.position().heaps()[step.heap]))
            }
            Err(_) => label,
        };
    }

    /// The hint that has been asked for, and the button for the next.
    fn offer_hint(&mut self) {
        if self.settings.shows_hints() {
            let label = if self.hides_answers { "Show hints" } else { "Hide hints" };
            self.model.tools.push(button(label, Action::ToggleHints));
            self.model.hint = self.hint(HintStage::Move);
        } else if self.settings.allows_hints() {
            let asked = self.session.hints_asked;
            let solved = || self.solved.get_or_init(|| Hint::of(&self.game));
            let stages = if asked == 0 { &[] } else { stages(&self.game, solved()) };
            let has_more = self.model.can_move && (asked == 0 || asked < stages.len());
            let label = if asked > 0 && has_more { "Next hint" } else { "Hint" };
            self.model.tools.push(button(label, has_more.then_some(Action::Hint)));
            if let Some(&stage) =
                stages.iter().take(asked).next_back().filter(|_| !self.hides_answers)
            {
                self.model.hint = self.hint(stage);
            }
        }
        if let Some(step) =
            self.marks.advice.filter(|_| self.model.can_move && self.session.pick.is_none())
        {
            self.model.choices = vec![button("Pick that move", Action::Touch(step))];
        }
    }

    fn hint(&mut self, stage: HintStage) -> Text {
        if self.hides_answers {
            return Text::default();
        }
        let solved = self.solved.get_or_init(|| Hint::of(&self.game));
        hint(&self.game, solved, stage, self.mover(), self.settings.level(), &mut self.marks)
    }

    fn review(&mut self, index: usize) {
        let settings = self.settings;
        let moves = settings.game.as_ref().map(NimMatch::moves).unwrap_or_default();
        self.model.title = format!("Move {} of {}", grouped(index + 1), grouped(moves.len()));
        if let Some(&step) = moves.get(index) {
            let told = describe_move(settings, index, self.hides_answers);
            self.judge(step, told.into(), is_judged(settings));
        }
        let go = |index: Option<usize>| index.map(|index| Action::Review(Some(index)));
        let end = button("End review", Action::Review(None));
        // By link, playing on would rewrite the other player's moves.
        let lead = if settings.opponent == Opponent::Link {
            end
        } else {
            self.model.extras.push(end);
            button("Play on from here", Action::PlayOn(index))
        };
        self.model.choices = vec![
            lead,
            button("Previous", go(index.checked_sub(1))),
            button("Next", go(Some(index + 1).filter(|&next| next < moves.len()))),
        ];
    }

    fn practise(&mut self) {
        let practice = self.session.practice(self.settings);
        self.model.tally = format!("Streak: {}", practice.streak);
        let Some(attempt) = practice.attempt else {
            "Find the winning move".clone_into(&mut self.model.title);
            let task = "Leave the other player a lost position.";
            self.model.story = Text::sentences([task.into(), self.guidance()]);
            self.offer_move();
            return self.offer_hint();
        };
        let (title, next, fate) = if attempt.is_right() {
            ("Right", "Next position", "wins")
        } else {
            ("Not that one", "Start a new run", "loses")
        };
        title.clone_into(&mut self.model.title);
        self.judge(attempt.tried, format!("Taking {} {fate}.", taking(attempt.tried)).into(), true);
        self.model.choices = vec![button(next, Action::NextPuzzle)];
    }

    fn judge(&mut self, step: Move, told: Text, gives_reason: bool) {
        self.marks.preview = Some(step);
        let reason =
            (gives_reason && !self.hides_answers).then(|| judgement(&self.game, &mut self.marks));
        self.model.story = Text::sentences([told, reason.into()]);
    }
}
