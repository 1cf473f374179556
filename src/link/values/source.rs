//! What is flipped: a coin, dice, an alphabet, or symbols with weights.

use std::slice;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::dice::{check_steps, die_from_to};
use super::{
    capitals, check_limit, comma_list, grouped, in_dice_notation, is_digits, items, names_a_die,
    number_pair, offer_range, plainly, read_bounded_dice, read_dice, read_exact, reworded,
    unwrapped, write_amount,
};
use crate::chance::{Source, SourceError, SourceKind, Symbol};
use crate::exact::{Fraction, fraction};
use crate::link::{Diagnostic, Key, Parsed, diagnose, quoted, refuse};

pub const SOURCE: Key = Key::new("source", "Source", "coin");

const LONGEST_NAME: usize = 20;

/// A source that patterns can race on.
pub fn read_source(text: &str) -> Parsed<Source> {
    const MOST_SYMBOLS: usize = 100;
    read_source_within(text, MOST_SYMBOLS)
}

/// A source of at `most` so many symbols.
pub fn read_source_within(text: &str, most: usize) -> Parsed<Source> {
    let plain = plainly(text);
    match plain.split_once(':').map(|(name, rest)| (name.trim(), rest.trim())) {
        Some(("coin", odds))
            if let Some(split) = unclear_split(odds).filter(|_| odds.contains(':')) =>
        {
            Err(split)
        }
        Some(("coin", heads)) if !heads.contains(':') => read_named_coin(heads),
        Some((before, after))
            if names_a_die(before) && before.contains('{')
                || names_a_die(after) && !after.contains(':') =>
        {
            read_dice_source(&in_dice_notation(&plain), most)
        }
        Some(_) => read_weights(text, most)
            .or_else(|error| read_weights(unwrapped(text), most).or(Err(error))),
        None => read_described(text, &plain, most),
    }
}

fn read_dice_source(text: &str, most: usize) -> Parsed<Source> {
    /// A source is counted as it is read, on the page's own thread.
    const MOST_STEPS: u64 = 300_000;
    let dice = read_bounded_dice(text)?;
    if dice.is_plain() {
        check_limit(dice.span(), most, "symbols")?;
    } else {
        check_steps(slice::from_ref(&dice), MOST_STEPS)?;
        check_limit(dice.totals().possible().count(), most, "symbols")?;
    }
    Source::dice(dice).map_err(|error| match error {
        SourceError::TooHeavy { asked, limit } => {
            let (asked, limit) = (quoted(&grouped(asked)), grouped(limit));
            diagnose!("Those dice can fall in {asked} ways, and the limit here is {limit}. Use fewer dice.")
        }
        other => source_error(&other),
    })
}

/// A source that is not given by weights after colons.
fn read_described(text: &str, plain: &str, most: usize) -> Parsed<Source> {
    let fillers = ["a", "the", "fair", "unbiased", "random"].map(|word| (word, ""));
    let (dice, name) = (in_dice_notation(plain), reworded(plain, &fillers));
    match (plain, name.strip_prefix("1 ").unwrap_or(&name)) {
        ("fair" | "h/t" | "heads or tails", _)
        | (_, "coin" | "coins" | "coin flip" | "coin toss") => {
            return Ok(Source::fair_coin());
        }
        ("a-z" | "a to z", _) | (_, "letters" | "letter" | "alphabet") => {
            return Ok(Source::letters());
        }
        ("0-9" | "0 to 9", _) | (_, "digits" | "digit") => return Ok(Source::digits()),
        (_, "biased coin") => {
            return Err(diagnose!("How biased? Give its chance of heads.").suggest("60%"));
        }
        (_, "dice") => {
            let unclear = diagnose!("How many dice?");
            return Err(unclear.offer("One die", "d6").offer("The sum of two dice", "2d6"));
        }
        _ if dice == "coin" => return Ok(Source::fair_coin()),
        _ if let Some(die) = range_as_die(plain) => return read_dice_source(&die?, most),
        _ if names_a_die(&dice)
            || dice.ends_with(" coins")
            || read_dice(&dice).is_ok_and(|dice| dice.count() > 0) =>
        {
            return read_dice_source(&dice, most);
        }
        _ => {}
    }
    let entries = items(unwrapped(text));
    let is_list = entries.len() > 2 || entries.len() == 2 && !text.contains(char::is_numeric);
    if entries.len() > 1 && entries.iter().all(|entry| entry.contains('=')) {
        return read_weights(&unwrapped(text).replace('=', ":"), most);
    }
    if let Some(coin) = read_both_sides(plain) {
        return coin;
    }
    match read_bare_coin(plain) {
        Some(coin) if !is_list => coin,
        _ if is_list => read_weights(&(entries.join(":1,") + ":1"), most),
        _ => refuse!(
            "{} is not something to flip. Use coin, a chance of heads such as 70%, dice such as \
             2d6, letters, digits, or weights such as A:2,B:1.",
            quoted(text)
        ),
    }
}

/// `1 to 6` or `-10..10` as a die, if the text is a range. `2 to 12` and `2-12` could also be two
/// dice, or odds.
fn range_as_die(plain: &str) -> Option<Parsed<String>> {
    let dash = || plain.get(1..)?.find('-').map(|at| (&plain[..=at], &plain[at + 2..]));
    let (low, high) = plain.split_once(" to ").or(plain.split_once("..")).or_else(dash)?;
    let (low, high) = (low.trim().parse::<i32>().ok()?, high.trim().parse::<i32>().ok()?);
    if low > high {
        return None;
    }
    if low <= 1 || plain.contains("..") {
        return Some(Ok(die_from_to(low, high)));
    }
    let unclear = diagnose!("{} reads several ways.", quoted(plain));
    let mut unclear = offer_range(unclear, low, high);
    unclear.fixes.extend(
        read_bare_coin(plain).and_then(Result::err).into_iter().flat_map(|odds| odds.fixes),
    );
    Some(Err(unclear))
}

pub fn write_source(source: &Source) -> String {
    match source.kind() {
        SourceKind::Coin if source.is_uniform() => "coin".to_owned(),
        SourceKind::Coin => format!("coin:{}", source.chance(Symbol::HEADS)),
        SourceKind::Dice(dice) => dice.to_string(),
        SourceKind::Letters => "letters".to_owned(),
        SourceKind::Digits => "digits".to_owned(),
        SourceKind::Custom => {
            let weighted = |symbol| format!("{}:{}", source.name(symbol), source.weight(symbol));
            comma_list(source.symbols().map(weighted))
        }
    }
}

pub fn read_symbol_name(typed: &str) -> Parsed<String> {
    let name = typed.to_ascii_uppercase();
    let is_syntax = |character: char| character.is_ascii() && !character.is_ascii_alphanumeric();
    if name.is_empty() || name.contains(is_syntax) || name.chars().count() > LONGEST_NAME {
        refuse!(
            "{} cannot name a symbol. Use 1 to {LONGEST_NAME} letters or digits.",
            quoted(typed)
        );
    }
    // Written first and alone, this name would read as a biased coin.
    if name == "COIN" {
        refuse!("“coin” cannot name a symbol. Choose another name.");
    }
    Ok(name)
}

fn source_error(error: &SourceError) -> Diagnostic {
    Diagnostic::new(match error {
        SourceError::NotAChance => {
            "A chance is at most 1. Write one such as 0.7, 1/3 or 70%.".to_owned()
        }
        SourceError::NoWeight => "Every weight is 0. Give some symbol more.".to_owned(),
        SourceError::TooHeavy { asked, limit } => format!(
            "In lowest terms the weights total {}, and the limit is {}. Use rounder numbers.",
            quoted(&grouped(asked)),
            grouped(limit)
        ),
    })
}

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
fn read_bare_coin(plain: &str) -> Option<Parsed<Source>> {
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
fn read_both_sides(plain: &str) -> Option<Parsed<Source>> {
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
fn percentage(share: &Fraction) -> String {
    let amount = write_amount(&(share * fraction(100, 1)));
    if amount.contains('/') { share.to_string() } else { format!("{amount}%") }
}

/// The coin after `coin:`.
fn read_named_coin(plain: &str) -> Parsed<Source> {
    let (number, is_tails) = chance_in(plain).unwrap_or_else(|| (plain.to_owned(), false));
    read_coin(&number, is_tails)
}

/// `60:40`, `60-40` and `60/40` part heads from tails, but `40/60` is also a fraction.
fn unclear_split(plain: &str) -> Option<Diagnostic> {
    let (heads, tails) = number_pair::<u32>(plain, &[':', '/', '-'])?;
    let total = u64::from(heads) + u64::from(tails);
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

fn read_coin(number: &str, is_tails: bool) -> Parsed<Source> {
    let side = if is_tails { " tails" } else { "" };
    let as_coin = |chance: &str| format!("coin:{chance}{side}");
    let given = read_exact(number).map_err(|diagnostic| diagnostic.within(as_coin))?;
    let heads = if is_tails { Fraction::one() - &given } else { given.clone() };
    Source::coin(&heads).map_err(|error| match (&error, unclear_split(number)) {
        (SourceError::NotAChance, Some(split)) => split,
        (SourceError::NotAChance, None) => {
            source_error(&error).suggest(&format!("{number}%")).within(as_coin)
        }
        _ => source_error(&error).suggest(&rounded(&given).to_string()).within(as_coin),
    })
}

/// The first convergent of the number's continued fraction that is within a hundred-millionth.
fn rounded(number: &Fraction) -> Fraction {
    let (mut numerator, mut denominator) = (number.numer().clone(), number.denom().clone());
    let (mut last, mut before) = ((BigInt::one(), BigInt::zero()), (BigInt::zero(), BigInt::one()));
    loop {
        let (whole, remainder) = numerator.div_rem(&denominator);
        let next = (&whole * &last.0 + before.0, &whole * &last.1 + before.1);
        let convergent = fraction(next.0.clone(), next.1.clone());
        if (&convergent - number).abs() < fraction(1, 100_000_000) {
            return convergent;
        }
        (numerator, denominator, before, last) = (denominator, remainder, last, next);
    }
}

/// Symbols with weights: `A:2,B:1`. Fractions and decimals are scaled to whole numbers.
fn read_weights(text: &str, most: usize) -> Parsed<Source> {
    // Between semicolons, a comma is a decimal comma.
    let entries = if text.contains(';') {
        text.trim_end_matches(';').split(';').collect()
    } else {
        items(text)
    };
    check_limit(entries.len(), most, "symbols")?;
    let mut weights: Vec<(String, Fraction)> = Vec::new();
    for entry in entries {
        let Some((name, weight)) = entry.split_once(':') else {
            refuse!("{} has no weight. Give each symbol one, as in A:2,B:1.", quoted(entry.trim()));
        };
        let name = read_symbol_name(name.trim())?;
        if weights.iter().any(|(known, _)| *known == name) {
            refuse!("{} has two weights. Give each symbol just one.", quoted(&name));
        }
        weights.push((name, read_exact(weight).map_err(Diagnostic::without_fixes)?));
    }
    if let [(name, _)] = &weights[..]
        && is_digits(name)
    {
        let lone = || {
            diagnose!(
                "{} is one symbol with a weight. Give two or more, as in A:2,B:1.",
                quoted(text)
            )
        };
        return Err(unclear_split(text).unwrap_or_else(lone));
    }
    check_chances(&weights, text.matches('%').count())?;
    let common =
        weights.iter().fold(BigInt::one(), |common, (_, weight)| common.lcm(weight.denom()));
    let scaled = |weight: &Fraction| (weight.numer() * &common / weight.denom()).into_parts().1;
    // Turkish ı and i have one capital, and stay two symbols.
    let is_unique =
        |upper: &str| weights.iter().filter(|(name, _)| capitals(name) == upper).count() == 1;
    let shown = |name: &String| {
        Some(capitals(name)).filter(|upper| is_unique(upper)).unwrap_or_else(|| name.clone())
    };
    let symbols: Vec<(String, BigUint)> =
        weights.iter().map(|(name, weight)| (shown(name), scaled(weight))).collect();
    Source::custom(symbols).map_err(|error| source_error(&error))
}

/// Percentages, or numbers that are all under 1, are chances and must add up.
fn check_chances(weights: &[(String, Fraction)], percentages: usize) -> Parsed<()> {
    if percentages > 0 && percentages < weights.len() {
        refuse!("Only some of the weights are percentages. Give all of them a %, or none.");
    }
    let (one, total) =
        (Fraction::one(), weights.iter().map(|(_, weight)| weight).sum::<Fraction>());
    let are_chances = percentages > 0 || weights.iter().all(|(_, weight)| *weight < one);
    if !are_chances || total.is_one() || total.is_zero() {
        return Ok(());
    }
    let written = |chance: &dyn Fn(&Fraction) -> Fraction| {
        comma_list(weights.iter().map(|(name, weight)| format!("{name}:{}", chance(weight))))
    };
    let sum = format!("The chances add up to {}", percentage(&total));
    let scaled = written(&|weight| weight / &total);
    let rescale = |wrong: Diagnostic| wrong.offer(&format!("Scale them: {scaled}"), &scaled);
    if total > one {
        return Err(rescale(diagnose!(
            "{sum}, which is {} too much.",
            percentage(&(&total - one))
        )));
    }
    let rest = one - &total;
    let missing = percentage(&rest);
    let has_only_heads = matches!(weights, [(name, _)] if name == "H");
    let other = if has_only_heads { "T" } else { "OTHER" };
    let completed = format!("{},{other}:{rest}", written(&Fraction::clone));
    let short = diagnose!("{sum}, so {missing} is missing.")
        .offer(&format!("Add {other} with {missing}"), &completed);
    Err(if weights.len() > 1 { rescale(short) } else { short })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::generator;

    #[test]
    fn writes_each_source_in_one_form() {
        for (typed, canonical) in [
            ("Coin", "coin"),
            ("coin:50%", "coin"),
            ("coin : 0,7", "coin:7/10"),
            ("coin:1", "coin:1"),
            ("1+2D6", "2d6+1"),
            ("DIGITS", "digits"),
            ("a:4, b:2, c:2,", "A:2,B:1,C:1"),
            ("sun:0,75; rain:0,25", "SUN:3,RAIN:1"),
            ("one:1,two:1", "ONE:1,TWO:1"),
            ("a fair coin", "coin"),
            ("60%", "coin:3/5"),
            ("0,6", "coin:3/5"),
            ("3/5", "coin:3/5"),
            ("P(H) = .6", "coin:3/5"),
            ("a biased coin with 60 percent heads", "coin:3/5"),
            ("coin(0.6)", "coin:3/5"),
            ("coin, p=0.6", "coin:3/5"),
            ("40% tails", "coin:3/5"),
            ("coin:40/60", "coin:2/3"),
            ("two thirds", "coin:2/3"),
            ("two-thirds heads", "coin:2/3"),
            ("60% heads, 40% tails", "coin:3/5"),
            ("1 in 3", "coin:1/3"),
            ("⅓", "coin:1/3"),
            ("a fair six-sided die", "d6"),
            ("1 to 20", "d20"),
            ("-10..10", "d21-11"),
            ("-1 to 1", "d3-2"),
            ("0-5", "d6-1"),
            ("3..8", "d6+2"),
            ("4dFkh2", "4d{-1,0,1}kh2"),
            ("H:60%, T:40%", "H:3,T:2"),
            ("A:0.5,B:1.5", "A:1,B:3"),
            ("the sum of a pair of dice", "2d6"),
            ("three 4-sided dice plus one", "3d4+1"),
            ("D{0, 0, 1}", "d{0,0,1}"),
            ("advantage", "2d20kh1"),
            ("4d6, drop the lowest", "4d6kh3"),
            ("max(d6, d8)", "max(d6,d8)"),
            ("A-Z", "letters"),
            ("{A: 2, B: 1}", "A:2,B:1"),
            ("A=2, B=1", "A:2,B:1"),
            ("rock, paper, scissors", "ROCK:1,PAPER:1,SCISSORS:1"),
        ] {
            assert_eq!(write_source(&read_source(typed).unwrap()), canonical);
        }
    }

    #[test]
    fn offers_what_may_have_been_meant() {
        for (typed, readings) in [
            ("coin:60", &["coin:60%"][..]),
            ("60/40", &["coin:60%"]),
            ("coin:60:40", &["coin:60%"]),
            ("40/60", &["coin:40%", "coin:40/60"]),
            ("20", &["coin:20%", "d20"]),
            ("2 to 1", &["coin:2/3"]),
            ("dice", &["d6", "2d6"]),
            ("60:40", &["coin:60%"]),
            ("0,1", &["0:1,1:1", "coin:10%"]),
            ("3-18", &["d16+2", "3d6"]),
            ("H:60%,T:30%", &["H:3/5,T:3/10,OTHER:1/10", "H:2/3,T:1/3"]),
            ("A=0.7, B=0.7", &["A:1/2,B:1/2"]),
            ("H:60%", &["H:3/5,T:2/5"]),
            ("60% heads, 30% tails", &["coin:60%", "coin:70%"]),
            ("coin:0.3333333333333333", &["coin:1/3"]),
            ("0.4864864864864865", &["coin:18/37"]),
        ] {
            let offers = read_source(typed).unwrap_err().fixes;
            assert_eq!(
                offers.iter().map(|offer| &offer.text).collect::<Vec<_>>(),
                readings,
                "{typed}"
            );
        }
    }

    #[test]
    fn takes_dice_up_to_the_limit_on_weight() {
        assert!(read_source("15d6").is_ok());
        assert!(read_source("16d6").unwrap_err().to_string().contains("can fall in"));
    }

    #[test]
    fn only_the_totals_that_can_come_up_are_symbols() {
        let source = read_source("2d{0,0,500}").unwrap();
        let symbols = source.symbols().map(|symbol| (source.name(symbol), source.weight(symbol)));
        assert_eq!(symbols.collect::<Vec<_>>(), [("0", 4), ("500", 4), ("1000", 1)]);
        assert!(read_source("min(3,500d10)").unwrap_err().to_string().contains("steps"));
    }

    #[test]
    fn the_roll_behind_a_symbol_has_that_total() {
        let (source, rng) = (read_source("4d6kh3").unwrap(), &mut generator(1, 0));
        for symbol in source.symbols() {
            let throw = source.throw_behind(symbol, rng).unwrap();
            assert_eq!(
                (throw.total.to_string().as_str(), throw.dice.len()),
                (source.name(symbol), 4)
            );
        }
    }

    #[test]
    fn refuses_what_is_no_source() {
        for typed in [
            "",
            "cube",
            "coin:",
            "coin:1.5",
            "coin:0.1234567890123",
            "d101",
            "A:0",
            "A:1,a:2",
            "A-B:1",
        ] {
            assert!(read_source(typed).is_err(), "{typed}");
        }
    }
}
