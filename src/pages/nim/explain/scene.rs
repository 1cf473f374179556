//! All that is on the felt: whose turn it is, what just happened, and what can be done next.

use super::board::{Heap, lay_out};
use super::practice::Attempt;
use super::review::{describe_move, first_mistake};
use super::words::{Player, describe_ending, standing, taking};
use crate::games::nim::{Game, Move, MoveError};
use crate::pages::nim::link::{Mode, NimSettings, Opponent};
use crate::pages::nim::session::{Action, NimSession};
use crate::present::document::Text;
use crate::present::number::grouped;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub title: String,
    pub story: String,
    pub heaps: Vec<Heap>,
    pub standing: Text,
    pub can_move: bool,
    /// The previewed move, in words.
    pub preview: String,
    /// The amount in the stepper, while a heap that is shown as a number is picked.
    pub stepper: Option<String>,
    /// Whether the link is now to be sent to the other player.
    pub sends_link: bool,
    /// What to do next. The first is the obvious choice.
    pub choices: Vec<Button>,
    pub tools: Vec<Button>,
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

impl Scene {
    /// While the input has an error there are no settings, and only Undo remains.
    pub fn of(session: &NimSession, settings: Option<&NimSettings>, hides_answers: bool) -> Self {
        let undo = button("Undo", session.can_undo(settings).then_some(Action::Undo));
        let mut scene = Self { tools: vec![undo], ..Self::default() };
        let Some((settings, game)) = settings.and_then(|all| Some((all, session.game(all)?)))
        else {
            return scene;
        };
        scene.can_move = session.can_move(settings);
        if settings.allows_hints() {
            let label =
                if settings.shows_hints() && !hides_answers { "Hide hints" } else { "Show hints" };
            scene.tools.push(button(label, Action::ToggleHints));
        }
        let is_legal = |&step: &Move| game.position().after(step, &settings.rules.take).is_ok();
        let (mut preview, mut throw) = (session.pick.filter(is_legal), settings.throw.as_ref());
        match (settings.mode, session.review) {
            (Mode::Practice, _) => {
                let attempt = session.practice(settings).attempt;
                scene.practise(attempt, session.pick, &game);
                preview = preview.or(attempt.map(|attempt| attempt.winning));
                throw = None;
            }
            (Mode::Play, Some(index)) => preview = scene.review(settings, index, hides_answers),
            (Mode::Play, None) => scene.play(session, settings, &game, hides_answers),
        }
        scene.heaps = lay_out(&game, preview, throw);
        scene.standing = standing(&game);
        if let Some(pick) = session.pick.filter(|_| scene.can_move) {
            let heap = scene.heaps.get(pick.heap).filter(|heap| heap.places.is_none());
            let amount = || session.typed.clone().unwrap_or_else(|| pick.amount.to_string());
            scene.stepper = heap.map(|_| amount());
        }
        scene
    }

    /// The whole scene but the preview, for a screen reader.
    pub fn spoken(&self) -> String {
        if self.title.is_empty() {
            return String::new();
        }
        format!("{} {}. {}.", self.story, self.standing, self.title)
    }

    /// What a key does when it is not picking a move: the arrows step through a review, and
    /// Enter makes the obvious choice, unless one press too many would wipe out a result.
    pub fn shortcut(&self, key: &str) -> Option<Action> {
        let action = |index: usize| self.choices.get(index)?.action.clone();
        let step = |index| action(index).filter(|action| matches!(action, Action::Review(_)));
        match key {
            "Enter" => action(0).filter(|action| !action.starts_afresh()),
            "ArrowLeft" => step(1),
            "ArrowRight" => step(2),
            _ => None,
        }
    }

    fn play(&mut self, session: &NimSession, settings: &NimSettings, game: &Game, hides: bool) {
        let (mover, has_dice) = (Player::on(game.to_move(), settings), settings.throw.is_some());
        let last_mover = Player::on(game.to_move().other(), settings).subject();
        self.story = match game.moves().last() {
            Some(&step) => format!("{last_mover} took {}.", taking(step)),
            None => mover.agreeing("You start.".to_owned(), format!("{} starts.", mover.subject())),
        };
        self.sends_link = session.has_moved(settings);
        if session.is_unsettled && !self.can_move {
            self.story.clear();
            "A new game".clone_into(&mut self.title);
            self.choices = vec![button("Start", Action::Start)];
            return;
        }
        let new_heaps = button(if has_dice { "Roll again" } else { "New heaps" }, Action::NewHeaps);
        if let Some(ending) = game.ending() {
            let winner = Player::on(ending.winner, settings);
            self.title =
                winner.agreeing("You win".to_owned(), format!("{} wins", winner.subject()));
            self.story = describe_ending(ending, settings);
            if self.sends_link {
                self.story = format!(
                    "{} Send this last link, so that {} sees it.",
                    self.story,
                    mover.name()
                );
            }
            // A link cannot tell that its roll has paid already.
            let may_replay = settings.opponent != Opponent::Link || !settings.has_stake();
            self.choices =
                may_replay.then(|| button("Rematch", Action::Rematch)).into_iter().collect();
            self.choices
                .extend(settings.computer().map(|_| button("Swap sides", Action::SwapSides)));
            self.choices.insert(if has_dice { 0 } else { self.choices.len() }, new_heaps);
            if !game.moves().is_empty() {
                let index = first_mistake(settings).filter(|_| !hides).unwrap_or(0);
                self.tools.push(button("Review", Action::Review(Some(index))));
            }
            return;
        }
        self.tools.push(new_heaps);
        self.title = match mover {
            Player::You => "Your move".to_owned(),
            Player::Computer => "The computer’s move".to_owned(),
            _ if self.sends_link => format!("Send the link to {}", mover.name()),
            _ if settings.opponent == Opponent::Link => format!("Your move, {}", mover.name()),
            Player::Person(_) => format!("{} to move", mover.name()),
        };
        if mover == Player::Computer {
            let doing = |step| format!("Taking {}…", taking(step));
            self.choices = vec![button(&session.pick.map_or("Thinking…".to_owned(), doing), None)];
        } else if self.can_move {
            self.offer(session.pick, game);
        }
    }

    /// The button that makes the picked move, or says why it cannot.
    fn offer(&mut self, pick: Option<Move>, game: &Game) {
        let Some(step) = pick else {
            self.choices = vec![button("Pick counters to take", None)];
            return;
        };
        let outcome = game.position().after(step, &game.rules().take);
        let label = match &outcome {
            Ok(_) => format!("Take {}", taking(step)),
            Err(MoveError::MoreThanHeap { holds }) => {
                format!("The heap has only {}", grouped(holds))
            }
            Err(MoveError::AmountNotAllowed) => "That amount is not allowed".to_owned(),
            Err(_) => "Type how many to take".to_owned(),
        };
        self.choices = vec![button(&label, outcome.is_ok().then_some(Action::Confirm))];
        self.preview = match outcome {
            Ok(next) => format!("{label}, leaving {}?", grouped(next.heaps()[step.heap])),
            Err(_) => label,
        };
    }

    fn practise(&mut self, attempt: Option<Attempt>, pick: Option<Move>, game: &Game) {
        self.tools.remove(0);
        let Some(attempt @ Attempt { tried, winning }) = attempt else {
            "Find the winning move".clone_into(&mut self.title);
            "Leave the other player a lost position.".clone_into(&mut self.story);
            return self.offer(pick, game);
        };
        let (title, next, miss) = if attempt.is_right() {
            ("Right", "Next position", String::new())
        } else {
            ("Not that one", "Start a new run", format!("Taking {} loses. ", taking(tried)))
        };
        title.clone_into(&mut self.title);
        self.story = format!("{miss}Taking {} wins.", taking(winning));
        self.choices = vec![button(next, Action::NextPuzzle)];
    }

    /// Returns the move under review.
    fn review(&mut self, settings: &NimSettings, index: usize, hides: bool) -> Option<Move> {
        let moves = settings.game.as_ref()?.moves();
        let step = *moves.get(index)?;
        let go = |index: Option<usize>| index.map(|index| Action::Review(Some(index)));
        self.title = format!("Move {} of {}", grouped(index + 1), grouped(moves.len()));
        self.story = describe_move(settings, index, hides)?;
        let end = button("End review", Action::Review(None));
        // By link, playing on would rewrite the other player's moves.
        let lead = if settings.opponent == Opponent::Link {
            end
        } else {
            self.tools.push(end);
            button("Play on from here", Action::PlayOn)
        };
        self.choices = vec![
            lead,
            button("Previous", go(index.checked_sub(1))),
            button("Next", go(Some(index + 1).filter(|&next| next < moves.len()))),
        ];
        Some(step)
    }
}
