//! The words that patterns are described in, with one for each idea.

use super::symbols::{find_symbol, read_any_flips};
use crate::chance::{Source, SourceKind, Symbol};
use crate::link::values::is_digits;
use crate::link::values::spoken::{number_word, reworded};

pub const VERSUS: &str = "VS";
pub const OR: &str = "OR";
pub const AND: &str = "AND";
pub const THEN: &str = "THEN";
pub const RUN: &str = "CONSECUTIVE";
pub const UPWARDS: &str = "UPWARDS";
pub const DOWNWARDS: &str = "DOWNWARDS";

const SIGNS: [(&str, &str); 13] = [
    ("->", THEN),
    ("→", THEN),
    (">=", UPWARDS),
    ("≥", UPWARDS),
    ("+", UPWARDS),
    ("<=", DOWNWARDS),
    ("≤", DOWNWARDS),
    (">", ">"),
    ("<", "UNDER"),
    ("/", OR),
    ("|", OR),
    ("&", AND),
    ("*", "X"),
];

const SYNONYMS: &[(&str, &str)] = &[
    ("VS.", VERSUS),
    ("V", VERSUS),
    ("V.", VERSUS),
    ("VERSUS", VERSUS),
    ("AGAINST", VERSUS),
    ("BEFORE", VERSUS),
    ("BEATS", VERSUS),
    ("EITHER", ""),
    ("AND THEN", THEN),
    ("FOLLOWED BY", THEN),
    ("IN A ROW", RUN),
    ("IN SUCCESSION", RUN),
    ("CONSECUTIVELY", RUN),
    ("SUCCESSIVE", RUN),
    ("STRAIGHT", RUN),
    ("RUNNING", RUN),
    ("RUN OF", RUN),
    ("STREAK OF", RUN),
    ("STRING OF", RUN),
    ("TWICE", "2 TIMES"),
    ("OF A KIND", "ALIKE"),
    ("OF THE SAME", "ALIKE"),
    ("AT LEAST", UPWARDS),
    ("OR MORE", UPWARDS),
    ("OR HIGHER", UPWARDS),
    ("AT MOST", DOWNWARDS),
    ("OR LESS", DOWNWARDS),
    ("OR LOWER", DOWNWARDS),
    ("MORE THAN", "OVER"),
    ("GREATER THAN", "OVER"),
    ("ABOVE", "OVER"),
    ("LESS THAN", "UNDER"),
    ("BELOW", "UNDER"),
    ("THROUGH", "TO"),
];

const THROWS_OF_TWO_DICE: [(&str, &str); 4] =
    [("SNAKE EYES", "2"), ("BOXCARS", "12"), ("DOUBLE SIX", "12"), ("DOUBLE SIXES", "12")];

/// In capitals, with single spaces and none of the synonyms.
pub fn standard_words(text: &str, source: &Source) -> String {
    let mut text = text.strip_suffix('.').unwrap_or(text).to_ascii_uppercase();
    for (sign, word) in SIGNS {
        text = text.replace(sign, &format!(" {word} "));
    }
    if *source != Source::letters() && !source.needs_separator() {
        text = text.replace("VS.", VERSUS).replace(VERSUS, " VS ");
    }
    if matches!(source.kind(), SourceKind::Dice(dice) if dice.to_string() == "2d6") {
        text = reworded(&text, &THROWS_OF_TWO_DICE);
    }
    let text = reworded(&text, SYNONYMS);
    match (text.strip_prefix("BETWEEN "), text.strip_prefix("> ")) {
        (Some(ends), _) if ends.contains(" AND ") => ends.replacen(AND, "TO", 1),
        (_, Some(bound)) => format!("OVER {bound}"),
        _ => reworded(&text, &[(">", VERSUS)]),
    }
}

/// Every word that can be part of a pattern's description, but for numbers and symbols.
pub fn vocabulary() -> impl Iterator<Item = &'static str> {
    const OTHERS: &str = "A AN THE X EVEN ODD BETWEEN DOUBLE TRIPLE";
    let phrases =
        SYNONYMS.iter().chain(&THROWS_OF_TWO_DICE).flat_map(|&(typed, standard)| [typed, standard]);
    phrases.chain([OTHERS]).flat_map(str::split_whitespace)
}

pub fn count_of(word: &str) -> Option<usize> {
    let digits = || word.parse().ok().filter(|_| is_digits(word));
    number_word(word).or_else(digits).filter(|&count| count > 0)
}

/// `H`, `HEADS` or `SIX`.
pub fn symbol_named(word: &str, source: &Source) -> Option<Symbol> {
    let spelled = || <[Symbol; 1]>::try_from(read_any_flips(word, source).ok()?).ok();
    find_symbol(word, source)
        .or_else(|| source.find(&number_word(word)?.to_string()))
        .or_else(|| spelled().map(|[symbol]| symbol))
}
