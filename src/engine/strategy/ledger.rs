//! Many fractions over few denominators, so that sums need no common divisors found.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use crate::exact::{Budget, Interval, Shares, TooLarge};

/// Each fraction is kept over the least denominator that was common to all when it was entered.
pub struct Ledger {
    /// A numerator, and the place of its denominator.
    entries: Vec<(BigInt, usize)>,
    /// Each divides the next.
    denominators: Vec<Denominator>,
}

struct Denominator {
    value: BigInt,
    /// What it must be multiplied by to give a later one, and the place of that.
    factor: (BigInt, usize),
}

/// A fraction's place in a ledger.
pub type Entry = u32;

impl Ledger {
    pub fn new(Shares { numerators, denominator }: Shares) -> Self {
        let entries = numerators.into_iter().map(|numerator| (numerator, 0)).collect();
        let first = Denominator { value: denominator, factor: (BigInt::one(), 0) };
        Self { entries, denominators: vec![first] }
    }

    /// The denominator that is common to all so far.
    pub fn denominator(&self) -> &BigInt {
        &self.denominators[self.denominators.len() - 1].value
    }

    /// A numerator and a denominator, not in lowest terms.
    pub fn terms(&self, entry: Entry) -> (&BigInt, &BigInt) {
        let (numerator, place) = &self.entries[entry as usize];
        (numerator, &self.denominators[*place].value)
    }

    pub fn bounds(&self, entry: Entry) -> Interval {
        let (numerator, denominator) = self.terms(entry);
        let size = Interval::ratio(numerator.magnitude(), denominator.magnitude());
        if *numerator < BigInt::ZERO { -size } else { size }
    }

    /// An entry's numerator over the common denominator.
    pub fn numerator(&mut self, entry: Entry, budget: &mut Budget) -> Result<BigInt, TooLarge> {
        let (numerator, place) = &self.entries[entry as usize];
        raise(&mut self.denominators, numerator, *place, budget)
    }

    /// The sum of entries times weights, as a numerator over the common denominator.
    pub fn weighted_sum<'a>(
        &mut self,
        terms: impl Iterator<Item = (Entry, &'a BigUint)>,
        budget: &mut Budget,
    ) -> Result<BigInt, TooLarge> {
        /// The terms of a sum mostly have one of a few denominators, which are looked through.
        const SEARCHED: usize = 8;
        let mut parts: Vec<(BigInt, usize)> = Vec::new();
        for (entry, weight) in terms {
            let (numerator, place) = &self.entries[entry as usize];
            budget.spend(Budget::products(1, numerator.bits(), weight.bits()))?;
            let product;
            let term = if weight.is_one() {
                numerator
            } else {
                product = BigInt::from_biguint(numerator.sign(), numerator.magnitude() * weight);
                &product
            };
            match parts.iter_mut().rev().take(SEARCHED).find(|part| part.1 == *place) {
                Some((sum, _)) => *sum += term,
                None => parts.push((term.clone(), *place)),
            }
        }
        parts.iter().map(|(sum, place)| raise(&mut self.denominators, sum, *place, budget)).sum()
    }

    /// Enters fractions whose denominator is the common one times their own, and gives the first.
    pub fn enter(&mut self, shares: Shares, budget: &mut Budget) -> Result<Entry, TooLarge> {
        let Shares { numerators, denominator } = shares.reduced(budget)?;
        if !denominator.is_one() {
            let value = self.denominator() * denominator;
            budget.spend(Budget::storing(1, value.bits()))?;
            let factor = (BigInt::one(), self.denominators.len());
            self.denominators.push(Denominator { value, factor });
        }
        budget.spend(Budget::storing(numerators.len(), self.denominator().bits()))?;
        let (first, place) = (self.entries.len() as Entry, self.denominators.len() - 1);
        self.entries.extend(numerators.into_iter().map(|numerator| (numerator, place)));
        Ok(first)
    }
}

/// Puts a numerator over the last of the denominators, from the one at this place.
fn raise(
    denominators: &mut [Denominator],
    numerator: &BigInt,
    place: usize,
    budget: &mut Budget,
) -> Result<BigInt, TooLarge> {
    let last = denominators.len() - 1;
    if place == last || numerator.is_zero() {
        budget.spend(Budget::products(1, numerator.bits(), 1))?;
        return Ok(numerator.clone());
    }
    let (own, common) = (&denominators[place].value, &denominators[last].value);
    let factor_bits = common.bits() - own.bits();
    budget.spend(Budget::products(1, numerator.bits(), factor_bits))?;
    if denominators[place].factor.1 != last {
        budget.spend(Budget::products(1, own.bits(), factor_bits))?;
        denominators[place].factor = (common / own, last);
    }
    Ok(numerator * &denominators[place].factor.0)
}
