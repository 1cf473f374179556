use num_bigint::BigUint;

use super::gain;
use crate::chance::{Generator, Source, Symbol};
use crate::engine::{Game, Step, Target};
use crate::exact::{Fraction, fraction};
use crate::pattern::{Automaton, AutomatonStep, Matches, Pattern, StateId};

/// A whole game, to be revealed one symbol at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub symbols: Vec<Symbol>,
    /// For each symbol, the patterns that scored on it.
    pub scored: Vec<Matches>,
}

impl Deal {
    /// How often a pattern has scored in the first `shown` symbols.
    pub fn points(&self, pattern: usize, shown: usize) -> usize {
        self.scored.iter().take(shown).filter(|matches| matches.contains(pattern)).count()
    }
}

/// Says which patterns score on each symbol. As a game, its reward is the first player's lead.
pub struct Scorer<'a> {
    automaton: Automaton,
    source: &'a Source,
    clears: bool,
}

impl<'a> Scorer<'a> {
    /// Every occurrence scores.
    pub fn overlapping(patterns: &[Pattern], source: &'a Source) -> Self {
        Self { automaton: Automaton::new(patterns, source), source, clears: false }
    }

    /// Every occurrence of any pattern scores for the first.
    pub fn any_of(patterns: &[Pattern], source: &'a Source) -> Self {
        Self { automaton: Automaton::any_of(patterns, source), source, clears: false }
    }

    /// A match uses up every symbol so far.
    pub fn clearing(patterns: &[Pattern], source: &'a Source) -> Self {
        Self { clears: true, ..Self::overlapping(patterns, source) }
    }

    pub fn score(&self, state: StateId, symbol: Symbol) -> AutomatonStep {
        let step = self.automaton.step(state, symbol);
        if self.clears && !step.matches.is_empty() {
            AutomatonStep { next: StateId::START, ..step }
        } else {
            step
        }
    }

    pub fn deal(&self, symbols: Vec<Symbol>) -> Deal {
        let scored = symbols.iter().scan(StateId::START, |state, &symbol| {
            let step = self.score(*state, symbol);
            *state = step.next;
            Some(step.matches)
        });
        Deal { scored: scored.collect(), symbols }
    }

    /// A deal of so many random flips.
    pub fn toss(&self, flips: usize, generator: &mut Generator) -> Deal {
        self.deal((0..flips).map(|_| self.source.draw(generator)).collect())
    }
}

impl Game for Scorer<'_> {
    type State = StateId;
    type Label = Symbol;
    type Outcome = usize;

    fn start(&self) -> StateId {
        StateId::START
    }

    fn moves(&self, &state: &StateId) -> impl Iterator<Item = (Symbol, BigUint)> {
        let distinct = self.automaton.distinct_symbols(state, self.source.urn());
        distinct.into_iter().map(|(symbol, weight)| (symbol, weight.into()))
    }

    fn play(&self, &state: &StateId, symbol: Symbol) -> Step<StateId, usize> {
        let step = self.score(state, symbol);
        Step { next: Target::State(step.next), reward: gain(step.matches) }
    }

    fn draw(&self, _: &StateId, generator: &mut Generator) -> Symbol {
        self.source.draw(generator)
    }
}

/// How often a pattern occurs on average: the places where it fits, times its chance at each.
pub fn mean_matches(pattern: &Pattern, source: &Source, flips: usize) -> Fraction {
    let places = fraction((flips + 1).saturating_sub(pattern.len()), 1);
    pattern.iter().fold(places, |mean, &symbol| mean * source.chance(symbol))
}
