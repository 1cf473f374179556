//! Text laid out with nothing but spaces and lines.

use std::fmt;

/// The text with plain spaces, which a search in a terminal finds.
pub fn with_plain_spaces(text: &impl fmt::Display) -> String {
    text.to_string().replace('\u{A0}', " ")
}

/// Rows of as many cells each, lined up.
pub fn columns(rows: &[Vec<String>]) -> String {
    /// A wider cell runs on, and does not push every other row along with it.
    const WIDEST: usize = 64;
    // A cell that ends its line may be as long as it likes.
    let width = |column: usize| {
        let followed =
            rows.iter().filter(|row| row[column + 1..].iter().any(|cell| !cell.is_empty()));
        followed
            .map(|row| row[column].chars().count())
            .filter(|&width| width <= WIDEST)
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The text cut into lines that each fit. Only a word that is too long for any line is split.
pub fn wrapped(text: &str, fits: impl Fn(&str) -> bool) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for letter in text.chars() {
        line.push(letter);
        if letter != ' ' && !fits(&line) {
            let end = line.rfind(' ').unwrap_or(line.len() - letter.len_utf8());
            lines.push(line.drain(..end).collect());
            line.drain(..line.len() - line.trim_start().len());
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}
