//! Patterns in words: `HH vs TH`, `four heads in a row`, `a five then a six`, `10 or more`.

use super::symbols::{find_symbol, one_or_several, read_any_flips, read_spelled};
use super::{Listing, too_long, write_patterns};
use crate::chance::{Source, Symbol};
use crate::link::values::is_digits;
use crate::link::values::spoken::{number_word, reworded, singulars};
use crate::link::{Misreading, misread, quoted, read_each, refuse};
use crate::pattern::Pattern;

const VERSUS: &str = "VS";
const OR: &str = "OR";
const AND: &str = "AND";
const THEN: &str = "THEN";
const RUN: &str = "CONSECUTIVE";
const UPWARDS: &str = "UPWARDS";
const DOWNWARDS: &str = "DOWNWARDS";

const SYNONYMS: [(&str, &str); 27] = [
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
    ("AT LEAST", UPWARDS),
    ("OR MORE", UPWARDS),
    ("OR HIGHER", UPWARDS),
    ("AT MOST", DOWNWARDS),
    ("OR LESS", DOWNWARDS),
    ("OR LOWER", DOWNWARDS),
    ("THROUGH", "TO"),
];

/// In capitals, with single spaces and one word for each idea.
fn standard_words(text: &str, source: &Source) -> String {
    let mut text = text.trim_end_matches('.').to_ascii_uppercase();
    let signs = [("->", THEN), ("→", THEN), ("/", OR), ("|", OR), ("&", AND), ("*", "X")];
    for (sign, word) in signs {
        text = text.replace(sign, &format!(" {word} "));
    }
    if *source != Source::letters() && !source.needs_separator() {
        text = text.replace("VS.", VERSUS).replace(VERSUS, " VS ");
    }
    reworded(&text, &SYNONYMS)
}

/// Whether the text sets patterns against each other, and so is a whole race.
pub fn names_rivals(text: &str, source: &Source) -> bool {
    standard_words(text, source).split(' ').any(|word| word == VERSUS)
}

/// One item of a list, which may itself name several patterns.
pub fn read_phrase(
    text: &str,
    source: &Source,
    listing: Listing,
) -> Result<Vec<Pattern>, Misreading> {
    let standard = standard_words(text, source);
    let words: Vec<&str> = standard.split(' ').collect();
    // The last item of `HH, HT or TT` begins with its joint.
    let words = words.strip_prefix(&[OR]).or(words.strip_prefix(&[AND])).unwrap_or(&words);
    let is_joint = |word: &&str| [VERSUS, OR, AND].contains(word);
    let pieces: Vec<String> = words.split(is_joint).map(|piece| piece.join(" ")).collect();
    let pieces: Vec<&str> = pieces.iter().map(String::as_str).collect();
    if pieces.contains(&"") {
        refuse!("In {}, a pattern is missing.", quoted(text));
    }
    let patterns = read_each(&pieces, |piece| read_piece(piece, source))?.concat();

    let has = |joint| words.contains(&joint);
    let list = write_patterns(&patterns, source);
    let offer = |doubt: Misreading| doubt.offer(&listing.in_words(&list), &list);
    match listing {
        _ if has(AND) && patterns.iter().any(|pattern| pattern.len() == 1) => {
            let groups: Vec<Vec<Symbol>> =
                patterns.iter().map(|pattern| pattern.to_vec()).collect();
            Err(one_or_several(text, &groups, source))
        }
        Listing::Alternatives if has(VERSUS) || has(AND) => {
            Err(offer(misread!("This page asks whether any one pattern appears. Use “or”.")))
        }
        Listing::Rivals if has(VERSUS) && has(OR) => {
            Err(offer(misread!("Each player has one pattern, so “or” cannot go with “vs”.")))
        }
        _ => Ok(patterns),
    }
}

fn read_piece(piece: &str, source: &Source) -> Result<Vec<Pattern>, Misreading> {
    let words: Vec<&str> = piece.split(' ').collect();
    if let Some(symbols) = range_of(&words, source) {
        return Ok(symbols.into_iter().map(|symbol| Pattern::from_iter([symbol])).collect());
    }
    if !words.contains(&THEN) {
        return Ok(vec![read_part(&words, source, false)?]);
    }
    let mut symbols = Vec::new();
    for part in words.split(|&word| word == THEN) {
        if part.is_empty() {
            refuse!("In {}, a symbol is missing.", quoted(piece));
        }
        let part =
            read_part(part, source, true).map_err(|error| Misreading::new(error.mistake.0))?;
        symbols.extend_from_slice(&part);
    }
    Ok(vec![symbols.into_iter().collect()])
}

/// `2 to 9` or `10 or more`, for symbols that are numbers.
fn range_of(words: &[&str], source: &Source) -> Option<Vec<Symbol>> {
    let total = |word| {
        symbol_named(word, source).filter(|&symbol| source.name(symbol).parse::<i32>().is_ok())
    };
    let value = |symbol| source.name(symbol).parse::<i32>().ok();
    let range = match *words {
        [low, "TO", high] => value(total(low)?)?..=value(total(high)?)?,
        [low, UPWARDS] | [UPWARDS, low] => value(total(low)?)?..=i32::MAX,
        [high, DOWNWARDS] | [DOWNWARDS, high] => i32::MIN..=value(total(high)?)?,
        _ => return None,
    };
    let inside = |&symbol: &Symbol| value(symbol).is_some_and(|value| range.contains(&value));
    Some(source.symbols().filter(inside).collect()).filter(|_| !range.is_empty())
}

/// Symbols in order, or a run of one. A count alone may be a total, unless it is `in_order`.
fn read_part(words: &[&str], source: &Source, in_order: bool) -> Result<Pattern, Misreading> {
    let is_marked = words.contains(&RUN);
    let is_filler = |word: &&str| is_marked && [RUN, UPWARDS].contains(word);
    let mut rest: Vec<&str> = words.iter().copied().filter(|word| !is_filler(word)).collect();
    if let ["A" | "AN" | "THE", next, ..] = rest[..]
        && (source.find(rest[0]).is_none() || is_marked && count_of(next).is_some())
    {
        rest.remove(0);
    }
    let phrase = rest.join(" ");
    let in_digits = |word: &&str| match number_word(word) {
        Some(number) if source.find(&number.to_string()).is_some() => number.to_string(),
        _ => (*word).to_owned(),
    };
    let spelled = read_spelled(&rest.iter().map(in_digits).collect::<Vec<_>>().join(" "), source);
    let (runs, is_product) = runs_in(&phrase, source);
    if let Some(&(count, _)) = runs.iter().find(|&&(count, _)| count > Pattern::LONGEST) {
        return Err(too_long(&phrase, &count.to_string(), Pattern::LONGEST));
    }
    let mut readings: Vec<Pattern> =
        runs.iter().map(|&(count, symbol)| vec![symbol; count].into_iter().collect()).collect();
    match (&runs[..], spelled) {
        ([], spelled) => return spelled,
        (_, Ok(spelled)) if !is_marked && rest[0] != "ONE" => return Ok(spelled),
        (_, Ok(spelled)) => readings.push(spelled),
        (&[(count @ 2.., symbol)], Err(_)) if !(is_marked || is_product || in_order) => {
            let doubt = misread!(
                "{} could be in a row, or in all. This page finds them in a row.",
                quoted(&phrase.to_ascii_lowercase())
            );
            let label = format!("{} in a row", phrase.to_ascii_lowercase());
            return Err(doubt.offer(&label, &source.spell(&vec![symbol; count])));
        }
        _ => {}
    }
    readings.dedup();
    if readings.len() == 1 {
        return Ok(readings.remove(0));
    }
    let unclear = misread!("{} reads two ways.", quoted(&phrase.to_ascii_lowercase()));
    Err(readings.iter().fold(unclear, |unclear, reading| unclear.suggest(&source.spell(reading))))
}

/// Each way to read the phrase as a count and a symbol, and whether a sign multiplies them.
fn runs_in(phrase: &str, source: &Source) -> (Vec<(usize, Symbol)>, bool) {
    let run = |count: &str, name: &str| {
        let symbol = singulars(name.trim()).find_map(|name| symbol_named(name, source));
        count_of(count.trim()).zip(symbol)
    };
    let factors = phrase.rsplit_once('X').map(|(left, right)| [run(left, right), run(right, left)]);
    let products: Vec<_> = factors.into_iter().flatten().flatten().collect();
    if !products.is_empty() {
        return (products, true);
    }
    let run = match phrase.split(' ').collect::<Vec<_>>()[..] {
        [count, name] | [name, count, "TIMES"] => run(count, name),
        [glued] => glued.find(|mark: char| !mark.is_ascii_digit()).and_then(|digits| {
            let (count, name) = glued.split_at(digits);
            run(count, name).filter(|&(count, _)| count > 1)
        }),
        _ => None,
    };
    (run.into_iter().collect(), false)
}

fn count_of(word: &str) -> Option<usize> {
    let digits = || word.parse().ok().filter(|_| is_digits(word));
    number_word(word).or_else(digits).filter(|&count| count > 0)
}

/// `H`, `HEADS` or `SIX`.
fn symbol_named(word: &str, source: &Source) -> Option<Symbol> {
    let spelled = || <[Symbol; 1]>::try_from(read_any_flips(word, source).ok()?).ok();
    find_symbol(word, source)
        .or_else(|| source.find(&number_word(word)?.to_string()))
        .or_else(|| spelled().map(|[symbol]| symbol))
}
