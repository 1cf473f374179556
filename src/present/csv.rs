//! Tables as CSV that a spreadsheet opens without turning 7/8 into a date or a cell into a formula.

use num_bigint::BigInt;

use super::document::{AnswerValue, Span, Table, Text};
use super::number::Decimal;
use crate::exact::Fraction;
use crate::link::values::is_digits;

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
        let is_text = match cell.0.as_slice() {
            [Span::Answer(answer)] => matches!(answer.value, AnswerValue::Words(_)),
            spans => matches!(spans, [Span::Pattern(_) | Span::Link { .. }]),
        };
        let field = plain_number(&shown).filter(|_| !is_text).unwrap_or_else(|| as_text(&shown));
        return if split { field + ",," } else { field };
    };
    let whole = |number: &BigInt| as_text(&number.to_string());
    if !split {
        return whole(figure.numer());
    }
    let decimal = Decimal::significant(figure, Decimal::SPREADSHEET_DIGITS);
    format!("{},{},{}", decimal.plain(), whole(figure.numer()), whole(figure.denom()))
}

/// `−1,024` as `-1024`, if the text is just a number or a percentage that a spreadsheet keeps.
pub fn plain_number(shown: &str) -> Option<String> {
    let has_stray_comma = shown.split(',').skip(1).any(|group| {
        group.len() - group.trim_start_matches(|digit: char| digit.is_ascii_digit()).len() != 3
    });
    if has_stray_comma {
        return None;
    }
    let plain = shown.trim_start_matches(['≈', '+', '\u{A0}']).replace('−', "-").replace(',', "");
    let number = plain.trim_end_matches('%');
    let (mantissa, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    (is_kept_whole(whole) && is_digits(places) && is_kept_whole(exponent)).then_some(plain)
}

/// A leading apostrophe is how spreadsheets are told that a cell is text. Some then show it, so it
/// goes only where it is needed.
pub fn guarded(text: &str) -> String {
    if is_misread(text) { format!("'{text}") } else { text.to_owned() }
}

fn as_text(text: &str) -> String {
    let guarded = guarded(text);
    if guarded.contains([',', ';', '"', '\n', '\r']) {
        format!("\"{}\"", guarded.replace('"', "\"\""))
    } else {
        guarded
    }
}

/// Whether a spreadsheet might show something else: a formula, a date, a time or another number.
fn is_misread(text: &str) -> bool {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_truth = ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth));
    let is_value = match text.split(|letter: char| !letter.is_alphabetic()).next() {
        Some(word) if !word.is_empty() => is_month(word),
        _ => text.starts_with(|first: char| first.is_ascii()),
    };
    let has_digit = text.contains(|digit: char| digit.is_ascii_digit());
    !is_kept_whole(text) && (is_formula || is_truth || (is_value && has_digit && !is_prose(text)))
}

/// Whether a word, such as the `to` of `15 to 1`, keeps the numbers round it from making a date.
/// Symbols are named in capitals, and might be months in any language, so they never count.
fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    text.split(' ').any(|word| is_word(word) && !is_month(word) && !matches!(word, "am" | "pm"))
}

fn is_month(word: &str) -> bool {
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let word = word.to_ascii_lowercase();
    word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(&word))
}

/// Whether this is a whole number that keeps all its digits, which leading zeros would not.
fn is_kept_whole(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    is_digits(digits)
        && digits.len() <= Decimal::SPREADSHEET_DIGITS as usize
        && (digits == "0" || !digits.starts_with('0'))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::fraction;
    use crate::present::document::Answer;

    /// The text's field, which must be the same as a pattern and as plain text.
    fn field(text: &str) -> String {
        let field = fields(&Span::Pattern(text.into()).into(), false);
        assert_eq!(field, fields(&text.into(), false));
        field
    }

    #[test]
    fn what_a_spreadsheet_keeps_is_not_guarded() {
        let numbers = ["11", "0", "-1", "123456789012345"];
        let words = ["15 to 1", "≈\u{A0}1.5 to 1", "7-7 or 7-8", "HTH", "MAY", "S1-S2", "Heap 1"];
        for text in numbers.into_iter().chain(words) {
            assert_eq!(field(text), text);
        }
    }

    #[test]
    fn what_a_spreadsheet_would_change_is_guarded() {
        let numbers = ["007", "1234567890123456", "1E5", "(5)", "TRUE"];
        let dates = ["7/8", "7-7", "1-2-3", "1:2", "1-MAR", "SEPT-2", "DEC1", "1 may", "5 pm"];
        let formulas = ["=A", "+A", "@A", "\t=A", "-1-2", "-1 or 2"];
        for text in numbers.into_iter().chain(dates).chain(formulas) {
            assert_eq!(field(text), format!("'{text}"));
        }
    }

    #[test]
    fn a_list_of_numbers_is_not_one_number() {
        assert_eq!(field("3,4,5"), r#""'3,4,5""#);
        let heaps = Answer::phrase("1,200".to_owned(), "1,200".to_owned());
        assert_eq!(fields(&heaps.into(), false), r#""'1,200""#);
    }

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
