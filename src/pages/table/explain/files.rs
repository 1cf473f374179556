//! The heat map as files to keep.

use super::heat::{Shade, figure, has_figures, opacity, parts, shade};
use super::{OPENER, REPLIER, Solved};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::{Answer, Colour, Span, Table};

pub const TITLE: &str = "Matchup table";

/// A line for each matchup, so that every chance can be given exactly.
pub fn csv(solved: &Solved) -> String {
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
    Table::new(TITLE, &["Opening", "Reply", "Reply wins", "Best reply"], rows).csv()
}

pub fn svg(solved: &Solved) -> String {
    let poster = Poster::new(solved);
    let (right, bottom) = poster.corner(solved.openings.len(), solved.replies.len());
    let caption = "Openings in rows. The reply’s chance: red under 1/2, blue over. Best replies are outlined.";
    let width = right.max(Drawing::text_width(caption));
    let mut drawing = Drawing::new((width + MARGIN) as u32, (bottom + 3.0 * MARGIN) as u32);
    poster.paint_cells(&mut drawing);
    poster.label_axes(&mut drawing);
    drawing.label((MARGIN, bottom + 1.5 * MARGIN), caption, Colour::Muted, Anchor::Start);
    drawing.svg(TITLE)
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
