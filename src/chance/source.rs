//! Symbols, and the weighted sources that they are drawn from.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};
use rand::RngExt;
use rand::distr::Uniform;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::{Dice, Generator, Throw};
use crate::exact::{Fraction, fraction};

/// One of the things that a source can show, by its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Symbol(u16);

impl Symbol {
    pub const HEADS: Self = Self(0);
    pub const TAILS: Self = Self(1);
    pub const RED: Self = Self(0);

    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// What one draw chooses among: a weight for each symbol.
#[derive(Clone, Copy)]
pub struct Urn<'a> {
    weights: &'a [u64],
    total: u64,
}

impl<'a> Urn<'a> {
    pub fn of(weights: &'a [u64]) -> Self {
        Self::with_total(weights, weights.iter().sum())
    }

    pub(super) fn with_total(weights: &'a [u64], total: u64) -> Self {
        Self { weights, total }
    }

    /// The symbols that can come up, with their weights.
    pub fn possible(self) -> impl Iterator<Item = (Symbol, u64)> {
        (0..).map(Symbol::new).zip(self.weights.iter().copied()).filter(|&(_, weight)| weight > 0)
    }

    /// The urn must not be empty.
    pub fn draw(self, generator: &mut Generator) -> Symbol {
        let mut ticket = self.ticket(generator);
        let mut index = 0;
        while ticket >= self.weights[index] {
            ticket -= self.weights[index];
            index += 1;
        }
        Symbol::new(index)
    }

    /// Any number below the total. The width of the draw decides what a seed gives.
    fn ticket(self, generator: &mut Generator) -> u64 {
        match u32::try_from(self.total) {
            Ok(total) => generator.random_range(0..total).into(),
            Err(_) => generator.sample(Uniform::new(0, self.total).expect("the total is not 0")),
        }
    }
}

/// What a source is, for describing and drawing it. The mathematics needs only its weights.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SourceKind {
    Coin,
    Dice(Dice),
    Letters,
    Digits,
    Custom,
}

/// Named symbols with whole-number weights in lowest terms. A weight may be zero, but not all.
///
/// ```
/// # use penney_arcade::internals::*;
/// let coin = Source::coin(&fraction(3, 5))?;
/// assert_eq!(coin.chance(Symbol::TAILS), fraction(2, 5));
/// assert_eq!(coin.chance_of_run(&[Symbol::HEADS; 2]), fraction(9, 25));
///
/// let flip = coin.draw(&mut generator(1, 0));
/// assert!(["H", "T"].contains(&coin.name(flip)));
/// # Ok::<(), SourceError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    kind: SourceKind,
    names: Vec<String>,
    weights: Vec<u64>,
    total: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum SourceError {
    #[error("a chance lies between 0 and 1")]
    NotAChance,
    #[error("every weight is zero")]
    NoWeight,
    #[error("a total weight of {asked} is more than {limit}")]
    TooHeavy { asked: BigUint, limit: u64 },
}

impl Source {
    pub const HEAVIEST: u64 = 1_000_000_000_000;

    pub fn fair_coin() -> Self {
        Self::uniform(SourceKind::Coin, "HT".chars())
    }

    pub fn letters() -> Self {
        Self::uniform(SourceKind::Letters, 'A'..='Z')
    }

    pub fn digits() -> Self {
        Self::uniform(SourceKind::Digits, '0'..='9')
    }

    /// The two colours of playing cards.
    pub fn card_colours() -> Self {
        Self::uniform(SourceKind::Custom, "RB".chars())
    }

    /// A coin with this chance of heads.
    pub fn coin(heads: &Fraction) -> Result<Self, SourceError> {
        if heads.is_negative() || heads.numer() > heads.denom() {
            return Err(SourceError::NotAChance);
        }
        let (heads, total) = (heads.numer().magnitude(), heads.denom().magnitude());
        Self::weighted(SourceKind::Coin, Self::fair_coin().names, &[heads.clone(), total - heads])
    }

    /// Each total that the dice can give is a symbol.
    pub fn dice(dice: Dice) -> Result<Self, SourceError> {
        let totals = dice.totals();
        let (names, ways): (Vec<String>, Vec<BigUint>) =
            totals.possible().map(|(total, ways)| (total.to_string(), ways.clone())).unzip();
        Self::weighted(SourceKind::Dice(dice), names, &ways)
    }

    /// Any symbols, which must have different names.
    pub fn custom(symbols: Vec<(String, impl Into<BigUint>)>) -> Result<Self, SourceError> {
        let (names, weights): (Vec<String>, Vec<BigUint>) =
            symbols.into_iter().map(|(name, weight)| (name, weight.into())).unzip();
        Self::weighted(SourceKind::Custom, names, &weights)
    }

    /// Equally likely symbols with these one-character names.
    fn uniform(kind: SourceKind, names: impl Iterator<Item = char>) -> Self {
        let names: Vec<String> = names.map(String::from).collect();
        Self { kind, weights: vec![1; names.len()], total: names.len() as u64, names }
    }

    fn weighted(
        kind: SourceKind,
        names: Vec<String>,
        weights: &[BigUint],
    ) -> Result<Self, SourceError> {
        let common = weights.iter().fold(BigUint::ZERO, |common, weight| common.gcd(weight));
        if common.is_zero() {
            return Err(SourceError::NoWeight);
        }
        let asked = weights.iter().sum::<BigUint>() / &common;
        let Some(total) = asked.to_u64().filter(|&total| total <= Self::HEAVIEST) else {
            return Err(SourceError::TooHeavy { asked, limit: Self::HEAVIEST });
        };
        let weights = weights.iter().filter_map(|weight| (weight / &common).to_u64()).collect();
        Ok(Self { kind, names, weights, total })
    }

    pub fn kind(&self) -> &SourceKind {
        &self.kind
    }

    /// The number of symbols.
    pub fn size(&self) -> usize {
        self.names.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone + use<> {
        (0..self.size()).map(Symbol::new)
    }

    /// The symbols that can come up.
    pub fn possible(&self) -> impl Iterator<Item = Symbol> {
        self.symbols().filter(|&symbol| self.weight(symbol) > 0)
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.index()]
    }

    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.names.iter().position(|known| known == name).map(Symbol::new)
    }

    pub fn weight(&self, symbol: Symbol) -> u64 {
        self.weights[symbol.index()]
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn chance(&self, symbol: Symbol) -> Fraction {
        fraction(self.weight(symbol), self.total)
    }

    /// The chance that the next few symbols are these.
    pub fn chance_of_run(&self, run: &[Symbol]) -> Fraction {
        let weight: BigUint = run.iter().map(|&symbol| self.weight(symbol)).product();
        fraction(weight, BigUint::from(self.total).pow(run.len() as u32))
    }

    /// How much each flip adds to the length of an exact denominator: 1 for a fair coin.
    pub fn bits(&self) -> f64 {
        (self.total as f64).log2()
    }

    pub fn is_uniform(&self) -> bool {
        self.weights.iter().all(|&weight| weight == 1)
    }

    pub fn is_fair_coin(&self) -> bool {
        self.kind == SourceKind::Coin && self.is_uniform()
    }

    /// Whether symbols must be written apart (`7-7`), because some name has several characters.
    pub fn needs_separator(&self) -> bool {
        self.names.iter().any(|name| name.chars().count() > 1)
    }

    /// The symbols as a link writes them: `HTH`, or `7-12`.
    pub fn spell(&self, symbols: &[Symbol]) -> String {
        let names: Vec<&str> = symbols.iter().map(|&symbol| self.name(symbol)).collect();
        names.join(if self.needs_separator() { "-" } else { "" })
    }

    pub fn urn(&self) -> Urn<'_> {
        Urn::with_total(&self.weights, self.total)
    }

    /// One random flip.
    pub fn draw(&self, generator: &mut Generator) -> Symbol {
        self.urn().draw(generator)
    }

    /// A random roll among those whose total is this symbol. A symbol and then a roll behind it
    /// are as likely as that roll. `None` without dice, or if no such roll is soon found.
    pub fn throw_behind(&self, symbol: Symbol, generator: &mut Generator) -> Option<Throw> {
        const MOST_DICE_ROLLED: usize = 100_000;
        let SourceKind::Dice(dice) = &self.kind else { return None };
        let total: i64 = self.name(symbol).parse().ok()?;
        let tries = 0..MOST_DICE_ROLLED / dice.count().max(4).pow(2) * 4;
        tries.map(|_| dice.random_throw(generator)).find(|throw| throw.total == total)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chance::generator;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_light_urn_draws_32_bit_tickets(total in 1..=u32::MAX, seed: u64) {
            let ticket = Urn::of(&[total.into()]).ticket(&mut generator(seed, 0));
            prop_assert_eq!(ticket, u64::from(generator(seed, 0).random_range(0..total)));
        }
    }

    #[test]
    fn the_heaviest_urn_draws_by_weight() {
        let weights = [1, 0, 2, 7].map(|tenths| Source::HEAVIEST / 10 * tenths);
        let (mut counts, generator) = ([0_u32; 4], &mut generator(1, 0));
        for _ in 0..100_000 {
            counts[Urn::of(&weights).draw(generator).index()] += 1;
        }
        assert_eq!(counts.map(|count| (count + 500) / 1_000), [10, 0, 20, 70]);
    }
}
