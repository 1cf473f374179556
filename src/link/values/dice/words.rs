//! Dice that are named in words.

use super::keeping::{HIGHEST, LOWEST};
use crate::link::values::is_digits;
use crate::link::values::spoken::{CLOSERS, OPENERS, plainly, reworded};

const DICE_WORDS: &[(&str, &str)] = &[
    ("the", ""),
    ("roll", ""),
    ("fair", ""),
    ("standard", ""),
    ("ordinary", ""),
    ("single", ""),
    ("pair of", "pair"),
    ("sum of", ""),
    ("total of", ""),
    ("dice", "die"),
    ("plus", "+"),
    ("minus", "-"),
    ("heaps of", "x"),
    ("piles of", "x"),
    ("dropping", "drop"),
    ("keeping", "keep"),
];

/// The words that go on from the dice before them, whatever stands between.
const SEQUELS: [&str; 4] = ["drop", "keep", "take", "with"];

/// Dice that are named in words, in their usual notation: `two six-sided dice` is `2 d6`.
pub fn in_dice_notation(text: &str) -> String {
    let text = plainly(text).replace("-sided", " sided").replace(',', " , ");
    let text = reworded(&text, DICE_WORDS);
    let typed: Vec<&str> = text.split_whitespace().collect();
    let mut words: Vec<String> = Vec::new();
    // In “drop the lowest die”, no die is added.
    let mut is_in_sequel = false;
    for (place, &word) in typed.iter().enumerate() {
        if SEQUELS.contains(&word) {
            while words.pop_if(|last| matches!(last.as_str(), "," | "and" | "then")).is_some() {}
        }
        let last = words.last().map_or("", String::as_str);
        match (word, &typed[place + 1..]) {
            ("a" | "an", [next, ..])
                if next.starts_with(|it: char| it.is_alphanumeric() || OPENERS.contains(&it)) =>
            {
                continue;
            }
            ("pair", ["die", ..] | [_, "sided", ..]) => words.push("2".to_owned()),
            ("pair", [next, ..]) if next.starts_with('d') => words.push("2".to_owned()),
            ("sided", _) if last.ends_with(|it: char| it.is_ascii_digit()) => {
                let sides = words.pop().unwrap_or_default();
                words.push(format!("d{sides}"));
            }
            ("die", _) if is_in_sequel || ends_in_dice(last) => {}
            // After `d20+2` it stays a word, and is refused: it could be those dice, or two more.
            ("die", _) if !names_a_die(last) || last.ends_with(['+', '-']) => {
                words.push("d6".to_owned());
            }
            _ => words.push(word.to_owned()),
        }
        let says_which = is_digits(word) || HIGHEST.contains(&word) || LOWEST.contains(&word);
        is_in_sequel = SEQUELS.contains(&word) || is_in_sequel && says_which;
    }
    words.join(" ").replace(" ,", ",")
}

fn ends_in_dice(word: &str) -> bool {
    word.ends_with(CLOSERS)
        || word.contains("adv")
        || word.rsplit(['+', '-']).next().is_some_and(names_a_die)
}

pub fn names_a_die(text: &str) -> bool {
    let gives_sides = |next: char| next.is_ascii_digit() || "%{[".contains(next);
    let is_fudge = |before: &str, after: &str| {
        let goes_on =
            |rest: &str| rest.starts_with(|it: char| it.is_alphabetic() && !"kK".contains(it));
        !before.ends_with(char::is_alphabetic)
            && after.strip_prefix(['f', 'F']).is_some_and(|rest| !goes_on(rest))
    };
    text.match_indices(['d', 'D']).any(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        // The last letter of “and 3” is no die.
        let is_apart = after.starts_with(' ') && before.ends_with(char::is_alphabetic);
        after.trim().starts_with(gives_sides) && !is_apart || is_fudge(before, after)
    })
}
