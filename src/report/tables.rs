//! Figures and tables as plain text.

use std::iter;

use crate::present::document::{Answer, AnswerValue, Block, Table, Text};
use crate::present::number::grouped;
use crate::present::plain::{columns, with_plain_spaces};

/// A longer fraction would swamp the others.
pub const LONGEST_FRACTION: usize = 40;

/// A value in full, unless it is a fraction past the `longest`, and its decimal if that says more.
pub fn exact_and_decimal(value: &AnswerValue, longest: usize) -> [String; 2] {
    let exact = value.to_string();
    if let AnswerValue::Proved(_) = value {
        return [format!("≈ {exact}"), String::new()];
    }
    let is_long = exact.len() > longest && matches!(value, AnswerValue::Number(_));
    let decimal = value.decimal().filter(|decimal| decimal.plain() != exact || is_long);
    let decimal = decimal.map_or_else(String::new, |decimal| {
        format!("{} {}", if decimal.is_exact { '=' } else { '≈' }, decimal.plain())
    });
    if !is_long {
        return [exact, decimal];
    }
    let digits = exact.bytes().filter(u8::is_ascii_digit).count();
    [format!("({} digits: see --json)", grouped(digits)), decimal]
}

/// A table with just one column of answers has room for each in full, with its decimal and its
/// name. Any other is left as it is.
pub fn spelled_out(table: &Table, longest: usize) -> Table {
    fn answer_in(cell: &Text) -> Option<&Answer> {
        cell.answers().next()
    }
    let has_answers =
        |&column: &usize| table.rows.iter().any(|row| answer_in(&row[column]).is_some());
    let [column] = (0..table.columns.len()).filter(has_answers).collect::<Vec<_>>()[..] else {
        return table.clone();
    };
    let mut table = table.clone();
    table.columns.insert(column + 1, "Decimal".to_owned());
    table.columns.push("Name".to_owned());
    for row in &mut table.rows {
        let answer = answer_in(&row[column]).cloned();
        let [exact, decimal] = match answer.as_ref().map(|answer| &answer.value) {
            None | Some(AnswerValue::Words(_)) => [row[column].to_string(), String::new()],
            Some(value) => exact_and_decimal(value, longest),
        };
        row.splice(column..=column, [exact.into(), decimal.into()]);
        row.push(answer.and_then(|answer| answer.name).into());
    }
    table
}

/// The headings, tables and notes of a summary. The table that opens it speaks for itself, and has
/// no headings to its columns.
pub fn details_in_plain_text(details: &[Block]) -> String {
    let part = |(place, block): (usize, &Block)| match block {
        Block::Heading(heading) => Some(format!("{heading}\n")),
        Block::Paragraph(text) | Block::Note(text) => Some(with_plain_spaces(text) + "\n\n"),
        Block::List(items) => {
            Some(items.iter().map(with_plain_spaces).collect::<Vec<_>>().join("\n") + "\n\n")
        }
        Block::Formula(math) => Some(with_plain_spaces(math) + "\n\n"),
        Block::Table(table) => {
            let Table { columns: headings, rows, .. } = spelled_out(table, LONGEST_FRACTION);
            let rows = rows.iter().map(|row| row.iter().map(with_plain_spaces).collect());
            let lines: Vec<_> = iter::once(headings).filter(|_| place > 0).chain(rows).collect();
            Some(columns(&lines) + "\n\n")
        }
        _ => None,
    };
    details.iter().enumerate().filter_map(part).collect::<String>().trim_end().to_owned()
}
