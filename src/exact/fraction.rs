//! Exact ratios: in lowest terms, or left as they are.

use std::cmp::Ordering;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::euclid::gcd;

/// A fraction in lowest terms.
///
/// Every operation on one takes a gcd or three, so loops keep whole-number weights and make a
/// fraction once, at the end.
///
/// ```
/// # use penney_arcade::internals::*;
/// let chance: Fraction = fraction(6, 8) + fraction(1, 8);
/// assert_eq!(chance.to_string(), "7/8");
/// assert_eq!(approximate(&chance), 0.875);
/// ```
pub type Fraction = BigRational;

/// `numerator / denominator` in lowest terms. The denominator must not be zero.
pub fn fraction(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Fraction {
    reduced(numerator.into(), denominator.into())
}

/// One minus a chance. That is in lowest terms if the chance is, which spares a long reduction.
pub fn complement(chance: &Fraction) -> Fraction {
    Fraction::new_raw(chance.denom() - chance.numer(), chance.denom().clone())
}

fn reduced(numerator: BigInt, denominator: BigInt) -> Fraction {
    /// Up to this length, the library's binary method is the quicker.
    const SHORT: u64 = 512;
    if denominator.bits() <= SHORT {
        return Fraction::new(numerator, denominator);
    }
    let common = gcd(&numerator, &denominator) * denominator.signum();
    Fraction::new_raw(numerator / &common, denominator / common)
}

/// The nearest float, for drawing and statistics.
pub fn approximate(value: &Fraction) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

/// An exact part of a whole that is not zero, left unreduced: for chances that are made and
/// compared by the thousand, and of which only a few are shown.
#[derive(Clone, Debug)]
pub enum Proportion {
    Small(u32, u32),
    Large(Box<(BigUint, BigUint)>),
}

impl Proportion {
    pub fn new(part: BigUint, whole: BigUint) -> Self {
        match (part.to_u32(), whole.to_u32()) {
            (Some(part), Some(whole)) => Self::Small(part, whole),
            _ => Self::Large(Box::new((part, whole))),
        }
    }

    pub fn fraction(&self) -> Fraction {
        self.with_terms(|part, whole| fraction(part.clone(), whole.clone()))
    }

    /// A float within 2^-60 of the proportion, or as near as floats come, for drawing.
    pub fn approximate(&self) -> f64 {
        match self {
            Self::Small(part, whole) => f64::from(*part) / f64::from(*whole),
            Self::Large(terms) => {
                let excess = terms.1.bits().saturating_sub(u64::BITS.into());
                let leading = |term: &BigUint| (term >> excess).to_u64().unwrap_or(u64::MAX) as f64;
                leading(&terms.0) / leading(&terms.1)
            }
        }
    }

    fn with_terms<T>(&self, read: impl FnOnce(&BigUint, &BigUint) -> T) -> T {
        match self {
            Self::Small(part, whole) => read(&(*part).into(), &(*whole).into()),
            Self::Large(terms) => read(&terms.0, &terms.1),
        }
    }
}

impl From<&Fraction> for Proportion {
    fn from(chance: &Fraction) -> Self {
        Self::new(chance.numer().magnitude().clone(), chance.denom().magnitude().clone())
    }
}

impl Ord for Proportion {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (&Self::Small(a, b), &Self::Small(c, d)) = (self, other) {
            return (u64::from(a) * u64::from(d)).cmp(&(u64::from(c) * u64::from(b)));
        }
        self.with_terms(|a, b| other.with_terms(|c, d| (a * d).cmp(&(c * b))))
    }
}

impl PartialOrd for Proportion {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Proportion {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Proportion {}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn any_proportion() -> impl Strategy<Value = Proportion> {
        (0..4u32, 1..4u32, prop_oneof![Just(0), Just(19), Just(900)]).prop_map(|(part, rest, n)| {
            let common = BigUint::from(3u32).pow(n);
            Proportion::new(&common * part, common * (part + rest))
        })
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn behaves_as_its_fraction(a in any_proportion(), b in any_proportion()) {
            prop_assert_eq!(a.cmp(&b), a.fraction().cmp(&b.fraction()));
            prop_assert!((a.approximate() - approximate(&a.fraction())).abs() < 1e-15);
        }
    }
}
