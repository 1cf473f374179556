//! One pattern on its own.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::{Coins, Race, Referee, Ties};
use crate::chance::Source;
use crate::engine::{Graph, Value, Walks};
use crate::exact::{Count, Fraction, fraction};
use crate::pattern::Pattern;

/// A pattern as a run of fair bets, which is Conway's view of it.
///
/// Before each flip a new gambler stakes 1 on the pattern's first symbol, and lets all winnings
/// ride on the next, at fair odds. One who has been right `k` times holds one over the chance of
/// the first `k` symbols.
pub struct Bets<'a> {
    pub pattern: &'a Pattern,
    /// The product of the symbols' weights: zero if the pattern is impossible.
    pub weight: BigUint,
    /// What a gambler holds after 1, 2, … symbols, times `weight`.
    pub holdings: Vec<BigUint>,
    /// What all the gamblers hold when the pattern itself appears, times `weight`.
    pub held_at_end: BigUint,
}

impl<'a> Bets<'a> {
    pub fn new(pattern: &'a Pattern, source: &Source) -> Self {
        let weight = pattern.iter().fold(BigUint::one(), |all, &next| all * source.weight(next));
        let mut holding = weight.clone();
        let holdings = pattern.iter().map(|&symbol| {
            holding = &holding * source.total() / source.weight(symbol).max(1);
            holding.clone()
        });
        let mut bets =
            Self { pattern, holdings: holdings.collect(), weight, held_at_end: BigUint::ZERO };
        bets.held_at_end = bets.held_after(pattern);
        bets
    }

    /// What all the gamblers hold, times `weight`, when the stream has just shown `seen`.
    pub fn held_after(&self, seen: &Pattern) -> BigUint {
        let lengths = (1..=seen.len()).zip(&self.holdings);
        lengths.filter(|&(k, _)| seen.ends_with(&self.pattern[..k])).map(|(_, held)| held).sum()
    }
}

/// The mean number of flips until `pattern` appears. The bets are fair, so that is what the
/// gamblers hold when it does.
pub fn mean_wait(pattern: &Pattern, source: &Source) -> Value {
    let bets = Bets::new(pattern, source);
    if bets.weight.is_zero() {
        return Value::Infinite;
    }
    fraction(bets.held_at_end, bets.weight).into()
}

impl Race {
    /// Each pattern's [`mean_wait`].
    pub fn mean_waits(&self) -> Vec<Value> {
        self.patterns.iter().map(|pattern| mean_wait(pattern, &self.source)).collect()
    }
}

/// The chance that `pattern` first appears on flip 1, 2, … `flips`.
pub fn first_finishes(pattern: &Pattern, source: &Source, flips: usize) -> Vec<Fraction> {
    let (patterns, source) = (vec![pattern.clone()], source.clone());
    let alone = Race { patterns, source, coins: Coins::Shared, ties: Ties::Draw };
    let graph = Graph::of(&Referee::new(&alone));
    let mut walks = Walks::<Count>::new(&graph).expect("a source's weights fit");
    let finishes = (1..=flips as u32).map(|flip| {
        walks.step();
        let finished = walks.value(&walks.just_ended()[0]);
        fraction(finished, BigUint::from(alone.source.total()).pow(flip))
    });
    finishes.collect()
}
