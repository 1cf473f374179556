//! The word to blame in a list of patterns that does not read.

use super::symbols::{find_symbol, read_any_flips, unknown, words_for_symbols};
use super::words::vocabulary;
use super::{Listing, read_any_number};
use crate::chance::Source;
use crate::link::values::items;
use crate::link::values::spoken::{meant_word, number_word, singulars};
use crate::link::{Diagnostic, diagnose, quoted};

/// The first word that is neither known nor a pattern with a slip in it, with any that it is near.
pub fn strange_word(text: &str, source: &Source, listing: Listing) -> Option<Diagnostic> {
    let names = source.symbols().map(|symbol| source.name(symbol));
    let for_symbols = words_for_symbols(source).iter().map(|&(word, _)| word);
    let mut known: Vec<&str> = for_symbols.chain(vocabulary()).collect();
    known.extend(names);
    // Whatever stands before one of these may be a player's name.
    let unnamed = text.rsplit([':', '=']).next()?;
    let words: Vec<&str> = unnamed
        .split(|mark: char| !mark.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let is_known = |word: &str| {
        known.contains(&word) || number_word(word).is_some() || read_any_flips(word, source).is_ok()
    };
    words.iter().filter(|word| word.chars().all(char::is_alphabetic)).find_map(|&typed| {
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
        Some(match read_any_number(&corrected, source, listing) {
            Ok(_) => slip.suggest(&corrected),
            Err(unclear) => Diagnostic { fixes: unclear.fixes, ..slip },
        })
    })
}
