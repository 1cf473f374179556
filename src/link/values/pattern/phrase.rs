//! Patterns in words: `HH vs TH`, `a five then a six`, `10 or more`.

use super::runs::{read_any_run, read_part};
use super::symbols::{choice_of_symbols, one_or_several, read_any_flips};
use super::words::{AND, DOWNWARDS, OR, RUN, THEN, UPWARDS, VERSUS, standard_words, vocabulary};
use super::{Listing, has_twins, write_patterns};
use crate::chance::{Source, SourceKind, Symbol};
use crate::link::values::spoken::number_word;
use crate::link::{Diagnostic, diagnose, quoted, read_each, refuse};
use crate::pattern::{Matches, Pattern};

/// One item of a list, which may itself name several patterns.
pub fn read_phrase(
    text: &str,
    source: &Source,
    listing: Listing,
) -> Result<Vec<Pattern>, Diagnostic> {
    let standard = standard_words(text, source);
    let words: Vec<&str> = standard.split(' ').collect();
    let follows_and = words[0] == AND;
    // The last item of `HH, HT or TT` begins with its joint.
    let words = words.strip_prefix(&[OR]).or(words.strip_prefix(&[AND])).unwrap_or(&words);
    let has = |word| words.contains(&word);
    let is_joint = |word: &&str| [VERSUS, OR, AND].contains(word);
    let pieces: Vec<String> = words.split(is_joint).map(|piece| piece.join(" ")).collect();
    let pieces: Vec<&str> = pieces.iter().map(|piece| without_name(piece, source)).collect();
    if pieces.contains(&"") {
        refuse!("In {}, a pattern is missing.", quoted(text));
    }
    let read = |in_order| read_each(&pieces, |piece| read_piece(piece, source, in_order));
    let together_or_apart = |patterns: &[Pattern]| {
        let groups: Vec<Vec<Symbol>> = patterns.iter().map(|pattern| pattern.to_vec()).collect();
        one_or_several(text, &groups, source)
    };
    let in_order = has(AND) && has(RUN);
    let patterns = match read(in_order) {
        Err(_)
            if has(AND)
                && !in_order
                && let Ok(runs) = read(true) =>
        {
            return Err(together_or_apart(&runs.concat()));
        }
        patterns => patterns?.concat(),
    };

    let offer = |warning: Diagnostic, patterns: &[Pattern]| {
        let list = write_patterns(patterns, source);
        warning.offer(&listing.in_words(&list), &list)
    };
    let has_single = patterns.iter().any(|pattern| pattern.len() == 1);
    let longest = patterns.iter().map(|pattern| pattern.len()).max().unwrap_or(0);
    // In `H/T/H`, the strokes hardly mean “or”.
    let repeats_a_symbol = longest == 1 && pieces.len() > 2 && has_twins(&pieces);
    match listing {
        _ if (has(AND) && has_single) || repeats_a_symbol => Err(together_or_apart(&patterns)),
        _ if has(OR) && has(RUN) && has_single && longest > 1 => {
            let run = |pattern: &Pattern| pattern.iter().copied().cycle().take(longest).collect();
            let unclear = diagnose!("In {}, is each of them in a row?", quoted(text));
            Err(offer(offer(unclear, &patterns.iter().map(run).collect::<Vec<_>>()), &patterns))
        }
        _ if has(OR) && has(THEN) && has_single && longest > 1 => {
            let unclear =
                offer(diagnose!("In {}, does “or” part whole patterns?", quoted(text)), &patterns);
            Err(each_choice(words, source).into_iter().fold(unclear, |it, all| offer(it, &all)))
        }
        Listing::Alternatives if has(VERSUS) || has(AND) || follows_and => {
            let any = diagnose!("This page asks whether any one pattern appears. Use “or”.");
            if follows_and {
                return Err(any.offer("Any one of them", &write_patterns(&patterns, source)));
            }
            Err(offer(any, &patterns))
        }
        Listing::Rivals if has(VERSUS) && (has(OR) || patterns.len() > pieces.len()) => Err(offer(
            diagnose!("Each player has just one pattern. Race them all, and add up their chances."),
            &patterns,
        )),
        _ => Ok(patterns),
    }
}

/// `5 or 6 then 6` as `56` and `66`, if those are few.
fn each_choice(words: &[&str], source: &Source) -> Option<Vec<Pattern>> {
    let mut patterns: Vec<Vec<Symbol>> = vec![Vec::new()];
    for step in words.split(|&word| word == THEN) {
        let choices = step.split(|&word| word == OR).map(|it| read_part(it, source, true).ok());
        let choices: Vec<Pattern> = choices.collect::<Option<_>>()?;
        if patterns.len() * choices.len() > Matches::CAPACITY {
            return None;
        }
        let longer = patterns
            .iter()
            .flat_map(|start| choices.iter().map(move |it| [&start[..], &it[..]].concat()));
        patterns = longer.collect();
    }
    Some(patterns.into_iter().map(Pattern::from_iter).collect())
}

/// Names are dropped, so one that the page gives to another place would swap the players.
pub fn check_seats(text: &str) -> Result<(), Diagnostic> {
    let text = text.to_ascii_lowercase().replace(' ', "").replace('=', ":");
    let place = |names: [&str; 3]| names.iter().find_map(|name| text.find(name));
    let (first, second) =
        (place(["red:", "player1:", "first:"]), place(["blue:", "player2:", "second:"]));
    if second == Some(0) || first.is_some_and(|at| text[..at].contains(':')) {
        refuse!("The first pattern is Red’s and the second is Blue’s. Give them in that order.");
    }
    Ok(())
}

/// `Alice: HHT` or `A = HHT`, less the player's name.
fn without_name<'a>(piece: &'a str, source: &Source) -> &'a str {
    let is_name = |name: &str| {
        let name = name.trim();
        let is_word = match name.strip_prefix("PLAYER ") {
            Some(which) => which.chars().all(char::is_alphanumeric),
            None => name.chars().all(char::is_alphabetic) && !has_a_meaning(name, source),
        };
        is_word && read_any_flips(name, source).is_err()
    };
    piece
        .split_once([':', '='])
        .filter(|(name, _)| is_name(name))
        .map_or(piece, |(_, rest)| rest.trim())
}

/// Whether a word says something of a pattern, as in `not: HH` or `sum = 5`, and so is no name.
fn has_a_meaning(word: &str, source: &Source) -> bool {
    const OTHERS: [&str; 10] =
        ["NO", "NOT", "NEVER", "WITHOUT", "EXCEPT", "COUNT", "MAX", "MIN", "LENGTH", "FLIPS"];
    let is_a_total = matches!(source.kind(), SourceKind::Dice(dice) if dice.count() > 1);
    matches!(word, "SUM" | "TOTAL") && !is_a_total
        || word.len() > 1 && vocabulary().chain(OTHERS).any(|known| known == word)
        || number_word(word).is_some()
}

fn read_piece(piece: &str, source: &Source, in_order: bool) -> Result<Vec<Pattern>, Diagnostic> {
    let words: Vec<&str> = piece.split(' ').collect();
    if let Some(symbols) = range_of(&words, source) {
        if symbols.is_empty() {
            refuse!("Nothing in that range can come up. Use {}.", choice_of_symbols(source));
        }
        return Ok(symbols.into_iter().map(|symbol| Pattern::from_iter([symbol])).collect());
    }
    if !words.contains(&THEN) {
        return read_any_run(&words, source)
            .unwrap_or_else(|| Ok(vec![read_part(&words, source, in_order)?]));
    }
    let mut symbols = Vec::new();
    for part in words.split(|&word| word == THEN) {
        if part.is_empty() {
            refuse!("In {}, a symbol is missing.", quoted(piece));
        }
        let part = read_part(part, source, true).map_err(Diagnostic::without_fixes)?;
        symbols.extend_from_slice(&part);
    }
    Ok(vec![symbols.into_iter().collect()])
}

pub fn is_range(text: &str, source: &Source) -> bool {
    range_of(&standard_words(text, source).split(' ').collect::<Vec<_>>(), source).is_some()
}

/// `2 to 9`, `under 7` or `even`, for symbols that are numbers.
fn range_of(words: &[&str], source: &Source) -> Option<Vec<Symbol>> {
    let number = |word: &str| {
        word.parse::<i32>().ok().map(i64::from).or_else(|| number_word(word)?.try_into().ok())
    };
    let (range, parity) = match *words {
        [low, "TO", high] => (number(low)?..=number(high)?, None),
        [low, UPWARDS] | [UPWARDS, low] => (number(low)?..=i64::MAX, None),
        [high, DOWNWARDS] | [DOWNWARDS, high] => (i64::MIN..=number(high)?, None),
        ["OVER", low] => (number(low)? + 1..=i64::MAX, None),
        ["UNDER", high] => (i64::MIN..=number(high)? - 1, None),
        [parity @ ("EVEN" | "ODD")] => (i64::MIN..=i64::MAX, Some(i64::from(parity == "ODD"))),
        _ => return None,
    };
    let is_inside = |value: i64| {
        range.contains(&value) && parity.is_none_or(|rest| value.rem_euclid(2) == rest)
    };
    let symbols: Vec<Symbol> = source
        .symbols()
        .filter(|&symbol| source.name(symbol).parse().is_ok_and(is_inside))
        .collect();
    let has_numbers = source.name(Symbol::new(0)).parse::<i64>().is_ok();
    (has_numbers || !symbols.is_empty()).then_some(symbols)
}
