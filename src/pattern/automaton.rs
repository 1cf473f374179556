use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use super::Pattern;
use crate::chance::{Source, Symbol, Urn};

/// A state of an [`Automaton`]. States are numbered from the shortest prefix to the longest.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct StateId(u16);

impl StateId {
    /// The empty prefix.
    pub const START: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a symbol leads, and which patterns it completes on the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AutomatonStep {
    pub next: StateId,
    pub matches: Matches,
}

/// Spots patterns in a stream, overlaps included (Aho and Corasick).
///
/// The naive way keeps the whole stream and compares its end with every pattern. But all that
/// matters for the future is the longest end of the stream that some pattern properly begins
/// with, so those prefixes are the states.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Automaton {
    symbols: usize,
    prefixes: Vec<Vec<Symbol>>,
    steps: Vec<AutomatonStep>,
}

impl Automaton {
    /// There may be up to [`Matches::CAPACITY`] patterns, none of them empty.
    pub fn new(patterns: &[Pattern], source: &Source) -> Self {
        Self::reporting(patterns, source, Matches::only)
    }

    /// Takes any number of patterns, and reports a match of any as one of the first.
    pub fn any_of(patterns: &[Pattern], source: &Source) -> Self {
        Self::reporting(patterns, source, |_| Matches::only(0))
    }

    fn reporting(patterns: &[Pattern], source: &Source, report: fn(usize) -> Matches) -> Self {
        let symbols = source.size();
        let mut automaton = Self { symbols, prefixes: vec![Vec::new()], steps: Vec::new() };
        // A state's fallback is where the stream would stand without the prefix's first symbol.
        let mut fallbacks = vec![StateId::START];
        let mut state = 0;
        while let Some(prefix) = automaton.prefixes.get(state).cloned() {
            let inherit = |automaton: &Self, fallback: StateId, symbol: Symbol| {
                if prefix.is_empty() {
                    AutomatonStep::default()
                } else {
                    automaton.step(fallback, symbol)
                }
            };
            let mut row: Vec<AutomatonStep> = source
                .symbols()
                .map(|symbol| inherit(&automaton, fallbacks[state], symbol))
                .collect();
            for (index, pattern) in patterns.iter().enumerate() {
                let Some([symbol, rest @ ..]) = pattern.strip_prefix(&prefix[..]) else {
                    continue;
                };
                let step = &mut row[symbol.index()];
                if rest.is_empty() {
                    step.matches = step.matches | report(index);
                } else if automaton.prefix(step.next).len() <= prefix.len() {
                    fallbacks.push(step.next);
                    step.next = StateId(automaton.prefixes.len() as u16);
                    automaton.prefixes.push(pattern[..=prefix.len()].to_vec());
                }
            }
            automaton.steps.extend(row);
            state += 1;
        }
        automaton
    }

    pub fn state_count(&self) -> usize {
        self.prefixes.len()
    }

    pub fn states(&self) -> impl Iterator<Item = StateId> + Clone + use<> {
        (0..self.state_count() as u16).map(StateId)
    }

    /// The end of the stream that this state remembers.
    pub fn prefix(&self, state: StateId) -> &[Symbol] {
        &self.prefixes[state.index()]
    }

    pub fn step(&self, state: StateId, symbol: Symbol) -> AutomatonStep {
        self.steps[state.index() * self.symbols + symbol.index()]
    }

    /// A symbol for each different step that can follow `state`, with the weight of all the symbols
    /// that take it. A die of many sides thus costs no more than a coin.
    pub fn distinct_symbols(&self, state: StateId, urn: Urn) -> Vec<(Symbol, u64)> {
        let mut distinct: Vec<(Symbol, u64)> = Vec::new();
        for (symbol, weight) in urn.possible() {
            let step = self.step(state, symbol);
            match distinct.iter_mut().find(|(known, _)| self.step(state, *known) == step) {
                Some((_, sum)) => *sum += weight,
                None => distinct.push((symbol, weight)),
            }
        }
        distinct
    }
}

/// A set of patterns, by their places in a list: those that a flip has just completed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Matches(u8);

impl Matches {
    /// The most patterns that a set, and so a game, can hold.
    pub const CAPACITY: usize = u8::BITS as usize;
    pub const NONE: Self = Self(0);

    pub fn only(pattern: usize) -> Self {
        Self(1 << pattern)
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, pattern: usize) -> bool {
        self.0 >> pattern & 1 == 1
    }

    /// The pattern that matched, if exactly one did.
    pub fn sole(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }

    pub fn patterns(self) -> impl Iterator<Item = usize> {
        (0..Self::CAPACITY).filter(move |&pattern| self.contains(pattern))
    }
}

impl BitOr for Matches {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_pattern, seeded};

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn agrees_with_looking_at_the_whole_stream(
            patterns in vec(any_pattern(&Source::fair_coin(), 5), 1..=8),
            stream in any_pattern(&Source::fair_coin(), 40),
        ) {
            let automaton = Automaton::new(&patterns, &Source::fair_coin());
            let mut state = StateId::START;
            for flips in 1..=stream.len() {
                let seen = &stream[..flips];
                let step = automaton.step(state, seen[flips - 1]);
                state = step.next;

                let ended: Vec<_> = (0..patterns.len()).filter(|&p| seen.ends_with(&patterns[p])).collect();
                prop_assert_eq!(step.matches.patterns().collect::<Vec<_>>(), ended);

                let longest_open_end = (0..=flips)
                    .map(|start| &seen[start..])
                    .find(|end| patterns.iter().any(|p| p.len() > end.len() && p.starts_with(end)));
                prop_assert_eq!(Some(automaton.prefix(state)), longest_open_end);
            }
        }
    }
}
