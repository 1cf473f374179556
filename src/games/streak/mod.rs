//! Does any of some patterns appear within so many flips?

mod odds;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::fixed_length::{
    Dealing, Limit, LimitError, Scorer, check_flips, check_lengths, most_flips,
};
use crate::chance::{Generator, Simulator, Source, Symbol};
use crate::engine::{Game, PlainSimulator, Step, Target};
use crate::pattern::{Pattern, StateId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    patterns: Vec<Pattern>,
    source: Source,
    flips: usize,
}

impl Streak {
    /// The outcomes under which a tally counts a game.
    pub const APPEARS: usize = 0;
    pub const ABSENT: usize = 1;

    pub const MOST_FLIPS: usize = 10_000;
    /// Enough for any range of a source's symbols, such as “51 or more”.
    pub const MOST_PATTERNS: usize = 100;
    pub const MOST_SYMBOLS: usize = 200;
    const MOST_BITS: u32 = 100_000;

    /// No pattern may be empty.
    pub fn new(patterns: Vec<Pattern>, source: Source, flips: u64) -> Result<Self, LimitError> {
        Limit::Patterns.check(patterns.len() as u128, Self::MOST_PATTERNS)?;
        check_lengths(&patterns, Pattern::LONGEST)?;
        let symbols = patterns.iter().map(|pattern| pattern.len() as u128).sum();
        Limit::Symbols.check(symbols, Self::MOST_SYMBOLS)?;
        let flips = check_flips(flips, &source, Self::MOST_FLIPS, Self::MOST_BITS)?;
        Ok(Self { patterns, source, flips })
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn flips(&self) -> usize {
        self.flips
    }

    /// The most flips that may be asked of this source.
    pub fn most_flips(&self) -> usize {
        most_flips(&self.source, Self::MOST_FLIPS, Self::MOST_BITS)
    }

    /// The rules for playing a game symbol by symbol.
    pub fn dealing(&self) -> Dealing {
        Dealing {
            scorer: Scorer::any_of(&self.patterns, &self.source),
            patterns: self.patterns.clone(),
            length: self.flips,
            deck: None,
            ends_at_match: true,
        }
    }

    pub fn simulator(&self) -> impl Simulator {
        PlainSimulator::stopping_after(self.waiting(), self.flips, |_| Self::ABSENT)
    }

    fn waiting(&self) -> Waiting {
        Waiting::new(&self.patterns, &self.source)
    }
}

/// Flips until any of some patterns appears.
pub struct Waiting(Scorer);

impl Waiting {
    pub fn new(patterns: &[Pattern], source: &Source) -> Self {
        Self(Scorer::any_of(patterns, source))
    }
}

impl Game for Waiting {
    type State = StateId;
    type Label = Symbol;
    type Outcome = usize;

    fn start(&self) -> StateId {
        self.0.start()
    }

    fn moves(&self, state: &StateId) -> impl Iterator<Item = (Symbol, BigUint)> {
        self.0.moves(state)
    }

    fn play(&self, state: &StateId, symbol: Symbol) -> Step<StateId, usize> {
        let Step { next, reward: points } = self.0.play(state, symbol);
        Step { next: if points > 0 { Target::Outcome(Streak::APPEARS) } else { next }, reward: 0 }
    }

    fn draw(&self, state: &StateId, generator: &mut Generator) -> Symbol {
        self.0.draw(state, generator)
    }

    fn outcomes(&self) -> Vec<usize> {
        vec![Streak::APPEARS]
    }
}
