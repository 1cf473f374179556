//! The digits that bounds pin down.

use std::fmt;

use num_traits::Signed;
use serde::{Deserialize, Serialize};

use super::{Fraction, Interval, fraction};

/// A decimal of at least six significant digits, within one unit in the last of some number.
///
/// ```
/// # use penney_arcade::internals::*;
/// let pinned = Rounded::within(Interval::new(0.031_249_99, 0.031_25));
/// assert_eq!(pinned.unwrap().to_string(), "0.0312500");
/// assert_eq!(Rounded::within(Interval::new(0.031_249, 0.031_25)), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rounded {
    significand: i64,
    /// The power of ten that the last digit stands for.
    exponent: i32,
}

impl Rounded {
    const FEWEST_DIGITS: usize = 6;
    /// A number with up to so many digits before its point keeps them all, if they are pinned.
    const MOST_DIGITS: usize = 15;
    /// With more places than this, it is written with a power of ten.
    const MOST_PLACES: usize = 24;

    /// `None` if the bounds are too far apart.
    pub fn within(bounds: Interval) -> Option<Self> {
        let ends = [Fraction::from_float(bounds.low())?, Fraction::from_float(bounds.high())?];
        let is_pinned = |rounded: &Self| {
            let is_near = |end: &Fraction| (rounded.fraction() - end).abs() <= rounded.unit();
            rounded.significand != 0 && ends.iter().all(is_near)
        };
        let short = Self::nearest(bounds.middle(), Self::FEWEST_DIGITS).filter(is_pinned)?;
        let digits = Self::FEWEST_DIGITS + short.exponent.max(0) as usize;
        if digits > Self::MOST_DIGITS {
            return Some(short);
        }
        let whole = Self { significand: bounds.middle().round() as i64, exponent: 0 };
        let is_better = short.exponent > 0 && is_pinned(&whole);
        Some(if is_better { whole } else { short })
    }

    fn nearest(value: f64, digits: usize) -> Option<Self> {
        let places = digits - 1;
        let written = format!("{value:.places$e}").replace('.', "");
        let (significand, exponent) = written.split_once('e')?;
        let exponent = exponent.parse::<i32>().ok()? - i32::try_from(places).ok()?;
        Some(Self { significand: significand.parse().ok()?, exponent })
    }

    pub fn negated(&self) -> Self {
        Self { significand: -self.significand, ..*self }
    }

    /// The decimal itself.
    pub fn fraction(&self) -> Fraction {
        self.unit() * fraction(self.significand, 1)
    }

    /// How many of its digits are significant.
    pub fn digits(&self) -> usize {
        self.significand.unsigned_abs().ilog10() as usize + 1
    }

    /// What a 1 in its last digit is worth.
    pub fn unit(&self) -> Fraction {
        fraction(10, 1).pow(self.exponent)
    }
}

/// `0.0312500`, `-1234567` or `1.00000e-30`: every digit but a leading zero is significant.
impl fmt::Display for Rounded {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.significand < 0 { "-" } else { "" };
        let digits = self.significand.unsigned_abs().to_string();
        match usize::try_from(-self.exponent) {
            Ok(0) => write!(out, "{sign}{digits}"),
            Ok(places @ ..=Self::MOST_PLACES) => {
                let padded = format!("{digits:0>width$}", width = places + 1);
                let (whole, part) = padded.split_at(padded.len() - places);
                write!(out, "{sign}{whole}.{part}")
            }
            _ => {
                let (first, rest) = digits.split_at(1);
                let power = self.exponent.saturating_add_unsigned(rest.len() as u32);
                write!(out, "{sign}{first}.{rest}e{power}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(low: f64, high: f64) -> Option<String> {
        Some(Rounded::within(Interval::new(low, high))?.to_string())
    }

    #[test]
    fn close_bounds_give_six_digits_or_the_whole_number() {
        for (low, high, expected) in [
            (0.530_592_7, 0.530_592_8, "0.530593"),
            (0.999_999_99, 1.0, "1.00000"),
            (-39.225_13, -39.225_12, "-39.2251"),
            (123_456.4, 123_456.4, "123456"),
            (6_249_999.9, 6_250_000.1, "6250000"),
            (6_249_995.0, 6_250_005.0, "6.25000e6"),
            (1e30, 1e30, "1.00000e30"),
            (-1e-30, -1e-30, "-1.00000e-30"),
        ] {
            assert_eq!(shown(low, high).as_deref(), Some(expected));
        }
    }

    #[test]
    fn wide_bounds_give_nothing() {
        let tiny = Interval::from(&fraction(1, 10).pow(400));
        for (low, high) in [
            (0.530_591, 0.530_594),
            (-1e-300, 1e-300),
            (0.0, 0.0),
            (1.0, f64::INFINITY),
            (tiny.low(), tiny.high()),
        ] {
            assert_eq!(shown(low, high), None);
        }
    }
}
