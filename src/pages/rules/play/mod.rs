//! A game that is played from its rules alone. The link holds its moves, and all else follows.

pub mod advice;
pub mod board;
pub mod choice;
pub mod holdings;
mod names;
pub mod press;
pub mod session;
#[cfg(test)]
mod tests;
pub mod things;
pub mod trail;

use serde::{Deserialize, Serialize};

use super::moves::Play;
use super::{RulesSettings, Setup};
use crate::engine::Match;
use crate::exact::Budget;
use crate::lang::datum::Datum;
use crate::lang::function::Work;
use crate::lang::machine::{Scene, Tabletop};
use crate::lang::rules::Rules;
use crate::link::values::Opponent;
pub use advice::Whereabouts;

/// A game, who plays it, and its moves so far.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    pub setup: Setup,
    pub play: Play,
}

impl From<&RulesSettings> for Bout {
    fn from(settings: &RulesSettings) -> Self {
        Self { setup: settings.setup.clone(), play: settings.play.clone() }
    }
}

/// Who acts for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Visitor,
    Computer,
    Friend,
}

/// A bout, played out as far as its moves fit the rules.
struct Table<'a> {
    bout: &'a Bout,
    rules: Rules,
    game: Match<Tabletop>,
    /// What each slot held before the first move.
    opening: Vec<Option<Datum>>,
}

impl<'a> Table<'a> {
    fn of(bout: &'a Bout) -> Option<Self> {
        Self::with(bout, Tabletop::MOST_WORK)
    }

    /// `None` if the moves so far take more than the budget.
    fn within(bout: &'a Bout, budget: &Budget) -> Option<Self> {
        /// The rough nanoseconds that it takes to compile a byte of rules.
        const COMPILING: f64 = 2_000.0;
        let left = budget.left() - COMPILING * bout.setup.text.len() as f64;
        if left <= 0.0 {
            return None;
        }
        Self::with(bout, Work(left as u64)).filter(|table| !table.is_spent())
    }

    fn with(bout: &'a Bout, most_work: Work) -> Option<Self> {
        let rules = Rules::parse(&bout.setup.text).ok()?;
        let tabletop = Tabletop::new(rules.as_written(&bout.setup.values), most_work);
        let mut game = Match::begin(tabletop);
        let opening = game.state().slots.clone();
        _ = bout.play.moves.iter().try_for_each(|places| game.play(places.clone()));
        Some(Self { bout, rules, game, opening })
    }

    fn tabletop(&self) -> &Tabletop {
        self.game.game()
    }

    fn scene(&self) -> &Scene {
        self.game.state()
    }

    fn is_spent(&self) -> bool {
        self.tabletop().is_spent(self.scene())
    }

    /// Whether two players choose, so that there is somebody to play against.
    fn is_contest(&self) -> bool {
        self.rules.has_choices && self.rules.seats() == 2
    }

    /// The visitor's seat, where the other is not played at this screen.
    fn own_seat(&self) -> Option<usize> {
        let Play { opponent, seat, .. } = self.bout.play;
        (self.is_contest() && opponent != Opponent::Human).then_some(seat)
    }

    /// A throw that is nobody's is left to the visitor.
    fn role(&self, actor: Option<usize>) -> Role {
        match actor.zip(self.own_seat()) {
            Some((actor, own)) if actor != own && self.bout.play.opponent == Opponent::Link => {
                Role::Friend
            }
            Some((actor, own)) if actor != own => Role::Computer,
            _ => Role::Visitor,
        }
    }

    /// What the board calls a player.
    fn called(&self, seat: usize) -> &str {
        match (self.role(Some(seat)), self.rules.players.get(seat)) {
            (Role::Computer, _) => "Computer",
            (Role::Friend, _) => "Friend",
            (Role::Visitor, Some(name)) if self.own_seat().is_none() => name,
            (Role::Visitor, _) => "You",
        }
    }

    /// `Your`, or `Ann’s`.
    fn whose(&self, seat: usize) -> String {
        match self.called(seat) {
            "You" => "Your".to_owned(),
            name => format!("{name}’s"),
        }
    }
}
