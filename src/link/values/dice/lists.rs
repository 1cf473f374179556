//! Where one roll of a list ends and the next begins.

use super::keeping::{HIGHEST, LOWEST};
use super::{in_dice_notation, names_a_die, read_dice};
use crate::link::values::is_digits;
use crate::link::values::spoken::{CLOSERS, OPENERS, plainly};
use crate::link::{Diagnostic, diagnose, quoted};

/// The words that can only stand between two rolls.
pub const VERSUS: [&str; 7] = ["vs", "vs.", "v", "v.", "versus", "against", "beats"];

/// The items of a list of dice. A comma inside brackets parts nothing, and a trailing one adds none.
pub fn dice_items(text: &str) -> Vec<&str> {
    let mut items = split_outside_brackets(text, |mark| ",;，；、".contains(mark));
    if items.len() > 1 {
        items.pop_if(|last| last.trim().is_empty());
    }
    items
}

/// The rolls of `d6 2d6`, or else the item as it is. `several` names them, as “players” does.
pub fn side_by_side<'a>(item: &'a str, several: &str) -> Result<Vec<&'a str>, Diagnostic> {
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
        && dice.pools().last().is_some_and(|pool| pool.keep.is_none() && dropped < pool.count)
}

/// Whether a word could stand alone as dice, and not as part of a sum written with spaces.
fn is_roll(word: &str) -> bool {
    names_a_die(word) && !word.starts_with(['+', '-', 'x', 'X']) && !word.ends_with(['+', '-'])
}

/// Refuses `best of 2d6 and d12` and `sum of d6, d8`, each of which is one roll or `several`.
pub fn check_one_or_several(text: &str, several: &str) -> Result<(), Diagnostic> {
    let plain = plainly(text).replace([',', ';'], " , ");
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

fn split_outside_brackets(text: &str, parts: fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0u32;
    let is_cut = |mark: char| {
        depth += u32::from(OPENERS.contains(&mark));
        depth = depth.saturating_sub(CLOSERS.contains(&mark).into());
        depth == 0 && parts(mark)
    };
    text.split(is_cut).collect()
}
