//! What is flipped: a coin, dice, an alphabet, or symbols with weights.

mod coin;
#[cfg(test)]
mod tests;
mod weights;

use std::slice;

use self::coin::{read_bare_coin, read_both_sides, read_named_coin, unclear_split};
use self::weights::read_weights;
use super::dice::{check_steps, die_from_to, offer_range};
use super::spoken::{plainly, reworded, unwrapped};
use super::{grouped, in_dice_notation, items, names_a_die, read_dice};
use crate::chance::{Source, SourceError, SourceKind, Symbol};
use crate::link::{Diagnostic, Key, diagnose, quoted, refuse};

pub const SOURCE: Key = Key::new("source", "Source", "coin");

const LONGEST_NAME: usize = 20;

/// A source that patterns can race on.
pub fn read_source(text: &str) -> Result<Source, Diagnostic> {
    const MOST_SYMBOLS: usize = 100;
    read_source_within(text, MOST_SYMBOLS)
}

fn read_dice_source(text: &str, most: usize) -> Result<Source, Diagnostic> {
    /// A source is counted as it is read, on the page's own thread.
    const MOST_STEPS: u64 = 300_000;
    let dice = read_dice(text)?;
    if dice.is_plain() {
        check_symbol_count(dice.span(), most)?;
    } else {
        check_steps(slice::from_ref(&dice), MOST_STEPS)?;
        check_symbol_count(dice.totals().possible().count(), most)?;
    }
    Source::dice(dice).map_err(|error| match error {
        SourceError::TooHeavy { asked, limit } => {
            let (asked, limit) = (quoted(&grouped(asked)), grouped(limit));
            diagnose!("Those dice can fall in {asked} ways, and the limit here is {limit}. Use fewer dice.")
        }
        other => explain(&other),
    })
}

pub fn check_symbol_count(asked: usize, most: usize) -> Result<(), Diagnostic> {
    if asked > most {
        refuse!("That is {} symbols, and the limit is {}.", grouped(asked), grouped(most));
    }
    Ok(())
}

/// A source of at `most` so many symbols.
pub fn read_source_within(text: &str, most: usize) -> Result<Source, Diagnostic> {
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
            read_dice_source(&plain, most)
        }
        Some(_) => read_weights(text, most)
            .or_else(|error| read_weights(unwrapped(text), most).or(Err(error))),
        None => read_described(text, &plain, most),
    }
}

/// A source that is not given by weights after colons.
fn read_described(text: &str, plain: &str, most: usize) -> Result<Source, Diagnostic> {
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
fn range_as_die(plain: &str) -> Option<Result<String, Diagnostic>> {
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
            source.symbols().map(weighted).collect::<Vec<_>>().join(",")
        }
    }
}

pub fn read_symbol_name(typed: &str) -> Result<String, Diagnostic> {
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

fn explain(error: &SourceError) -> Diagnostic {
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
