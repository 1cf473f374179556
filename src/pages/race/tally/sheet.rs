//! Pasted or typed text, cut into rows and cells.

use csv::ReaderBuilder;

use crate::link::Parsed;
use crate::link::values::{capitals, check_limit, is_digits, normalise, read_whole, words_in};

const MOST_GAMES: u64 = 1_000_000;
const MOST_LINES: usize = 400;
const MOST_COLUMNS: usize = 40;

pub struct SheetRow {
    pub cells: Vec<String>,
    /// For each cell, the whole number that it is.
    counts: Vec<Option<u64>>,
    /// The row on one line, for quoting it.
    pub text: String,
}

impl SheetRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn count(&self, column: usize) -> Option<u64> {
        *self.counts.get(column)?
    }

    pub fn counts(&self) -> Vec<u64> {
        self.counts.iter().flatten().copied().collect()
    }

    /// Each run of letters and digits, in capitals.
    pub fn words(&self) -> Vec<String> {
        words(&self.text)
    }

    pub fn has_count(&self) -> bool {
        self.counts.iter().any(Option::is_some)
    }
}

/// In capitals.
pub fn words(text: &str) -> Vec<String> {
    words_in(text).map(capitals).collect()
}

pub fn read_count(cell: &str) -> Parsed<u64> {
    read_whole(cell, 0..=MOST_GAMES)
}

/// The rows of text that is as a link has it, such as `6-4,7-3`. No spreadsheet's looks like that.
pub fn canonical_rows(text: &str) -> Option<Vec<String>> {
    let text = normalise(text);
    let rows = text.split([',', ';', ' ']).filter(|row| !row.is_empty());
    rows.map(|row| (row.contains('-') && row.split('-').all(is_digits)).then(|| row.to_owned()))
        .collect()
}

/// The rows that hold a letter or a digit.
pub fn rows(text: &str) -> Parsed<Vec<SheetRow>> {
    let text = canonical_rows(text).map_or_else(|| text.to_owned(), |rows| rows.join("\n"));
    let records = records(&text);
    check_limit(records.len(), MOST_LINES, "lines")?;
    let table = with_typed_lines_cut(&records);
    for cells in &table {
        check_limit(cells.len(), MOST_COLUMNS, "columns")?;
    }
    let count = |cell: &String| {
        if cell.starts_with(char::is_numeric) { read_count(cell).ok() } else { None }
    };
    let row = |(record, cells): (Vec<String>, Vec<String>)| SheetRow {
        counts: cells.iter().map(count).collect(),
        cells,
        text: record.join(" ").split_whitespace().collect::<Vec<_>>().join(" "),
    };
    Ok(records.into_iter().zip(table).map(row).collect())
}

/// The strongest delimiter parts the cells, so `1,000` can stand between tabs. A comma or a
/// semicolon must be in most lines, since a title may have one too.
fn records(text: &str) -> Vec<Vec<String>> {
    let lines = || text.split(['\n', '\r']).filter(|line| line.contains(char::is_numeric));
    let is_usual = |mark| 2 * lines().filter(|line| line.contains(mark)).count() > lines().count();
    let strong =
        ['\t', '|'].into_iter().find(|&mark| lines().any(|line| line.trim().contains(mark)));
    let delimiter = strong.or([';', ','].into_iter().find(|&mark| is_usual(mark)));
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter.unwrap_or('\0') as u8)
        // A quote that is never closed would swallow every line after it.
        .quoting(text.matches('"').count().is_multiple_of(2))
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .map(|record| record.iter().map(unquoted).collect::<Vec<_>>())
        .filter(|cells| cells.iter().any(|cell| cell.contains(char::is_alphanumeric)))
        .collect()
}

fn unquoted(cell: &str) -> String {
    normalise(cell).trim_matches(['"', ' ']).to_owned()
}

/// A line with no delimiter was typed. It is a name, if it has one, and then a cell for each word.
fn with_typed_lines_cut(records: &[Vec<String>]) -> Vec<Vec<String>> {
    if records.iter().any(|record| record.len() > 1) {
        let cut = |record: &Vec<String>| match &record[..] {
            [line] => {
                let (name, counts) = name_and_counts(line);
                name.into_iter().chain(counts).collect()
            }
            _ => record.clone(),
        };
        return records.iter().map(cut).collect();
    }
    let mut table: Vec<Vec<String>> = Vec::new();
    for record in records.iter().rev() {
        let (name, counts) = name_and_counts(&record[0]);
        let words: Vec<String> = record[0].split_whitespace().map(str::to_owned).collect();
        // Words that are as many as the cells beneath them stand over those cells.
        let beneath = table.last().filter(|_| counts.is_empty());
        table.push(match beneath {
            Some(row) if row[0].is_empty() && words.len() == row.len() - 1 => {
                [vec![String::new()], words].concat()
            }
            Some(row) if !row[0].is_empty() && words.len() == row.len() => words,
            _ => [vec![name.unwrap_or_default()], counts].concat(),
        });
    }
    table.reverse();
    table
}

/// The name ends at a colon, or else at the first count. `6-4` is two cells, even with a slip.
fn name_and_counts(line: &str) -> (Option<String>, Vec<String>) {
    let (label, rest) = match line.split_once(':') {
        Some((label, rest)) if label.contains(char::is_alphabetic) => (Some(label), rest),
        _ => (None, line),
    };
    let words = rest.split([' ', ':']).map(|word| word.trim_end_matches([',', ';']));
    let mut words: Vec<&str> = words
        .filter(|word| !matches!(*word, "" | "-" | "to"))
        .flat_map(|word| {
            let parts: Vec<&str> = word.split(['-', ',', ';']).collect();
            let is_score = parts.iter().any(|part| is_digits(part)) && !parts.contains(&"");
            if is_score && read_count(word).is_err() { parts } else { vec![word] }
        })
        .collect();
    let is_number = |word: &&str| {
        word.contains(|mark: char| mark.is_ascii_digit()) && !word.contains(char::is_alphabetic)
    };
    let counts = words.split_off(words.iter().position(is_number).unwrap_or(words.len()));
    let name = label.into_iter().chain(words).collect::<Vec<_>>().join(" ");
    (Some(name).filter(|name| !name.is_empty()), counts.into_iter().map(str::to_owned).collect())
}
