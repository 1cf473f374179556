//! Whole numbers, exact fractions, and chances as people guess them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use num_traits::{One, Zero};

use super::spoken::{counts_events, plainly, without_noun};
use super::{grouped, normalise};
use crate::exact::{Fraction, fraction};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};

const MOST_DIGITS: usize = 20;
const GROUP_MARKS: [char; 5] = [',', ' ', '_', '\'', '’'];

/// Each word that multiplies a number, and the power of ten that it stands for.
const SCALES: [(&str, u32); 7] = [
    ("hundred", 2),
    ("thousand", 3),
    ("million", 6),
    ("billion", 9),
    ("k", 3),
    ("m", 6),
    ("bn", 9),
];

const VULGAR_FRACTIONS: [(&str, &str); 5] =
    [("½", "1/2"), ("⅓", "1/3"), ("⅔", "2/3"), ("¼", "1/4"), ("¾", "3/4")];

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The two numbers of `3-18`, or of whatever else the first of these `joints` parts.
pub fn number_pair<T: FromStr>(text: &str, joints: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(joints)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// Refuses more `things` than the limit.
pub fn check_limit(count: usize, limit: usize, things: &str) -> Parsed<()> {
    if count > limit {
        refuse!("That is {} {things}, and the limit is {}.", grouped(count), grouped(limit));
    }
    Ok(())
}

/// Whether the points in `1.000` could part thousands, as they do in much of Europe.
pub(super) fn is_grouped_by_points(text: &str) -> bool {
    text.contains('.') && !text.contains(',') && is_grouped(&text.replace('.', ","))
}

/// A whole number that stands alone, so that `1,000` and `1 000` can only be a thousand. So are
/// `1e3`, `10^3`, `1k`, `a thousand` and `n = 1000 flips`.
pub fn read_whole(text: &str, allowed: RangeInclusive<u64>) -> Parsed<u64> {
    let (least, most) = (grouped(allowed.start()), grouped(allowed.end()));
    let (shown, plain) = (quoted(text), plainly(text));
    let plain = without_noun(plain.trim_start_matches("n=").trim_start_matches("n = "));
    let bound = |diagnostic: Diagnostic, bound: &u64| {
        diagnostic.offer(&format!("Use {}", grouped(bound)), &bound.to_string())
    };
    if plain.is_empty() {
        refuse!("A number is missing. Type one from {least} to {most}.");
    }
    if let Some(size) = plain.strip_prefix('-').filter(|size| is_digits(size)) {
        let negative = diagnose!("{shown} is negative. Use a whole number from {least} to {most}.");
        return Err(negative.suggest(size));
    }
    if is_grouped_by_points(plain) {
        let digits = plain.replace('.', "");
        return Err(diagnose!("{shown} reads two ways. Write it without a point.")
            .suggest(&digits)
            .suggest(plain.trim_end_matches(".000")));
    }
    match evaluate(plain).map(u64::try_from) {
        None => refuse!("{shown} is not a whole number. Use one from {least} to {most}."),
        Some(Ok(number)) if allowed.contains(&number) => Ok(number),
        Some(Ok(number)) if number < *allowed.start() => {
            Err(bound(diagnose!("{number} is too few. The least is {least}."), allowed.start()))
        }
        Some(_) => Err(bound(diagnose!("{shown} is past the limit of {most}."), allowed.end())),
    }
}

/// A whole number of things in a list, where `3 times` would be about another item.
pub fn read_count(text: &str, allowed: RangeInclusive<u64>) -> Parsed<u64> {
    if counts_events(text) {
        refuse!("{} is not a whole number alone. Write out each of the numbers.", quoted(text));
    }
    read_whole(text, allowed)
}

/// The whole number that plain text stands for. One too large to hold comes out as the largest.
fn evaluate(text: &str) -> Option<u128> {
    let whole = |digits: &str| is_digits(digits).then(|| digits.parse().unwrap_or(u128::MAX));
    let power = |digits: &str| whole(digits.trim()).map(|power| power.min(200) as u32);
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(whole(base.trim())?.saturating_pow(power(exponent)?));
    }
    let scaled = SCALES.iter().find_map(|&(word, zeros)| Some((text.strip_suffix(word)?, zeros)));
    let scientific = || text.split_once('e').and_then(|(lead, zeros)| Some((lead, power(zeros)?)));
    let (lead, zeros) = scaled.or_else(scientific).unwrap_or((text, 0));
    let lead = if lead == "a " { "1".to_owned() } else { without_grouping(lead.trim()) };
    let (units, places) = lead.split_once('.').unwrap_or((&lead, ""));
    let places = places.trim_end_matches('0');
    let zeros = zeros.checked_sub(places.len() as u32)?;
    Some(whole(&[units, places].concat())?.saturating_mul(10u128.saturating_pow(zeros)))
}

/// A visitor's own wins and games, once both have been typed.
pub fn read_result(wins: &str, games: &str) -> Parsed<Option<(u64, u64)>> {
    const MOST_GAMES: u64 = 10_000_000_000;
    let (wins, games) = (normalise(wins), normalise(games));
    if wins.is_empty() || games.is_empty() {
        return Ok(None);
    }
    let named = |field: &str, mistake: Diagnostic| diagnose!("{field}: {mistake}");
    let wins = read_whole(&wins, 0..=MOST_GAMES).map_err(|mistake| named("Wins", mistake))?;
    let games = read_whole(&games, 1..=MOST_GAMES).map_err(|mistake| named("Games", mistake))?;
    if wins > games {
        refuse!("Wins: {} is more than the {} played.", grouped(wins), grouped(games));
    }
    Ok(Some((wins, games)))
}

fn without_grouping(text: &str) -> String {
    if is_grouped(text) { text.replace(GROUP_MARKS, "") } else { text.to_owned() }
}

fn is_grouped(text: &str) -> bool {
    let mut groups = text.split(GROUP_MARKS);
    let leads = groups
        .next()
        .is_some_and(|first| is_digits(first) && first.len() <= 3 && !first.starts_with('0'));
    leads && groups.all(|group| is_digits(group) && group.len() == 3)
}

/// A number that is not negative, read exactly: `2`, `1/3`, `0.7`, `0,7` or `70%`.
pub fn read_exact(text: &str) -> Parsed<Fraction> {
    let text = text.trim();
    let text = VULGAR_FRACTIONS.iter().find(|(sign, _)| *sign == text).map_or(text, |pair| pair.1);
    let (number, per) = text.strip_suffix('%').map_or((text, 1u32), |number| (number, 100));
    let (numerator, denominator) = number.split_once('/').unwrap_or((number, "1"));
    let (numerator, denominator) =
        (read_decimal(numerator.trim(), text)?, read_decimal(denominator.trim(), text)?);
    if denominator.is_zero() {
        refuse!("{} divides by zero. A denominator must be more than 0.", quoted(text));
    }
    Ok(fraction(
        numerator.numer() * denominator.denom(),
        numerator.denom() * denominator.numer() * per,
    ))
}

/// Any exact number: `20`, `-1`, `60%`, `1/3` or `1e6`.
pub fn read_signed(typed: &str) -> Parsed<Fraction> {
    let text = normalise(typed);
    let (sign, digits) = text.strip_prefix('-').map_or(("", &*text), |digits| ("-", digits));
    let size = match read_whole(digits, 0..=u64::MAX) {
        Ok(whole) if !digits.contains([',', '.']) => fraction(whole, 1),
        _ => read_exact(digits).map_err(|error| error.within(|size| format!("{sign}{size}")))?,
    };
    Ok(if sign.is_empty() { size } else { -size })
}

fn read_decimal(decimal: &str, whole_text: &str) -> Parsed<Fraction> {
    let shown = quoted(whole_text);
    let (units, places) = match decimal.split_once('.') {
        Some((units, places)) => (without_grouping(units), places),
        None => decimal
            .split_once(',')
            .map_or((decimal.to_owned(), ""), |(units, places)| (units.to_owned(), places)),
    };
    let units = units.as_str();
    let digits = [units, places].concat();
    if whole_text.is_empty() {
        refuse!("A number is missing. Type one such as 0.7 or 1/3.");
    }
    if decimal.starts_with('-') {
        refuse!("{shown} is negative. Use 0 or more.");
    }
    if decimal.contains(',') && is_grouped(decimal) {
        let thousands = without_grouping(decimal);
        return Err(diagnose!("{shown} reads two ways. Write {thousands} or use a decimal point.")
            .suggest(&whole_text.replace(decimal, &thousands))
            .suggest(&whole_text.replace(",000", "").replace(',', ".")));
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

/// The fractions that have names, by their denominators.
const PARTS: [(&str, u8); 8] = [
    ("half", 2),
    ("third", 3),
    ("quarter", 4),
    ("fifth", 5),
    ("sixth", 6),
    ("seventh", 7),
    ("eighth", 8),
    ("tenth", 10),
];

/// A chance as a visitor guesses it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub chance: Fraction,
    /// Whether it was given as odds with no side named, which are taken to be in favour.
    pub is_bare_odds: bool,
}

/// `2/3`, `0.6`, `60%`, `60`, `2 in 3`, `two thirds`, `2 to 1`, `2:1 against` or `evens`.
pub fn read_guess(typed: &str) -> Parsed<Guess> {
    let text = plainly(&normalise(typed)).replace("per cent", "%").replace("percent", "%");
    let text = text.trim_start_matches(['~', '≈']).trim_start_matches("about").trim();
    let shown = quoted(typed.trim());
    let unclear = |_| diagnose!("{shown} is not a chance. Write one such as 2/5, 40% or 2 to 3.");
    let (chance, is_bare_odds) = match read_odds(text).transpose().map_err(unclear)? {
        Some(odds) => odds,
        None => (read_share(text).map_err(unclear)?, false),
    };
    if chance > Fraction::one() {
        refuse!("{shown} is more than certain. A chance is at most 1, or 100%.");
    }
    Ok(Guess { chance, is_bare_odds })
}

/// The chance, and whether it is left unsaid which way the odds run.
fn read_odds(text: &str) -> Option<Parsed<(Fraction, bool)>> {
    let against = text.strip_suffix("against");
    let sided =
        [" on", " for", "in favour", "in favor"].iter().find_map(|side| text.strip_suffix(side));
    let named = against.or(sided);
    // With a side named, a bookmaker's 2/1 is no fraction.
    let mut joints = ["to", ":", "-"].into_iter().chain(named.map(|_| "/"));
    let (first, second) = joints.find_map(|joint| named.unwrap_or(text).split_once(joint))?;
    let chance = || {
        let (first, second) = (read_exact(first)?, read_exact(second)?);
        let all = &first + &second;
        if all.is_zero() {
            refuse!("There are no such odds.");
        }
        let is_bare = named.is_none() && first != second;
        Ok((if against.is_some() { second } else { first } / all, is_bare))
    };
    Some(chance())
}

fn read_share(text: &str) -> Parsed<Fraction> {
    if matches!(text, "even" | "evens" | "50/50" | "50 50") {
        return Ok(fraction(1, 2));
    }
    for (name, parts) in PARTS {
        if let Some(count) = text.trim_end_matches('s').strip_suffix(name).map(str::trim) {
            let count = if matches!(count, "" | "a" | "an") { "1" } else { count };
            return Ok(read_exact(count)? / fraction(parts, 1));
        }
    }
    let text = text.replace("out of", "/").replace("in", "/");
    let number = read_exact(&text)?;
    let is_bare_percent = number > Fraction::one() && !text.contains(['/', '%']);
    Ok(if is_bare_percent { number / fraction(100, 1) } else { number })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_whole_numbers_however_they_are_written() {
        for text in [
            "1000000",
            "1,000,000",
            "1 000 000",
            "1'000'000",
            "1e6",
            "10^6",
            "10⁶",
            "1M",
            "1000k",
            "a million",
            "One million games",
            "0.001 billion",
            "n = 1000000.0",
        ] {
            assert_eq!(read_whole(text, 0..=1_000_000), Ok(1_000_000));
        }
        for text in [
            "",
            "1000001",
            "1,00",
            "1.000",
            "-1",
            "+",
            "99999999999999999999999",
            "1.5",
            "9^999",
            "million",
            "1.2345k",
            "1e",
        ] {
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

    #[test]
    fn a_fraction_a_percentage_and_odds_say_the_same() {
        let shares = "3/4|¾|0.75|,75|75%|75|75 percent|about 75 %|3 in 4|3 out of 4|Three quarters";
        let odds = "3 to 1|3:1|3-1|3–1|three to one|1 to 3 against|1/3 against|3 to 1 in favour";
        for text in shares.split('|').chain(odds.split('|')) {
            assert_eq!(read_guess(text).map(|guess| guess.chance), Ok(fraction(3, 4)), "{text}");
        }
        for text in ["evens", "50/50", "fifty-fifty", "a half", "1:1"] {
            assert_eq!(read_guess(text), Ok(Guess { chance: fraction(1, 2), is_bare_odds: false }));
        }
    }

    #[test]
    fn only_odds_without_a_side_get_a_warning() {
        let is_bare =
            ["2 to 1", "2 to 1 on", "2/3"].map(|text| read_guess(text).unwrap().is_bare_odds);
        assert_eq!(is_bare, [true, false, false]);
    }

    #[test]
    fn what_is_no_chance_is_refused_with_its_cause() {
        for (text, cause) in [
            ("3/2", "more than certain"),
            ("150", "more than certain"),
            ("0 to 0", "not a chance"),
            ("1/0", "not a chance"),
            ("-5", "not a chance"),
            ("lots", "not a chance"),
        ] {
            assert!(read_guess(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }
}
