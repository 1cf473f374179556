//! All that the table shows, drawn from the rules and the moves alone.

use serde::{Deserialize, Serialize};

use super::choice::Choice;
use super::holdings::{Holding, Seat};
use super::things::label;
use super::trail::Spell;
use super::{Bout, Role, Table};
use crate::exact::Budget;
use crate::lang::datum::Datum;
use crate::lang::machine::{Ending, Finish};
use crate::lang::program::Event;
use crate::lang::script::Chance;
use crate::lang::solve::Stake;
use crate::link::values::Opponent;
use crate::pages::rules::asked::written;
use crate::pages::rules::moves::Play;
use crate::pages::rules::place::line_number;
use crate::present::number::grouped;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    /// Whose move it is, or how the game has ended.
    pub heading: String,
    pub remark: String,
    /// Each player, if they have anything of their own, or another name on the board.
    pub seats: Vec<Seat>,
    pub shared: Vec<Holding>,
    pub trail: [Spell; 2],
    pub prompt: Prompt,
    /// How many of the link's moves have been made.
    pub moves: usize,
    /// How many of them Undo would leave.
    pub undo: Option<usize>,
    pub company: Company,
    pub scoring: Scoring,
    /// The game as a friend is to open it, once there is something to send.
    pub to_send: Option<Play>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Company {
    /// There are no choices.
    #[default]
    Watching,
    Alone,
    Contest,
}

/// What the game waits for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prompt {
    Throw(Verb),
    Choose(Choice),
    Computer,
    Friend,
    #[default]
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Roll,
    Flip,
    Draw,
    Pick,
}

/// What a score of several games counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scoring {
    /// The wins of these players.
    Wins(Vec<String>),
    /// The answers to this question.
    Question(String),
}

impl Default for Scoring {
    fn default() -> Self {
        Self::Wins(Vec::new())
    }
}

impl Verb {
    pub fn word(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Flip => "flip",
            Self::Draw => "draw",
            Self::Pick => "pick",
        }
    }
}

pub fn board(bout: &Bout) -> Board {
    Table::of(bout).map(|table| table.board()).unwrap_or_default()
}

pub fn try_board(bout: &Bout, budget: &mut Budget) -> Option<Board> {
    Table::within(bout, budget).map(|table| table.board())
}

impl Table<'_> {
    fn board(&self) -> Board {
        let (scene, rules) = (self.scene(), &self.rules);
        let (choice, row) = self.choice().unzip();
        let prompt = match (self.role(scene.actor), choice) {
            _ if self.game.is_over() => Prompt::Over,
            (Role::Computer, _) => Prompt::Computer,
            (Role::Friend, _) => Prompt::Friend,
            (Role::Visitor, Some(choice)) => Prompt::Choose(choice),
            (Role::Visitor, None) => Prompt::Throw(self.verb()),
        };
        let (seats, shared) = self.holdings(row.flatten().as_ref());
        let (heading, remark) = match (scene.ending(), scene.actor) {
            (Some(ending), _) => self.ending(ending),
            (None, Some(seat)) if rules.has_choices || rules.seats() > 1 => {
                (format!("{} move", self.whose(seat)), self.unused_moves())
            }
            (None, _) if rules.has_choices => ("Your move".to_owned(), self.unused_moves()),
            (None, _) => ("Watch a game".to_owned(), self.unused_moves()),
        };
        let company = match (rules.has_choices, self.is_contest()) {
            (false, _) => Company::Watching,
            (true, false) => Company::Alone,
            (true, true) => Company::Contest,
        };
        let scoring = match Stake::of(rules) {
            Stake::Question(question) => Scoring::Question(written(rules, question)),
            Stake::Win => {
                Scoring::Wins((0..rules.seats()).map(|seat| self.called(seat).to_owned()).collect())
            }
        };
        let (moves, play) = (self.game.moves(), &self.bout.play);
        let is_to_send = self.is_by_link() && matches!(prompt, Prompt::Friend | Prompt::Over);
        let to_send =
            is_to_send.then(|| Play { seat: 1 - play.seat, moves: moves.to_vec(), ..*play });
        let (moves, undo, mut trail) = (moves.len(), self.undo(), self.trail());
        // A handful that has just been thrown is not shown twice.
        trail[1]
            .falls
            .pop_if(|fall| shared.iter().any(|holding| self.is_just_thrown(holding, &fall.things)));
        Board {
            heading,
            remark,
            seats,
            shared,
            trail,
            prompt,
            moves,
            undo,
            company,
            scoring,
            to_send,
        }
    }

    fn is_by_link(&self) -> bool {
        self.is_contest() && self.bout.play.opponent == Opponent::Link
    }

    fn verb(&self) -> Verb {
        let pause = self.tabletop().pause(self.scene().pause);
        let is_picked =
            self.rules.text[pause.span.range()].to_ascii_lowercase().starts_with("pick");
        match pause.event {
            Event::Throw(_, Chance::Either(..)) => Verb::Flip,
            Event::Throw(_, Chance::Draw { .. }) => Verb::Draw,
            _ if is_picked => Verb::Pick,
            _ => Verb::Roll,
        }
    }

    /// Back to the visitor's latest choice. Against a friend, nothing that has been seen is unseen.
    fn undo(&self) -> Option<usize> {
        let deeds = &self.scene().deeds;
        let is_own =
            |deed: &_| self.tabletop().is_choice(deed) && self.role(deed.actor) == Role::Visitor;
        deeds
            .iter()
            .rposition(is_own)
            .filter(|&choice| !self.is_by_link() || choice + 1 == deeds.len())
    }

    fn unused_moves(&self) -> String {
        match self.bout.play.moves.len() - self.game.moves().len() {
            0 => String::new(),
            _ => format!(
                "Move {} of the link does not fit these rules, so the game stops before it.",
                grouped(self.game.moves().len() + 1)
            ),
        }
    }

    fn ending(&self, ending: &Ending) -> (String, String) {
        let rules = &self.rules;
        let Finish { winner, answers } = match ending {
            Ending::Over(finish) => finish,
            Ending::Excluded => {
                return (
                    "This game does not count".into(),
                    "It does not meet what is given.".into(),
                );
            }
            Ending::Fault(fault) => {
                let line = line_number(&rules.text, fault.span.range().start);
                return ("The game cannot go on".into(), format!("Line {line}: {}", fault.problem));
            }
        };
        let heading = match winner.checked_sub(1) {
            _ if !rules.can_be_won => "Game over".to_owned(),
            None if rules.seats() == 1 => "Game over".to_owned(),
            None => "A tie".to_owned(),
            Some(seat) if seat >= rules.seats() => "You lose".to_owned(),
            Some(seat) if self.called(seat) == "You" => "You win!".to_owned(),
            Some(seat) => format!("{} wins", self.called(seat)),
        };
        let answer = |(question, answer): (usize, &Datum)| {
            format!("{}: {}.", written(rules, question), label(answer))
        };
        let said: Vec<String> =
            answers.iter().enumerate().map(answer).chain([self.unused_moves()]).collect();
        (heading, said.join(" ").trim().to_owned())
    }
}
