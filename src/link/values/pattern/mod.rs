//! Lists of patterns. Text is first read as a link spells it, and only failing that as words, so
//! that no word can take over a symbol's name.

mod fixes;
mod notation;
mod phrase;
mod rows;
mod runs;
mod spelling;
mod symbols;
#[cfg(test)]
mod tests;
mod words;

use std::ops::RangeInclusive;

use self::notation::without_notation;
use self::phrase::{check_seats, read_phrase};
use self::rows::respelled;
use self::spelling::strange_word;
use self::symbols::{read_any_flips, read_spelled};
use super::{grouped, items};
use crate::chance::{Source, Symbol};
use crate::link::{Diagnostic, Draft, Key, Refusal, diagnose, quoted, read_each, refuse};
use crate::pattern::Pattern;
pub use rows::{Respelling, RowEdit, read_row, unused_pattern};
pub use symbols::choice_of_symbols;

/// What a page takes in its list of patterns.
#[derive(Clone, Debug)]
pub struct PatternList {
    pub key: Key,
    pub listing: Listing,
    pub how_many: RangeInclusive<usize>,
    pub longest: usize,
}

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

impl PatternList {
    pub fn read(&self, draft: &Draft, source: &Source) -> Result<Vec<Pattern>, Refusal> {
        // The default is written for one source, and suits any other by being respelled.
        let default_on = |source: &Source| read_spelled_list(self.key.default, source).ok();
        if draft.given(self.key).is_none()
            && let Some(patterns) = default_on(source)
                .or_else(|| Some(respelled(&default_on(&Source::fair_coin())?, source)))
        {
            return Ok(patterns);
        }
        let patterns = draft.read(self.key, |text| self.read_text(text, source));
        patterns.map_err(|refusal| self.with_fixes(refusal, draft, source))
    }

    fn read_text(&self, text: &str, source: &Source) -> Result<Vec<Pattern>, Diagnostic> {
        let patterns = read_any_number(text, source, self.listing).map_err(|diagnostic| {
            if diagnostic.fixes.is_empty() {
                strange_word(text, source, self.listing).unwrap_or(diagnostic)
            } else {
                diagnostic
            }
        })?;
        if self.listing == Listing::Rivals {
            check_seats(text)?;
        }
        for (index, pattern) in patterns.iter().enumerate() {
            if pattern.is_empty() {
                let example = source.spell(&unused_pattern(&patterns, source));
                refuse!("Pattern {} is empty. Type one such as {example}.", index + 1);
            }
            if pattern.len() > self.longest {
                return Err(too_long(
                    &source.spell(pattern),
                    &grouped(pattern.len()),
                    self.longest,
                ));
            }
        }
        match (patterns.len(), self.how_many.clone().into_inner()) {
            (given, (least, most)) if least == most && given != most => {
                refuse!("This game takes {most} patterns, not {given}.")
            }
            (given, (_, most)) if given > most => {
                refuse!("That is {} patterns, and the limit is {most}.", grouped(given))
            }
            _ => Ok(patterns),
        }
    }
}

pub(super) fn read_any_number(
    text: &str,
    source: &Source,
    listing: Listing,
) -> Result<Vec<Pattern>, Diagnostic> {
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
pub fn read_flips(text: &str, source: &Source) -> Result<Vec<Symbol>, Diagnostic> {
    read_any_flips(text, source).map_err(|diagnostic| {
        let is_sound = |part: &&str| read_any_flips(part, source).is_ok();
        let kept = if source.needs_separator() {
            text.split([' ', '-']).filter(is_sound).collect::<Vec<_>>().join(" ")
        } else {
            text.matches(|_| true).filter(is_sound).collect()
        };
        if kept.trim().is_empty() {
            diagnostic
        } else {
            diagnostic.offer("Keep the other flips", &kept)
        }
    })
}

fn read_spelled_list(text: &str, source: &Source) -> Result<Vec<Pattern>, Diagnostic> {
    items(text).into_iter().map(|item| read_spelled(item, source)).collect()
}

/// Whether two items are the same, which in a list of patterns is hardly meant.
pub fn has_twins<T: PartialEq>(items: &[T]) -> bool {
    (1..items.len()).any(|at| items[..at].contains(&items[at]))
}

fn too_long(text: &str, symbols: &str, longest: usize) -> Diagnostic {
    diagnose!("{} has {symbols} symbols, and the limit is {longest}.", quoted(text))
}

pub fn write_patterns(patterns: &[Pattern], source: &Source) -> String {
    patterns.iter().map(|pattern| source.spell(pattern)).collect::<Vec<_>>().join(",")
}
