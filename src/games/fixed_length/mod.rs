//! What streaks, scores and cards share: each deals a fixed number of symbols and counts matches.
//!
//! The lead is the first player's points less the second's.

mod endings;
#[cfg(test)]
pub(super) mod testing;

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use thiserror::Error;

use crate::chance::{Generator, Source, Symbol, Urn};
use crate::engine::{Game, IllegalMove, Playable, Random, Step, Target};
use crate::exact::{Fraction, Spread, Weight, fraction};
use crate::pattern::{Automaton, AutomatonStep, Matches, Pattern, StateId};
pub(super) use endings::Endings;

/// The outcome under which a tally counts a tie, after the players 0 and 1.
pub const TIE: usize = 2;

/// How a game for points between two players ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeadOdds {
    pub wins: [Fraction; 2],
    pub tie: Fraction,
}

impl LeadOdds {
    /// The odds, if these are the final leads.
    pub fn of<W: Weight>(leads: &Spread<W>, value: impl Fn(&W) -> BigInt) -> Self {
        let mut sums = [BigInt::ZERO; 3];
        for (lead, weight) in leads.each() {
            sums[outcome(lead)] += value(weight);
        }
        let total: BigInt = sums.iter().sum();
        let [first, second, tie] = sums.map(|sum| fraction(sum, total.clone()));
        Self { wins: [first, second], tie }
    }
}

/// The distribution of the final lead, for drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Leads {
    /// The lead whose chance comes first. Each later chance is for a lead of one more.
    pub lowest: i64,
    pub chances: Vec<f64>,
}

impl Leads {
    pub fn of<W: Weight>(leads: &Spread<W>, chance: impl Fn(&W) -> f64) -> Self {
        let lowest = leads.each().next().map_or(0, |(lead, _)| lead);
        Self { lowest, chances: leads.each().map(|(_, weight)| chance(weight)).collect() }
    }

    /// Each lead with its chance.
    pub fn each(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.lowest..).zip(self.chances.iter().copied())
    }

    /// A player's chance to win, and the mean margin of those wins, if there are any.
    pub fn wins(&self, player: usize) -> Option<(f64, f64)> {
        let wins = || self.each().filter(|&(lead, _)| outcome(lead) == player);
        let chance: f64 = wins().map(|(_, chance)| chance).sum();
        let margins: f64 = wins().map(|(lead, chance)| lead.abs() as f64 * chance).sum();
        chance.is_normal().then(|| (chance, margins / chance))
    }
}

/// What one symbol adds to the lead.
pub fn gain(scored: Matches) -> i64 {
    i64::from(scored.contains(0)) - i64::from(scored.contains(1))
}

/// The player who wins with this final lead, or [`TIE`].
pub fn outcome(lead: i64) -> usize {
    match lead.cmp(&0) {
        Ordering::Greater => 0,
        Ordering::Less => 1,
        Ordering::Equal => TIE,
    }
}

/// What there can be too many of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Patterns,
    /// The symbols of one pattern.
    PatternLength,
    /// The symbols of all patterns together.
    Symbols,
    /// Flips, of any source.
    Flips,
    /// Flips of this source, whose weights are so large that it is allowed fewer than a fair coin.
    FlipsOfSource,
    Cards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{asked} is more than the limit of {limit}")]
pub struct LimitError {
    pub of: Limit,
    pub asked: u128,
    pub limit: usize,
}

impl Limit {
    /// `asked`, if it is within `limit`.
    pub(in crate::games) fn check(self, asked: u128, limit: usize) -> Result<usize, LimitError> {
        let within = usize::try_from(asked).ok().filter(|&asked| asked <= limit);
        within.ok_or(LimitError { of: self, asked, limit })
    }
}

pub fn check_lengths(patterns: &[Pattern], longest: usize) -> Result<(), LimitError> {
    let asked = patterns.iter().map(|pattern| pattern.len()).max().unwrap_or(0);
    Limit::PatternLength.check(asked as u128, longest).map(drop)
}

/// The most flips, up to `flips`, whose exact denominator fits in `bits`.
pub fn most_flips(source: &Source, flips: usize, bits: u32) -> usize {
    // A source with one sure symbol has no bits, and the infinite quotient saturates.
    flips.min((f64::from(bits) / source.bits()) as usize)
}

/// `asked`, if it is within [`most_flips`].
pub fn check_flips(
    asked: u64,
    source: &Source,
    flips: usize,
    bits: u32,
) -> Result<usize, LimitError> {
    let limit = most_flips(source, flips, bits);
    let of = if limit < flips { Limit::FlipsOfSource } else { Limit::Flips };
    of.check(asked.into(), limit)
}

/// Says which patterns score on each symbol. As a game, its reward is the first player's lead.
#[derive(Clone)]
pub struct Scorer {
    automaton: Automaton,
    source: Source,
    on_match: OnMatch,
}

/// What a match does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnMatch {
    /// It scores, and its symbols may be part of another.
    Score,
    /// It scores, and uses up every symbol so far.
    ScoreAndClear,
    /// It ends the game, whichever pattern it is of.
    End,
}

impl Scorer {
    /// The outcomes of a game that its first match ends.
    pub const MATCHED: usize = 0;
    pub const UNMATCHED: usize = 1;

    pub fn new(patterns: &[Pattern], source: &Source, on_match: OnMatch) -> Self {
        let automaton = match on_match {
            OnMatch::Score | OnMatch::ScoreAndClear => Automaton::new(patterns, source),
            OnMatch::End => Automaton::any_of(patterns, source),
        };
        Self { automaton, source: source.clone(), on_match }
    }

    pub fn score(&self, state: StateId, symbol: Symbol) -> AutomatonStep {
        let step = self.automaton.step(state, symbol);
        if self.on_match == OnMatch::ScoreAndClear && !step.matches.is_empty() {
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
        if self.on_match == OnMatch::End && !step.matches.is_empty() {
            return Step { next: Target::Outcome(Self::MATCHED), reward: 0 };
        }
        Step { next: Target::State(step.next), reward: gain(step.matches) }
    }

    fn draw(&self, _: &StateId, generator: &mut Generator) -> Symbol {
        self.source.draw(generator)
    }

    fn outcomes(&self) -> Vec<usize> {
        vec![Self::MATCHED]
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
}

/// How a game of [`Dealing`] stands.
pub struct Dealt {
    /// The patterns that scored on each symbol so far.
    pub scored: Vec<Matches>,
    progress: StateId,
    cards_left: Option<[u64; 2]>,
}

impl Dealing {
    pub fn source(&self) -> &Source {
        &self.scorer.source
    }

    /// Whether a match uses up every symbol so far.
    pub fn clears(&self) -> bool {
        self.scorer.on_match == OnMatch::ScoreAndClear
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
        let ends_at_match = self.scorer.on_match == OnMatch::End;
        if ends_at_match && dealt.scored.last().is_some_and(|scored| !scored.is_empty()) {
            Some(Scorer::MATCHED)
        } else if dealt.scored.len() < self.length {
            None
        } else if ends_at_match {
            Some(Scorer::UNMATCHED)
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
