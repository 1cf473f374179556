//! Lists of patterns. Text is first read as a link spells it, and only failing that as words, so
//! that no word can take over a symbol's name.

mod notation;
mod phrase;
mod symbols;

use std::fmt::Display;

use self::notation::without_notation;
use self::phrase::{check_seats, read_phrase, vocabulary};
use self::symbols::{read_spelled, read_symbols, unknown, words_for_symbols};
use crate::chance::{Source, Symbol};
use crate::link::values::spoken::meant_word;
use crate::link::values::{
    comma_list, has_twins, items, normalise, number_word, read_each, singulars, words_in,
};
use crate::link::{Diagnostic, Parsed, diagnose, quoted};
use crate::pattern::Pattern;
pub use phrase::is_range;
pub use symbols::{choice_of_symbols, find_symbol};

/// How the patterns of a list stand to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listing {
    Rivals,
    Alternatives,
}

impl Listing {
    /// `HH,TH` as `HH vs TH`.
    pub fn in_words(self, list: &str) -> String {
        list.replace(',', if self == Self::Rivals { " vs " } else { " or " })
    }
}

/// The patterns of a list, of which some may be empty.
pub fn read_patterns(text: &str, source: &Source, listing: Listing) -> Parsed<Vec<Pattern>> {
    let patterns = match read_list(text, source, listing) {
        Err(cause) if cause.fixes.is_empty() => {
            return Err(strange_word(text, source, listing).unwrap_or(cause));
        }
        patterns => patterns?,
    };
    if listing == Listing::Rivals {
        check_seats(text)?;
    }
    Ok(patterns)
}

fn read_list(text: &str, source: &Source, listing: Listing) -> Parsed<Vec<Pattern>> {
    if let Ok(patterns) = read_spelled_list(text, source) {
        return Ok(patterns);
    }
    let read_item = |item: &str| {
        let item = item.trim();
        read_spelled(item, source).map(|pattern| vec![pattern]).or_else(|misspelled| {
            let phrase = read_phrase(item, source, listing);
            // One word that is no phrase is best described as misspelled.
            phrase.map_err(|error| {
                if error.fixes.is_empty() && !item.contains(' ') { misspelled } else { error }
            })
        })
    };
    let text = without_notation(text, source)?;
    let (items, spaced) = (items(&text), items(&text).join(" "));
    let listed = read_each(&items, read_item).map(|patterns| patterns.concat());
    // In `H, H, T vs T, H, H` and `HH, then T`, the commas part symbols.
    match (listed, read_item(&spaced)) {
        (Ok(listed), Ok(joined)) if joined.len() > 1 && has_twins(&listed) => Ok(joined),
        (Err(_), Ok(joined))
            if items.iter().all(|item| !item.trim().is_empty())
                && spaced.to_ascii_lowercase().contains(" then ") =>
        {
            Ok(joined)
        }
        (listed, _) => listed,
    }
}

/// A stream of flips, which may be empty and may be grouped in any way. A slip of the finger does
/// not cost the flips around it.
pub fn read_flips(text: &str, source: &Source) -> Parsed<Vec<Symbol>> {
    read_symbols(text, source).map_err(|diagnostic| {
        let is_valid = |part: &&str| read_symbols(part, source).is_ok();
        let kept = if source.needs_separator() {
            text.split([' ', '-']).filter(is_valid).collect::<Vec<_>>().join(" ")
        } else {
            text.matches(|_| true).filter(is_valid).collect()
        };
        if kept.trim().is_empty() {
            diagnostic
        } else {
            diagnostic.offer("Keep the other flips", &kept)
        }
    })
}

/// Patterns as a link spells them, with no words.
pub fn read_spelled_list(text: &str, source: &Source) -> Parsed<Vec<Pattern>> {
    items(text).into_iter().map(|item| read_spelled(item, source)).collect()
}

pub fn too_long(text: &str, symbols: impl Display, longest: usize) -> Diagnostic {
    diagnose!("{} has {symbols} symbols, and the limit is {longest}.", quoted(text))
}

pub fn write_patterns(patterns: &[Pattern], source: &Source) -> String {
    comma_list(patterns.iter().map(|pattern| source.spell(pattern)))
}

/// The same with a dash between any two symbols, which reads alike on a die of any size.
pub fn spell_apart(patterns: &[Pattern], source: &Source) -> String {
    let apart = |pattern: &Pattern| {
        pattern.iter().map(|&symbol| source.name(symbol)).collect::<Vec<_>>().join("-")
    };
    comma_list(patterns.iter().map(apart))
}

/// The patterns in one row, if it reads. It has at least one, and none is empty.
pub fn read_row(text: &str, source: &Source, listing: Listing) -> Option<Vec<Pattern>> {
    let patterns = read_list(&normalise(text), source, listing).ok()?;
    patterns.iter().all(|pattern| !pattern.is_empty()).then_some(patterns)
}

/// A short pattern, as long as the last of these if it can be, and unlike them all.
pub fn unused_pattern(taken: &[Pattern], source: &Source) -> Pattern {
    let last = taken.iter().rfind(|pattern| !pattern.is_empty());
    let length = last.map_or(3, |pattern| pattern.len().min(4));
    let mut candidates = (length..=4).flat_map(|length| Pattern::all(source, length));
    let unused = candidates.find(|pattern| !taken.contains(pattern));
    unused.unwrap_or_else(|| Pattern::from_iter([Symbol::new(0)]))
}

/// The patterns with each symbol as the one in the same place of another source, so `HTH` is `121` for a die.
pub fn respelled(patterns: &[Pattern], source: &Source) -> Vec<Pattern> {
    let respell = |pattern: &Pattern| {
        pattern.iter().map(|symbol| Symbol::new(symbol.index() % source.size())).collect()
    };
    patterns.iter().map(respell).collect()
}

/// The first word that is neither known nor a pattern with a slip in it, with any that it is near.
fn strange_word(text: &str, source: &Source, listing: Listing) -> Option<Diagnostic> {
    let names = source.symbols().map(|symbol| source.name(symbol));
    let for_symbols = words_for_symbols(source).iter().map(|&(word, _)| word);
    let mut known: Vec<&str> = for_symbols.chain(vocabulary()).collect();
    known.extend(names);
    // Whatever stands before one of these may be a player's name.
    let unnamed = text.rsplit([':', '=']).next()?;

    let is_known = |word: &str| {
        known.contains(&word) || number_word(word).is_some() || read_symbols(word, source).is_ok()
    };
    words_in(unnamed).filter(|word| word.chars().all(char::is_alphabetic)).find_map(|typed| {
        let word = typed.to_ascii_uppercase();
        if singulars(&word).any(|word| !word.is_empty() && is_known(word)) {
            return None;
        }
        let symbols = word.chars().filter(|mark| find_symbol(&mark.to_string(), source).is_some());
        if 2 * symbols.count() > word.len() {
            return None;
        }
        let Some(meant) = meant_word(&word, known.iter().copied()) else {
            let item = items(text).into_iter().find(|item| item.contains(typed))?.trim();
            return item.contains(' ').then(|| unknown(typed, item, source));
        };
        let meant = meant.to_ascii_lowercase();
        let slip =
            diagnose!("{} is not a word for a pattern. Did you mean “{meant}”?", quoted(typed));
        let corrected = text.replace(typed, &meant);
        Some(match read_list(&corrected, source, listing) {
            Ok(_) => slip.suggest(&corrected),
            Err(unclear) => Diagnostic { fixes: unclear.fixes, ..slip },
        })
    })
}
