//! A report for people to read: in a terminal, or as Markdown.

use std::fmt::Display;

use super::{Report, paragraphs};
use crate::chance::Run;
use crate::exact::fraction;
use crate::jobs::Simulated;
use crate::present::document::{Answer, AnswerValue, Block, Outcome, Table, Text, text};
use crate::present::markup::Markup;
use crate::present::number::{grouped, percent};
use crate::present::words::GAME;

/// A longer fraction would swamp the others.
const LONGEST_FRACTION: usize = 40;

impl Report {
    /// The sentence, the figures, and any simulation.
    pub fn in_plain_text(&self) -> String {
        let remark = self.unsolved().map_or_else(|| self.summary.remark.clone(), Text::from);
        let headline = Text::joined([self.summary.sentence.clone(), remark], "\n");
        let mut parts =
            vec![self.reading(), unbroken(&headline), columns(&self.figure_rows(LONGEST_FRACTION))];
        if let Some((run, simulated)) = &self.played {
            parts.push(format!("{}\n{}", played_line(*run), columns(&count_rows(*run, simulated))));
            parts.extend(paragraphs(&simulated.remarks).map(unbroken));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    /// The same, with all the working.
    pub fn in_markdown(&self) -> String {
        let table = |columns: &[&str], rows: Vec<Vec<String>>| {
            let rows: Vec<Vec<Text>> =
                rows.into_iter().map(|row| row.into_iter().map(Text::from).collect()).collect();
            (!rows.is_empty()).then(|| Block::Table(Table::new("", columns, rows)))
        };
        let stop = Some(".").filter(|_| !self.sentence().ends_with('.'));
        let headline = text!("{sentence}{stop}", sentence = self.summary.sentence.clone(), stop);
        let mut blocks = vec![
            Block::Heading(self.subject.clone()),
            Block::Paragraph(Text::sentences([headline, self.summary.remark.clone()])),
        ];
        blocks.extend(table(&["Answer", "Exact", "Decimal"], self.figure_rows(usize::MAX)));
        blocks.extend(self.summary.details.clone());
        let reasons = self.settings.explanation(&self.summary);
        blocks.extend((!reasons.is_empty()).then(|| Block::Heading("Why".to_owned())));
        blocks.extend(reasons);
        if let Some((run, simulated)) = &self.played {
            blocks.push(Block::Heading("By simulation".to_owned()));
            blocks.push(Block::Paragraph(played_line(*run).into()));
            blocks.extend(table(&["Outcome", "Games", "Share"], count_rows(*run, simulated)));
            blocks.extend(simulated.remarks.clone());
        }
        Markup::Markdown.write(&blocks)
    }

    /// As on the page, an outcome that cannot happen is left out.
    fn figure_rows(&self, longest: usize) -> Vec<Vec<String>> {
        let mut summary = self.summary.clone();
        summary.outcomes.retain(Outcome::is_shown);
        let row = |answer: Answer| {
            let (exact, decimal) = (answer.value.to_string(), answer.value.decimal());
            let is_long = exact.len() > longest && matches!(answer.value, AnswerValue::Number(_));
            let decimal = decimal.filter(|it| it.plain() != exact || is_long).map(|decimal| {
                format!("{} {}", if decimal.is_exact { '=' } else { '≈' }, decimal.plain())
            });
            let digits = exact.bytes().filter(u8::is_ascii_digit).count();
            let exact =
                if is_long { format!("({} digits: see --json)", grouped(digits)) } else { exact };
            Some(vec![answer.name?, exact, decimal.unwrap_or_default()])
        };
        summary.answers().into_iter().filter_map(row).collect()
    }
}

fn played_line(run: Run) -> String {
    format!("Played {} with seed {}.", GAME.counted(run.games), run.seed)
}

fn count_rows(run: Run, simulated: &Simulated) -> Vec<Vec<String>> {
    let row = |(name, count): &(String, u64)| {
        vec![name.clone(), grouped(*count), unbroken(&percent(&fraction(*count, run.games)))]
    };
    simulated.counts.iter().map(row).collect()
}

/// With plain spaces, which a search in a terminal finds.
pub fn unbroken(text: &impl Display) -> String {
    text.to_string().replace('\u{A0}', " ")
}

/// Rows of as many cells each, lined up.
pub fn columns(rows: &[Vec<String>]) -> String {
    // A cell that ends its line may be as long as it likes.
    let width = |column: usize| {
        let followed = rows.iter().filter(|row| row[column + 1..].iter().any(|it| !it.is_empty()));
        followed.map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
