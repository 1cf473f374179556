//! Points, boxes and curves on a sheet whose `y` runs down.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().max(f64::EPSILON).recip()
    }

    /// A quarter turn to the left.
    pub fn turned(self) -> Self {
        point(self.y, -self.x)
    }

    pub fn pair(self) -> (f64, f64) {
        (self.x, self.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub low: Point,
    pub high: Point,
}

impl Rectangle {
    pub fn around(centre: Point, size: Point) -> Self {
        Self { low: centre - size * 0.5, high: centre + size * 0.5 }
    }

    pub fn at(centre: Point) -> Self {
        Self { low: centre, high: centre }
    }

    pub fn centre(self) -> Point {
        (self.low + self.high) * 0.5
    }

    pub fn size(self) -> Point {
        self.high - self.low
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - point(margin, margin), high: self.high + point(margin, margin) }
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        self.low.x <= x && x <= self.high.x && self.low.y <= y && y <= self.high.y
    }

    pub fn meets(self, other: Self) -> bool {
        Self { low: self.low - other.size(), ..self }.contains(other.low)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            low: point(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: point(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }
}

/// A cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub struct Curve(pub [Point; 4]);

impl Curve {
    pub fn at(self, t: f64) -> Point {
        self.blossom([t; 3])
    }

    pub fn direction(self, t: f64) -> Point {
        (self.blossom([t, t, 1.0]) - self.blossom([t, t, 0.0])).unit()
    }

    /// The part from where it leaves one box to where it enters another.
    pub fn between(self, from: Rectangle, to: Rectangle) -> Self {
        let crossing = |area: Rectangle, mut inside: f64| {
            let mut outside = 0.5;
            for _ in 0..10 {
                let middle = inside.midpoint(outside);
                *(if area.contains(self.at(middle)) { &mut inside } else { &mut outside }) = middle;
            }
            inside
        };
        let (a, b) = (crossing(from, 0.0), crossing(to, 1.0));
        Self([[a, a, a], [a, a, b], [a, b, b], [b, b, b]].map(|ts| self.blossom(ts)))
    }

    /// Points along it, about `spacing` apart.
    pub fn points(self, spacing: f64) -> Vec<Point> {
        let chord = |part: u32| self.at(f64::from(part + 1) / 4.0) - self.at(f64::from(part) / 4.0);
        let length: f64 = (0..4).map(|part| chord(part).length()).sum();
        let steps = (length / spacing) as u32 + 1;
        (0..=steps).map(|step| self.at(f64::from(step) / f64::from(steps))).collect()
    }

    /// De Casteljau's construction, with a parameter of its own for each round.
    fn blossom(self, [r, s, t]: [f64; 3]) -> Point {
        let mix = |from: Point, to: Point, share: f64| from + (to - from) * share;
        let [start, first, second, end] = self.0;
        let (early, middle, late) =
            (mix(start, first, r), mix(first, second, r), mix(second, end, r));
        mix(mix(early, middle, s), mix(middle, late, s), t)
    }
}
