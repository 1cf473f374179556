//! Limits on work, which is counted and not timed, so that every device solves the same problems.

use num_bigint::BigInt;
use num_traits::One;
use serde::{Deserialize, Serialize};
use thiserror::Error;

use super::euclid::gcd;
use super::{Fraction, fraction};

/// Why some work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error, Serialize, Deserialize)]
pub enum TooLarge {
    #[error("there are more than {limit} states")]
    States { limit: usize },
    #[error("{states} states that all lead to each other are too many to solve")]
    Cycle { states: usize },
    #[error("the weights are too large to count with")]
    Weights,
    #[error("there are too many ways out of the states to try them all")]
    Moves,
    #[error("the arithmetic would take too long")]
    Work,
    #[error("the states would take too much memory")]
    Memory,
    #[error("the bounds are too far apart to give six digits")]
    Precision,
}

/// How much work may still be done. Costs are in the rough nanoseconds of a browser.
///
/// A solver pays before each piece of work, and so stops soon when it has been given too little.
///
/// ```
/// # use penney_arcade::internals::*;
/// let mut budget = Budget::new(1.0);
/// assert_eq!(budget.reduce(6.into(), 8.into()), Ok(fraction(3, 4)));
///
/// let a_million_long_products = Budget::products(1_000_000, 4_096, 4_096);
/// assert_eq!(budget.spend(a_million_long_products), Err(TooLarge::Work));
/// ```
pub struct Budget {
    left: f64,
    largest_cycle: usize,
    allows_bounds: bool,
}

impl Budget {
    pub fn new(milliseconds: f64) -> Self {
        Self { left: milliseconds * 1e6, largest_cycle: usize::MAX, allows_bounds: true }
    }

    pub fn unlimited() -> Self {
        Self::new(f64::INFINITY)
    }

    /// What some work gives when it may take any time, and has no other way to fail.
    pub fn without_limit<T>(work: impl FnOnce(&mut Self) -> Result<T, TooLarge>) -> T {
        work(&mut Self::unlimited()).expect("an unlimited budget cannot run out")
    }

    /// An equal part of what is left, to try one of so many like pieces of work on.
    pub fn part(&self, parts: u32) -> Self {
        Self { left: self.left / f64::from(parts), ..*self }
    }

    pub fn left(&self) -> f64 {
        self.left
    }

    /// Does some work with at most so much of what is left, and pays for what it spent.
    pub fn within<T>(&mut self, most: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let lent = self.left.min(most);
        let mut part = Self { left: lent, ..*self };
        let result = work(&mut part);
        if lent.is_finite() {
            self.left -= lent - part.left;
        }
        result
    }

    /// Also limits how many states may all lead to each other.
    pub fn with_largest_cycle(self, largest_cycle: usize) -> Self {
        Self { largest_cycle, ..self }
    }

    /// For a caller that has no use for figures that are not exact.
    pub fn without_bounds(self) -> Self {
        Self { allows_bounds: false, ..self }
    }

    pub fn allows_bounds(&self) -> bool {
        self.allows_bounds
    }

    /// The cost of so many products of numbers with these many bits.
    pub fn products(count: usize, bits: u64, other_bits: u64) -> f64 {
        let digits = |bits: u64| (bits / 32 + 1) as f64;
        count as f64 * (80.0 + 1.5 * digits(bits) * digits(other_bits))
    }

    /// The cost of putting so many fractions in lowest terms. A greatest common divisor takes a
    /// pass over the digits for each bit.
    pub fn reductions(count: usize, bits: u64) -> f64 {
        count as f64 * Self::products(bits as usize / 2, 2 * bits, 1)
    }

    /// Memory is paid for as time, so that the one limit bounds both.
    pub fn storing(count: usize, bits: u64) -> f64 {
        count as f64 * bits as f64 * 5.0
    }

    /// Fails if this much is not left.
    pub fn afford(&self, cost: f64) -> Result<(), TooLarge> {
        if cost > self.left { Err(TooLarge::Work) } else { Ok(()) }
    }

    /// Pays for work that is about to be done.
    pub fn spend(&mut self, cost: f64) -> Result<(), TooLarge> {
        self.afford(cost).map(|()| self.left -= cost)
    }

    /// Fails if so many states may not all lead to each other.
    pub fn allow_cycle(&self, states: usize) -> Result<(), TooLarge> {
        if states > self.largest_cycle { Err(TooLarge::Cycle { states }) } else { Ok(()) }
    }

    /// The fraction in lowest terms. The denominator must not be zero.
    pub fn reduce(&mut self, numerator: BigInt, denominator: BigInt) -> Result<Fraction, TooLarge> {
        if numerator == denominator {
            return Ok(Fraction::one());
        }
        self.spend(Self::reductions(1, numerator.bits().min(denominator.bits())))?;
        Ok(fraction(numerator, denominator))
    }
}

/// The least common multiple of positive numbers.
pub fn least_multiple<'a>(
    mut numbers: impl Iterator<Item = &'a BigInt>,
    budget: &mut Budget,
) -> Result<BigInt, TooLarge> {
    let mut common = numbers.next().cloned().unwrap_or_else(BigInt::one);
    for number in numbers {
        // One division leaves the slow search for a divisor only as much as the new number holds.
        budget.spend(Budget::products(2, common.bits(), number.bits()))?;
        let remainder = &common % number;
        if remainder != BigInt::ZERO {
            budget.spend(Budget::reductions(1, number.bits()))?;
            common *= number / gcd(number, &remainder);
        }
    }
    Ok(common)
}
