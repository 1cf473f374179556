//! Numbers, chances and money for people. A shortened figure always says that it is approximate.

use std::fmt;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::exact::{Fraction, Rounded, fraction};
use crate::link::values::Stake;

pub use crate::link::values::grouped;

/// A fraction rounded to a decimal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decimal {
    negative: bool,
    units: String,
    places: String,
    /// The power of ten, for a number too large or small to write out.
    exponent: i32,
    pub is_exact: bool,
}

impl Decimal {
    pub const SPREADSHEET_DIGITS: u32 = 15;

    /// Rounds half away from zero.
    pub fn to_places(value: &Fraction, places: u32) -> Self {
        Self::round(value, 0, places)
    }

    /// Keeps this many significant digits, or all the whole digits of a moderate number.
    pub fn significant(value: &Fraction, digits: u32) -> Self {
        match magnitude(value) {
            power @ -6..15 => {
                Self::round(value, 0, (digits.cast_signed() - 1 - power).max(0) as u32)
            }
            power => match Self::round(value, power, digits - 1) {
                // Rounding up has carried into another digit.
                rounded if rounded.units == "10" => Self::round(value, power + 1, digits - 1),
                rounded => rounded,
            },
        }
    }

    /// Proved digits, all of them, times a `scale` that is a power of ten.
    pub fn proved(digits: &Rounded, scale: u32) -> Self {
        // A little more, far beyond the last digit, keeps any zeros at the end and the mark.
        let nudged = digits.fraction() * (Fraction::one() + fraction(1, 10u64.pow(19)));
        Self::significant(&(nudged * BigInt::from(scale)), digits.digits() as u32)
    }

    /// A chance as a percentage: to so many places, or three digits if it is under 1%.
    fn percent_to(chance: &Fraction, places: u32) -> Self {
        // Decimals do not need lowest terms, so no gcd is spent here.
        let hundredfold = Fraction::new_raw(chance.numer() * 100u32, chance.denom().clone());
        if magnitude(&hundredfold) < 0 {
            Self::significant(&hundredfold, 3)
        } else {
            Self::to_places(&hundredfold, places)
        }
    }

    /// A chance as a percentage, with the places that it takes not to round to 50% or 100%, which
    /// would each tell a lie. `None` if that takes too many.
    pub fn percent(chance: &Fraction) -> Option<Self> {
        const MOST_PLACES: u32 = 6;
        let mut roundings = (2..=MOST_PLACES).map(|places| Self::percent_to(chance, places));
        roundings.find(|decimal| !matches!(decimal.false_whole(), Some("50" | "100")))
    }

    /// A count or a mean: `1,024`, `12.5` or `≈ 12.86`.
    pub fn quantity(value: &Fraction) -> Self {
        const MOST_WHOLE_BITS: u64 = 66;
        let is_whole = value.denom().is_one() && value.numer().bits() <= MOST_WHOLE_BITS;
        if is_whole { Self::to_places(value, 0) } else { Self::significant(value, 4) }
    }

    fn round(value: &Fraction, exponent: i32, places: u32) -> Self {
        let (numerator, denominator) = shifted(value, places.cast_signed() - exponent);
        let (whole, remainder) = numerator.div_rem(&denominator);
        let is_exact = remainder.is_zero();
        let rounded = whole + u32::from(remainder * 2u32 >= denominator);
        let mut units = format!("{:0>1$}", rounded.to_string(), places as usize + 1);
        let mut places = units.split_off(units.len() - places as usize);
        if is_exact {
            places.truncate(places.trim_end_matches('0').len());
        }
        Self { negative: value.is_negative(), units, places, exponent, is_exact }
    }

    /// As a program or a spreadsheet reads it: `-1234.5`, `1.25e-31`.
    pub fn plain(&self) -> String {
        let sign = if self.negative { "-" } else { "" };
        let digits = format!("{sign}{}{}", self.units, self.point_and_places());
        if self.exponent == 0 { digits } else { format!("{digits}e{}", self.exponent) }
    }

    /// For people, but without the mark of approximation.
    pub fn unmarked(&self) -> String {
        let sign = if self.negative { "−" } else { "" };
        let digits = format!("{sign}{}{}", grouped(&self.units), self.point_and_places());
        if self.exponent == 0 {
            digits
        } else {
            format!("{digits}\u{A0}×\u{A0}10{}", superscript(self.exponent))
        }
    }

    fn point_and_places(&self) -> String {
        if self.places.is_empty() { String::new() } else { format!(".{}", self.places) }
    }

    /// The whole number that this was rounded to, if it was.
    fn false_whole(&self) -> Option<&str> {
        (!self.is_exact && self.places.bytes().all(|digit| digit == b'0')).then_some(&self.units)
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_exact { "" } else { "≈\u{A0}" }, self.unmarked())
    }
}

/// The numerator and denominator of `|value| × 10^power`.
fn shifted(value: &Fraction, power: i32) -> (BigUint, BigUint) {
    let ten_to = |power: i32| BigUint::from(10u32).pow(power.max(0) as u32);
    (value.numer().magnitude() * ten_to(power), value.denom().magnitude() * ten_to(-power))
}

/// The power of ten of the leading digit.
fn magnitude(value: &Fraction) -> i32 {
    if value.is_zero() {
        return 0;
    }
    let bits = value.numer().bits() as f64 - value.denom().bits() as f64;
    let overestimate = (bits * std::f64::consts::LOG10_2) as i32 + 2;
    let reaches = |&power: &i32| {
        let (numerator, denominator) = shifted(value, -power);
        numerator >= denominator
    };
    (i32::MIN..=overestimate).rev().find(reaches).unwrap_or(0)
}

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub fn superscript(number: i32) -> String {
    let raise = |character: char| {
        character.to_digit(10).map_or('⁻', |digit| SUPERSCRIPTS[digit as usize])
    };
    number.to_string().chars().map(raise).collect()
}

/// A chance as a percentage. It never rounds to 0%, 50% or 100%.
pub fn percent(chance: &Fraction) -> String {
    match Decimal::percent(chance) {
        Some(decimal) => format!("{decimal}%"),
        None if chance.numer() * 4u32 > chance.denom() * 3u32 => "just under 100%".to_owned(),
        None if chance.numer() * 2u32 > *chance.denom() => "just over 50%".to_owned(),
        None => "just under 50%".to_owned(),
    }
}

/// A proved chance as a percentage, with all of its digits: `≈ 53.0593%`.
pub fn proved_percent(chance: &Rounded) -> String {
    format!("{}%", Decimal::proved(chance, 100))
}

/// A chance that is known only as a float, with the digits of [`percent`] and always marked `≈`.
pub fn approximate_percent(chance: f64) -> String {
    format!("≈\u{A0}{}%", Decimal::percent_to(&float_as_fraction(chance), 2).unmarked())
}

/// A percentage for an axis or a sample, whose reader knows that it is not exact.
pub fn percent_to_places(share: f64, places: u32) -> String {
    format!("{:.*}%", places as usize, 100.0 * share)
}

/// Whether a fraction can be taken in at a glance.
pub fn is_short(value: &Fraction) -> bool {
    const MOST_BITS: u64 = 16;
    value.numer().bits().max(value.denom().bits()) <= MOST_BITS
}

/// Whether a person would say this fraction, and not its decimal: `8/9`, `5/36` or `1/216`.
pub fn is_small(value: &Fraction) -> bool {
    let (numerator, denominator) = (value.numer().abs(), value.denom());
    let largest = BigInt::from(if numerator.is_one() { 999 } else { 36 });
    numerator <= largest && *denominator <= largest
}

/// A count or a mean, marked if it is rounded.
pub fn quantity(value: &Fraction) -> String {
    Decimal::quantity(value).to_string()
}

/// A fraction as it would be said: `4`, `2.5` or `2/3`.
pub fn plain(value: &Fraction) -> String {
    let decimal = Decimal::quantity(value);
    if decimal.is_exact || !is_short(value) {
        decimal.to_string()
    } else {
        value.to_string().replace('-', "−")
    }
}

/// A number with nothing lost, as it could be typed: `1024`, `-0.05` or `1/3`.
pub fn in_full(value: &Fraction) -> String {
    const MOST_PLACES: u32 = 20;
    let decimal = Decimal::to_places(value, MOST_PLACES);
    if decimal.is_exact { decimal.plain() } else { value.to_string() }
}

/// Exact if the root is a fraction, and otherwise marked and to four digits.
pub fn square_root(value: &Fraction) -> String {
    let (numerator, denominator) = (value.numer().sqrt(), value.denom().sqrt());
    if numerator.pow(2) == *value.numer() && denominator.pow(2) == *value.denom() {
        return quantity(&Fraction::new_raw(numerator, denominator));
    }
    // √(n/d) is √(nd)/d, here to twelve more digits than are shown.
    let scale = BigInt::from(10).pow(16);
    let numerator = (value.numer() * value.denom() * scale.pow(2)).sqrt();
    let root = Fraction::new_raw(numerator, value.denom() * scale);
    format!("≈\u{A0}{}", Decimal::significant(&root, 4).unmarked())
}

/// A float's exact value, so that it can be rounded like any fraction.
pub fn float_as_fraction(value: f64) -> Fraction {
    Fraction::from_float(value).unwrap_or_default()
}

/// A float to so many significant digits, with no claim to be exact.
pub fn rounded(value: f64, digits: u32) -> String {
    Decimal::significant(&float_as_fraction(value), digits).unmarked()
}

/// How many decimal places show this many significant digits of a positive number.
pub fn places_for(digits: i32, value: f64) -> u32 {
    (digits - 1 - magnitude(&float_as_fraction(value))).max(0) as u32
}

/// A large count in three digits and a word: `12,500`, `1.25 million`.
pub fn roughly(count: f64) -> String {
    let scales = [(1e12, " trillion"), (1e9, " billion"), (1e6, " million")];
    let (scale, word) =
        scales.into_iter().find(|&(scale, _)| (scale..1e15).contains(&count)).unwrap_or((1.0, ""));
    format!("{}{word}", rounded(count / scale, 3))
}

/// An amount that is marked if it is rounded, and 0 only if it is nothing:
/// `40¢`, `38.2¢`, `$1.57`, `€0.40` or `≈ $20.49`.
pub fn money(amount: &Fraction, currency: char) -> String {
    /// Past this size, the cents are noise.
    const MOST_WHOLE_BITS: u64 = 50;
    let (size, unit) = (amount.numer().abs(), amount.denom());
    let is_small = size < *unit && size.is_positive();
    let in_cents = is_small && currency == Stake::DOLLAR;
    let is_huge = size.bits() > unit.bits() + MOST_WHOLE_BITS;
    let size = Fraction::new_raw(size * if in_cents { 100u32 } else { 1 }, unit.clone());
    let rounded = if is_small || is_huge {
        Decimal::significant(&size, 3)
    } else {
        Decimal::to_places(&size, 2)
    };
    let mark = if rounded.is_exact { "" } else { "≈\u{A0}" };
    let sign = if amount.is_negative() { "−" } else { "" };
    let digits = rounded.unmarked();
    if in_cents {
        return format!("{mark}{sign}{digits}¢");
    }
    let has_one_place = digits.rsplit_once('.').is_some_and(|(_, places)| places.len() == 1);
    format!("{mark}{sign}{currency}{digits}{}", if has_one_place { "0" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spaced(text: &str) -> String {
        text.replace('\u{A0}', " ")
    }

    #[test]
    fn a_percentage_is_marked_when_rounded_and_never_misleads() {
        let huge = 10i128.pow(30);
        for (numerator, denominator, expected) in [
            (0, 1, "0%"),
            (1, 1, "100%"),
            (1, 2, "50%"),
            (7, 8, "87.5%"),
            (2, 3, "≈ 66.67%"),
            (1, 30_000, "≈ 0.00333%"),
            (299_999, 300_000, "≈ 99.9997%"),
            (1, 3 * huge, "≈ 3.33 × 10⁻²⁹%"),
            (huge - 1, huge, "just under 100%"),
            (huge + 1, 2 * huge, "just over 50%"),
            (huge - 1, 2 * huge, "just under 50%"),
        ] {
            assert_eq!(spaced(&percent(&fraction(numerator, denominator))), expected);
        }
    }

    #[test]
    fn quantities_keep_whole_numbers_whole() {
        for (numerator, denominator, expected) in [
            (3_670_344_487_444_778, 1, "3,670,344,487,444,778"),
            (90, 7, "≈ 12.86"),
            (-25, 2, "−12.5"),
            (10i128.pow(30) + 1, 1, "≈ 1.000 × 10³⁰"),
            (99_999 * 10i128.pow(18), 1, "≈ 1.000 × 10²³"),
            (-99_999, 10i128.pow(14), "≈ −1.000 × 10⁻⁹"),
        ] {
            assert_eq!(spaced(&quantity(&fraction(numerator, denominator))), expected);
        }
    }

    #[test]
    fn floats_print_without_surprises() {
        let chances = [0.25, 2.0 / 3.0, 1.0 / 30_000.0].map(approximate_percent);
        assert_eq!(chances.map(|shown| spaced(&shown)), ["≈ 25%", "≈ 66.67%", "≈ 0.00333%"]);
        assert_eq!(
            [roughly(12_500.0), roughly(1.5e6), roughly(1e9)],
            ["12,500", "1.5 million", "1 billion"]
        );
    }

    #[test]
    fn money_marks_what_is_rounded_and_shows_no_false_zero() {
        for (numerator, denominator, currency, expected) in [
            (2, 5, '$', "40¢"),
            (191, 500, '$', "38.2¢"),
            (157, 100, '$', "$1.57"),
            (1373, 67, '$', "≈ $20.49"),
            (-3, 2, '$', "−$1.50"),
            (0, 1, '$', "$0"),
            (1, 300_000, '$', "≈ 0.000333¢"),
            (2, 5, '€', "€0.40"),
            (8_000, 1, '£', "£8,000"),
            (10i128.pow(30), 3, '$', "≈ $3.33 × 10²⁹"),
        ] {
            assert_eq!(
                money(&fraction(numerator, denominator), currency).replace('\u{A0}', " "),
                expected
            );
        }
    }
}
