//! Tables as CSV that a spreadsheet opens without turning 7/8 into a date or a cell into a formula.

use num_bigint::BigInt;

use super::document::{Span, Table, Text};
use super::number::Decimal;
use crate::exact::Fraction;

/// Tells Excel that the file is UTF-8.
const BYTE_ORDER_MARK: char = '\u{FEFF}';

impl Table {
    /// A column that holds fractions becomes three: a decimal, a numerator and a denominator.
    pub fn csv(&self) -> String {
        let has_fractions = |column: usize| {
            self.rows.iter().any(|row| {
                row.get(column).and_then(figure).is_some_and(|figure| !figure.is_integer())
            })
        };
        let split: Vec<bool> = (0..self.columns.len()).map(has_fractions).collect();
        let head = self.columns.iter().zip(&split).flat_map(|(column, &split)| {
            let suffixes: &[&str] = if split { &["", " numerator", " denominator"] } else { &[""] };
            suffixes.iter().map(move |suffix| as_text(&format!("{column}{suffix}")))
        });
        let mut csv = format!("{BYTE_ORDER_MARK}{}\r\n", head.collect::<Vec<_>>().join(","));
        for row in &self.rows {
            let cells: Vec<String> =
                row.iter().zip(&split).map(|(cell, &split)| fields(cell, split)).collect();
            csv += &cells.join(",");
            csv += "\r\n";
        }
        csv
    }
}

fn figure(cell: &Text) -> Option<&Fraction> {
    match cell.0.as_slice() {
        [Span::Answer(answer)] => answer.figure(),
        _ => None,
    }
}

fn fields(cell: &Text, split: bool) -> String {
    let Some(figure) = figure(cell) else {
        let shown = cell.to_string();
        let is_pattern = matches!(cell.0.as_slice(), [Span::Pattern(_) | Span::Link { .. }]);
        let field = plain_number(&shown).filter(|_| !is_pattern).unwrap_or_else(|| as_text(&shown));
        return if split { field + ",," } else { field };
    };
    let whole = |number: &BigInt| match number.to_string() {
        digits if digits.len() > Decimal::SPREADSHEET_DIGITS as usize => as_text(&digits),
        digits => digits,
    };
    if !split {
        return whole(figure.numer());
    }
    let decimal = Decimal::significant(figure, Decimal::SPREADSHEET_DIGITS);
    format!("{},{},{}", decimal.plain(), whole(figure.numer()), whole(figure.denom()))
}

/// `−1,024` as `-1024`, if the text is just a number or a percentage.
fn plain_number(shown: &str) -> Option<String> {
    let plain = shown.trim_start_matches(['≈', '+', '\u{A0}']).replace('−', "-").replace(',', "");
    let unsigned = plain.strip_prefix('-').unwrap_or(&plain).trim_end_matches('%');
    let (mantissa, exponent) = unsigned.split_once('e').unwrap_or((unsigned, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    (is_digits(&mantissa.replacen('.', "", 1)) && is_digits(exponent.trim_start_matches('-')))
        .then_some(plain)
}

/// A leading apostrophe is how spreadsheets are told that a cell is text.
fn as_text(text: &str) -> String {
    let is_risky =
        text.starts_with(|first: char| first.is_ascii_digit() || "=+-@\t\r".contains(first));
    let guarded = if is_risky { format!("'{text}") } else { text.to_owned() };
    if guarded.contains([',', ';', '"', '\n', '\r']) {
        format!("\"{}\"", guarded.replace('"', "\"\""))
    } else {
        guarded
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::fraction;
    use crate::present::document::Answer;

    #[test]
    fn no_cell_becomes_a_date_or_a_formula() {
        let rows = vec![
            vec![
                Span::Pattern("7-7".into()).into(),
                Answer::chance(&fraction(7, 8)).into(),
                "1,024".into(),
            ],
            vec![
                Span::Pattern("007".into()).into(),
                Answer::chance(&fraction(1, 1u64 << 60)).into(),
                "−3".into(),
            ],
            vec!["=SUM(A1,\"x\")".into(), "none".into(), "1/2".into()],
        ];
        let csv = Table::new("Test", &["Pattern", "Chance", "Count"], rows).csv();
        assert_eq!(
            csv.lines().collect::<Vec<_>>(),
            [
                "\u{FEFF}Pattern,Chance,Chance numerator,Chance denominator,Count",
                "'7-7,0.875,7,8,1024",
                "'007,8.67361737988404e-19,1,'1152921504606846976,-3",
                r#""'=SUM(A1,""x"")",none,,,'1/2"#,
            ]
        );
    }
}
