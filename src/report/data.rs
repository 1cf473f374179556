//! A page's tables as data sets, in which each figure is a number beside its exact value.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::Complaint;
use crate::link::quoted;
use crate::present::csv::{guarded, plain_number};
use crate::present::document::{AnswerValue, Span, Table, Text, numbered};
use crate::present::number::grouped;
use crate::present::plain::with_plain_spaces;
use crate::present::words::listed;

/// Which data sets to give.
#[derive(Clone, PartialEq, Eq)]
pub enum Wanted {
    /// Those that come with the answers, and so cost no more work.
    OfTheSummary,
    /// All that are not too long.
    Usual,
    All,
    Named(Vec<String>),
}

/// A link's data sets, by their names.
#[derive(Default, Serialize)]
pub(super) struct Data {
    #[serde(rename = "data")]
    pub sets: IndexMap<String, DataSet>,
    /// What is missing from them, in sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<String>,
}

impl Data {
    const MOST_ROWS_UNASKED: usize = 5_000;
    /// In all. A program that only wants the answers may have room for no more than a megabyte.
    const MOST_BYTES_UNASKED: usize = 500_000;

    pub fn choose(tables: Vec<Table>, wanted: &Wanted) -> Result<Self, Complaint> {
        let (mut tables, mut data) = (by_name(tables), Self::default());
        if let Wanted::Named(names) = wanted {
            if let Some(unknown) = names.iter().find(|name| !tables.contains_key(*name)) {
                let known = match &tables.into_keys().collect::<Vec<_>>()[..] {
                    [] => "none".to_owned(),
                    known => listed(known),
                };
                return Err(Complaint(format!(
                    "There is no data set {}. This game has {known}.",
                    quoted(unknown)
                )));
            }
            tables.retain(|name, _| names.contains(name));
        }
        let (most_rows, mut room) = match wanted {
            Wanted::Usual => (Self::MOST_ROWS_UNASKED, Self::MOST_BYTES_UNASKED),
            _ => (usize::MAX, usize::MAX),
        };
        for (name, table) in tables {
            let set = (table.rows.len() <= most_rows).then(|| DataSet::of(&table));
            let Some(set) = set.filter(|set| set.bytes() <= room) else {
                let rows = grouped(table.rows.len());
                data.left_out.push(format!("{name}: Add --data {name} for its {rows} rows."));
                continue;
            };
            room -= set.bytes();
            data.left_out.extend(
                table
                    .omission
                    .iter()
                    .map(|omission| with_plain_spaces(&format!("{name}: {omission}"))),
            );
            data.sets.insert(name, set);
        }
        if *wanted == Wanted::OfTheSummary {
            data.left_out.push("Add --data all, or --data NAME, for more data sets.".to_owned());
        }
        Ok(data)
    }
}

/// Two sections may show the same rows, which are given once.
fn by_name(tables: Vec<Table>) -> IndexMap<String, Table> {
    let mut named = IndexMap::<String, Table>::new();
    for mut table in tables {
        let name = table.name.take().unwrap_or_default();
        if named.get(&name).is_none_or(|known| known.rows != table.rows) {
            insert_apart(&mut named, &name, table);
        }
    }
    named
}

/// A name that is taken is given a number.
fn insert_apart<T>(map: &mut IndexMap<String, T>, name: &str, value: T) {
    let mut names = (0..=map.len()).map(|place| numbered(name, place));
    let free = names.find(|name| !map.contains_key(name));
    map.insert(free.expect("there are more names than keys"), value);
}

/// Columns of equal length, by their headings. In JSON it is a list of rows, each an object.
pub(super) struct DataSet(IndexMap<String, Vec<Option<Field>>>);

#[derive(Clone, Serialize)]
#[serde(untagged)]
enum Field {
    Whole(i64),
    Decimal(f64),
    Words(String),
}

impl DataSet {
    fn of(table: &Table) -> Self {
        let mut columns = IndexMap::new();
        for (place, heading) in table.columns.iter().enumerate() {
            let cells: Vec<&Text> = table.rows.iter().map(|row| &row[place]).collect();
            for (suffix, fields) in split(&cells) {
                insert_apart(&mut columns, &(with_plain_spaces(heading) + suffix), fields);
            }
        }
        Self(columns)
    }

    fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = &Option<Field>>> {
        let count = self.0.values().map(Vec::len).min().unwrap_or(0);
        (0..count).map(|row| self.0.values().map(move |column| &column[row]))
    }

    /// About how long it is as JSON.
    fn bytes(&self) -> usize {
        /// Enough for a number, and for the punctuation round a key and its value.
        const EACH: usize = 28;
        let words = |field: &Option<Field>| match field {
            Some(Field::Words(words)) => words.len(),
            _ => 0,
        };
        let column = |(heading, fields): (&String, &Vec<Option<Field>>)| {
            fields.iter().map(|field| EACH + heading.len() + words(field)).sum::<usize>()
        };
        self.0.iter().map(column).sum()
    }

    pub fn csv(&self) -> String {
        let guard = |field: &Option<Field>| match field {
            Some(Field::Words(words)) => Some(Field::Words(guarded(words))),
            other => other.clone(),
        };
        let heading =
            super::csv_rows([self.0.keys().map(|heading| guarded(heading)).collect::<Vec<_>>()]);
        heading + &super::csv_rows(self.rows().map(|row| row.map(guard).collect::<Vec<_>>()))
    }
}

impl Serialize for DataSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_seq(self.rows().map(|row| self.0.keys().zip(row).collect::<IndexMap<_, _>>()))
    }
}

/// What one cell holds, in the order of [`SUFFIXES`].
type Parts = [Option<Field>; 4];

/// A figure's decimal, its exact value, its proved digits, and any words in its place.
const SUFFIXES: [&str; 4] = ["", " exact", " proved", " note"];

/// The columns that a table's column becomes, each with the end of its heading.
fn split(cells: &[&Text]) -> Vec<(&'static str, Vec<Option<Field>>)> {
    let mut parts: Vec<Parts> = cells.iter().map(|cell| parts(cell)).collect();
    // Among words, such as the options of a choice, a number is one more word.
    let has_words = parts.iter().any(|[.., note]| note.is_some());
    if has_words && !cells.iter().any(|cell| is_figure(cell)) {
        return vec![("", cells.iter().map(|cell| words(cell)).collect())];
    }
    let column = |(place, suffix): (usize, &'static str)| {
        let fields: Vec<_> = parts.iter_mut().map(|cell| cell[place].take()).collect();
        (place == 0 || fields.iter().any(Option::is_some)).then_some((suffix, fields))
    };
    SUFFIXES.into_iter().enumerate().filter_map(column).collect()
}

fn is_figure(cell: &Text) -> bool {
    match &cell.0[..] {
        [Span::Answer(answer)] => !matches!(answer.value, AnswerValue::Words(_)),
        spans => matches!(spans, [Span::Float { .. }]),
    }
}

fn parts(cell: &Text) -> Parts {
    let in_full = |value: &AnswerValue| Some(Field::Words(value.to_string()));
    match &cell.0[..] {
        [Span::Answer(answer)] if is_figure(cell) => {
            let decimal = decimal(&answer.value).map(number);
            match &answer.value {
                proved @ AnswerValue::Proved(_) => [decimal, None, in_full(proved), None],
                exact => [decimal, in_full(exact), None, None],
            }
        }
        [Span::Float { value, .. }] => [Some(Field::Decimal(*value)), None, None, None],
        [Span::Plain(shown)] if let Some(value) = read_number(shown) => {
            [Some(number(value)), None, None, None]
        }
        _ => [None, None, None, words(cell)],
    }
}

fn words(cell: &Text) -> Option<Field> {
    let words = with_plain_spaces(cell);
    (!words.is_empty()).then_some(Field::Words(words))
}

fn read_number(shown: &str) -> Option<f64> {
    plain_number(shown)?.replace('%', "e-2").parse().ok()
}

fn number(value: f64) -> Field {
    const LARGEST_WHOLE: f64 = 1e15;
    if value.fract() == 0.0 && value.abs() < LARGEST_WHOLE {
        Field::Whole(value as i64)
    } else {
        Field::Decimal(value)
    }
}

/// The digits that CSV has for an answer, unless they are no number or too large for a float.
pub(super) fn decimal(value: &AnswerValue) -> Option<f64> {
    value.decimal()?.plain().parse().ok().filter(|decimal: &f64| decimal.is_finite())
}
