use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::One;

use super::{capitals, grouped, items, read_dice, read_exact};
use crate::chance::{Source, SourceError, SourceKind, Symbol};
use crate::exact::Fraction;
use crate::link::{Key, Mistake, quoted, refuse};

pub const SOURCE: Key = Key::new("source", "Source", "coin");

const LONGEST_NAME: usize = 20;

pub fn read_source(text: &str) -> Result<Source, Mistake> {
    let (word, after_colon) =
        text.split_once(':').map_or((text, None), |(word, rest)| (word, Some(rest)));
    let source = match (word.trim().to_ascii_lowercase().as_str(), after_colon) {
        ("coin", None) => Ok(Source::fair_coin()),
        ("letters", None) => Ok(Source::letters()),
        ("digits", None) => Ok(Source::digits()),
        ("coin", Some(heads)) if !heads.contains(':') => Source::coin(&read_exact(heads)?),
        (_, Some(_)) => Source::custom(read_weights(text)?),
        (word, None) if looks_like_dice(word) => Source::dice(read_dice(text)?),
        _ => refuse!(
            "{} is not something to flip. Use coin, a biased coin such as coin:0.7, dice such as \
             2d6, letters, digits, or weights such as A:2,B:1.",
            quoted(text)
        ),
    };
    source.map_err(|error| explain(&error))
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

fn looks_like_dice(word: &str) -> bool {
    word.split('d')
        .skip(1)
        .any(|after| after.trim().starts_with(|next: char| next.is_ascii_digit() || next == '%'))
}

/// `A:2,B:1`. Weights may be fractions or decimals, and are scaled to whole numbers.
fn read_weights(text: &str) -> Result<Vec<(String, BigUint)>, Mistake> {
    // Between semicolons, a comma is a decimal comma.
    let entries = if text.contains(';') {
        text.trim_end_matches(';').split(';').collect()
    } else {
        items(text)
    };
    if entries.len() > Source::MOST_SYMBOLS {
        return Err(explain(&SourceError::TooManySymbols {
            asked: entries.len(),
            limit: Source::MOST_SYMBOLS,
        }));
    }
    let mut weights: Vec<(String, Fraction)> = Vec::new();
    for entry in entries {
        let Some((name, weight)) = entry.split_once(':') else {
            refuse!("{} has no weight. Give each symbol one, as in A:2,B:1.", quoted(entry.trim()));
        };
        let name = read_name(name.trim())?;
        if weights.iter().any(|(known, _)| *known == name) {
            refuse!("{} has two weights. Give each symbol just one.", quoted(&name));
        }
        weights.push((name, read_exact(weight)?));
    }
    let common =
        weights.iter().fold(BigInt::one(), |common, (_, weight)| common.lcm(weight.denom()));
    let scaled = |weight: &Fraction| (weight.numer() * &common / weight.denom()).into_parts().1;
    Ok(weights.into_iter().map(|(name, weight)| (name, scaled(&weight))).collect())
}

fn read_name(typed: &str) -> Result<String, Mistake> {
    let name = capitals(typed);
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

fn explain(error: &SourceError) -> Mistake {
    Mistake(match error {
        SourceError::NotAChance => {
            "A chance is at most 1. Write one such as 0.7, 1/3 or 70%.".to_owned()
        }
        SourceError::NoWeight => "Every weight is 0. Give some symbol more.".to_owned(),
        SourceError::TooManySymbols { asked, limit } => {
            format!("That is {} symbols, and the limit is {limit}.", grouped(asked))
        }
        SourceError::TooHeavy { asked, limit } => format!(
            "In lowest terms the weights total {}, and the limit is {}. Use rounder numbers or \
             fewer dice.",
            quoted(&grouped(asked)),
            grouped(limit)
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_each_source_in_one_form() {
        for (typed, tidy) in [
            ("Coin", "coin"),
            ("coin:50%", "coin"),
            ("coin : 0,7", "coin:7/10"),
            ("coin:1", "coin:1"),
            ("1+2D6", "2d6+1"),
            ("DIGITS", "digits"),
            ("a:4, b:2, c:2,", "A:2,B:1,C:1"),
            ("sun:0,75; rain:0,25", "SUN:3,RAIN:1"),
        ] {
            assert_eq!(write_source(&read_source(typed).unwrap()), tidy);
        }
    }

    #[test]
    fn refuses_what_is_no_source() {
        for typed in [
            "",
            "die",
            "coin:",
            "coin:1.5",
            "coin:0.1234567891",
            "d101",
            "12d6",
            "A:0",
            "A:1,a:2",
            "A-B:1",
        ] {
            assert!(read_source(typed).is_err(), "{typed}");
        }
    }
}
