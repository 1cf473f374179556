use num_bigint::BigUint;

use super::{gain, outcome};
use crate::chance::{Generator, Source, Symbol, Urn};
use crate::engine::{Game, IllegalMove, Playable, Random, Step, Target};
use crate::exact::{Fraction, fraction};
use crate::pattern::{Automaton, AutomatonStep, Matches, Pattern, StateId};

/// Says which patterns score on each symbol. As a game, its reward is the first player's lead.
#[derive(Clone)]
pub struct Scorer {
    automaton: Automaton,
    source: Source,
    clears: bool,
}

impl Scorer {
    /// Every occurrence scores.
    pub fn overlapping(patterns: &[Pattern], source: &Source) -> Self {
        Self { automaton: Automaton::new(patterns, source), source: source.clone(), clears: false }
    }

    /// Every occurrence of any pattern scores for the first.
    pub fn any_of(patterns: &[Pattern], source: &Source) -> Self {
        Self {
            automaton: Automaton::any_of(patterns, source),
            source: source.clone(),
            clears: false,
        }
    }

    /// A match uses up every symbol so far.
    pub fn clearing(patterns: &[Pattern], source: &Source) -> Self {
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
}

impl Game for Scorer {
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

/// The rules of a streak, a score or a game of cards, as it is played one symbol at a time.
#[derive(Clone)]
pub struct Dealing {
    pub scorer: Scorer,
    pub patterns: Vec<Pattern>,
    /// The most symbols that a game has.
    pub length: usize,
    /// The cards of each colour, where symbols are dealt from a deck and not drawn afresh.
    pub deck: Option<[u64; 2]>,
    /// Whether the first match ends the game. Otherwise the most matches win it.
    pub ends_at_match: bool,
}

/// How a game of [`Dealing`] stands.
pub struct Dealt {
    /// The patterns that scored on each symbol so far.
    pub scored: Vec<Matches>,
    progress: StateId,
    cards_left: Option<[u64; 2]>,
}

impl Dealing {
    /// The outcomes of a game that its first match ends.
    pub const MATCHED: usize = 0;
    pub const UNMATCHED: usize = 1;

    pub fn source(&self) -> &Source {
        &self.scorer.source
    }

    /// Whether a match uses up every symbol so far.
    pub fn clears(&self) -> bool {
        self.scorer.clears
    }
}

impl Dealt {
    /// How often each of two patterns has scored.
    pub fn points(&self) -> [usize; 2] {
        [0, 1].map(|pattern| self.scored.iter().filter(|scored| scored.contains(pattern)).count())
    }
}

impl Playable for Dealing {
    type State = Dealt;
    type Move = Symbol;
    type Outcome = usize;
    type Error = IllegalMove;

    fn start(&self) -> Dealt {
        Dealt { scored: Vec::new(), progress: StateId::START, cards_left: self.deck }
    }

    fn play(&self, dealt: &mut Dealt, &symbol: &Symbol) -> Result<(), IllegalMove> {
        if self.outcome(dealt).is_some() || symbol.index() >= self.source().size() {
            return Err(IllegalMove);
        }
        if let Some(left) = &mut dealt.cards_left {
            left[symbol.index()] = left[symbol.index()].checked_sub(1).ok_or(IllegalMove)?;
        }
        let step = self.scorer.score(dealt.progress, symbol);
        dealt.progress = step.next;
        dealt.scored.push(step.matches);
        Ok(())
    }

    fn outcome(&self, dealt: &Dealt) -> Option<usize> {
        if self.ends_at_match && dealt.scored.last().is_some_and(|scored| !scored.is_empty()) {
            Some(Self::MATCHED)
        } else if dealt.scored.len() < self.length {
            None
        } else if self.ends_at_match {
            Some(Self::UNMATCHED)
        } else {
            Some(outcome(dealt.scored.iter().copied().map(gain).sum()))
        }
    }
}

impl Random for Dealing {
    fn draw(&self, dealt: &Dealt, generator: &mut Generator) -> Symbol {
        match &dealt.cards_left {
            Some(left) => Urn::of(left).draw(generator),
            None => self.source().draw(generator),
        }
    }
}

/// How often a pattern occurs on average: the places where it fits, times its chance at each.
pub fn mean_matches(pattern: &Pattern, source: &Source, flips: usize) -> Fraction {
    let places = fraction((flips + 1).saturating_sub(pattern.len()), 1);
    pattern.iter().fold(places, |mean, &symbol| mean * source.chance(symbol))
}
