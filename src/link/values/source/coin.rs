//! A coin's chance of heads.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::explain;
use crate::chance::{Source, SourceError, Symbol};
use crate::exact::{Fraction, fraction};
use crate::link::values::spoken::reworded;
use crate::link::values::{is_digits, read_exact, write_amount};
use crate::link::{Diagnostic, diagnose, quoted};

const COIN_WORDS: [(&str, &str); 26] = [
    ("out of", "/"),
    ("in", "/"),
    ("per cent", "%"),
    ("percent", "%"),
    ("half", "1/2"),
    ("thirds", "/ 3"),
    ("third", "/ 3"),
    ("a", ""),
    ("an", ""),
    ("coin", ""),
    ("biased", ""),
    ("weighted", ""),
    ("unfair", ""),
    ("loaded", ""),
    ("with", ""),
    ("bias", ""),
    ("chance", ""),
    ("probability", ""),
    ("of", ""),
    ("p", ""),
    ("pr", ""),
    ("h", ""),
    ("head", ""),
    ("heads", ""),
    ("t", "tails"),
    ("tail", "tails"),
];

/// The number in `60%`, `p = 0.6` or `2 in 5 tails`, and whether it is the chance of tails.
fn chance_in(plain: &str) -> Option<(String, bool)> {
    let words =
        plain.replace(['(', ')', '=', ':'], " ").replace(", ", " ").replace("-third", " third");
    // Two sides, as in `60% heads tails`, leave it open whose chance it is.
    let is_side = |word: &&str| matches!(*word, "h" | "head" | "heads" | "t" | "tail" | "tails");
    if words.split(' ').filter(is_side).count() > 1 {
        return None;
    }
    let words = reworded(&words, &COIN_WORDS);
    let number = reworded(&words, &[("tails", "")]);
    let is_numeric = |mark: char| mark.is_numeric() || " .,/%-".contains(mark);
    let is_tails = number != words;
    (number.contains(char::is_numeric) && number.chars().all(is_numeric))
        .then_some((number, is_tails))
}

/// A coin that is given by little more than its chance, if the text is such.
pub fn read_bare_coin(plain: &str) -> Option<Result<Source, Diagnostic>> {
    if let Some(split) = unclear_split(&plain.replace(" to ", ":")) {
        return Some(Err(split));
    }
    if plain == "0,1" {
        let unclear = diagnose!("“0,1” reads as two symbols or as a chance.");
        return Some(Err(offer_coin(unclear.offer("0 and 1, equally likely", "0:1,1:1"), "10%")));
    }
    if is_digits(plain) {
        let unclear = diagnose!(
            "{} needs a sign: % for a coin’s chance of heads, or d for a die.",
            quoted(plain)
        );
        let coin = offer_coin(unclear, &format!("{plain}%"));
        return Some(Err(coin.offer(&format!("A die with {plain} sides"), &format!("d{plain}"))));
    }
    let (number, is_tails) = chance_in(plain)?;
    Some(read_coin(&number, is_tails))
}

/// `60% heads, 40% tails`, which says one thing twice, if the text is such.
pub fn read_both_sides(plain: &str) -> Option<Result<Source, Diagnostic>> {
    let (first, second) = plain.split_once(", ").or(plain.split_once(" and "))?;
    if chance_in(first)?.1 == chance_in(second)?.1 {
        return None;
    }
    let (coin, again) = (read_bare_coin(first)?.ok()?, read_bare_coin(second)?.ok()?);
    if coin == again {
        return Some(Ok(coin));
    }
    let heads = |coin: &Source| percentage(&coin.chance(Symbol::HEADS));
    let unequal = diagnose!("{} and {} do not add up to 100%.", quoted(first), quoted(second));
    Some(Err(offer_coin(offer_coin(unequal, &heads(&coin)), &heads(&again))))
}

/// `10%`, or `1/3` where no percentage is exact.
pub fn percentage(share: &Fraction) -> String {
    let amount = write_amount(&(share * fraction(100, 1)));
    if amount.contains('/') { share.to_string() } else { format!("{amount}%") }
}

/// The coin after `coin:`.
pub fn read_named_coin(plain: &str) -> Result<Source, Diagnostic> {
    let (number, is_tails) = chance_in(plain).unwrap_or_else(|| (plain.to_owned(), false));
    read_coin(&number, is_tails)
}

/// `60:40`, `60-40` and `60/40` part heads from tails, but `40/60` is also a fraction.
pub fn unclear_split(plain: &str) -> Option<Diagnostic> {
    let (left, right) = plain.split_once([':', '/', '-'])?;
    let [heads, tails] = [left, right].map(|side| side.trim().parse::<u32>().map(u64::from));
    let (heads, tails) = (heads.ok()?, tails.ok()?);
    let total = heads + tails;
    if total == 0 || total != 100 && !plain.contains(':') {
        return None;
    }
    let unclear =
        diagnose!("{} reads as odds or as a fraction. Give the chance of heads.", quoted(plain));
    let chance = if total == 100 { format!("{heads}%") } else { format!("{heads}/{total}") };
    let as_odds = offer_coin(unclear, &chance);
    Some(if heads < tails { offer_coin(as_odds, &format!("{heads}/{tails}")) } else { as_odds })
}

fn offer_coin(diagnostic: Diagnostic, chance: &str) -> Diagnostic {
    diagnostic.offer(&format!("A coin with {chance} heads"), &format!("coin:{chance}"))
}

fn read_coin(number: &str, is_tails: bool) -> Result<Source, Diagnostic> {
    let side = if is_tails { " tails" } else { "" };
    let as_coin = |chance: &str| format!("coin:{chance}{side}");
    let given = read_exact(number).map_err(|diagnostic| diagnostic.within(as_coin))?;
    let heads = if is_tails { Fraction::one() - &given } else { given.clone() };
    Source::coin(&heads).map_err(|error| match (&error, unclear_split(number)) {
        (SourceError::NotAChance, Some(split)) => split,
        (SourceError::NotAChance, None) => {
            explain(&error).suggest(&format!("{number}%")).within(as_coin)
        }
        _ => explain(&error).suggest(&rounded(&given).to_string()).within(as_coin),
    })
}

/// The first convergent of the number's continued fraction that is within a hundred-millionth.
fn rounded(number: &Fraction) -> Fraction {
    let (mut above, mut below) = (number.numer().clone(), number.denom().clone());
    let (mut last, mut before) = ((BigInt::one(), BigInt::zero()), (BigInt::zero(), BigInt::one()));
    loop {
        let (whole, remainder) = above.div_rem(&below);
        let next = (&whole * &last.0 + before.0, &whole * &last.1 + before.1);
        let convergent = fraction(next.0.clone(), next.1.clone());
        if (&convergent - number).abs() < fraction(1, 100_000_000) {
            return convergent;
        }
        (above, below, before, last) = (below, remainder, last, next);
    }
}
