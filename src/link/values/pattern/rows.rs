//! A list of patterns as a page shows it, with a box for each.

use serde::{Deserialize, Serialize};

use super::{Listing, write_patterns};
use crate::chance::{Source, Symbol};
use crate::link::values::{SOURCE, items, join_items, normalise, read_source};
use crate::link::{Draft, Key};
use crate::pattern::Pattern;

/// The patterns in one row, if it reads. It has at least one, and none is empty.
pub fn read_row(text: &str, source: &Source, listing: Listing) -> Option<Vec<Pattern>> {
    let patterns = super::read_any_number(&normalise(text), source, listing).ok()?;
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

/// Each symbol as the one in the same place of another source, so `HTH` is `121` for a die.
pub(super) fn respelled(patterns: &[Pattern], source: &Source) -> Vec<Pattern> {
    let respell = |pattern: &Pattern| {
        pattern.iter().map(|symbol| Symbol::new(symbol.index() % source.size())).collect()
    };
    patterns.iter().map(respell).collect()
}

/// Typing in one box. It remembers the other rows, so that whatever is typed can be untyped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RowEdit {
    rows: Vec<String>,
    pub index: usize,
    pub typed: String,
    /// The whole list, with the typed text in it.
    pub list: String,
    /// Whether the text is a whole race, which has taken the place of the other rows.
    pub replaces_all: bool,
}

impl RowEdit {
    pub fn begin(list: &str, index: usize) -> Self {
        let mut rows: Vec<String> = items(list).into_iter().map(str::to_owned).collect();
        rows.resize(rows.len().max(index + 1), String::new());
        Self { typed: rows[index].clone(), rows, index, list: list.to_owned(), replaces_all: false }
    }

    pub fn enter(&mut self, typed: &str, source: Option<&Source>, listing: Listing) {
        // In a box of its own a comma parts symbols, as in `H, T, H`, unless words make a list.
        let spaced = items(&format!("{typed},")).join(" ");
        let several = source.and_then(|source| {
            let patterns = read_row(typed, source, listing)?;
            let is_list = match read_row(&spaced, source, listing) {
                Some(joined) => joined.len() > 1,
                None => patterns.len() > items(typed).len(),
            };
            is_list.then(|| write_patterns(&patterns, source))
        });
        let replaces_all = several.is_some() && listing == Listing::Rivals;
        let row = several.unwrap_or(spaced);
        let mut rows = self.rows.clone();
        rows[self.index].clone_from(&row);
        self.list = if replaces_all { row } else { join_items(&rows) };
        (self.typed, self.replaces_all) = (typed.to_owned(), replaces_all);
    }
}

/// Respells patterns as one source after another is picked. It works from the patterns that the
/// visitor last wrote, so going back to their source brings them back.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Respelling {
    written: Vec<Pattern>,
    respelled: Option<String>,
}

impl Respelling {
    /// Puts a source in the draft, with patterns that suit it.
    pub fn pick(&mut self, picked: &str, draft: &mut Draft, key: Key) {
        let text = draft.text(key).to_owned();
        let read = |source: &Source| read_row(&text, source, Listing::Rivals);
        let (old, new) = (draft.read(SOURCE, read_source), read_source(picked));
        draft.set(SOURCE, picked);
        let Ok(new) = new else { return };
        if self.respelled.take().as_ref() != Some(&text) {
            match old.ok().as_ref().and_then(read) {
                Some(patterns) if read(&new).is_none() => self.written = patterns,
                _ => return,
            }
        }
        let list = write_patterns(&respelled(&self.written, &new), &new);
        draft.set(key, &list);
        self.respelled = Some(list);
    }
}
