//! Whole multiples of two counters or more, in lowest terms.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use crate::exact::fraction;
use crate::lang::amount::Amount;
use crate::lang::fault::Span;
use crate::lang::reduce::linear::Linear;
use crate::lang::script::{Expr, Script, Slot};

/// The counters are in order, and the first has a positive factor.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Combination(Vec<(Slot, Amount)>);

impl Combination {
    /// A sum of slots alone, as a multiple of a combination. `None` if it has fewer than two.
    pub fn of(sum: &Linear) -> Option<(Amount, Self)> {
        let factors = sum.terms.iter().map(|(factor, _)| factor.clone());
        let mut terms: Vec<(Slot, Amount)> = sum.slots().zip(factors).collect();
        terms.sort();
        let [(_, first), _, ..] = &terms[..] else { return None };
        let (mut numerator, mut denominator) = (BigInt::ZERO, BigInt::one());
        for factor in terms.iter().map(|(_, factor)| factor.fraction()) {
            numerator = numerator.gcd(factor.numer());
            denominator = denominator.lcm(factor.denom());
        }
        let size = Amount::from(fraction(numerator, denominator));
        let unit = if *first < Amount::ZERO { -&size } else { size };
        let per_unit = unit.reciprocal()?;
        let terms = terms.iter().map(|(slot, factor)| (*slot, factor * &per_unit));
        Some((unit, Self(terms.collect())))
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.0.iter().map(|&(slot, _)| slot)
    }

    pub fn linear(&self, span: Span) -> Linear {
        let terms = self.0.iter().map(|(slot, factor)| (factor.clone(), Expr::load(*slot, span)));
        Linear { constant: Amount::ZERO, terms: terms.collect() }
    }

    /// As the rules would write it.
    pub fn name(&self, script: &Script) -> String {
        let mut words = Vec::new();
        for (slot, factor) in &self.0 {
            words.push(if *factor < Amount::ZERO { "-" } else { "+" }.to_owned());
            let size = factor.clone().max(-factor);
            if size != Amount::ONE {
                words.push(format!("{} *", size.fraction()));
            }
            words.push(script.names[slot.0].clone());
        }
        words[1..].join(" ")
    }
}
