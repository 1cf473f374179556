//! A chance as people guess it: a fraction, a percentage or odds.

use num_traits::{One, Zero};

use super::{normalise, plainly, read_exact};
use crate::exact::{Fraction, fraction};
use crate::link::{Diagnostic, diagnose, quoted, refuse};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess {
    pub chance: Fraction,
    /// It was given as odds with no side named, which are taken to be in favour.
    pub is_bare_odds: bool,
}

/// `2/3`, `0.6`, `60%`, `60`, `2 in 3`, `two thirds`, `2 to 1`, `2:1 against` or `evens`.
pub fn read_guess(typed: &str) -> Result<Guess, Diagnostic> {
    let text = plainly(&normalise(typed)).replace("per cent", "%").replace("percent", "%");
    let text = text.trim_start_matches(['~', '≈']).trim_start_matches("about").trim();
    let shown = quoted(typed.trim());
    let unclear = |_| diagnose!("{shown} is not a chance. Write one such as 2/5, 40% or 2 to 3.");
    let (chance, is_bare_odds) = match odds(text).transpose().map_err(unclear)? {
        Some(odds) => odds,
        None => (share(text).map_err(unclear)?, false),
    };
    if chance > Fraction::one() {
        refuse!("{shown} is more than certain. A chance is at most 1, or 100%.");
    }
    Ok(Guess { chance, is_bare_odds })
}

/// The chance, and whether it is left unsaid which way the odds run.
fn odds(text: &str) -> Option<Result<(Fraction, bool), Diagnostic>> {
    let against = text.strip_suffix("against");
    let sided =
        [" on", " for", "in favour", "in favor"].iter().find_map(|it| text.strip_suffix(it));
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

fn share(text: &str) -> Result<Fraction, Diagnostic> {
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
        let is_bare = ["2 to 1", "2 to 1 on", "2/3"].map(|it| read_guess(it).unwrap().is_bare_odds);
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
