//! Draw again and again, stop when a condition holds, and ask about the draws.
//!
//! A [`Question`] is defined by [`History`], which reads each measure off all the draws. It is
//! printed [as rules](Question::as_rules), and those are compiled and solved like any others.

mod compiled;
mod history;
mod memory;
mod phrase;
mod player;
mod print;
mod solved;
mod stopping_rule;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

use crate::chance::{Dice, Source, SourceError, SourceKind, Symbol};
pub use crate::lang::amount::{Operator, Relation};
pub use compiled::{AskEnding, CompiledQuestion, Standing};
pub use history::History;
pub use memory::{Glossary, Memory};
pub use phrase::{Condition, Draw, Measure, Number, Parity, Phrase, Template};
pub use player::Player;
pub use print::Symbols;
#[cfg(test)]
pub use solved::explorations;
pub use solved::{Effort, ProvedChance, SolvedQuestion};
pub use stopping_rule::{Cue, Stage};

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

/// What is drawn from: a source that never runs out, or a bag.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Supply {
    source: Source,
    /// How many there are of each symbol, where draws are not put back.
    bag: Option<Vec<u64>>,
    /// Whether the symbols are one aspect of playing cards, such as their suits.
    is_deck: bool,
}

impl Supply {
    pub const MOST_SYMBOLS: usize = 1_000;
    /// Totals of larger numbers might not fit a word.
    const LARGEST_NUMBER: i64 = 1_000_000_000;

    pub fn endless(source: Source) -> Self {
        Self { source, bag: None, is_deck: false }
    }

    /// The names must differ.
    pub fn bag(contents: Vec<(String, u64)>) -> Result<Self, SourceError> {
        let counts = contents.iter().map(|&(_, count)| count).collect();
        Ok(Self { source: Source::custom(contents)?, bag: Some(counts), is_deck: false })
    }

    pub fn into_deck(self) -> Self {
        Self { is_deck: true, ..self }
    }

    pub fn is_deck(&self) -> bool {
        self.is_deck
    }

    /// The symbols, with their chances on the first draw.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// The dice, if each symbol is their total.
    pub fn dice(&self) -> Option<&Dice> {
        match self.source.kind() {
            SourceKind::Dice(dice) => Some(dice),
            _ => None,
        }
    }

    /// The dice, if each symbol is the total of more than one.
    pub fn several_dice(&self) -> Option<&Dice> {
        self.dice().filter(|dice| dice.count() > 1)
    }

    pub fn bag_size(&self) -> Option<usize> {
        self.bag.as_ref().map(|counts| counts.iter().sum::<u64>() as usize)
    }

    pub fn is_bag(&self) -> bool {
        self.bag.is_some()
    }

    /// Each symbol's weight, which in a bag is its count.
    pub fn weights(&self) -> Vec<u64> {
        let of_source = || self.source.symbols().map(|symbol| self.source.weight(symbol)).collect();
        self.bag.clone().unwrap_or_else(of_source)
    }

    /// The weights after these draws, or the place of the first draw that is not possible.
    pub fn weights_after(&self, draws: &[Symbol]) -> Result<Vec<u64>, usize> {
        let mut weights = self.weights();
        for (place, symbol) in draws.iter().enumerate() {
            let weight = &mut weights[symbol.index()];
            if *weight == 0 {
                return Err(place);
            }
            if self.is_bag() {
                *weight -= 1;
            }
        }
        Ok(weights)
    }

    /// Each symbol as a number, if all are whole numbers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        let number = |name: &str| {
            let is_plain =
                |number: &i64| number.abs() <= Self::LARGEST_NUMBER && number.to_string() == name;
            name.parse().ok().filter(is_plain)
        };
        self.source.symbols().map(|symbol| number(self.source.name(symbol))).collect()
    }

    /// What stands for each symbol in a comparison: its number, or else its place.
    pub fn values(&self) -> Vec<i64> {
        self.numbers().unwrap_or_else(|| (0..).take(self.source.size()).collect())
    }
}
