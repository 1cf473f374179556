//! Every root of a polynomial between 0 and 1, by Sturm's theorem and bisection.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{Fraction, Polynomial, fraction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Root {
    Rational(Fraction),
    /// The only root between two bounds that agree in their first [`Root::DECIMALS`] decimals, so
    /// that either bound, rounded to fewer places, is the root correctly rounded.
    Irrational {
        low: Fraction,
        high: Fraction,
    },
}

impl Root {
    pub const DECIMALS: u32 = 9;
}

impl Polynomial {
    /// The different roots strictly between 0 and 1, in order. The polynomial must not be zero.
    pub fn roots_in_unit_interval(&self) -> Vec<Root> {
        let simple = self.divide_exactly(&self.gcd(&self.derivative()));
        let sturm = Sturm::new(&simple);
        let mut roots = Vec::new();
        // Each interval has its upper end and not its lower.
        let mut intervals = vec![(Fraction::zero(), Fraction::one())];
        while let Some((low, high)) = intervals.pop() {
            match sturm.sign_changes(&low) - sturm.sign_changes(&high) {
                0 => {}
                1 => roots.push(simple.only_root(low, high)),
                _ => {
                    let middle = midpoint(&low, &high);
                    intervals.extend([(middle.clone(), high), (low, middle)]);
                }
            }
        }
        roots.pop_if(|root| *root == Root::Rational(Fraction::one()));
        roots
    }

    /// Closes in on the one root, a simple one, above `low` and up to `high`.
    fn only_root(&self, mut low: Fraction, mut high: Fraction) -> Root {
        // A rational root is a whole multiple of 1 / leading.
        let leading = self.leading().abs();
        let decimal = BigInt::from(10).pow(Root::DECIMALS);
        let floor = |x: &Fraction, scale: &BigInt| x.numer() * scale / x.denom();
        let beyond_root = self.sign_at(&high);
        loop {
            let candidate = fraction(floor(&high, &leading), leading.clone());
            if candidate <= low {
                if floor(&low, &decimal) == floor(&high, &decimal) {
                    return Root::Irrational { low, high };
                }
            } else if self.sign_at(&candidate).is_eq() {
                return Root::Rational(candidate);
            }
            let middle = midpoint(&low, &high);
            let sign = self.sign_at(&middle);
            if sign.is_eq() || sign == beyond_root {
                high = middle;
            } else {
                low = middle;
            }
        }
    }
}

fn midpoint(low: &Fraction, high: &Fraction) -> Fraction {
    (low + high) / BigInt::from(2)
}

/// A sequence that loses one change of sign at each root of its first polynomial.
struct Sturm(Vec<Polynomial>);

impl Sturm {
    fn new(simple: &Polynomial) -> Self {
        let mut sequence = vec![simple.clone()];
        let mut next = simple.derivative();
        while !next.is_zero() {
            let after = -&sequence[sequence.len() - 1].remainder(&next);
            sequence.push(next);
            next = after;
        }
        Self(sequence)
    }

    fn sign_changes(&self, x: &Fraction) -> usize {
        let signs = self.0.iter().map(|polynomial| polynomial.sign_at(x));
        let signs: Vec<Ordering> = signs.filter(|sign| sign.is_ne()).collect();
        signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn finds_the_roots_that_were_put_in(rationals in vec((-1..9i32, 1..9i32), 0..6), halves in 0..3) {
            // Any of these may be repeated, negative, 0 or 1; and 1 - 2x² adds the root of 1/2.
            let factors = rationals.iter().map(|&(top, bottom)| Polynomial::new([-top, bottom]));
            let product = factors
                .chain((0..halves).map(|_| Polynomial::new([1, 0, -2])))
                .fold(Polynomial::new([3, 0, 3]), |product, factor| &product * &factor);
            let mut expected: Vec<Fraction> = rationals
                .iter()
                .filter(|&&(top, bottom)| 0 < top && top < bottom)
                .map(|&(top, bottom)| fraction(top, bottom))
                .chain((halves > 0).then(|| fraction(707_106_781, 1_000_000_000)))
                .collect();
            expected.sort();
            expected.dedup();

            let billion = BigInt::from(1_000_000_000);
            let found = product.roots_in_unit_interval().into_iter().map(|root| match root {
                Root::Rational(root) => root,
                Root::Irrational { low, high } => {
                    assert!(&low * &low < fraction(1, 2) && fraction(1, 2) < &high * &high);
                    (high * &billion).floor() / &billion
                }
            });
            prop_assert_eq!(found.collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn tells_apart_roots_that_nearly_meet() {
        let big = 10i64.pow(15);
        let product = &Polynomial::new([-1, 3]) * &Polynomial::new([-big - 1, 3 * big]);
        assert_eq!(
            product.roots_in_unit_interval(),
            [fraction(1, 3), fraction(big + 1, 3 * big)].map(Root::Rational)
        );
    }
}
