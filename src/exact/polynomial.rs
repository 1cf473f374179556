//! Polynomials with whole coefficients, and their roots between 0 and 1.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::{Budget, Fraction, TooLarge, fraction};

/// A polynomial in one variable with whole-number coefficients.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Polynomial(Vec<BigInt>);

impl Polynomial {
    /// The constant term comes first.
    pub fn new(coefficients: impl IntoIterator<Item = impl Into<BigInt>>) -> Self {
        Self::trimmed(coefficients.into_iter().map(Into::into).collect())
    }

    fn trimmed(mut coefficients: Vec<BigInt>) -> Self {
        while coefficients.pop_if(|leading| leading.is_zero()).is_some() {}
        Self(coefficients)
    }

    /// The constant term comes first, and the last is never zero: the zero polynomial has none.
    pub fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub fn at(&self, x: &Fraction) -> Fraction {
        let (value, scale) = self.scaled_at(x);
        fraction(value, scale)
    }

    /// How the value at `x` compares with zero.
    pub fn sign_at(&self, x: &Fraction) -> Ordering {
        self.scaled_at(x).0.cmp(&BigInt::ZERO)
    }

    /// The value at `x` as a numerator and a positive denominator, by Horner's rule.
    fn scaled_at(&self, x: &Fraction) -> (BigInt, BigInt) {
        let (mut value, mut scale) = (BigInt::ZERO, BigInt::one());
        for coefficient in self.0.iter().rev() {
            scale *= x.denom();
            value = value * x.numer() + coefficient * &scale;
        }
        (value, scale)
    }

    fn derivative(&self) -> Self {
        Self::new(self.0.iter().enumerate().skip(1).map(|(power, coefficient)| coefficient * power))
    }

    /// The length of its longest coefficient.
    fn bits(&self) -> u64 {
        self.0.iter().map(BigInt::bits).max().unwrap_or(0)
    }

    /// The cost of finding its value at `x`.
    fn cost_at(&self, x: &Fraction) -> f64 {
        let (terms, bits) = (self.0.len(), x.denom().bits());
        Budget::products(3 * terms, terms as u64 * bits, bits + self.bits())
    }

    /// The product, paid for.
    pub fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        budget.spend(Budget::products(self.0.len() * other.0.len(), self.bits(), other.bits()))?;
        Ok(self * other)
    }

    /// The quotient by a polynomial that divides this one in whole numbers.
    pub fn divide_exactly(&self, divisor: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let (quotient, remainder) = self.long_division(divisor, budget)?;
        debug_assert!(remainder.is_zero());
        Ok(quotient)
    }

    /// The remainder, times whatever positive number makes it whole and primitive.
    fn remainder(&self, divisor: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let steps = (self.0.len() + 1).saturating_sub(divisor.0.len());
        let scale = Self::new([divisor.leading().abs().pow(steps as u32)]);
        self.times(&scale, budget)?.long_division(divisor, budget)?.1.primitive(budget)
    }

    /// The quotient must have whole coefficients.
    fn long_division(&self, divisor: &Self, budget: &mut Budget) -> Result<(Self, Self), TooLarge> {
        let degree = divisor.0.len() - 1;
        let mut rest = self.0.clone();
        let mut quotient = vec![BigInt::ZERO; rest.len().saturating_sub(degree)];
        budget.spend(Budget::products(
            quotient.len() * (degree + 2),
            self.bits(),
            divisor.bits(),
        ))?;
        for (power, term) in quotient.iter_mut().enumerate().rev() {
            *term = &rest[power + degree] / divisor.leading();
            for (rest, coefficient) in rest[power..].iter_mut().zip(&divisor.0) {
                *rest -= &*term * coefficient;
            }
        }
        Ok((Self::trimmed(quotient), Self::trimmed(rest)))
    }

    /// A greatest common divisor, of either sign, by Euclid's algorithm.
    pub fn gcd(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let (mut a, mut b) = (self.primitive(budget)?, other.primitive(budget)?);
        while !b.is_zero() {
            (b, a) = (a.remainder(&b, budget)?, b);
        }
        a.times(&Self::new([self.content().gcd(&other.content())]), budget)
    }

    /// The coefficient of the highest power. The polynomial must not be zero.
    fn leading(&self) -> &BigInt {
        &self.0[self.0.len() - 1]
    }

    /// The greatest common divisor of the coefficients.
    fn content(&self) -> BigInt {
        self.0.iter().fold(BigInt::ZERO, |common, coefficient| {
            // One division spares the binary gcd nearly all of its steps.
            if common.is_zero() { coefficient.abs() } else { common.gcd(&(coefficient % &common)) }
        })
    }

    fn primitive(&self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let bits = self.bits();
        budget.spend(Budget::reductions(1, bits) + Budget::products(self.0.len(), bits, bits))?;
        let content = self.content();
        Ok(Self::new(self.0.iter().map(|coefficient| coefficient / &content)))
    }

    /// The different roots strictly between 0 and 1, in order. The polynomial must not be zero.
    ///
    /// They are found by Sturm's theorem and bisection.
    pub fn roots_in_unit_interval(&self, budget: &mut Budget) -> Result<Vec<Root>, TooLarge> {
        let simple = self.divide_exactly(&self.gcd(&self.derivative(), budget)?, budget)?;
        let sturm = Sturm::new(&simple, budget)?;
        let mut roots = Vec::new();
        // Each interval has its upper end and not its lower.
        let mut intervals = vec![(Fraction::zero(), Fraction::one())];
        while let Some((low, high)) = intervals.pop() {
            match sturm.sign_changes(&low, budget)? - sturm.sign_changes(&high, budget)? {
                0 => {}
                1 => roots.push(simple.only_root(low, high, budget)?),
                _ => {
                    let middle = midpoint(&low, &high);
                    intervals.extend([(middle.clone(), high), (low, middle)]);
                }
            }
        }
        roots.pop_if(|root| *root == Root::Rational(Fraction::one()));
        Ok(roots)
    }

    /// Closes in on the one root, a simple one, above `low` and up to `high`.
    fn only_root(
        &self,
        mut low: Fraction,
        mut high: Fraction,
        budget: &mut Budget,
    ) -> Result<Root, TooLarge> {
        // A rational root is a whole multiple of 1 / leading.
        let leading = self.leading().abs();
        let decimal = BigInt::from(10).pow(Root::DECIMALS);
        let floor = |x: &Fraction, scale: &BigInt| x.numer() * scale / x.denom();
        let beyond_root = self.sign_at(&high);
        loop {
            let candidate = fraction(floor(&high, &leading), leading.clone());
            budget.spend(self.cost_at(&candidate) + self.cost_at(&high))?;
            if candidate <= low {
                if floor(&low, &decimal) == floor(&high, &decimal) {
                    return Ok(Root::Irrational { low, high });
                }
            } else if self.sign_at(&candidate).is_eq() {
                return Ok(Root::Rational(candidate));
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

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        let mut sum = self.0.clone();
        sum.resize(sum.len().max(other.0.len()), BigInt::ZERO);
        for (sum, coefficient) in sum.iter_mut().zip(&other.0) {
            *sum += coefficient;
        }
        Polynomial::trimmed(sum)
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        Polynomial::new(self.0.iter().map(Neg::neg))
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        self + &-other
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        let mut product = vec![BigInt::ZERO; self.0.len() + other.0.len()];
        for (power, a) in self.0.iter().enumerate().filter(|(_, a)| !a.is_zero()) {
            for (sum, b) in product[power..].iter_mut().zip(&other.0) {
                *sum += a * b;
            }
        }
        Polynomial::trimmed(product)
    }
}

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

fn midpoint(low: &Fraction, high: &Fraction) -> Fraction {
    (low + high) / BigInt::from(2)
}

/// A sequence that loses one change of sign at each root of its first polynomial.
struct Sturm(Vec<Polynomial>);

impl Sturm {
    fn new(simple: &Polynomial, budget: &mut Budget) -> Result<Self, TooLarge> {
        let mut sequence = vec![simple.clone()];
        let mut next = simple.derivative();
        while !next.is_zero() {
            let after = -&sequence[sequence.len() - 1].remainder(&next, budget)?;
            sequence.push(next);
            next = after;
        }
        Ok(Self(sequence))
    }

    fn sign_changes(&self, x: &Fraction, budget: &mut Budget) -> Result<usize, TooLarge> {
        budget.spend(self.0.iter().map(|polynomial| polynomial.cost_at(x)).sum())?;
        let signs = self.0.iter().map(|polynomial| polynomial.sign_at(x));
        let signs: Vec<Ordering> = signs.filter(|sign| sign.is_ne()).collect();
        Ok(signs.windows(2).filter(|pair| pair[0] != pair[1]).count())
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn polynomial() -> impl Strategy<Value = Polynomial> {
        vec(-4..=4, 0..5).prop_map(Polynomial::new)
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn arithmetic_agrees_with_that_of_values(a in polynomial(), b in polynomial(), x in -9..9) {
            let x = fraction(x, 4);
            prop_assert_eq!((&a - &b).at(&x), a.at(&x) - b.at(&x));
            prop_assert_eq!((&a * &b).at(&x), a.at(&x) * b.at(&x));
        }

        #[test]
        fn the_gcd_is_the_factor_that_was_put_in(a in polynomial(), factor in polynomial()) {
            // Polynomials that differ by 1 have nothing in common.
            let b = &a + &Polynomial::new([1]);
            let gcd = (&a * &factor).gcd(&(&b * &factor), &mut Budget::unlimited())?;
            prop_assert!(gcd == factor || gcd == -&factor);
        }
    }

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
            let found = product.roots_in_unit_interval(&mut Budget::unlimited())?.into_iter().map(|root| match root {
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
            product.roots_in_unit_interval(&mut Budget::unlimited()).unwrap(),
            [fraction(1, 3), fraction(big + 1, 3 * big)].map(Root::Rational)
        );
    }
}
