//! A game under way.

use super::{Parcel, Stagehand, button};
use crate::games::nim::{Hint, MoveError, Take};
use crate::pages::nim::explain::board::is_drawn;
use crate::pages::nim::explain::hint::{Stage, hint, stages};
use crate::pages::nim::explain::words::{Player, taking};
use crate::pages::nim::link::Opponent;
use crate::pages::nim::session::Action;
use crate::present::document::Text;
use crate::present::number::grouped;

impl Stagehand<'_> {
    /// The game in the link.
    pub(super) fn play(&mut self) {
        let (session, settings) = (self.session, self.settings);
        let undo = button("Undo", session.can_undo(Some(settings)).then_some(Action::Undo));
        self.scene.parcel = session.has_moved(settings).then_some(Parcel::Turn);
        if session.is_unsettled && !self.scene.can_move {
            "A new game".clone_into(&mut self.scene.title);
            self.scene.choices = vec![button("Start", Action::Start)];
            self.scene.tools.push(undo);
        } else if let Some(ending) = self.game.ending() {
            self.end(ending);
            self.scene.extras.push(undo);
        } else {
            self.turn();
            self.scene.extras = [self.new_heaps()].into_iter().chain(self.challenge()).collect();
            if session.has_reopened(settings) {
                let label = format!("I am {}", self.mover().name());
                self.scene.extras.insert(0, button(&label, Action::TakeTurn));
            }
            // By link, Undo would be alone under the finger that has just made the move.
            let row = if self.scene.parcel.is_some() {
                &mut self.scene.extras
            } else {
                &mut self.scene.tools
            };
            row.push(undo);
        }
    }

    pub(super) fn turn(&mut self) {
        let (mover, is_by_link) = (self.mover(), self.settings.opponent == Opponent::Link);
        self.scene.title = match mover {
            Player::You => "Your move".to_owned(),
            Player::Computer => "The computer’s move".to_owned(),
            _ if self.scene.parcel.is_some() => format!("Send the link to {}", mover.name()),
            _ if is_by_link => format!("Your move, {}", mover.name()),
            Player::Person(_) => format!("{} to move", mover.name()),
        };
        let last_mover = Player::on(self.game.to_move().other(), self.settings).subject();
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
        self.scene.story = Text::sentences([news.into(), seat.into(), self.guidance()]);
        if mover == Player::Computer {
            let doing = self.session.pick.map(|step| format!("Taking {}…", taking(step)));
            self.scene.choices = vec![button(doing.as_deref().unwrap_or("Thinking…"), None)];
        } else if self.scene.can_move {
            self.offer_move();
        }
        self.offer_hint();
    }

    /// How much may be taken where that changes, and on a player's first move, how to take it.
    pub(super) fn guidance(&self) -> Text {
        let most =
            self.game.allowed(0).largest().filter(|_| self.game.rules().take == Take::Double);
        let most = most.map(|most| format!("This move may take up to {}.", grouped(most)));
        let how = match self.game.rules().take {
            Take::Any => "Tap a counter to pick it and those after it, and tap again to take them.",
            _ => {
                "Tap a counter to pick as many from there on as the rule allows. Tap again to take them."
            }
        };
        let how = (self.scene.can_move && self.game.moves().len() < 2).then_some(how);
        let has_counters =
            self.game.position().heaps().iter().any(|&size| is_drawn(&self.game, size));
        Text::sentences([most.into(), how.filter(|_| has_counters).into()])
    }

    /// The button that makes the picked move, or says why it cannot.
    pub(super) fn offer_move(&mut self) {
        let Some(step) = self.session.pick else {
            self.scene.choices = vec![button("Pick counters", None)];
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
        self.scene.choices = vec![button(&label, outcome.is_ok().then_some(Action::Confirm))];
        self.scene.preview = match outcome {
            Ok(next) => {
                format!("{label}, leaving {}?", grouped(next.position().heaps()[step.heap]))
            }
            Err(_) => label,
        };
    }

    /// The hint that has been asked for, and the button for the next.
    pub(super) fn offer_hint(&mut self) {
        if self.settings.shows_hints() {
            let label = if self.hides_answers { "Show hints" } else { "Hide hints" };
            self.scene.tools.push(button(label, Action::ToggleHints));
            self.scene.hint = self.hint(Stage::Move);
        } else if self.settings.allows_hints() {
            let asked = self.session.hints_asked;
            let solved = || self.solved.get_or_init(|| Hint::of(&self.game));
            let stages = if asked == 0 { &[] } else { stages(&self.game, solved()) };
            let has_more = self.scene.can_move && (asked == 0 || asked < stages.len());
            let label = if asked > 0 && has_more { "Next hint" } else { "Hint" };
            self.scene.tools.push(button(label, has_more.then_some(Action::Hint)));
            if let Some(&stage) =
                stages.iter().take(asked).next_back().filter(|_| !self.hides_answers)
            {
                self.scene.hint = self.hint(stage);
            }
        }
        if let Some(step) =
            self.marks.advice.filter(|_| self.scene.can_move && self.session.pick.is_none())
        {
            self.scene.choices = vec![button("Pick that move", Action::Touch(step))];
        }
    }

    pub(super) fn hint(&mut self, stage: Stage) -> Text {
        if self.hides_answers {
            return Text::default();
        }
        let solved = self.solved.get_or_init(|| Hint::of(&self.game));
        hint(&self.game, solved, stage, self.mover(), self.settings.level(), &mut self.marks)
    }
}
