use std::ops::RangeInclusive;

use num_traits::Zero;

use super::{grouped, normalise};
use crate::exact::{Fraction, fraction};
use crate::link::{Mistake, quoted, refuse};

const MOST_DIGITS: usize = 20;

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A whole number that stands alone, so that `1,000` and `1 000` can only be a thousand.
pub fn read_whole(text: &str, allowed: RangeInclusive<u64>) -> Result<u64, Mistake> {
    let (least, most) = (grouped(allowed.start()), grouped(allowed.end()));
    let digits = without_grouping(text.trim());
    if digits.is_empty() {
        refuse!("A number is missing. Type one from {least} to {most}.");
    }
    if digits.strip_prefix('-').is_some_and(is_digits) {
        refuse!("{} is negative. Use a whole number from {least} to {most}.", quoted(text));
    }
    if !is_digits(&digits) {
        refuse!("{} is not a whole number. Use one from {least} to {most}.", quoted(text));
    }
    match digits.parse() {
        Ok(number) if allowed.contains(&number) => Ok(number),
        Ok(number) if number < *allowed.start() => {
            refuse!("{number} is too few. The least is {least}.")
        }
        _ => refuse!("{} is past the limit of {most}.", quoted(text)),
    }
}

/// A visitor's own wins and games, once both have been typed.
pub fn read_result(wins: &str, games: &str) -> Result<Option<(u64, u64)>, Mistake> {
    const MOST_GAMES: u64 = 10_000_000_000;
    let (wins, games) = (normalise(wins), normalise(games));
    if wins.is_empty() || games.is_empty() {
        return Ok(None);
    }
    let named = |field: &str, mistake: Mistake| Mistake(format!("{field}: {mistake}"));
    let wins = read_whole(&wins, 0..=MOST_GAMES).map_err(|mistake| named("Wins", mistake))?;
    let games = read_whole(&games, 1..=MOST_GAMES).map_err(|mistake| named("Games", mistake))?;
    if wins > games {
        refuse!("Wins: {} is more than the {} played.", grouped(wins), grouped(games));
    }
    Ok(Some((wins, games)))
}

fn without_grouping(text: &str) -> String {
    if is_grouped(text) { text.replace([',', ' ', '_'], "") } else { text.to_owned() }
}

fn is_grouped(text: &str) -> bool {
    let mut groups = text.split([',', ' ', '_']);
    let leads = groups
        .next()
        .is_some_and(|first| is_digits(first) && first.len() <= 3 && !first.starts_with('0'));
    leads && groups.all(|group| is_digits(group) && group.len() == 3)
}

/// A number that is not negative, read exactly: `2`, `1/3`, `0.7`, `0,7` or `70%`.
pub fn read_exact(text: &str) -> Result<Fraction, Mistake> {
    let text = text.trim();
    let (number, per) = text.strip_suffix('%').map_or((text, 1u32), |number| (number, 100));
    let (above, below) = number.split_once('/').unwrap_or((number, "1"));
    let (above, below) = (read_decimal(above.trim(), text)?, read_decimal(below.trim(), text)?);
    if below.is_zero() {
        refuse!("{} divides by zero. A denominator must be more than 0.", quoted(text));
    }
    Ok(fraction(above.numer() * below.denom(), above.denom() * below.numer() * per))
}

fn read_decimal(decimal: &str, whole_text: &str) -> Result<Fraction, Mistake> {
    let shown = quoted(whole_text);
    let (units, places) = decimal.split_once(['.', ',']).unwrap_or((decimal, ""));
    let digits = [units, places].concat();
    if whole_text.is_empty() {
        refuse!("A number is missing. Type one such as 0.7 or 1/3.");
    }
    if decimal.starts_with('-') {
        refuse!("{shown} is negative. Use 0 or more.");
    }
    if decimal.contains(',') && is_grouped(decimal) {
        refuse!(
            "{shown} reads two ways. Write {} or use a decimal point.",
            without_grouping(decimal)
        );
    }
    if !is_digits(&digits) {
        refuse!("{shown} is not a number. Write one such as 0.7 or 1/3.");
    }
    let length = units.trim_start_matches('0').len() + places.len();
    match digits.parse::<u128>() {
        Ok(digits) if length <= MOST_DIGITS => {
            Ok(fraction(digits, 10u128.pow(places.len() as u32)))
        }
        _ => refuse!("{shown} has {length} digits, and the limit is {MOST_DIGITS}."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_whole_numbers_with_or_without_grouping() {
        for text in ["1000000", "1,000,000", "1 000 000"] {
            assert_eq!(read_whole(text, 0..=1_000_000), Ok(1_000_000));
        }
        for text in ["", "1000001", "1,00", "1.000", "-1", "+", "99999999999999999999999"] {
            assert!(read_whole(text, 0..=1_000_000).is_err(), "{text}");
        }
    }

    #[test]
    fn reads_fractions_exactly() {
        for text in ["0.7", ".7", "0,7", "0,700", "70%", "70 %", "7/10", "3.5 / 5"] {
            assert_eq!(read_exact(text), Ok(fraction(7, 10)), "{text}");
        }
        for text in ["", ".", "1/0", "1,000", "-1", "1e3", "1/2/3", "0.123456789012345678901"] {
            assert!(read_exact(text).is_err(), "{text}");
        }
    }
}
