//! For three heaps: a grid of the first two, showing what the third must be to lose.

use super::SECOND;
use crate::games::dice_nim::LosingMap;
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::{Chart, Colour, Table, Text};

const ROW: f64 = 28.0;
const TOP: f64 = 46.0;
const LEFT: f64 = 62.0;

/// A longer list of sizes would make the squares too wide.
const LONGEST_FACE: usize = 5;

pub(super) fn chart(map: &LosingMap) -> Chart {
    let lists_fit = map.cells.iter().flatten().all(|thirds| list(thirds).len() <= LONGEST_FACE);
    let (drawing, caption) = if lists_fit {
        (
            draw(map, list),
            "Find the first two heaps. The first player loses if the third is a number in that square, and wins if it is not.",
        )
    } else {
        (
            draw(map, |thirds| format!("×{}", thirds.len())),
            "Find the first two heaps. That square counts the sizes of the third on which the first player loses, and the table lists them.",
        )
    };
    Chart { drawing, caption: caption.into(), data: table(map) }
}

fn list(thirds: &[u32]) -> String {
    thirds.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

fn draw(LosingMap { rows, columns, cells }: &LosingMap, face: fn(&[u32]) -> String) -> Drawing {
    let labels =
        cells.iter().flatten().map(|thirds| face(thirds)).chain(columns.iter().map(u32::to_string));
    let pitch = (Drawing::widest(labels) + 10.0).max(ROW);
    let (width, height) = (pitch * cells[0].len() as f64, ROW * cells.len() as f64);
    let mut drawing =
        Drawing::new((LEFT + width.max(2.0 * ROW)) as u32 + 2, (TOP + height) as u32 + 2);
    let centre = |row: usize, column: usize| {
        (LEFT + (column as f64 + 0.5) * pitch, TOP + (row as f64 + 0.5) * ROW)
    };

    drawing.label((LEFT + width / 2.0, 10.0), "Heap 2", Colour::Muted, Anchor::Middle);
    drawing.label((LEFT - 8.0, TOP - 13.0), "Heap 1", Colour::Muted, Anchor::End);
    for (column, size) in columns.iter().enumerate() {
        let (x, _) = centre(0, column);
        drawing.label((x, TOP - 13.0), &size.to_string(), Colour::Text, Anchor::Middle);
    }
    for (row, (size, cells)) in rows.iter().zip(cells).enumerate() {
        drawing.label((LEFT - 8.0, centre(row, 0).1), &size.to_string(), Colour::Text, Anchor::End);
        for (column, thirds) in cells.iter().enumerate() {
            let (x, y) = centre(row, column);
            let square = Path::default().rounded((x, y), (pitch - 3.0, ROW - 3.0), 4.0);
            if thirds.is_empty() {
                drawing.path(square, Colour::Faint, Paint::Line);
            } else {
                drawing.path(square, SECOND, Paint::Tint);
                drawing.bold_label((x, y), &face(thirds), Colour::Text, Anchor::Middle);
            }
        }
    }
    drawing
}

fn table(map: &LosingMap) -> Table {
    let mut rows = Vec::new();
    for (first, cells) in map.rows.iter().zip(&map.cells) {
        for (second, thirds) in
            map.columns.iter().zip(cells).filter(|(_, thirds)| !thirds.is_empty())
        {
            let thirds = thirds.iter().map(|third| third.to_string().into()).collect();
            rows.push(vec![
                first.to_string().into(),
                second.to_string().into(),
                Text::list(thirds, " or "),
            ]);
        }
    }
    Table::new("Map of the losing rolls", &["Heap 1", "Heap 2", "Heap 3"], rows)
}
