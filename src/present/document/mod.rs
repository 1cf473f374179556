//! The few kinds of thing that an explanation is made of.

mod answer;
mod summary;
mod text;

use serde::{Deserialize, Serialize};

use super::chart::Drawing;

pub use super::colour::{Colour, colour_name};
pub use answer::{Answer, AnswerValue};
pub use summary::{Outcome, Pace, Summary};
pub use text::{Math, Span, Text};
pub(crate) use text::{TextWriter, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Block {
    /// A heading within a card.
    Heading(String),
    Paragraph(Text),
    /// A quieter paragraph: a caption, or why something is left out.
    Note(Text),
    List(Vec<Text>),
    Formula(Math),
    Table(Table),
    Chart(Chart),
    /// Blocks that stay folded until the visitor asks.
    Details {
        summary: String,
        blocks: Vec<Self>,
    },
}

/// What one section of a page says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SectionContent {
    /// Its result in a few words, for the line that it is folded into. It may be empty.
    pub subtitle: String,
    pub blocks: Vec<Block>,
}

impl From<Vec<Block>> for SectionContent {
    fn from(blocks: Vec<Block>) -> Self {
        Self { subtitle: String::new(), blocks }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub drawing: Drawing,
    /// What the chart shows, in a sentence beneath it.
    pub caption: Text,
    /// The same facts as a table: the text equivalent and the CSV. Its title is the chart's.
    pub data: Table,
}

/// Rows of cells. The first cell of a row is its heading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// Names the table for screen readers, and names its file.
    pub title: String,
    /// What the command calls it as a data set, where that is not the name of its section.
    pub name: Option<String>,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Text>>,
    /// Whether to offer it as CSV.
    pub downloads: bool,
    /// What its rows leave out, for whoever gets it without the words round it.
    pub omission: Option<String>,
}

impl Table {
    pub fn new(title: &str, columns: &[&str], rows: Vec<Vec<Text>>) -> Self {
        let columns = columns.iter().map(|&column| column.to_owned()).collect();
        Self { title: title.to_owned(), columns, rows, downloads: true, ..Self::default() }
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// For a table that is part of an argument, and no use in a spreadsheet.
    pub fn without_download(self) -> Self {
        Self { downloads: false, ..self }
    }
}

/// The name of a data set that has this place, from 0, among its like: `replies`, `replies-2`.
pub fn numbered(name: &str, place: usize) -> String {
    if place == 0 { name.to_owned() } else { format!("{name}-{}", place + 1) }
}

/// The tables of these blocks, and those of their charts. Any that has no name is given this one.
pub fn tables_in(blocks: Vec<Block>, name: &str) -> Vec<Table> {
    let in_block = |block| match block {
        Block::Table(table) | Block::Chart(Chart { data: table, .. }) => {
            vec![if table.name.is_some() { table } else { table.named(name) }]
        }
        Block::Details { blocks, .. } => tables_in(blocks, name),
        _ => Vec::new(),
    };
    blocks.into_iter().flat_map(in_block).collect()
}

/// The value of each answer in these blocks that has a `data-answer` name.
pub fn named_answers_in(blocks: &[Block]) -> impl Iterator<Item = (String, AnswerValue)> + use<> {
    answers_in(blocks).into_iter().filter_map(|answer| Some((answer.name?, answer.value)))
}

/// Every answer in these blocks.
pub fn answers_in(blocks: &[Block]) -> Vec<Answer> {
    let in_texts =
        |texts: &[Text]| texts.iter().flat_map(Text::answers).cloned().collect::<Vec<_>>();
    let in_block = |block: &Block| match block {
        Block::Paragraph(text) | Block::Note(text) => text.answers().cloned().collect(),
        Block::List(texts) => in_texts(texts),
        Block::Table(table) => in_texts(&table.rows.concat()),
        Block::Details { blocks, .. } => answers_in(blocks),
        Block::Heading(_) | Block::Formula(_) | Block::Chart(_) => Vec::new(),
    };
    blocks.iter().flat_map(in_block).collect()
}

/// The sentences, captions and formulas of a document, a line for each block.
#[cfg(test)]
pub fn words(blocks: &[Block]) -> String {
    let said = blocks.iter().filter_map(|block| match block {
        Block::Paragraph(text) | Block::Note(text) => Some(text.to_string()),
        Block::List(items) => Some(Text::list(items.clone(), ", ").to_string()),
        Block::Chart(chart) => Some(chart.caption.to_string()),
        Block::Formula(math) => Some(math.to_string()),
        Block::Details { blocks, .. } => Some(words(blocks)),
        Block::Heading(_) | Block::Table(_) => None,
    });
    said.collect::<Vec<_>>().join("\n").replace('\u{A0}', " ")
}

/// The rows of a document's tables and charts, as `cell | cell`.
#[cfg(test)]
pub fn rows(blocks: &[Block]) -> Vec<String> {
    let rows = blocks.iter().flat_map(|block| match block {
        Block::Table(table) | Block::Chart(Chart { data: table, .. }) => &table.rows[..],
        _ => &[],
    });
    rows.map(|row| Text::joined(row.clone(), " | ").to_string().replace('\u{A0}', " ")).collect()
}
