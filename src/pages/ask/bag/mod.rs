//! A bag's contents: `ACE:4,OTHER:48`, `3 red and 4 blue`, `1 to 10`, or `a deck of cards`.

pub mod deck;
mod entries;
#[cfg(test)]
mod tests;

use self::entries::{BagEntry, read_entries};
use crate::lang::ask::{Question, Supply};
use crate::link::values::{check_limit, comma_list, unwrapped};
use crate::link::{Parsed, diagnose, quoted, refuse};

/// What a bag holds: names, each with its count.
type Contents = Vec<(String, u64)>;

pub const PUT_BACK: &str = "with replacement";
const KEPT_OUT: &str = "without replacement";

pub fn read_bag(text: &str) -> Parsed<Supply> {
    read_bag_for(text, "")
}

/// The `phrases` of the question say how the cards of a deck are told apart. A bag whose draws are
/// put back never runs out, and so is a source.
pub fn read_bag_for(text: &str, phrases: &str) -> Parsed<Supply> {
    let (list, is_put_back) = match [PUT_BACK, KEPT_OUT].map(|words| without(text, words)) {
        [Some(put_back), Some(kept_out)] => {
            return Err(diagnose!("Is each one put back before the next is drawn?")
                .offer("No: they stay out", &put_back)
                .offer("Yes: put each back", &kept_out));
        }
        [Some(list), None] => (list, true),
        [None, list] => (list.unwrap_or_else(|| text.to_owned()), false),
    };
    let is_deck = deck::is_named(&list);
    let contents = if is_deck {
        deck::contents_for(&list, phrases)
    } else {
        read_entries(unwrapped(&list))
            .and_then(gather)
            .and_then(|contents| of_several_kinds(contents, &list))
    };
    let whole = |list: &str| if is_put_back { format!("{list} {PUT_BACK}") } else { list.into() };
    let contents = contents.map_err(|diagnostic| diagnostic.within(whole))?;
    let size: u64 = contents.iter().map(|(_, count)| count).sum();
    check_limit(size as usize, Question::MOST_DRAWS, "things")?;
    match Supply::bag(contents) {
        Ok(bag) if is_put_back => Ok(Supply::endless(bag.source().clone())),
        Ok(bag) if is_deck => Ok(bag.into_deck()),
        Ok(bag) => Ok(bag),
        Err(_) => refuse!("The bag is empty. Put something in it, as in RED:3,BLUE:4."),
    }
}

/// The text less these words and the marks that set them off, if it has them.
fn without(text: &str, words: &str) -> Option<String> {
    let start = text.to_ascii_lowercase().find(words)?;
    let (before, after) = (&text[..start], &text[start + words.len()..]);
    if before.ends_with(char::is_alphanumeric) || after.starts_with(char::is_alphanumeric) {
        return None;
    }
    let before = before.trim_end_matches([' ', '(']);
    let before = before.strip_suffix(" drawn").unwrap_or(before).trim_end_matches([' ', ',', ';']);
    let after = after.trim_start_matches([' ', ')', '.']);
    if before.is_empty() {
        return Some(after.trim_start_matches([' ', ',', ':']).to_owned());
    }
    Some(format!("{before} {after}").trim_end().to_owned())
}

/// A name may be listed once for each thing, as in `1,1,2`, or just once with its count.
fn gather(entries: Vec<BagEntry>) -> Parsed<Contents> {
    let (mut contents, mut are_counted) = (Contents::new(), Vec::<bool>::new());
    for BagEntry { name, count } in entries {
        match contents.iter().position(|(known, _)| *known == name) {
            Some(place) if count.is_none() && !are_counted[place] => contents[place].1 += 1,
            Some(_) => {
                refuse!("{} is listed twice. Give each name one count, as in RED:3.", quoted(&name))
            }
            None => {
                check_limit(contents.len() + 1, Supply::MOST_SYMBOLS, "symbols")?;
                contents.push((name, count.unwrap_or(1)));
                are_counted.push(count.is_some());
            }
        }
    }
    Ok(contents)
}

/// One kind alone is most often a slip, or the name of a whole set. It needs the form `RED:3`.
fn of_several_kinds(contents: Contents, text: &str) -> Parsed<Contents> {
    let [(name, count @ 1..)] = &contents[..] else { return Ok(contents) };
    if text.contains([':', '=']) {
        return Ok(contents);
    }
    let mut lone = diagnose!(
        "{} is only one kind of thing, so every draw would be the same. \
         Give each kind, as in “3 red, 4 blue”, or just “deck”.",
        quoted(text)
    );
    let is_jumble_of =
        |word: &str| name.len() == word.len() && word.chars().all(|letter| name.contains(letter));
    if *count == 52 || name == "52" || ["DECK", "CARDS"].into_iter().any(is_jumble_of) {
        lone = lone.offer("A deck of cards", deck::NAME);
    }
    let size = name.parse().ok().filter(|_| *count == 1).unwrap_or(*count);
    lone = match name.as_str() {
        "LETTERS" | "ALPHABET" => lone.offer("One each of A to Z", &comma_list('A'..='Z')),
        "DIGITS" => lone.offer("One each of 0 to 9", "0..9"),
        _ if (2..=Supply::MOST_SYMBOLS as u64).contains(&size) => {
            lone.offer(&format!("Things numbered 1 to {size}"), &format!("1..{size}"))
        }
        _ => lone,
    };
    Err(lone.offer(&format!("Just {count} marked {name}"), &format!("{name}:{count}")))
}

pub fn write_bag(bag: &Supply) -> String {
    write_bag_for(bag, "")
}

/// A deck says how its cards are told apart only if the `phrases` beside it do not.
pub fn write_bag_for(bag: &Supply, phrases: &str) -> String {
    if let Some(deck) = deck::write(bag, phrases) {
        return deck;
    }
    let write = |(names, count)| format!("{names}:{count}");
    comma_list(runs(bag).into_iter().map(write))
}

/// Each name with its weight. Numbers that follow on, with the same weight, are one range.
pub fn runs(supply: &Supply) -> Vec<(String, u64)> {
    let source = supply.source();
    let entries: Vec<(&str, u64)> =
        source.symbols().map(|symbol| source.name(symbol)).zip(supply.weights()).collect();
    let number = |name: &str| name.parse::<u16>().ok().filter(|number| number.to_string() == name);
    let follows = |one: &(&str, u64), next: &(&str, u64)| {
        one.1 == next.1
            && number(one.0)
                .and_then(|own| own.checked_add(1))
                .is_some_and(|after| Some(after) == number(next.0))
    };
    let join = |run: &[(&str, u64)]| match run {
        [(first, count), _, .., (last, _)] => vec![(format!("{first}..{last}"), *count)],
        _ => run.iter().map(|&(name, count)| (name.to_owned(), count)).collect(),
    };
    entries.chunk_by(follows).flat_map(join).collect()
}
