//! The heat map, on the page and as files: the opener in rows, and the replier's chance in the cells.

use num_traits::Zero;
use serde::{Deserialize, Serialize};

use super::{OPENER, REPLIER, Solved, race_link};
use crate::exact::{Budget, Fraction};
use crate::games::race::{Race, RacePosition};
use crate::games::table::Matchups;
use crate::pattern::Pattern;
use crate::present::chart::{Anchor, Drawing, Figure, Paint, Path};
use crate::present::document::{Answer, Block, Colour, Span, Table, Text, text};

/// A row and a column.
pub type Place = (usize, usize);

/// How far a chance is from one half, from −100 for none to 100 for a certainty.
pub type Shade = i8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeatMap {
    pub table: Matchups,
    /// By row and then column.
    pub shades: Vec<Vec<Shade>>,
    /// Where the read-out starts.
    pub start: Place,
    pub detail: Detail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Detail {
    /// There is room for a figure in every cell.
    Figures { openings: Vec<String>, replies: Vec<String>, cells: Vec<Vec<Cell>> },
    /// There is room only for colours, with the axes cut into equal, labelled parts.
    Picture {
        row_parts: Vec<String>,
        column_parts: Vec<String>,
        /// Strokes through the best replies, with a cell as the unit.
        best_replies: Path,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub figure: String,
    /// Whether the reply copies the opening, so that there is no race to speak of.
    pub is_mirror: bool,
    pub is_best: bool,
    pub link: String,
}

/// Whether a table is small enough to have figures, and so to be simulated.
pub fn has_figures(table: &Matchups) -> bool {
    const MOST_PATTERNS: u32 = 16;
    Pattern::count(&table.source, table.length.max(table.against))
        .is_some_and(|count| count <= MOST_PATTERNS)
}

impl HeatMap {
    pub fn of(solved: &Solved) -> Self {
        let rows = &solved.solution.rows;
        let shades_in =
            |row| (0..solved.replies.len()).map(|column| shade(solved, (row, column))).collect();
        Self {
            table: solved.table.clone(),
            shades: (0..rows.len()).map(shades_in).collect(),
            start: (0, rows[0].best_replies.first().copied().unwrap_or(0)),
            detail: if has_figures(solved.table) { figures(solved) } else { picture(solved) },
        }
    }

    /// The number of rows and of columns.
    pub fn size(&self) -> Place {
        (self.shades.len(), self.shades[0].len())
    }

    /// Red, green, blue and opacity for each cell, row by row.
    pub fn pixels(&self) -> Vec<u8> {
        let pixel = |&shade: &Shade| {
            let [red, green, blue] = colour(shade);
            [red, green, blue, (u32::from(opacity(shade)) * 255 / 100) as u8]
        };
        self.shades.iter().flatten().flat_map(pixel).collect()
    }
}

/// The opener's red or the replier's blue, in tones that suit both themes.
fn colour(shade: Shade) -> [u8; 3] {
    if shade < 0 { [214, 84, 60] } else { [52, 128, 204] }
}

/// In percent, and never too dark to carry text. The root brings out small edges, which most are.
fn opacity(shade: Shade) -> u8 {
    ((u32::from(shade.unsigned_abs()) * 100).isqrt() * 2 / 3) as u8
}

/// A CSS colour.
pub fn wash(shade: Shade) -> String {
    let [red, green, blue] = colour(shade);
    format!("rgb({red} {green} {blue} / {}%)", opacity(shade))
}

/// The legend's colours. Plain steps print wherever the cells do, which a gradient need not.
pub fn scale() -> impl Iterator<Item = String> {
    (-100..=100).step_by(25).map(wash)
}

/// Where a key leads from `place`, in a map of this size.
pub fn step((row, column): Place, key: &str, (rows, columns): Place) -> Option<Place> {
    let leap = rows.div_ceil(8);
    let (row, column) = match key {
        "ArrowUp" => (row.saturating_sub(1), column),
        "ArrowDown" => (row + 1, column),
        "ArrowLeft" => (row, column.saturating_sub(1)),
        "ArrowRight" => (row, column + 1),
        "PageUp" => (row.saturating_sub(leap), column),
        "PageDown" => (row + leap, column),
        "Home" => (row, 0),
        "End" => (row, columns),
        _ => return None,
    };
    Some((row.min(rows - 1), column.min(columns - 1)))
}

fn shade(solved: &Solved, (row, column): Place) -> Shade {
    if solved.is_mirror(row, column) {
        return 0;
    }
    (solved.solution.rows[row].cells[column].approximate() * 200.0 - 100.0).round() as Shade
}

fn figure(solved: &Solved, (row, column): Place) -> String {
    if solved.is_mirror(row, column) {
        return "same".to_owned();
    }
    Answer::chance(&solved.solution.rows[row].cells[column].fraction()).shown()
}

fn figures(solved: &Solved) -> Detail {
    let (rows, columns) = (0..solved.openings.len(), 0..solved.replies.len());
    let cell = |row: usize, column| Cell {
        figure: figure(solved, (row, column)),
        is_mirror: solved.is_mirror(row, column),
        is_best: solved.solution.rows[row].best_replies.contains(&column),
        link: solved.link(row, column),
    };
    Detail::Figures {
        openings: rows.clone().map(|row| solved.opening(row)).collect(),
        replies: columns.clone().map(|column| solved.reply(column)).collect(),
        cells: rows.map(|row| columns.clone().map(|column| cell(row, column)).collect()).collect(),
    }
}

fn picture(solved: &Solved) -> Detail {
    // WebKit scales the stroke of a path of no length, which would blow a dot up into a blob.
    const SHORTEST: f64 = 0.1;
    let mut best_replies = Path::default();
    for (index, row) in solved.solution.rows.iter().enumerate() {
        for run in row.best_replies.chunk_by(|&column, &next| next == column + 1) {
            let start = [run[0] as f64 + 0.5, index as f64 + 0.5];
            let length = ((run.len() - 1) as f64).max(SHORTEST);
            best_replies = best_replies.then('M', &start).then('h', &[length]);
        }
    }
    let Matchups { length, against, .. } = *solved.table;
    Detail::Picture {
        row_parts: parts(solved.table, length),
        column_parts: parts(solved.table, against),
        best_replies,
    }
}

/// The first symbols that cut an axis into a few parts, or nothing if even one makes too many.
fn parts(table: &Matchups, length: usize) -> Vec<String> {
    const ROOMY: u32 = 6;
    let source = &table.source;
    if source.size() > if source.needs_separator() { 12 } else { 26 } {
        return Vec::new();
    }
    let is_roomy =
        |&shown: &usize| Pattern::count(source, shown).is_some_and(|count| count <= ROOMY);
    let shown = (1..=length).rev().find(is_roomy).unwrap_or(1);
    let more = if shown < length && is_roomy(&shown) { "…" } else { "" };
    Pattern::all(source, shown).map(|start| source.spell(&start) + more).collect()
}

/// One cell in full.
pub fn readout(race: &Race, budget: &mut Budget) -> Option<Vec<Block>> {
    let odds = race.odds_within(RacePosition::START, budget).ok()?;
    let pattern =
        |player: usize, colour| Span::Strong(colour, race.source.spell(&race.patterns[player]));
    let result = text!(
        "Against {opening}, the reply {reply} wins with chance {wins} and loses with {loses}",
        opening = pattern(0, OPENER),
        reply = pattern(1, REPLIER),
        wins = Answer::chance(&odds.wins[1]),
        loses = Answer::chance(&odds.wins[0]),
    );
    let possible = |chance: &Fraction| (!chance.is_zero()).then(|| Answer::chance(chance));
    let tie = possible(&odds.tie).map(|tie| text!("they tie with {tie}", tie));
    let never = possible(&odds.never).map(|never| text!("it never ends with {never}", never));
    let results = Text::joined([result, tie.into(), never.into()], "; ");
    let link =
        Span::Link { label: "Open\u{A0}this\u{A0}race".to_owned(), link: race_link(race.clone()) };
    Some(vec![Block::Paragraph(text!("{results}. {link}", results, link))])
}

pub const TITLE: &str = "Matchup table";

/// A line for each matchup, so that every chance can be given exactly.
pub fn cells(solved: &Solved) -> Table {
    let mut rows = Vec::new();
    for (index, row) in solved.solution.rows.iter().enumerate() {
        for (column, cell) in row.cells.iter().enumerate() {
            rows.push(vec![
                Span::Pattern(solved.opening(index)).into(),
                Span::Pattern(solved.reply(column)).into(),
                Answer::chance(&cell.fraction()).into(),
                if row.best_replies.contains(&column) { "yes" } else { "no" }.into(),
            ]);
        }
    }
    Table::new(TITLE, &["Opening", "Reply", "Reply wins", "Best reply"], rows).named("cells")
}

pub fn poster(solved: &Solved) -> Figure {
    let poster = Poster::new(solved);
    let (right, bottom) = poster.corner(solved.openings.len(), solved.replies.len());
    let mut drawing = Drawing::new((right + MARGIN) as u32, (bottom + MARGIN) as u32);
    poster.paint_cells(&mut drawing);
    poster.label_axes(&mut drawing);
    let caption = "The chance that the reply along the top beats the opening down the side: red is \
                   under 1/2, and blue is over. Best replies are outlined.";
    Figure { title: TITLE.to_owned(), drawing, caption: caption.to_owned() }
}

const MARGIN: f64 = 12.0;
const TOP: f64 = 32.0;

struct Poster<'a> {
    solved: &'a Solved<'a>,
    row_labels: Vec<String>,
    column_labels: Vec<String>,
    /// Row by row, or none where there is no room.
    figures: Vec<String>,
    left: f64,
    cell: (f64, f64),
}

impl<'a> Poster<'a> {
    fn new(solved: &'a Solved<'a>) -> Self {
        const SIDE: usize = 768;
        let (table, rows, columns) = (solved.table, solved.openings.len(), solved.replies.len());
        let mut poster = Self {
            solved,
            row_labels: parts(table, table.length),
            column_labels: parts(table, table.against),
            figures: Vec::new(),
            left: 0.0,
            cell: ((SIDE / columns) as f64, (SIDE / rows) as f64),
        };
        if has_figures(table) {
            poster.row_labels = (0..rows).map(|row| solved.opening(row)).collect();
            poster.column_labels = (0..columns).map(|column| solved.reply(column)).collect();
            poster.figures = (0..rows * columns)
                .map(|cell| figure(solved, (cell / columns, cell % columns)))
                .collect();
            poster.cell = (
                Drawing::widest(poster.figures.iter().chain(&poster.column_labels)).ceil() + MARGIN,
                TOP,
            );
        }
        poster.left = Drawing::widest(&poster.row_labels).ceil() + 2.0 * MARGIN;
        poster
    }

    fn corner(&self, row: usize, column: usize) -> (f64, f64) {
        (self.left + column as f64 * self.cell.0, TOP + row as f64 * self.cell.1)
    }

    /// Each shade is one path, which keeps a large file small.
    fn paint_cells(&self, drawing: &mut Drawing) {
        let (width, height) = self.cell;
        let mut by_shade = vec![Path::default(); 201];
        let mut best = Path::default();
        for (index, row) in self.solved.solution.rows.iter().enumerate() {
            for column in 0..row.cells.len() {
                let (x, y) = self.corner(index, column);
                let path =
                    &mut by_shade[shade(self.solved, (index, column)).abs_diff(-100) as usize];
                *path = std::mem::take(path).rectangle(x, y, width, height);
                if row.best_replies.contains(&column) {
                    best = best.rectangle(x, y, width, height);
                }
            }
        }
        let shades = (-100..=100).zip(by_shade);
        for (shade, path) in shades.filter(|(_, path): &(Shade, Path)| !path.data().is_empty()) {
            let colour = if shade < 0 { OPENER } else { REPLIER };
            drawing.path(path, colour, Paint::Wash(opacity(shade)));
        }
        drawing.path(best, Colour::Text, Paint::Line);
        let columns = self.solved.replies.len();
        for (cell, figure) in self.figures.iter().enumerate() {
            let (x, y) = self.corner(cell / columns, cell % columns);
            let centre = (x + width / 2.0, y + height / 2.0);
            drawing.label(centre, figure, Colour::Text, Anchor::Middle);
        }
    }

    fn label_axes(&self, drawing: &mut Drawing) {
        let (right, bottom) = self.corner(self.solved.openings.len(), self.solved.replies.len());
        let middle = |index: usize, labels: &[String]| (index as f64 + 0.5) / labels.len() as f64;
        for (index, label) in self.row_labels.iter().enumerate() {
            let y = TOP + (bottom - TOP) * middle(index, &self.row_labels);
            drawing.bold_label((self.left - MARGIN / 2.0, y), label, OPENER, Anchor::End);
        }
        for (index, label) in self.column_labels.iter().enumerate() {
            let x = self.left + (right - self.left) * middle(index, &self.column_labels);
            drawing.bold_label((x, TOP - MARGIN), label, REPLIER, Anchor::Middle);
        }
    }
}
