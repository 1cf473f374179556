//! Amounts of money.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::number::is_grouped_by_points;
use super::read_exact;
use super::spoken::{plainly, reworded};
use crate::exact::{Fraction, fraction};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};

/// An exact amount of money.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stake {
    pub amount: Fraction,
    pub currency: char,
}

impl Stake {
    pub const DOLLAR: char = '$';
}

/// Each sign that may be typed, its currency, and how many of it make one unit.
const SIGNS: [(char, char, u32); 15] = [
    ('$', '$', 1),
    ('¢', '$', 100),
    ('￠', '$', 100),
    ('c', '$', 100),
    ('€', '€', 1),
    ('£', '£', 1),
    ('￡', '£', 1),
    ('p', '£', 100),
    ('¥', '¥', 1),
    ('￥', '¥', 1),
    ('₹', '₹', 1),
    ('₩', '₩', 1),
    ('₽', '₽', 1),
    ('₺', '₺', 1),
    ('₪', '₪', 1),
];

const MONEY_WORDS: [(&str, &str); 17] = [
    ("a", "1"),
    ("1 nickel", "5c"),
    ("1 dime", "10c"),
    ("1 quarter", "25c"),
    ("nickel", "5c"),
    ("cent", "c"),
    ("cents", "c"),
    ("dollar", "$"),
    ("dollars", "$"),
    ("usd", "$"),
    ("euro", "€"),
    ("euros", "€"),
    ("eur", "€"),
    ("pound", "£"),
    ("pounds", "£"),
    ("gbp", "£"),
    ("pence", "p"),
];

/// An amount above 0, in dollars unless a sign says otherwise: `0.05`, `5¢` or `0,05 €`.
pub fn read_stake(text: &str) -> Parsed<Stake> {
    let stake = read_money(text, Stake::DOLLAR)?;
    if stake.amount.is_zero() {
        refuse!("With nothing staked there is no bet. Use more than 0, such as 0.05.");
    }
    Ok(stake)
}

/// An amount that may be 0, in the `usual` currency unless a sign says otherwise.
pub fn read_money(text: &str, usual: char) -> Parsed<Stake> {
    let lowered = reworded(&plainly(text), &MONEY_WORDS);
    let signed = SIGNS.into_iter().find_map(|(sign, currency, per)| {
        Some((lowered.strip_suffix(sign).or(lowered.strip_prefix(sign))?, currency, per))
    });
    let (number, currency, per) = signed.unwrap_or((&lowered, usual, 1));
    let is_numeric = |character: char| character.is_ascii_digit() || " .,/-".contains(character);
    if number.trim().is_empty() {
        refuse!("An amount is missing. Type one such as 0.05, 5¢ or €2.");
    }
    if !number.chars().all(is_numeric) {
        refuse!("{} is not an amount of money. Write one such as 0.05, 5¢ or €2.", quoted(text));
    }
    // A link may hold `1.125`, which so gets only a warning. It never holds `1.000` or `2.500`.
    if let Some(unclear) = stake_warning(text)
        && (number.trim().ends_with('0') || number.matches('.').count() > 1)
    {
        return Err(unclear);
    }
    let signed = |digits: &str| lowered.replace(number.trim(), digits);
    let number = read_exact(number).map_err(|diagnostic| diagnostic.within(signed))?;
    let amount = fraction(number.numer().clone(), number.denom() * per);
    // A quotient of two numbers may have more digits than a link can hold.
    read_exact(&write_amount(&amount))?;
    Ok(Stake { amount, currency })
}

/// A warning that the point of `1.125` may have been meant to part thousands.
pub fn stake_warning(text: &str) -> Option<Diagnostic> {
    let number = text.trim_matches(|mark: char| !mark.is_ascii_digit() && mark != '.');
    if !is_grouped_by_points(number) {
        return None;
    }
    let (thousands, decimal) =
        (number.replace('.', ""), number.trim_end_matches('0').trim_end_matches('.'));
    let unclear = if decimal == number && read_exact(number).is_ok() {
        diagnose!("The point in {} was read as a decimal point.", quoted(number))
    } else {
        diagnose!(
            "The point in {} could part thousands or decimals. Which amount is it?",
            quoted(number)
        )
    };
    let unclear = unclear.suggest(&text.replace(number, &thousands));
    Some(if decimal == number { unclear } else { unclear.suggest(&text.replace(number, decimal)) })
}

pub fn write_stake(stake: &Stake) -> String {
    let amount = write_amount(&stake.amount);
    if stake.currency == Stake::DOLLAR { amount } else { format!("{}{amount}", stake.currency) }
}

/// A decimal if one of up to 20 places is exact, and otherwise a fraction.
pub fn write_amount(amount: &Fraction) -> String {
    let mut scaled = amount.numer().clone();
    for places in 0..=20 {
        let (digits, remainder) = scaled.div_rem(amount.denom());
        if remainder.is_zero() {
            let mut text = format!("{:0>1$}", digits.to_string(), places + 1);
            text.insert(text.len() - places, '.');
            return text.trim_end_matches('.').to_owned();
        }
        scaled *= BigInt::from(10);
    }
    amount.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_money_exactly_and_keeps_its_currency() {
        for (typed, canonical) in [
            ("5¢", "0.05"),
            ("$0.05", "0.05"),
            ("0,05 €", "€0.05"),
            ("50P", "£0.5"),
            ("¥100", "¥100"),
            ("1/3", "1/3"),
            ("five cents", "0.05"),
            ("£1,000.50", "£1000.5"),
            ("a nickel", "0.05"),
            ("EUR 2", "€2"),
            ("a pound", "£1"),
            ("99999999999999999999", "99999999999999999999"),
        ] {
            let stake = read_stake(typed).unwrap();
            assert_eq!(write_stake(&stake), canonical);
            assert_eq!(read_stake(canonical), Ok(stake));
        }
    }

    #[test]
    fn refuses_what_is_not_a_stake() {
        for typed in ["", "$", "0", "-1", "5%", "$5¢", "1,000", "lots", "0.00000000000000000001¢"]
        {
            assert!(read_stake(typed).is_err(), "{typed}");
        }
    }
}
