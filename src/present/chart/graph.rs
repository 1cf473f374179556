//! The parts of a small graph: boxes round a ring, and arrows between them.

use std::f64::consts::TAU;

use super::{Drawing, Paint, Path};
use crate::present::colour::Colour;

pub type Point = (f64, f64);

/// Places spread evenly round a circle about the origin, clockwise from just before the top.
pub fn ring(count: usize, radius: f64) -> impl Iterator<Item = Point> {
    (0..count).map(move |index| {
        let angle = TAU * (index as f64 - 0.5) / count as f64;
        (radius * libm::sin(angle), -radius * libm::cos(angle))
    })
}

/// Where a line towards `aim` is clear of a box of this size at `centre`.
pub fn leave(centre: Point, aim: Point, (width, height): Point) -> Point {
    let (dx, dy) = (aim.0 - centre.0, aim.1 - centre.1);
    let part = ((width / 2.0 + 3.0) / dx.abs()).min((height / 2.0 + 3.0) / dy.abs()).min(0.9);
    (centre.0 + part * dx, centre.1 + part * dy)
}

/// It curves towards `bend`.
pub fn arrow(
    drawing: &mut Drawing,
    [from, to]: [Point; 2],
    bend: Point,
    colour: Colour,
    paint: Paint,
) {
    let length = (to.0 - bend.0).hypot(to.1 - bend.1);
    let (dx, dy) = ((to.0 - bend.0) / length, (to.1 - bend.1) / length);
    let base = (to.0 - 8.0 * dx, to.1 - 8.0 * dy);
    drawing.path(
        Path::through(&[from]).then('Q', &[bend.0, bend.1, base.0, base.1]),
        colour,
        paint,
    );
    let barb = |side: f64| (base.0 - side * dy, base.1 + side * dx);
    drawing.path(Path::through(&[barb(4.0), to, barb(-4.0)]), colour, Paint::Fill);
}
