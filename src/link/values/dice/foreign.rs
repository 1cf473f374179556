//! Why some text is no dice, or may have been read otherwise than it was meant.

use super::parser::read_number;
use super::{HIGHEST, LOWEST, MOST_FACES, die_with, names_a_die};
use crate::link::values::spoken::meant_word;
use crate::link::values::{is_among, is_digits};
use crate::link::{Diagnostic, Lexer, diagnose, quoted};

const COMPARISONS: [char; 5] = ['<', '>', '=', '≤', '≥'];

/// What stands before the last comparison's sign, the sign, and what follows it.
pub fn split_comparison(text: &str) -> Option<[&str; 3]> {
    let right = text.rsplit(COMPARISONS).next().filter(|right| right.len() < text.len())?;
    let rest = &text[..text.len() - right.len()];
    let left = rest.trim_end_matches(COMPARISONS);
    Some([left, &rest[left.len()..], right])
}

/// Whether one roll depends on another, as damage does on a hit: `(d20+5 AC 15)*2d6`.
pub fn is_for_rules(text: &str) -> bool {
    let has = |words: &[&str]| Lexer::new(text).places().any(|mut place| place.eat(words));
    let tokens: Vec<&str> = Lexer::new(text).places().map(Lexer::peek).collect();
    let is_test = |sign: &str| sign.starts_with(COMPARISONS) || is_among(sign, ["ac", "dc"]);
    // A list of players has lost its “AC” by now.
    let is_gate = |five: &[&str]| {
        (is_digits(five[1]) || is_digits(five[0]) && is_test(five[1]))
            && is_digits(five[2])
            && five[3..] == [")", "*"]
    };
    has(&["if", "then", "else", "?"])
        || has(&["hit", "hits"]) && has(&["damage"])
        || tokens.windows(5).any(is_gate)
}

/// Why some text is no dice, if it is a game or has a misspelt word.
pub fn better_cause(text: &str) -> Option<Diagnostic> {
    if !is_for_rules(text) {
        return Lexer::new(text).places().find_map(misspelt);
    }
    Some(diagnose!(
        "Here one roll depends on another, and that takes rules. Write it on the page “Any game”, \
         with a line such as “if d20 + 5 >= 15: damage = 2d6 + 3”."
    ))
}

fn misspelt(start: Lexer) -> Option<Diagnostic> {
    const OTHERS: [&str; 7] =
        ["drop", "keep", "take", "with", "advantage", "disadvantage", "disadv"];
    let (typed, mut end) = (start.peek(), start);
    let meant = meant_word(typed, HIGHEST.into_iter().chain(LOWEST).chain(OTHERS))?;
    end.advance();
    let unknown = diagnose!("{} is no word for dice. Did you mean “{meant}”?", quoted(typed));
    Some(unknown.suggest(&end.rewording(start, meant)))
}

/// A warning of `d66` or `d[4,8]` in the text.
pub fn dice_warning(text: &str) -> Option<Diagnostic> {
    if !names_a_die(text) {
        return None;
    }
    Lexer::new(text).places().find_map(|place| d66(place).or_else(|| two_faces(place)))
}

fn d66(start: Lexer) -> Option<Diagnostic> {
    let mut end = start;
    // With a weight, D66 is the name of a symbol.
    if !(end.eat(&["d"]) && end.eat(&["66"])) || end.peek() == ":" {
        return None;
    }
    let die = die_with((1..=6).flat_map(|tens| (1..=6).map(move |units| 10 * tens + units)));
    let warning = diagnose!("“d66” was read as one die with 66 sides.");
    Some(warning.offer("Two dice, for the tens and the units", &end.rewording(start, &die)))
}

fn two_faces(start: Lexer) -> Option<Diagnostic> {
    let mut end = start;
    let mut face_after = |marks: &[&str]| {
        if !marks.iter().all(|mark| end.eat(&[mark])) {
            return None;
        }
        let sign = if end.eat(&["-"]) { -1 } else { 1 };
        Some(sign * i64::from(read_number(&mut end).ok()??))
    };
    let (low, high) = (face_after(&["d", "["])?, face_after(&[","])?);
    if !(2..MOST_FACES as u64).contains(&u64::try_from(high - low).ok()?) || !end.eat(&["]"]) {
        return None;
    }
    let (low, high) = (i32::try_from(low).ok()?, i32::try_from(high).ok()?);
    let warning = diagnose!("“d[{low},{high}]” was read as a die with just those two faces.");
    let (every, just) = (die_with(low..=high), die_with([low, high]));
    let warning =
        warning.offer(&format!("Every face from {low} to {high}"), &end.rewording(start, &every));
    Some(warning.offer(&format!("Just {low} and {high}"), &end.rewording(start, &just)))
}
