//! Pasted text, cut into lines and cells.

use crate::link::values::{capitals, is_digits, normalise, read_whole};
use crate::link::{Misreading, misread};

const MOST_GAMES: u64 = 1_000_000;
pub const SUMMARIES: &[&str] = &["total", "totals", "sum", "average", "mean", "overall"];

pub struct Line {
    pub number: usize,
    pub text: String,
    /// The last is not empty.
    pub cells: Vec<String>,
}

/// Whether these are rows as a link has them, such as `6-4,7-3`. No spreadsheet's look like that.
pub fn is_tidy(text: &str) -> bool {
    let text = normalise(text);
    let mut rows = text.split([',', ';', ' ']).filter(|row| !row.is_empty());
    rows.all(|row| row.contains('-') && row.split('-').all(is_digits))
}

/// The lines that are not empty.
pub fn lines(text: &str) -> Vec<Line> {
    let breaks = &['\n', '\r', ',', ';', ' '][..if is_tidy(text) { 5 } else { 2 }];
    let line = |(number, raw): (usize, &str)| {
        let mut cells = cells(raw);
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Line { number, text: normalise(raw), cells })
    };
    (1..).zip(text.replace("\r\n", "\n").split(breaks)).filter_map(line).collect()
}

/// The strongest separator in a line parts it, so `1,000` can stand between tabs.
fn cells(raw: &str) -> Vec<String> {
    let text = normalise(raw);
    let (label, rest) = match text.split_once(':') {
        Some((label, rest)) if label.contains(char::is_alphabetic) => (Some(label), rest),
        _ => (None, text.as_str()),
    };
    let cells: Vec<&str> = match [';', ','].into_iter().find(|&mark| rest.contains(mark)) {
        _ if raw.contains('\t') => raw.split('\t').collect(),
        Some(separator) => label.into_iter().chain(rest.split(separator)).collect(),
        None => label.into_iter().chain(rest.split([' ', ':', '|']).flat_map(in_word)).collect(),
    };
    cells.into_iter().map(|cell| normalise(cell).trim_matches(['"', ' ']).to_owned()).collect()
}

/// Between spaces, `6-4` is two cells, even with a slip in one. The `wins` of `Red wins` is none.
fn in_word(word: &str) -> Vec<&str> {
    match word {
        _ if matches!(capitals(word).as_str(), "" | "-" | "TO" | "WINS") => Vec::new(),
        _ if word.split('-').any(is_digits) && !word.split('-').any(str::is_empty) => {
            word.split('-').collect()
        }
        _ => vec![word],
    }
}

/// Whether any of these words stands in a cell, in any letter case.
pub fn mentions(cell: &str, words: &[&str]) -> bool {
    let mut found = cell.split(|mark: char| !mark.is_alphanumeric() && mark != '-');
    found.any(|found| words.iter().any(|word| capitals(word) == capitals(found)))
}

impl Line {
    pub fn count(&self, cell: usize) -> Result<u64, Misreading> {
        read_whole(self.cells.get(cell).map_or("", String::as_str), 0..=MOST_GAMES)
            .map_err(|mistake| misread!("Line {}: {mistake}", self.number))
    }

    /// The counts that end the line, after any names.
    pub fn counts(&self) -> Vec<u64> {
        let cells = (0..self.cells.len()).rev();
        let mut counts: Vec<u64> = cells.map_while(|cell| self.count(cell).ok()).collect();
        counts.reverse();
        counts
    }

    pub fn find(&self, words: &[&str]) -> Option<usize> {
        self.cells.iter().position(|cell| mentions(cell, words))
    }

    pub fn is_blank(&self, cell: usize) -> bool {
        self.cells.get(cell).is_none_or(String::is_empty)
    }

    pub fn begins_with_words(&self) -> bool {
        self.cells[0].is_empty()
            || self.cells[0].contains(char::is_alphabetic) && self.count(0).is_err()
    }

    /// A total, or the name of a pair that has yet to report.
    pub fn is_aside(&self) -> bool {
        let is_name = self.cells.len() == 1 || !self.text.contains(char::is_numeric);
        self.find(SUMMARIES).is_some()
            || is_name && self.begins_with_words() && self.counts().is_empty()
    }
}
