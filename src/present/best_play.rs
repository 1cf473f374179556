//! What a worker tells the page of the best way to play, and what the page asks in return.

use serde::{Deserialize, Serialize};

use super::document::{Block, Chart, Text};

/// The most positions that are written to a file.
pub const MOST_IN_CSV: usize = 100_000;

/// The best way to play on one line that has a choice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guide {
    pub title: String,
    /// A rule, or a table, or a note to go under the map.
    pub blocks: Vec<Block>,
    /// What tells its positions apart, if they are drawn as a map.
    pub coordinates: Vec<Coordinate>,
    /// The part of that map to show first.
    pub slice: Option<Slice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coordinate {
    pub name: String,
    /// Each value that it can have, in order.
    pub labels: Vec<String>,
}

/// The positions that differ only in two coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slice {
    /// The place of its line among those that have a choice.
    pub decision: usize,
    /// Each coordinate once: the one that runs across, the one that runs up, and then the others.
    pub order: Vec<usize>,
    /// The position that is picked, as the place of each coordinate's value.
    pub picked: Vec<usize>,
    /// The visitor's own position, in the same form.
    pub here: Option<Vec<usize>>,
}

/// A slice, drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub chart: Chart,
    pub grid: Grid,
    /// The position that is picked, and what is best there.
    pub picked: Text,
}

/// Where a map's cells lie in its drawing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub left: f64,
    pub bottom: f64,
    /// The width and height of a cell.
    pub cell: (f64, f64),
    /// How many cells there are across, and up.
    pub size: [usize; 2],
}

impl Guide {
    pub fn without_map(title: String, blocks: Vec<Block>) -> Self {
        Self { title, blocks, coordinates: Vec::new(), slice: None }
    }
}

impl Grid {
    /// A point that is so many cells across and up.
    pub fn point(self, across: f64, up: f64) -> (f64, f64) {
        (self.left + across * self.cell.0, self.bottom - up * self.cell.1)
    }

    /// The cell that is nearest to a point.
    pub fn cell_at(self, (x, y): (f64, f64)) -> [usize; 2] {
        let (across, up) = ((x - self.left) / self.cell.0, (self.bottom - y) / self.cell.1);
        [(across as usize).min(self.size[0] - 1), (up as usize).min(self.size[1] - 1)]
    }
}

impl Slice {
    /// Puts a coordinate at this place in the order, in exchange for the one that is there.
    pub fn arrange(&mut self, place: usize, coordinate: usize) {
        if let Some(other) = self.order.iter().position(|&own| own == coordinate) {
            self.order.swap(place, other);
        }
    }

    pub fn pick(&mut self, [across, up]: [usize; 2]) {
        (self.picked[self.order[0]], self.picked[self.order[1]]) = (across, up);
    }
}
