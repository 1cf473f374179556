//! Interval arithmetic: floats that are sure to lie on either side of a number.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Fraction;

/// Bounds on a number. Each operation rounds outwards, so they hold whatever floats do.
///
/// A number that is too small for a float has 0 for one bound, and one that is too large has
/// infinity, so neither can pass for another.
///
/// ```
/// # use penney_arcade::internals::*;
/// let third = Interval::from(&fraction(1, 3));
/// let whole = third + third + third;
/// assert!(whole.low() < 1.0 && 1.0 < whole.high());
/// assert!(whole.high() - whole.low() < 1e-14);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interval {
    low: f64,
    high: f64,
}

impl Interval {
    pub const ZERO: Self = Self::point(0.0);
    pub const ONE: Self = Self::point(1.0);
    const EVERYTHING: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    /// Bounds that are not numbers, or not in order, say nothing.
    pub fn new(low: f64, high: f64) -> Self {
        if low <= high && low < f64::INFINITY && high > f64::NEG_INFINITY {
            Self { low, high }
        } else {
            Self::EVERYTHING
        }
    }

    /// Just this float, which must be finite.
    pub const fn point(value: f64) -> Self {
        Self { low: value, high: value }
    }

    /// `part / whole`, however long they are. The whole must not be zero.
    pub fn ratio(part: &BigUint, whole: &BigUint) -> Self {
        if part == whole {
            return Self::ONE;
        }
        if part.is_zero() {
            return Self::ZERO;
        }
        let ((part, up), (whole, down)) = (Self::leading(part), Self::leading(whole));
        let quotient = part / whole;
        if up == down {
            return quotient;
        }
        let exponent = (up - down).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let low = libm::scalbn(quotient.low, exponent).next_down().max(0.0);
        Self { low, high: libm::scalbn(quotient.high, exponent).next_up() }
    }

    /// As many of a number's highest bits as a float holds, and how many others it has.
    fn leading(whole: &BigUint) -> (Self, i64) {
        let others = whole.bits().saturating_sub(f64::MANTISSA_DIGITS.into());
        let low = (whole >> others).to_u64().unwrap_or_default() as f64;
        (Self { low, high: if others == 0 { low } else { low + 1.0 } }, others.cast_signed())
    }

    pub fn low(self) -> f64 {
        self.low
    }

    pub fn high(self) -> f64 {
        self.high
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    /// The most that the number can be without its sign.
    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether the two numbers may be equal.
    pub fn overlaps(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    #[cfg(test)]
    pub fn contains(self, value: &Fraction) -> bool {
        Fraction::from_float(self.low).is_none_or(|low| low <= *value)
            && Fraction::from_float(self.high).is_none_or(|high| *value <= high)
    }

    /// The product with a factor that is not negative.
    fn scaled(self, factor: Self) -> Self {
        let for_low = if self.low < 0.0 { factor.high } else { factor.low };
        let for_high = if self.high < 0.0 { factor.low } else { factor.high };
        Self { low: -product_up(-self.low, for_low), high: product_up(self.high, for_high) }
    }
}

/// At least the sum. One that comes out as zero is exact.
fn sum_up(one: f64, other: f64) -> f64 {
    let sum = one + other;
    if one == 0.0 || other == 0.0 || sum == 0.0 { sum } else { sum.next_up() }
}

/// At least the product with a factor that is not negative, and never of the other sign.
fn product_up(value: f64, factor: f64) -> f64 {
    if value == 0.0 || factor == 0.0 {
        return 0.0;
    }
    let above = (value * factor).next_up();
    if value < 0.0 { above.min(0.0) } else { above }
}

/// At least the quotient by a divisor that is not negative, and never of the other sign.
fn quotient_up(value: f64, divisor: f64) -> f64 {
    if value == 0.0 {
        return 0.0;
    }
    let above = (value / divisor.abs()).next_up();
    if value < 0.0 { above.min(0.0) } else { above }
}

impl Add for Interval {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { low: -sum_up(-self.low, -other.low), high: sum_up(self.high, other.high) }
    }
}

impl AddAssign for Interval {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Interval {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Neg for Interval {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

impl Sub for Interval {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Interval {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        if other == Self::ONE {
            return self;
        }
        if other.low >= 0.0 {
            return self.scaled(other);
        }
        let negative = -self.scaled(Self { low: (-other.high).max(0.0), high: -other.low });
        if other.high <= 0.0 {
            return negative;
        }
        negative.hull(self.scaled(Self { low: 0.0, ..other }))
    }
}

/// The divisor's number must not be zero, though a bound on it may be.
impl Div for Interval {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        if other == Self::ONE {
            return self;
        }
        if other.low < 0.0 {
            return if other.high <= 0.0 { -self / -other } else { Self::EVERYTHING };
        }
        let for_low = if self.low < 0.0 { other.low } else { other.high };
        let for_high = if self.high < 0.0 { other.high } else { other.low };
        Self::new(-quotient_up(-self.low, for_low), quotient_up(self.high, for_high))
    }
}

impl From<i64> for Interval {
    fn from(whole: i64) -> Self {
        let nearest = whole as f64;
        if whole.unsigned_abs() >> f64::MANTISSA_DIGITS == 0 {
            return Self::point(nearest);
        }
        Self { low: nearest.next_down(), high: nearest.next_up() }
    }
}

impl From<&BigInt> for Interval {
    fn from(whole: &BigInt) -> Self {
        let size = Self::ratio(whole.magnitude(), &BigUint::one());
        if whole.is_negative() { -size } else { size }
    }
}

impl From<&Fraction> for Interval {
    fn from(value: &Fraction) -> Self {
        let size = Self::ratio(value.numer().magnitude(), value.denom().magnitude());
        if value.is_negative() { -size } else { size }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::fraction;
    use crate::testing::seeded;

    /// Some are beyond a float at either end, and some at the very edge.
    fn any_number() -> impl Strategy<Value = Fraction> {
        let exponent =
            prop_oneof![4 => Just(0), 1 => -1_100..-1_000, 1 => 960..1_030, 1 => -600..600];
        let numerator = prop_oneof![-3..4i64, any::<i64>()];
        (numerator, 1..9u32, exponent).prop_map(|(numerator, denominator, exponent)| {
            fraction(numerator, denominator) * fraction(2, 1).pow(exponent)
        })
    }

    /// A number, and bounds that may be wide.
    fn any_bounded() -> impl Strategy<Value = (Fraction, Interval)> {
        (any_number(), proptest::option::of(any_number())).prop_map(|(number, other)| {
            let bounds = Interval::from(&number);
            (number, other.map_or(bounds, |other| bounds.hull((&other).into())))
        })
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn every_result_lies_within_its_bounds((a, one) in any_bounded(), (b, other) in any_bounded()) {
            let mut results = vec![(one + other, &a + &b), (one - other, &a - &b), (one * other, &a * &b)];
            if !b.is_zero() {
                results.push((one / other, &a / &b));
            }
            for (bounds, exact) in results.into_iter().chain([(one, a)]) {
                prop_assert!(bounds.contains(&exact), "{bounds:?}");
                prop_assert_eq!(bounds, Interval::new(bounds.low, bounds.high));
            }
        }

        #[test]
        fn a_whole_number_has_close_bounds(whole in any::<i64>()) {
            for bounds in [Interval::from(whole), Interval::from(&BigInt::from(whole))] {
                prop_assert!(bounds.contains(&fraction(whole, 1)));
                prop_assert!(bounds.high - bounds.low <= 2e-15 * bounds.magnitude());
            }
        }
    }
}
