//! Dice that are named in words, and where one roll of a list ends and the next begins.

use super::parser::parse;
use super::{HIGHEST, LOWEST, is_for_rules, names_a_die, read_dice};
use crate::link::values::list::split_outside_brackets;
use crate::link::values::spoken::closer_of;
use crate::link::values::{CLOSERS, OPENERS, QUOTES, dice_items, is_digits, plainly, reworded};
use crate::link::{Diagnostic, Lexer, Parsed, diagnose, quoted};

const DICE_WORDS: &[(&str, &str)] = &[
    ("the", ""),
    ("roll", ""),
    ("/roll", ""),
    ("/r", ""),
    ("!roll", ""),
    ("!r", ""),
    ("output", ""),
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

/// The name and the roll of `Axe: d12` or `d12 named "Axe"`.
pub fn split_name(item: &str) -> (Option<&str>, &str) {
    let named = || item.split_once(" named ").map(|(roll, name)| (name, roll));
    let parts = item.split_once(':').into_iter().chain(named());
    let mut trimmed = parts.map(|(name, roll)| (name.trim().trim_matches(QUOTES), roll.trim()));
    trimmed.find(|(name, _)| is_name(name)).map_or((None, item), |(name, roll)| (Some(name), roll))
}

/// Whether some words can be set aside as a name, and are no part of the question.
fn is_name(name: &str) -> bool {
    const LONGEST: usize = 20;
    let is_plain =
        |mark| !OPENERS.contains(&mark) && !CLOSERS.contains(&mark) && !",;:<=>".contains(mark);
    let is_die = |mut place: Lexer| place.eat(&["d", "w"]) && is_digits(place.peek());
    name.starts_with(char::is_alphabetic)
        && name.chars().count() <= LONGEST
        && name.chars().all(is_plain)
        && !Lexer::new(name).places().any(is_die)
        && !is_for_rules(name)
        && parse(name).is_err()
}

/// Where the roll that begins some words ends: at a comma, a closing bracket or `vs`.
fn end_of_roll(text: &str) -> usize {
    let inside = &text[..closer_of(text).unwrap_or(text.len())];
    let item = split_outside_brackets(inside, |mark| ",;".contains(mark))[0];
    VERSUS.iter().filter_map(|joint| item.find(&format!(" {joint} "))).min().unwrap_or(item.len())
}

/// Plain text without each `# comment` that follows some dice.
fn without_comments(text: &str) -> String {
    let mut pieces = text.split('#');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    // `3#d20` repeats a roll in some tools.
    if !names_a_die(&kept) {
        return text.to_owned();
    }
    pieces.for_each(|piece| kept += &piece[end_of_roll(piece)..]);
    kept
}

/// [`plainly`], without comments, and with `max(2d6,d12)` for `best of 2d6 and d12`.
pub fn with_extremes(text: &str) -> String {
    let text = without_comments(&plainly(text));
    let (mut written, mut rest) = (String::new(), text.as_str());
    while let Some((before, after)) = rest.split_once(" of ") {
        let lead = before.trim_end_matches(|mark: char| mark.is_ascii_alphabetic());
        let (word, (rolls, later)) = (&before[lead.len()..], after.split_at(end_of_roll(after)));
        let name = [("max", &HIGHEST[..]), ("min", &LOWEST[..])]
            .into_iter()
            .find(|(_, words)| words.contains(&word));
        let is_pair = rolls.contains(" and ")
            && !rolls.contains(" of ")
            && !SEQUELS.iter().any(|sequel| rolls.contains(&format!(" and {sequel}")));
        // In `d6+best of 2d20 and d8`, the “and” parts two rolls.
        (written, rest) = match name.filter(|_| is_pair && !lead.ends_with(['+', '-'])) {
            Some((name, _)) => {
                (format!("{written}{lead}{name}( {} )", rolls.replace(" and ", ", ")), later)
            }
            None => (format!("{written}{before} of "), after),
        };
    }
    written + rest
}

/// Dice that are named in words, in their usual notation: `two six-sided dice` is `2 d6`.
pub fn in_dice_notation(text: &str) -> String {
    let text = with_extremes(text).replace("-sided", " sided").replace(',', " , ");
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
                if next.starts_with(|mark: char| {
                    mark.is_alphanumeric() || OPENERS.contains(&mark)
                }) =>
            {
                continue;
            }
            ("pair", ["die", ..] | [_, "sided", ..]) => words.push("2".to_owned()),
            ("pair", [next, ..]) if next.starts_with('d') => words.push("2".to_owned()),
            ("sided", _) if last.ends_with(|mark: char| mark.is_ascii_digit()) => {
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

/// The words that can only stand between two rolls.
pub const VERSUS: [&str; 7] = ["vs", "vs.", "v", "v.", "versus", "against", "beats"];

/// The rolls of `d6 2d6`, or else the item as it is. `several` names them, as “players” does.
pub fn side_by_side<'a>(item: &'a str, several: &str) -> Parsed<Vec<&'a str>> {
    let mut words = split_outside_brackets(item, char::is_whitespace);
    words.retain(|word| !word.is_empty());
    if words.len() < 2 || !words.iter().all(|word| is_roll(word)) {
        return Ok(vec![item]);
    }
    let Some(second) = (1..words.len()).find(|&at| may_drop(words[at - 1], words[at])) else {
        return Ok(words);
    };
    let Err(unclear) = read_dice(&words[second - 1..=second].join(" ")) else { return Ok(words) };
    let whole =
        |roll: &str| [&words[..second - 1], &[roll], &words[second + 1..]].concat().join(",");
    let apart = words.join(",");
    Err(unclear.within(whole).offer(&format!("Separate {several}: {apart}"), &apart))
}

/// Whether `4d6 d1` could drop a die.
fn may_drop(first: &str, second: &str) -> bool {
    let after_d = second.strip_prefix('d').unwrap_or_default();
    let digits = after_d.split(|mark: char| !mark.is_ascii_digit()).next().unwrap_or_default();
    let (Ok(dropped), Ok(dice)) = (digits.parse::<u32>(), read_dice(first)) else { return false };
    let ends_in_a_pool = dice.constant == 0 && !first.ends_with(')');
    ends_in_a_pool
        && dice.pools().last().is_some_and(|pool| !pool.selects() && dropped < pool.count)
}

/// Whether a word could stand alone as dice, and not as part of a sum written with spaces.
fn is_roll(word: &str) -> bool {
    names_a_die(word)
        && !word.starts_with(['+', '-', '*', 'x', 'X'])
        && !word.ends_with(['+', '-', '*', ':'])
}

/// Refuses `best of 2d6, d12` and `sum of d6, d8`, each of which is one roll or `several`.
pub fn check_one_or_several(text: &str, several: &str) -> Parsed<()> {
    let plain = with_extremes(text).replace([',', ';'], " , ");
    let words: Vec<&str> = plain.split_whitespace().collect();
    let mut leads = (1..words.len()).filter(|&at| words[at] == "of");
    leads.find_map(|at| one_or_several(&words, at - 1, several)).map_or(Ok(()), Err)
}

fn one_or_several(words: &[&str], lead: usize, several: &str) -> Option<Diagnostic> {
    let name = words[lead].trim_start_matches('[');
    let (label, opening, joint, closing) = match name {
        "sum" | "total" => ("Their sum", "", "+", ""),
        _ if HIGHEST.contains(&name) => ("The highest total", "max(", ",", ")"),
        _ if LOWEST.contains(&name) => ("The lowest total", "min(", ",", ")"),
        _ => return None,
    };
    // The last roll is the one after “and”.
    let (rest, mut has_and) = (&words[lead + 2..], false);
    let is_end = |word: &&str| {
        has_and |= matches!(*word, "and" | "or");
        VERSUS.contains(word) || has_and && *word == ","
    };
    let (listed, after) = rest.split_at(rest.iter().position(is_end).unwrap_or(rest.len()));
    let mut list =
        listed.join(" ").replace(", and ", ",").replace(" and ", ",").replace(" or ", ",");
    if words[lead].starts_with('[') {
        list.pop();
    }
    let apart = |item| {
        let words: Vec<&str> = str::split_whitespace(item).collect();
        let are_apart =
            words.iter().all(|word| is_roll(word)) || words.iter().all(|word| is_digits(word));
        if are_apart { words } else { vec![item] }
    };
    let items: Vec<&str> = dice_items(&list).into_iter().flat_map(apart).collect();
    if items.len() < 2 || listed.contains(&"of") {
        return None;
    }
    let written = |item: &str| Some(read_dice(&in_dice_notation(item)).ok()?.to_string());
    let mut rolls: Vec<String> = items.iter().map(|item| written(item)).collect::<Option<_>>()?;
    let one = format!("{opening}{}{closing}", rolls.join(joint));
    let whole = |middle: &str| [&words[..lead], &[middle], after].concat().join(" ");
    let typed = words[lead..lead + 2 + listed.len()].join(" ").replace(" ,", ",");
    let unclear = diagnose!("Is {} one roll, or separate {several}?", quoted(&typed))
        .offer(&format!("{label}: {one}"), &whole(&one));
    let Some(first) = written(&format!("{name} of {}", items[0])) else { return Some(unclear) };
    rolls[0] = first;
    let apart = rolls.join(",");
    Some(unclear.offer(&format!("Separate {several}: {apart}"), &whole(&apart)))
}
