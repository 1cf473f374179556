//! Where the boxes go.

use super::Diagram;
use super::geometry::{Point, Rectangle, point};
use crate::present::chart::Drawing;

/// A wider drawing would be too small to read on a phone.
const WIDEST: f64 = 450.0;
const BOX_HEIGHT: f64 = 42.0;

impl Diagram {
    /// Sets each box level with those that lead to it, and then with those that it leads to. A
    /// tree comes out with every parent midway between its children.
    pub fn balance_rows(&mut self) {
        let layers = self.layers();
        for layer in 1..layers {
            self.align(layer, layer - 1);
        }
        for layer in (1..layers).rev() {
            self.align(layer - 1, layer);
        }
    }

    fn layers(&self) -> usize {
        self.nodes.iter().map(|node| node.layer + 1).max().unwrap_or(0)
    }

    fn align(&mut self, layer: usize, guide: usize) {
        let wish = |index: usize| {
            let onward = self
                .arrows
                .iter()
                .filter(|arrow| self.nodes[arrow.from].layer < self.nodes[arrow.to].layer);
            let ends = onward.flat_map(|arrow| [(arrow.from, arrow.to), (arrow.to, arrow.from)]);
            let guides =
                ends.filter(|&(near, far)| near == index && self.nodes[far].layer == guide);
            let rows: Vec<f64> = guides.map(|(_, far)| self.nodes[far].row).collect();
            let mean = rows.iter().sum::<f64>() / rows.len() as f64;
            (index, if rows.is_empty() { self.nodes[index].row } else { mean })
        };
        let members = (0..self.nodes.len()).filter(|&index| self.nodes[index].layer == layer);
        let mut wishes: Vec<(usize, f64)> = members.map(wish).collect();
        wishes.sort_by(|a, b| a.1.total_cmp(&b.1));
        let rows = spread(wishes.iter().map(|&(_, row)| row));
        for ((index, _), row) in wishes.iter().zip(rows) {
            self.nodes[*index].row = row;
        }
    }

    /// Layers run from left to right if they fit, and otherwise whichever way is narrower.
    pub(super) fn boxes(&self) -> Vec<Rectangle> {
        let texts = self.nodes.iter().flat_map(|node| [&node.title, &node.detail]);
        let size = point(Drawing::widest(texts).max(38.0) + 16.0, BOX_HEIGHT);
        let label = Drawing::widest(self.arrows.iter().map(|arrow| &arrow.label)).min(40.0);
        let gaps = self.layers().saturating_sub(1).max(1) as f64;
        let least = if self.arrows.is_empty() { 10.0 } else { 26.0 + label };
        let gap = ((WIDEST - 30.0 - size.x) / gaps - size.x).clamp(least, least.max(self.air));

        let place = |layer_step: Point, row_step: Point| -> Vec<Rectangle> {
            let centres =
                self.nodes.iter().map(|node| layer_step * node.layer as f64 + row_step * node.row);
            centres.map(|centre| Rectangle::around(centre, size)).collect()
        };
        let rows = self.nodes.iter().map(|node| node.row);
        let breadth = rows.clone().fold(0.0, f64::max) - rows.fold(0.0, f64::min);
        let abreast =
            (0.5 * WIDEST / breadth.max(1.0) - size.x).clamp(0.8 * self.air, 2.0 * self.air);
        let across = place(point(size.x + gap, 0.0), point(0.0, size.y + self.air));
        let down = place(point(0.0, size.y + 0.8 * self.air), point(size.x + abreast, 0.0));
        let width =
            |boxes: &[Rectangle]| boxes.iter().copied().fold(boxes[0], Rectangle::union).size().x;
        let stays_across = self.arrows.is_empty() || width(&across) <= WIDEST.max(width(&down));
        if stays_across { across } else { down }
    }
}

/// The rows nearest to these rising wishes that are at least 1 apart, by pooling neighbours that
/// are too close.
fn spread(wishes: impl Iterator<Item = f64>) -> Vec<f64> {
    // Each pool has its first row and its size.
    let mut pools: Vec<(f64, u32)> = Vec::new();
    for wish in wishes {
        let (mut first, mut size) = (wish, 1);
        while let Some((above, count)) =
            pools.pop_if(|&mut (row, count)| row + f64::from(count) > first)
        {
            let share = f64::from(size) / f64::from(size + count);
            first = above + (first - f64::from(count) - above) * share;
            size += count;
        }
        pools.push((first, size));
    }
    pools
        .into_iter()
        .flat_map(|(first, size)| (0..size).map(move |k| first + f64::from(k)))
        .collect()
}
