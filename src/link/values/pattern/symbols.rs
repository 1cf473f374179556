//! A pattern that is spelled out symbol by symbol, as a link writes it.

use crate::chance::{Source, SourceKind, Symbol};
use crate::link::values::{capitals, comma_list, either, number_word};
use crate::link::{Diagnostic, Parsed, diagnose, quoted};
use crate::pattern::Pattern;

/// Symbols that may be grouped in any way.
pub fn read_symbols(text: &str, source: &Source) -> Parsed<Vec<Symbol>> {
    Ok(read_groups(text, source)?.concat())
}

/// One pattern. `HHH THH` may be two, and is refused.
pub fn read_spelled(text: &str, source: &Source) -> Parsed<Pattern> {
    let groups = read_groups(text, source)?;
    if groups.len() > 1 && groups.iter().any(|group| group.len() > 1) {
        return Err(one_or_several(text, &groups, source));
    }
    Ok(groups.into_iter().flatten().collect())
}

pub fn one_or_several(text: &str, groups: &[Vec<Symbol>], source: &Source) -> Diagnostic {
    let apart = comma_list(groups.iter().map(|group| source.spell(group)));
    let together = source.spell(&groups.concat());
    diagnose!(
        "Is {} one pattern, {}, or several, {}?",
        quoted(text),
        quoted(&together),
        quoted(&apart)
    )
    .offer(&format!("One: {together}"), &together)
    .offer(&format!("Several: {}", apart.replace(',', ", ")), &apart)
}

/// The symbol with this name in either case.
pub fn find_symbol(name: &str, source: &Source) -> Option<Symbol> {
    source.find(name).or_else(|| source.find(&capitals(name)))
}

/// Whether the symbols are numbers, as far as the first shows.
pub fn has_numbers(source: &Source) -> bool {
    source.name(Symbol::new(0)).parse::<i64>().is_ok()
}

/// The runs of symbols between spaces and dashes.
fn read_groups(text: &str, source: &Source) -> Parsed<Vec<Vec<Symbol>>> {
    let find = |name: &str| find_symbol(name, source).ok_or_else(|| unknown(name, text, source));
    let read_group = |group: &str| {
        if source.needs_separator() || group.starts_with('-') {
            return Ok(vec![find(group)?]);
        }
        let words = words_for_symbols(source).iter();
        let names = words.fold(group.to_owned(), |names, (word, name)| names.replace(word, name));
        let symbols: Result<_, _> = names.chars().map(|name| find(&name.to_string())).collect();
        // No one letter of “six” is at fault.
        symbols.map_err(|letter| {
            if number_word(group).is_some() { unknown(group, text, source) } else { letter }
        })
    };
    split_groups(&text.to_ascii_uppercase(), source).iter().map(|group| read_group(group)).collect()
}

/// The words that stand for symbols. Longer ones come first, so that `HEADS` leaves no `S` behind.
pub fn words_for_symbols(source: &Source) -> &'static [(&'static str, &'static str)] {
    match source.spell(&source.symbols().take(3).collect::<Vec<_>>()).as_str() {
        "HT" => &[("HEADS", "H"), ("HEAD", "H"), ("TAILS", "T"), ("TAIL", "T")],
        "RB" => &[("RED", "R"), ("BLACK", "B")],
        "WL" => &[("WIN", "W"), ("LOSS", "L")],
        _ => &[],
    }
}

/// Among numbers, a dash that starts a group is a minus: `1--1` is 1, −1.
fn split_groups(text: &str, source: &Source) -> Vec<String> {
    let has_numbers = has_numbers(source);
    let mut groups = vec![String::new()];
    for character in text.chars() {
        match (character, groups.last_mut()) {
            ('-', Some(group)) if has_numbers && group.is_empty() => group.push('-'),
            (' ' | '-', _) | (_, None) => groups.push(String::new()),
            (_, Some(group)) => group.push(character),
        }
    }
    groups.retain(|group| !group.is_empty());
    // A dash on its own parts two symbols, but before the first it can only be a minus.
    let kept = groups.into_iter().enumerate().filter(|(place, group)| *place == 0 || group != "-");
    kept.map(|(_, group)| group).collect()
}

pub fn unknown(name: &str, pattern: &str, source: &Source) -> Diagnostic {
    let what = match source.kind() {
        SourceKind::Coin => "side of a coin".to_owned(),
        SourceKind::Dice(dice) => format!("total of {dice}"),
        SourceKind::Letters => "letter".to_owned(),
        SourceKind::Digits => "digit".to_owned(),
        SourceKind::Custom => "symbol of this game".to_owned(),
    };
    let place = if name.eq_ignore_ascii_case(pattern) {
        String::new()
    } else {
        format!("In {}, ", quoted(pattern))
    };
    let cause = format!("{place}{} is no {what}.", quoted(name));
    let one_by_one: Option<Vec<Symbol>> =
        name.chars().map(|part| find_symbol(&part.to_string(), source)).collect();
    let Some(apart) = one_by_one.map(|symbols| source.spell(&symbols)) else {
        return diagnose!("{cause} Use {}.", choice_of_symbols(source));
    };
    diagnose!("{cause} For one after another, write {}.", quoted(&apart))
        .suggest(&pattern.to_ascii_uppercase().replace(name, &apart))
}

/// The symbols as a message lists them: `H or T`, or `1 to 6`.
pub fn choice_of_symbols(source: &Source) -> String {
    const MOST_LISTED: usize = 12;
    let names: Vec<&str> = source.symbols().map(|symbol| source.name(symbol)).collect();
    let is_a_range = match source.kind() {
        SourceKind::Dice(dice) => dice.span() == names.len(),
        kind => *kind != SourceKind::Custom,
    };
    match names[..] {
        [first, _, .., last] if is_a_range => {
            format!("{first} to {last}")
        }
        _ if names.len() > MOST_LISTED => format!("{} and so on", names[..MOST_LISTED].join(", ")),
        _ => either(&names),
    }
}
