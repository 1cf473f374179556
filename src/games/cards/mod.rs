//! Humble and Nishiyama's game: Penney's, dealt from a shuffled deck of red and black cards.
//!
//! A player whose pattern shows on the table takes a trick, which clears the table, and most
//! tricks wins. When one pattern ends with the other, a card can complete both. Neither has the
//! better claim, so each is given a trick and the table is cleared.

mod odds;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::fixed_length::{Deal, Limit, LimitError, Scorer, check_lengths, gain, outcome};
use crate::chance::{Advance, Generator, PlainSimulator, Process, Source, Symbol, Urn};
use crate::exact::Target;
use crate::pattern::{Pattern, StateId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cards {
    patterns: [Pattern; 2],
    red: usize,
    black: usize,
}

impl Cards {
    pub const MOST_CARDS: usize = 104;
    pub const LONGEST_PATTERN: usize = 10;

    /// Names the colours. The deck, and not this source, says how likely each is.
    pub fn source() -> &'static Source {
        static COLOURS: LazyLock<Source> = LazyLock::new(Source::card_colours);
        &COLOURS
    }

    /// Neither pattern may be empty.
    pub fn new(patterns: [Pattern; 2], red: u64, black: u64) -> Result<Self, LimitError> {
        check_lengths(&patterns, Self::LONGEST_PATTERN)?;
        Limit::Cards.check(u128::from(red) + u128::from(black), Self::MOST_CARDS)?;
        Ok(Self { patterns, red: red as usize, black: black as usize })
    }

    pub fn patterns(&self) -> &[Pattern; 2] {
        &self.patterns
    }

    pub fn red(&self) -> usize {
        self.red
    }

    pub fn black(&self) -> usize {
        self.black
    }

    /// A game to watch.
    pub fn deal(&self, generator: &mut Generator) -> Deal {
        let mut symbols = Vec::new();
        self.simulator().game_of(|urn| {
            symbols.push(urn.draw(generator));
            symbols[symbols.len() - 1]
        });
        self.scorer().deal(symbols)
    }

    pub fn simulator(&self) -> PlainSimulator<Dealer> {
        PlainSimulator::stopping_after(self.process(), self.red + self.black, outcome)
    }

    pub fn process(&self) -> Dealer {
        Dealer { scorer: self.scorer(), deck: [self.red as u64, self.black as u64] }
    }

    fn scorer(&self) -> Scorer<'static> {
        Scorer::clearing(&self.patterns, Self::source())
    }
}

/// Draws each card at random from those that are left. Its reward is the first player's lead.
pub struct Dealer {
    scorer: Scorer<'static>,
    deck: [u64; 2],
}

impl Process for Dealer {
    /// The cards left of each colour, and what lies on the table.
    type State = ([u64; 2], StateId);

    fn start(&self) -> Self::State {
        (self.deck, StateId::START)
    }

    fn urn<'a>(&self, (left, _): &'a Self::State) -> Urn<'a> {
        Urn::of(left)
    }

    fn step(&self, &(mut left, table): &Self::State, drawn: &[Symbol]) -> Advance<Self::State> {
        left[drawn[0].index()] -= 1;
        let step = self.scorer.score(table, drawn[0]);
        Advance { target: Target::State((left, step.next)), reward: gain(step.matches) }
    }
}
