//! Draw again and again, stop when a condition holds, and ask about the draws.
//!
//! A [`Question`] is defined by [`History`], which reads each measure off all the draws. It is
//! compiled to [`Rules`] that remember only what it can tell apart, and the engine solves
//! those as a game, which gives a [`SolvedQuestion`].

mod amount;
mod compile;
mod history;
mod phrase;
mod rules;
mod simulation;
mod solved;
mod stopping_rule;
mod supply;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

pub use history::History;
pub use phrase::{Condition, Draw, Measure, Number, Operator, Parity, Phrase, Relation, Template};
pub use rules::{Ending, Memory, PatternMatcher, Register, Rules, Standing, SymbolCounts, Tracker};
pub use simulation::{Player, Sample};
#[cfg(test)]
pub use solved::explorations;
pub use solved::{Effort, SolvedQuestion};
pub use stopping_rule::{Cue, Stage};
pub use supply::Supply;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    pub supply: Supply,
    /// Tested after each draw. The game ends the first time that it holds.
    pub until: Option<Condition>,
    /// The game also ends after this many draws, which is at least 1.
    pub most_draws: Option<usize>,
    pub find: Phrase,
    /// Only the games that end with this true count. It cannot go with [`Stop::Best`].
    pub given: Option<Condition>,
    pub stop: Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Rule,
    /// The player may also stop after any draw, and makes the mean of what is asked greatest.
    Best,
}

impl Question {
    pub const MOST_DRAWS: usize = 10_000;

    pub fn is_chance(&self) -> bool {
        matches!(self.find, Phrase::Condition(_))
    }

    pub fn asks_length(&self) -> bool {
        self.find == Phrase::Number(Number::Measure(Measure::Flips))
    }

    /// The most draws that a game can have, if there is a most.
    pub fn longest_game(&self) -> Option<usize> {
        self.most_draws.into_iter().chain(self.supply.bag_size()).min()
    }

    /// Whether only `until` can end a game.
    pub fn may_not_end(&self) -> bool {
        self.longest_game().is_none() && self.stop == Stop::Rule
    }

    /// Whether nothing at all can end a game.
    pub fn is_endless(&self) -> bool {
        self.may_not_end() && self.until.is_none()
    }

    /// The measures that it looks at, each once, and not those within tests.
    pub fn measures(&self) -> Vec<&Measure> {
        let mut measures = Vec::new();
        self.until
            .iter()
            .chain(&self.given)
            .for_each(|condition| condition.list_measures(&mut measures));
        self.find.list_measures(&mut measures);
        measures
    }

    /// The number of draws, if it is the same in every game.
    pub fn fixed_length(&self) -> Option<usize> {
        self.longest_game().filter(|_| self.until.is_none() && self.stop == Stop::Rule)
    }
}
