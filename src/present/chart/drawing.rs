//! Shapes on a sheet, which the page draws and a download writes out.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::present::colour::Colour;

/// SVG path data.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Path(String);

impl Path {
    /// Adds an SVG path command with its numbers.
    pub fn then(mut self, command: char, numbers: &[f64]) -> Self {
        self.0.push(command);
        for &number in numbers {
            // Writing to a string cannot fail.
            _ = write!(self.0, "{number:.1} ");
        }
        self
    }

    /// Straight lines from each point to the next.
    pub fn through(points: &[(f64, f64)]) -> Self {
        let extend = |path: Self, &(x, y): &(f64, f64)| {
            let command = if path.0.is_empty() { 'M' } else { 'L' };
            path.then(command, &[x, y])
        };
        points.iter().fold(Self::default(), extend)
    }

    /// Adds a rectangle, given by its top left corner.
    pub fn rectangle(self, x: f64, y: f64, width: f64, height: f64) -> Self {
        self.then('M', &[x, y])
            .then('h', &[width])
            .then('v', &[height])
            .then('h', &[-width])
            .then('z', &[])
    }

    /// Adds a rectangle with rounded corners. A circle is one with nothing but corners.
    pub fn rounded(self, centre: (f64, f64), (width, height): (f64, f64), radius: f64) -> Self {
        let (x, y) = (centre.0 - width / 2.0, centre.1 - height / 2.0);
        let corner = |path: Self, dx: f64, dy: f64| {
            let mut path = path.then('a', &[radius, radius]);
            path.0 += "0 0 1";
            path.then(' ', &[dx * radius, dy * radius])
        };
        let (across, down) = (width - 2.0 * radius, height - 2.0 * radius);
        let path = corner(self.then('M', &[x + radius, y]).then('h', &[across]), 1.0, 1.0);
        let path = corner(path.then('v', &[down]), -1.0, 1.0);
        let path = corner(path.then('h', &[-across]), -1.0, -1.0);
        corner(path.then('v', &[-down]), 1.0, -1.0).then('z', &[])
    }

    pub fn data(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Paint {
    Fill,
    /// A pale fill that lets what is beneath show through.
    Tint,
    /// A fill that is this many percent opaque.
    Wash(u8),
    Line,
    ThickLine,
    Dashes,
    /// Every so many stretches of a thick line, which several colours then share.
    Stripes {
        turn: u8,
        of: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Primitive {
    Path { path: Path, paint: Paint },
    Label { at: (f64, f64), text: String, anchor: Anchor, bold: bool },
}

/// Shapes on a sheet, painted in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub width: u32,
    pub height: u32,
    shapes: Vec<(Colour, Primitive)>,
    /// Areas that the page can light up, by name.
    pub spots: Vec<(String, Path)>,
}

/// A shape as SVG: a `<text>` if it has text, otherwise a `<path>`. It paints in `currentColor`.
#[derive(Clone, Debug, PartialEq)]
pub struct Element {
    pub colour: Colour,
    pub attributes: Vec<(&'static str, String)>,
    pub text: Option<String>,
}

impl Drawing {
    pub const FONT_SIZE: f64 = 13.0;
    /// How wide a [`Self::dot`] is.
    pub const DOT: f64 = 8.0;

    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, shapes: Vec::new(), spots: Vec::new() }
    }

    /// About how wide a label will be.
    pub fn text_width(text: &str) -> f64 {
        let em = |character: char| if character.is_ascii_uppercase() { 0.72 } else { 0.58 };
        text.chars().map(em).sum::<f64>() * Self::FONT_SIZE
    }

    /// About how wide the widest of these labels will be.
    pub fn widest(labels: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        labels.into_iter().map(|label| Self::text_width(label.as_ref())).fold(0.0, f64::max)
    }

    pub fn path(&mut self, path: Path, colour: Colour, paint: Paint) {
        self.shapes.push((colour, Primitive::Path { path, paint }));
    }

    /// Straight lines through the points, or the area that they enclose.
    pub fn line(&mut self, points: &[(f64, f64)], colour: Colour, paint: Paint) {
        self.path(Path::through(points), colour, paint);
    }

    pub fn dot(&mut self, centre: (f64, f64), colour: Colour, paint: Paint) {
        let size = (Self::DOT, Self::DOT);
        self.path(Path::default().rounded(centre, size, Self::DOT / 2.0), colour, paint);
    }

    /// An arrow between two boxes of this `size`, given by their centres. It curves towards `bend`.
    pub fn arrow(
        &mut self,
        centres: [(f64, f64); 2],
        size: (f64, f64),
        bend: (f64, f64),
        colour: Colour,
        paint: Paint,
    ) {
        let [from, to] = centres.map(|(x, y)| {
            let (dx, dy) = (bend.0 - x, bend.1 - y);
            let part = f64::min((size.0 / 2.0 + 3.0) / dx.abs(), (size.1 / 2.0 + 3.0) / dy.abs());
            (x + part.min(0.9) * dx, y + part.min(0.9) * dy)
        });
        let length = (to.0 - bend.0).hypot(to.1 - bend.1);
        let (dx, dy) = ((to.0 - bend.0) / length, (to.1 - bend.1) / length);
        let base = (to.0 - 8.0 * dx, to.1 - 8.0 * dy);
        let shaft = Path::through(&[from]).then('Q', &[bend.0, bend.1, base.0, base.1]);
        self.path(shaft, colour, paint);
        let barb = |side: f64| (base.0 - side * dy, base.1 + side * dx);
        self.line(&[barb(4.0), to, barb(-4.0)], colour, Paint::Fill);
    }

    /// A line of text, centred on `at` from top to bottom.
    pub fn label(&mut self, at: (f64, f64), text: &str, colour: Colour, anchor: Anchor) {
        self.shapes
            .push((colour, Primitive::Label { at, text: text.to_owned(), anchor, bold: false }));
    }

    pub fn bold_label(&mut self, at: (f64, f64), text: &str, colour: Colour, anchor: Anchor) {
        self.shapes
            .push((colour, Primitive::Label { at, text: text.to_owned(), anchor, bold: true }));
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> {
        self.shapes.iter().map(|(colour, shape)| shape.element(*colour))
    }
}

/// Places spread evenly round a circle about the origin, clockwise from just before the top.
pub fn ring(count: usize, radius: f64) -> impl Iterator<Item = (f64, f64)> {
    (0..count).map(move |index| {
        let angle = std::f64::consts::TAU * (index as f64 - 0.5) / count as f64;
        (radius * angle.sin(), -radius * angle.cos())
    })
}

pub(super) const CURRENT: &str = "currentColor";

impl Primitive {
    fn element(&self, colour: Colour) -> Element {
        let (attributes, text) = match self {
            Self::Path { path, paint } => {
                ([vec![("d", path.0.clone())], paint.attributes()].concat(), None)
            }
            Self::Label { at: (x, y), text, anchor, bold } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let attributes = vec![
                    ("x", format!("{x:.1}")),
                    ("y", format!("{:.1}", y + 0.35 * Drawing::FONT_SIZE)),
                    ("fill", CURRENT.into()),
                    ("text-anchor", anchor.into()),
                    ("font-weight", if *bold { "600" } else { "400" }.into()),
                ];
                (attributes, Some(text.clone()))
            }
        };
        Element { colour, attributes, text }
    }
}

impl Paint {
    fn attributes(self) -> Vec<(&'static str, String)> {
        const STRIPE: u8 = 10;
        let stroke = |more: &[(&'static str, &str)]| {
            let all = [("fill", "none"), ("stroke", CURRENT)].iter().chain(more);
            all.map(|&(name, value)| (name, value.to_owned())).collect()
        };
        match self {
            Self::Fill => vec![("fill", CURRENT.into())],
            Self::Tint => Self::Wash(16).attributes(),
            Self::Wash(percent) => {
                let opacity = f64::from(percent) / 100.0;
                vec![("fill", CURRENT.into()), ("fill-opacity", opacity.to_string())]
            }
            Self::Line => stroke(&[]),
            Self::ThickLine => stroke(&[("stroke-width", "2"), ("stroke-linejoin", "round")]),
            Self::Dashes => stroke(&[("stroke-dasharray", "4 3")]),
            Self::Stripes { turn, of } => {
                let dashes = format!("0 {} {STRIPE} {}", turn * STRIPE, (of - turn - 1) * STRIPE);
                stroke(&[("stroke-width", "3"), ("stroke-dasharray", &dashes)])
            }
        }
    }
}
