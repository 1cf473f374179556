//! The list of what a bag holds. Every word is a name, a count or known filler, or is refused.

use crate::lang::ask::{Question, Supply};
use crate::link::values::{
    capitals, check_limit, comma_list, grouped, is_among, is_digits, plainly, read_symbol_name,
    read_whole, singulars,
};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};

pub(super) const JOINTS: [&str; 9] = [",", ";", "+", "&", "/", "and", "adn", "nad", "plus"];

/// What the things are, as in `3 red balls`. It adds nothing.
pub(super) const NOUNS: [&str; 14] = [
    "ball", "marble", "card", "chip", "sock", "counter", "token", "bead", "sweet", "ticket",
    "tile", "cube", "one", "thing",
];

/// Like the nouns, these more often name all the things than one kind of them.
const WHOLES: [&str; 14] = [
    "people", "person", "student", "pupil", "children", "member", "item", "object", "part",
    "piece", "unit", "bulb", "product", "candy",
];

const TOTALS: [&str; 6] = ["total", "all", "altogether", "overall", "sum", "together"];

/// These say something of the list, and so can be names only before a colon.
const NO_NAMES: [&str; 17] = [
    "of",
    "or",
    "not",
    "each",
    "with",
    "without",
    "replacement",
    "more",
    "times",
    "to",
    "dozen",
    "hundred",
    "thousand",
    "deck",
    "decks",
    "pack",
    "packs",
];

pub struct BagEntry {
    pub name: String,
    pub count: Option<u64>,
}

/// An entry as it was typed. Its name may be a range.
#[derive(Clone, Copy)]
struct Item<'a> {
    name: &'a str,
    count: Option<&'a str>,
    noun: Option<&'a str>,
}

impl Item<'_> {
    fn written(self) -> String {
        format!("{}:{}", self.name, self.count.unwrap_or("1"))
    }

    /// How many things it stands for, if that is plain.
    fn size(self) -> Option<u64> {
        let count = self.count.unwrap_or("1").parse::<u32>().ok()?;
        Some(u64::from(count) * names_in(self.name).ok()?.len() as u64)
    }
}

pub fn read_entries(text: &str) -> Parsed<Vec<BagEntry>> {
    let has_colons = text.contains([':', '=']);
    let words = words_of(text, has_colons);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let items = if has_colons { named_first(&words)? } else { spoken(&words)? };
    if items.is_empty() {
        refuse!("Give names and counts, as in RED:3,BLUE:4.");
    }
    check_total(&items)?;
    if !has_colons {
        check_whole(&items)?;
    }
    check_nouns(&items)?;
    if !has_colons {
        check_names(&items)?;
    }
    let mut entries = Vec::new();
    for Item { name, count, .. } in items {
        let count = count.map(|count| read_whole(count, 0..=Question::MOST_DRAWS as u64));
        let count = count.transpose().map_err(Diagnostic::without_fixes)?;
        entries.extend(names_in(name)?.into_iter().map(|name| BagEntry { name, count }));
        if entries.len() > Question::MOST_DRAWS {
            refuse!(
                "That is more than {} things, which is the limit.",
                grouped(Question::MOST_DRAWS)
            );
        }
    }
    Ok(entries)
}

/// The words of a list. A mark is a word of its own, and each range is one word, as in `1..9`.
fn words_of(text: &str, has_colons: bool) -> Vec<String> {
    let text = text.strip_suffix('.').unwrap_or(text);
    let mut text = if has_colons { text.replace('=', ":") } else { without_container(text) };
    text = without_group_marks(&text);
    for mark in [",", ";", "+", "&", "/", ":", "..", "-"] {
        text = text.replace(mark, &format!(" {mark} "));
    }
    let pieces: Vec<&str> = text.split_whitespace().collect();
    let (mut rest, mut words) = (&pieces[..], Vec::new());
    while let [word, after @ ..] = rest {
        rest = match after {
            [".." | "-" | "to", high, after @ ..] if is_digits(word) && is_digits(high) => {
                words.push(format!("{word}..{high}"));
                after
            }
            _ => {
                words.push((*word).to_owned());
                after
            }
        };
    }
    words
}

/// The list [`plainly`], less `a bag of` and its like.
fn without_container(text: &str) -> String {
    let text = plainly(text);
    match text.splitn(4, ' ').collect::<Vec<_>>()[..] {
        ["a" | "an", "bag" | "urn" | "box", "of" | "with" | "containing", rest] => rest.to_owned(),
        _ => text,
    }
}

/// In `1,000 red` and `RED:1,000` the comma parts nothing, as it does in `100,200` and `A:1,200:3`.
fn without_group_marks(text: &str) -> String {
    let is_name = |word: &str| word.starts_with(char::is_alphabetic) && !JOINTS.contains(&word);
    let is_group_mark = |at: usize| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let (lead, rest) = (
            before.trim_end_matches(|mark: char| mark.is_ascii_digit()),
            after.trim_start_matches(|mark: char| mark.is_ascii_digit()),
        );
        let next = rest.split_whitespace().next().unwrap_or_default();
        let is_count = lead.trim_end().ends_with(':') && !next.starts_with([':', '.', '-']);
        (1..=2).contains(&(before.len() - lead.len()))
            && after.len() - rest.len() == 3
            && next != "to"
            && (is_count || rest.starts_with(' ') && is_name(next))
    };
    text.char_indices()
        .filter(|&(at, mark)| mark != ',' || !is_group_mark(at))
        .map(|(_, mark)| mark)
        .collect()
}

fn is_range(word: &str) -> bool {
    word.split_once("..").is_some_and(|(low, high)| is_digits(low) && is_digits(high))
}

fn is_noun(word: &str) -> bool {
    is_among(word, NOUNS)
}

/// The items of `RED:3, BLUE:4`.
fn named_first<'a>(mut words: &[&'a str]) -> Parsed<Vec<Item<'a>>> {
    let is_joint = |word: &str| JOINTS.iter().any(|joint| joint.eq_ignore_ascii_case(word));
    let ends = |rest: &[&str]| rest.first().is_none_or(|word| is_joint(word));
    let item = |name, count, noun| Item { name, count, noun };
    let (mut items, mut is_fresh) = (Vec::new(), true);
    while !words.is_empty() {
        let (next, rest) = match *words {
            [name, ":", count, noun, ref rest @ ..] if !is_joint(noun) && ends(rest) => {
                (Some(item(name, Some(count), Some(noun))), rest)
            }
            [name, ":", count, ref rest @ ..] => (Some(item(name, Some(count), None)), rest),
            [joint, ref rest @ ..] if is_joint(joint) => (None, rest),
            [name, ref rest @ ..] if is_fresh && ends(rest) => (Some(item(name, None, None)), rest),
            _ => return Err(unread(words, "RED:3,BLUE:4")),
        };
        (words, is_fresh) = (rest, next.is_none());
        items.extend(next);
    }
    Ok(items)
}

/// The items of `3 red 2 blue`, `red 3, blue 2`, or `1, 1, 2`.
fn spoken<'a>(words: &[&'a str]) -> Parsed<Vec<Item<'a>>> {
    let is_name = |word: &str| !is_digits(word) && !is_range(word);
    let mut items = Vec::new();
    for mut part in words.split(|word| JOINTS.contains(word)) {
        if let [count, name] = *part
            && is_digits(count)
            && is_digits(name)
        {
            refuse!("“{count} {name}” reads two ways. Write {name}:{count}, or {count},{name}.");
        }
        if part.len() == 1 || !part.iter().any(|word| is_name(word)) {
            items.extend(part.iter().map(|name| Item { name, count: None, noun: None }));
            continue;
        }
        let is_count_first = is_digits(part[0]) || matches!(part[0], "a" | "an");
        while !part.is_empty() {
            let (name, count, rest) = match *part {
                ["a" | "an", name, ref rest @ ..] if is_name(name) => (name, "1", rest),
                [count, name, ref rest @ ..] if is_count_first && is_digits(count) => {
                    (name, count, rest)
                }
                [name, count, ref rest @ ..] if is_digits(count) => (name, count, rest),
                _ => return Err(unread(part, "3 red, 4 blue")),
            };
            if !is_name(name) {
                return Err(unread(part, "3 red, 4 blue"));
            }
            let is_last = rest.len() == 1;
            let noun = rest.first().copied().filter(|&word| {
                is_name(word) && (is_last || is_count_first && !matches!(word, "a" | "an"))
            });
            items.push(Item { name, count: Some(count), noun });
            part = if noun.is_some() { &rest[1..] } else { rest };
        }
    }
    Ok(items)
}

fn unread(words: &[&str], example: &str) -> Diagnostic {
    diagnose!(
        "{} cannot be read. Give each kind one name and one count, as in {example}.",
        quoted(&words.join(" "))
    )
}

/// The items in the form that cannot be diagnostic, with one of them changed.
fn rewritten(items: &[Item], place: usize, change: &str) -> String {
    let write =
        |(at, item): (usize, &Item)| if at == place { change.to_owned() } else { item.written() };
    comma_list(items.iter().enumerate().map(write))
}

/// Refuses `5 total` beside the kinds. A link writes a kind of that name in capitals.
fn check_total(items: &[Item]) -> Parsed<()> {
    let is_total = |word: &str| is_among(word, TOTALS) && word != capitals(word);
    let has_total = |item: &Item| is_total(item.name) || item.noun.is_some_and(is_total);
    match items.iter().position(has_total) {
        Some(place) if items.len() > 1 => Err(whole_or_kind(items, place)),
        _ => Ok(()),
    }
}

/// Refuses `100 bulbs, 5 defective`, where one count may take in all the others.
fn check_whole(items: &[Item]) -> Parsed<()> {
    let is_plural = |word: &str| word.ends_with('s') && !word.ends_with("ss");
    let is_rest = |item: &Item| is_among(item.name, ["other", "rest", "one"]);
    let sizes: Option<Vec<u64>> = items.iter().map(|item| item.count.and(item.size())).collect();
    let Some(sizes) = sizes.filter(|sizes| sizes.len() > 1) else { return Ok(()) };
    let sum: u64 = sizes.iter().sum();
    let Some(place) = sizes.iter().position(|&size| size * 2 >= sum) else { return Ok(()) };
    let (largest, others) = (items[place], [&items[..place], &items[place + 1..]].concat());
    let is_general = |word: &str| is_noun(word) || is_among(word, WHOLES);
    let has_adjective = others
        .iter()
        .any(|other| other.noun.is_none() && !is_plural(other.name) && !is_rest(other));
    let may_be_whole = match largest.noun {
        Some(noun) => !is_noun(noun) && is_plural(noun) && has_adjective,
        None if is_general(largest.name) => !others.iter().all(|other| is_general(other.name)),
        None => is_plural(largest.name) && has_adjective,
    };
    if may_be_whole && !is_rest(&largest) {
        return Err(whole_or_kind(items, place));
    }
    Ok(())
}

/// Asks whether one item counts the whole bag.
fn whole_or_kind(items: &[Item], place: usize) -> Diagnostic {
    let (item, others) = (items[place], [&items[..place], &items[place + 1..]].concat());
    let said: Vec<&str> = [item.count, Some(item.name), item.noun].into_iter().flatten().collect();
    let mut question = diagnose!(
        "Is {} the whole bag, or one kind in it? Give each kind, as in “3 red, 4 blue”.",
        quoted(&said.join(" "))
    );
    let sizes = item.size().zip(others.iter().map(|other| other.size()).sum::<Option<u64>>());
    // The fixes are written without nouns, so they would drop any that is unknown.
    let Some((size, listed)) =
        sizes.filter(|_| others.iter().all(|other| other.noun.is_none_or(is_noun)))
    else {
        return question;
    };
    let kinds = comma_list(others.iter().map(|other| other.written()));
    if size == listed {
        question = question.offer(&format!("The whole bag: {size} in all"), &kinds);
    } else if size > listed {
        let rest = size - listed;
        question = question.offer(
            &format!("The whole bag: {size} in all, with {rest} OTHER"),
            &format!("{kinds},OTHER:{rest}"),
        );
    }
    let kind = rewritten(items, place, &capitals(&item.written()));
    question.offer(&format!("One kind: {} in all", size + listed), &kind)
}

/// A word after a name adds nothing if it is a known noun, or a plural that follows every name.
fn check_nouns(items: &[Item]) -> Parsed<()> {
    let is_shared = |noun: &str| {
        let is_same = |own: &str| singulars(noun).any(|stem| singulars(own).any(|own| own == stem));
        items.len() > 1
            && items.iter().all(|item| item.noun.is_some_and(is_same))
            && items.iter().any(|item| item.noun.is_some_and(|own| own.ends_with('s')))
    };
    for (place, &Item { name, count, noun }) in items.iter().enumerate() {
        let Some(noun) = noun.filter(|&noun| !is_noun(noun) && !is_shared(noun)) else { continue };
        let count = count.unwrap_or("1");
        let called = |name: &str| rewritten(items, place, &format!("{name}:{count}"));
        let mut stray = diagnose!("In “{count} {name} {noun}”, a name can be only one word.");
        // The fixes are written without nouns, so they would drop any other that is unknown.
        if items[place + 1..].iter().all(|later| later.noun.is_none_or(is_noun)) {
            for name in [format!("{name}{noun}"), name.to_owned()] {
                stray = stray.offer(&format!("Call them {}", capitals(&name)), &called(&name));
            }
        }
        return Err(stray);
    }
    Ok(())
}

/// Refuses a spoken name that was hardly meant as one.
fn check_names(items: &[Item]) -> Parsed<()> {
    let is_counted = items.iter().any(|item| item.count.is_some());
    let are_all_nouns = items.iter().all(|item| is_noun(item.name));
    for (place, &Item { name, count, .. }) in items.iter().enumerate() {
        let with = |change: &str| rewritten(items, place, change);
        let (digits, letters) =
            name.split_at(name.find(|mark: char| !mark.is_ascii_digit()).unwrap_or(0));
        match count {
            _ if NO_NAMES.contains(&name) => refuse!(
                "{} cannot be read here. Give names and counts, as in “3 red, 4 blue”, or just “deck”.",
                quoted(name)
            ),
            None if is_range(name) => {}
            None if is_digits(digits) && letters.chars().all(char::is_alphabetic) => {
                let split = |item: &Item| {
                    let letters = item.name.trim_start_matches(|mark: char| mark.is_ascii_digit());
                    let digits =
                        item.name.strip_suffix(letters).filter(|digits| !digits.is_empty());
                    match digits.filter(|_| item.count.is_none() && !letters.is_empty()) {
                        Some(digits) => format!("{letters}:{digits}"),
                        None => item.written(),
                    }
                };
                let counted = comma_list(items.iter().map(split));
                return Err(diagnose!("Is {} a count and a name, or one name?", quoted(name))
                    .offer(&format!("{digits} of {}", capitals(letters)), &counted)
                    .offer(&format!("One of {}", capitals(name)), &with(&format!("{name}:1"))));
            }
            None if is_counted => {
                let label = format!("One of {}", capitals(name));
                return Err(diagnose!(
                    "{} needs both a count and a name, like the rest.",
                    quoted(name)
                )
                .offer(&label, &with(&format!("{name}:1"))));
            }
            Some(_) if place == 0 && is_noun(name) && name != "ones" && !are_all_nouns => {
                return Err(whole_or_kind(items, place));
            }
            _ => {}
        }
    }
    Ok(())
}

/// One name, or each number of a range.
fn names_in(name: &str) -> Parsed<Vec<String>> {
    let Some((low, high)) = name.split_once("..") else {
        return Ok(vec![capitals(&read_symbol_name(name)?)]);
    };
    let (Ok(low), Ok(high)) = (low.parse::<u16>(), high.parse::<u16>()) else {
        refuse!("{} is no range. Its ends are whole numbers up to 65,535.", quoted(name));
    };
    if low > high {
        refuse!("The range from {low} to {high} runs backwards. Write {high}..{low}.");
    }
    check_limit((low..=high).len(), Supply::MOST_SYMBOLS, "symbols")?;
    Ok((low..=high).map(|number| number.to_string()).collect())
}
