//! Amounts of money. A rounded amount is marked, and only nothing is shown as 0.

use num_traits::Signed;

use super::number::Decimal;
use crate::exact::Fraction;
use crate::link::values::Stake;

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
    use crate::exact::fraction;

    #[test]
    fn marks_what_is_rounded_and_shows_no_false_zero() {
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
