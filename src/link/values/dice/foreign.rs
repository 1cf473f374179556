//! The notations of other games and tools: why one is refused, or may have been read otherwise than
//! it was meant, and how to say the same here.

use std::ops::RangeInclusive;

use super::parser::{parse, read_number};
use super::words::names_a_die;
use super::{HIGHEST, LOWEST, MOST_FACES, die_with};
use crate::chance::{Die, Pool};
use crate::link::values::spoken::meant_word;
use crate::link::values::{dice_items, is_digits};
use crate::link::{Diagnostic, Lexer, Suggestion, diagnose, quoted};

const COMPARISONS: [char; 5] = ['<', '>', '=', '≤', '≥'];

/// What stands before the first comparison's sign, the sign, and what follows it.
pub fn split_comparison(text: &str) -> Option<[&str; 3]> {
    let (left, rest) = text.split_at(text.find(COMPARISONS)?);
    let right = rest.trim_start_matches(COMPARISONS);
    Some([left, &rest[..rest.len() - right.len()], right])
}

/// Why some text is no dice, if it is in another notation or has a misspelt word.
pub fn better_cause(text: &str) -> Option<Diagnostic> {
    let places = || Lexer::new(text).places();
    let tokens: Vec<&str> = places().map(Lexer::peek).collect();
    let Some(notation) = foreign_notation(text, &tokens) else {
        return places().find_map(misspelt);
    };
    let mut unread = diagnose!("{} cannot be rolled here: {notation} not read yet.", quoted(text));
    let readings = places().flat_map(|place| [rerolls(place), coins(place)]).flatten();
    for Suggestion { label, text } in readings.chain(successes(text)).chain(kept_total(text)) {
        unread = unread.offer(&label, &text);
    }
    Some(unread)
}

/// The name of the notation, with its verb.
fn foreign_notation(text: &str, tokens: &[&str]) -> Option<&'static str> {
    let has = |names: &[&str]| tokens.iter().any(|token| names.contains(token));
    let follows_a_number = |is_it: &dyn Fn(&str) -> bool| {
        tokens.windows(2).any(|pair| is_digits(pair[0]) && is_it(pair[1]))
    };
    let is_bound = |token: &str| ["min", "max", "mi", "ma"].iter().any(|end| token.ends_with(end));
    let inside_faces = text.split_once("d{").or(text.split_once("d[")).map_or("", |(_, rest)| rest);
    let has_label = tokens.windows(3).any(|three| {
        three[0] == "[" && three[1].starts_with(char::is_alphabetic) && three[2] == "]"
    });
    let has_cross = inside_faces.is_empty() && follows_a_number(&|token| token == "x");
    Some(if text.contains(" x ") || has(&["*", "/", "floor", "ceil", "round", "times"]) {
        "multiplying and dividing are"
    } else if has_cross {
        "multiplying, and exploding dice, are"
    } else if text.contains('!')
        || has(&["explode", "explodes", "exploding"])
        || inside_faces.is_empty() && follows_a_number(&|token| matches!(token, "xo" | "e"))
    {
        "exploding dice are"
    } else if has(&["r", "ro", "rr", "reroll", "rerolls", "rerolling"]) {
        "rerolls are"
    } else if text.contains(COMPARISONS) || has(&["cs", "cf", "count", "successes"]) {
        "counting successes is"
    } else if has(&["coin", "coins"]) {
        "coins are"
    } else if follows_a_number(&is_bound) {
        "a least or greatest value for each die is"
    } else if has(&["middle", "@"]) {
        "keeping dice from the middle is"
    } else if text.starts_with('{') && text.contains("}k") && text.contains('d') {
        "keeping from a group in braces is"
    } else if text.contains(")d") {
        "a rolled number of dice is"
    } else if inside_faces.contains(':') || inside_faces.contains("..") {
        "ranges and counts of faces are"
    } else if has(&[":", "#", "output"]) || has_label || text.starts_with('[') && names_a_die(text)
    {
        "names, labels, comments and square brackets are"
    } else {
        return None;
    })
}

/// `d6r1`, as dice whose faces have the same chances.
fn rerolls(start: Lexer) -> Vec<Suggestion> {
    let mut end = start;
    let mut read = || {
        let sides = if end.eat(&["d"]) { read_number(&mut end).ok()?? } else { return None };
        let word = end.peek();
        let face =
            if end.eat(&["r", "ro", "rr"]) { read_number(&mut end).ok()?? } else { return None };
        ((1..=sides).contains(&face) && sides as usize <= MOST_FACES).then_some((sides, word, face))
    };
    let Some((sides, word, face)) = read() else { return Vec::new() };
    let mut readings = Vec::new();
    if word != "rr" && (sides * sides) as usize <= MOST_FACES {
        let kept = (1..=sides)
            .filter(|&first| first != face)
            .flat_map(|first| vec![first; sides as usize]);
        let mut faces: Vec<u32> = kept.chain(1..=sides).collect();
        faces.sort_unstable();
        let text = end.replacing(start, &die_with(faces.into_iter().map(u32::cast_signed)));
        readings.push(Suggestion { label: format!("Reroll a {face} once"), text });
    }
    if word != "ro" {
        let die = die_with((1..=sides).filter(|&other| other != face).map(u32::cast_signed));
        let label = format!("Reroll until there is no {face}");
        readings.push(Suggestion { label, text: end.replacing(start, &die) });
    }
    readings
}

fn coins(start: Lexer) -> Vec<Suggestion> {
    let mut end = start;
    if !end.eat(&["coin", "coins"]) {
        return Vec::new();
    }
    let counted = end.replacing(start, "d{0,1}");
    vec![Suggestion { label: format!("Count the heads: {counted}"), text: counted }]
}

/// `5d10>7`, as dice that show 1 for a success. In some tools a bare sign includes its number.
fn successes(text: &str) -> Vec<Suggestion> {
    let read = || {
        let [pool, sign, number] = split_comparison(text)?;
        let pool = parse(pool.trim_end_matches("cs")).ok()?.lone_pool()?.clone();
        let Pool { count: count @ 2.., die: Die::Numbered(sides), keep: None } = pool else {
            return None;
        };
        Some((
            count,
            sides,
            sign,
            number.trim_start().parse::<u32>().ok().filter(|_| !number.contains('+'))?,
        ))
    };
    let Some((count, sides, sign, number)) = read() else { return Vec::new() };
    let at_least = |least: u32| (format!("{least} or more"), least..=sides);
    let at_most = |most: u32| (format!("{most} or less"), 1..=most);
    let ranges = match sign {
        _ if sides as usize > MOST_FACES || !(1..=sides).contains(&number) => Vec::new(),
        ">" => vec![at_least(number + 1), at_least(number)],
        "<" => vec![at_most(number - 1), at_most(number)],
        ">=" | "≥" => vec![at_least(number)],
        "<=" | "≤" => vec![at_most(number)],
        "=" | "==" => vec![(number.to_string(), number..=number)],
        _ => Vec::new(),
    };
    let possible = ranges.into_iter().filter(|(_, range)| !range.is_empty());
    let counted = |(name, range): (String, RangeInclusive<u32>)| {
        let die = die_with((1..=sides).map(|face| range.contains(&face).into()));
        Suggestion {
            label: format!("Count the dice that show {name}"),
            text: format!("{count}{die}"),
        }
    };
    possible.map(counted).collect()
}

/// `{d8,d6}kh1` as `max(d8,d6)`.
fn kept_total(text: &str) -> Option<Suggestion> {
    let (rolls, keep) = text.strip_prefix('{')?.rsplit_once('}')?;
    let (name, end) = match keep {
        "k" | "k1" | "kh" | "kh1" => ("max", "highest"),
        "kl" | "kl1" => ("min", "lowest"),
        _ => return None,
    };
    let roll = format!("{name}({rolls})");
    (dice_items(rolls).len() > 1)
        .then(|| Suggestion { label: format!("The {end} total: {roll}"), text: roll })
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
    // With weights, D66 is the name of a symbol.
    if !names_a_die(text) || text.contains(':') {
        return None;
    }
    Lexer::new(text).places().find_map(|place| d66(place).or_else(|| two_faces(place)))
}

fn d66(start: Lexer) -> Option<Diagnostic> {
    let mut end = start;
    if !(end.eat(&["d"]) && end.eat(&["66"])) {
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
