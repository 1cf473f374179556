//! Finds each arrow a curve, and its label a place, clear of everything else.
//!
//! Each arrow tries a few dozen curves and takes the one with the least in its way. Then each in
//! turn is lifted off the sheet and tries again, now that it can see all the others.

use super::geometry::{Curve, Point, Rectangle, point};
use crate::present::chart::Drawing;

const ROUNDS: usize = 3;
const CELL: f64 = 4.0;
const BENDS: [f64; 9] = [14.0, 28.0, 45.0, 62.0, 80.0, 100.0, 125.0, 155.0, 190.0];
const LABEL_PLACES: [f64; 7] = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.12];
/// What it costs to touch a box, where crossing another arrow costs about 10.
const COLLISION: f64 = 200.0;

/// It joins two boxes, given by their places in the list.
#[derive(Debug)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    pub label: String,
}

/// Where an arrow runs, and where its label lies.
pub struct Course {
    pub curve: Curve,
    pub points: Vec<Point>,
    pub label: Rectangle,
}

/// A course for each arrow, in the same order.
pub fn route(boxes: &[Rectangle], arrows: &[Arrow]) -> Vec<Course> {
    let mut sheet = Sheet::new(boxes);
    // Short arrows have the least choice, so they choose first.
    let span = |arrow: &Arrow| (boxes[arrow.to].centre() - boxes[arrow.from].centre()).length();
    let mut order: Vec<usize> = (0..arrows.len()).collect();
    order.sort_by(|&a, &b| span(&arrows[a]).total_cmp(&span(&arrows[b])));

    let mut routes: Vec<Option<Course>> = arrows.iter().map(|_| None).collect();
    for index in order.repeat(ROUNDS) {
        if let Some(old) = &routes[index] {
            sheet.mark(old, -1.0);
        }
        routes[index] = sheet.best_route(&arrows[index]).inspect(|new| sheet.mark(new, 1.0));
    }
    routes.into_iter().flatten().collect()
}

/// The boxes, and a grid of how crowded each part of the sheet is.
struct Sheet<'a> {
    boxes: &'a [Rectangle],
    extent: Rectangle,
    grid: Rectangle,
    columns: usize,
    crowding: Vec<f64>,
}

impl<'a> Sheet<'a> {
    fn new(boxes: &'a [Rectangle]) -> Self {
        let extent = boxes.iter().copied().fold(boxes[0], Rectangle::union);
        let grid = extent.grown(BENDS[BENDS.len() - 1]);
        let [columns, rows] = [grid.size().x, grid.size().y].map(|side| (side / CELL) as usize + 1);
        Self { boxes, extent, grid, columns, crowding: vec![0.0; columns * rows] }
    }

    fn cells(&self, area: Rectangle) -> impl Iterator<Item = usize> + use<> {
        let (columns, size) = (self.columns, self.grid.size());
        let (low, high) = (area.low - self.grid.low, area.high - self.grid.low);
        let cell = |offset: f64, most: f64| (offset.min(most) / CELL) as usize;
        let (left, right) = (cell(low.x, size.x), cell(high.x, size.x));
        (cell(low.y, size.y)..=cell(high.y, size.y))
            .flat_map(move |row| row * columns + left..=row * columns + right)
    }

    fn mark(&mut self, route: &Course, sign: f64) {
        let line = route.points.iter().map(|&at| (Rectangle::at(at).grown(CELL), 1.0));
        let head = (Rectangle::at(route.curve.at(1.0)).grown(2.0 * CELL), 8.0);
        for (area, weight) in line.chain([head, (route.label.grown(2.0), 15.0)]) {
            for cell in self.cells(area) {
                self.crowding[cell] += sign * weight;
            }
        }
    }

    fn crowding(&self, area: Rectangle) -> f64 {
        self.cells(area).map(|cell| self.crowding[cell]).sum()
    }

    /// Width is scarce on a phone, so straying to either side has a price.
    fn overhang(&self, area: Rectangle) -> f64 {
        self.extent.union(area).size().x - self.extent.size().x
    }

    fn best_route(&self, arrow: &Arrow) -> Option<Course> {
        let (from, to) = (self.boxes[arrow.from], self.boxes[arrow.to]);
        let curves = if arrow.from == arrow.to { loops(from) } else { arcs(from, to) };
        let mut best = (f64::INFINITY, None);
        for (awkwardness, curve) in curves {
            let curve = curve.between(from, to);
            let points = curve.points(CELL);
            let cost = awkwardness + self.line_cost(arrow, &points);
            if cost < best.0 {
                let (label_cost, label) = self.best_label(curve, &points, &arrow.label)?;
                if cost + label_cost < best.0 {
                    best = (cost + label_cost, Some(Course { curve, points, label }));
                }
            }
        }
        best.1
    }

    fn line_cost(&self, arrow: &Arrow, points: &[Point]) -> f64 {
        let reach = points.iter().copied().map(Rectangle::at);
        let reach = reach.fold(Rectangle::at(points[0]), Rectangle::union);
        let mut cost = 0.2 * self.overhang(reach);
        cost += points.iter().map(|&at| self.crowding(Rectangle::at(at))).sum::<f64>();
        for (index, area) in self.boxes.iter().enumerate() {
            if index != arrow.from && index != arrow.to && area.grown(12.0).meets(reach) {
                let within = |margin: f64| {
                    let area = area.grown(margin);
                    points.iter().filter(|&&at| area.contains(at)).count() as f64
                };
                cost += COLLISION * within(3.0) + 3.0 * within(12.0);
            }
        }
        cost
    }

    fn best_label(&self, curve: Curve, points: &[Point], text: &str) -> Option<(f64, Rectangle)> {
        let size = point(Drawing::text_width(text), Drawing::FONT_SIZE - 1.0);
        let beside = |t: f64, side: f64| {
            let away = curve.direction(t).turned() * side;
            let clearance = 3.0 + (away.x.abs() * size.x).midpoint(away.y.abs() * size.y);
            let label = Rectangle::around(curve.at(t) + away * clearance, size);
            let hits = self.boxes.iter().filter(|area| area.grown(2.0).meets(label)).count();
            let hides_line = points.iter().any(|&at| label.contains(at));
            // Best is midway, above the line, and on the outside of a bend.
            let is_inside = (label.centre() - curve.at(0.0)).length()
                + (label.centre() - curve.at(1.0)).length()
                < (curve.at(t) - curve.at(0.0)).length() + (curve.at(t) - curve.at(1.0)).length();
            let taste = 8.0 * (t - 0.5).abs() + 0.5 * away.y + 1.5 * f64::from(is_inside);
            let crowding = self.crowding(label) + 0.1 * self.crowding(label.grown(CELL));
            (
                COLLISION * (hits as f64 + f64::from(hides_line))
                    + crowding
                    + 0.2 * self.overhang(label)
                    + taste,
                label,
            )
        };
        let places = LABEL_PLACES.into_iter().flat_map(|t| [beside(t, 1.0), beside(t, -1.0)]);
        places.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// Curves from one box to another, each with how awkward it looks.
fn arcs(from: Rectangle, to: Rectangle) -> Vec<(f64, Curve)> {
    let (start, end) = (from.centre(), to.centre());
    let along = end - start;
    let arc = |bend: f64, shoulder: f64| {
        let aside = along.unit().turned() * bend;
        Curve([start, start + along * shoulder + aside, end - along * shoulder + aside, end])
    };
    let mut arcs = vec![(0.0, arc(0.0, 0.3))];
    for bend in BENDS {
        for side in [bend, -bend] {
            arcs.extend([(3.0 + 0.1 * bend, arc(side, 0.25)), (7.0 + 0.1 * bend, arc(side, 0.05))]);
        }
    }
    arcs
}

/// A loop on each side of a box, the top for preference.
fn loops(area: Rectangle) -> Vec<(f64, Curve)> {
    let sides = [(0.0, 0.0, -1.0), (1.0, 0.0, 1.0), (3.0, 1.0, 0.0), (3.0, -1.0, 0.0)];
    let on_side = |(awkwardness, x, y): (f64, f64, f64)| {
        let (out, across) = (point(x, y), point(x, y).turned());
        let foot = area.centre() + point(x * area.size().x, y * area.size().y) * 0.5;
        let top = foot + out * 34.0;
        let (narrow, wide) = (across * 9.0, across * 24.0);
        (awkwardness, Curve([foot + narrow, top + wide, top - wide, foot - narrow]))
    };
    sides.map(on_side).to_vec()
}
