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

    pub fn through(points: &[(f64, f64)]) -> Self {
        let extend = |path: Self, &(x, y): &(f64, f64)| {
            let command = if path.0.is_empty() { 'M' } else { 'L' };
            path.then(command, &[x, y])
        };
        points.iter().fold(Self::default(), extend)
    }

    /// Adds a rectangle.
    pub fn rectangle(self, x: f64, y: f64, width: f64, height: f64) -> Self {
        self.then('M', &[x, y])
            .then('h', &[width])
            .then('v', &[height])
            .then('h', &[-width])
            .then('z', &[])
    }

    /// Adds a rectangle with rounded corners. A circle is one with nothing but corners.
    pub fn rounded(self, (x, y): (f64, f64), (width, height): (f64, f64), radius: f64) -> Self {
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
enum Shape {
    Path { path: Path, paint: Paint },
    Label { at: (f64, f64), text: String, anchor: Anchor, bold: bool },
}

/// Shapes on a sheet, painted in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    pub width: u32,
    pub height: u32,
    shapes: Vec<(Colour, Shape)>,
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

    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, shapes: Vec::new(), spots: Vec::new() }
    }

    /// About how wide a label will be.
    pub fn text_width(text: &str) -> f64 {
        let em = |character: char| if character.is_ascii_uppercase() { 0.72 } else { 0.58 };
        text.chars().map(em).sum::<f64>() * Self::FONT_SIZE
    }

    pub fn path(&mut self, path: Path, colour: Colour, paint: Paint) {
        self.shapes.push((colour, Shape::Path { path, paint }));
    }

    /// A line of text, centred on `at` from top to bottom.
    pub fn label(&mut self, at: (f64, f64), text: &str, colour: Colour, anchor: Anchor) {
        self.shapes.push((colour, Shape::Label { at, text: text.to_owned(), anchor, bold: false }));
    }

    pub fn bold_label(&mut self, at: (f64, f64), text: &str, colour: Colour, anchor: Anchor) {
        self.shapes.push((colour, Shape::Label { at, text: text.to_owned(), anchor, bold: true }));
    }

    pub fn elements(&self) -> impl Iterator<Item = Element> {
        self.shapes.iter().map(|(colour, shape)| shape.element(*colour))
    }

    /// A file that stands alone, with its colours spelled out for programs that know no CSS.
    pub fn svg(&self, title: &str) -> String {
        let Self { width, height, .. } = self;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             height=\"{height}\" font-family=\"sans-serif\" font-size=\"{}\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n",
            Self::FONT_SIZE,
            escaped(title),
        );
        for Element { colour, attributes, text } in self.elements() {
            let tag = if text.is_some() { "text" } else { "path" };
            // Writing to a string cannot fail.
            _ = write!(svg, "<{tag}");
            for (name, value) in attributes {
                _ = write!(
                    svg,
                    " {name}=\"{}\"",
                    if value == CURRENT { colour.colour() } else { &value }
                );
            }
            _ = writeln!(svg, ">{}</{tag}>", escaped(&text.unwrap_or_default()));
        }
        svg + "</svg>\n"
    }
}

const CURRENT: &str = "currentColor";

impl Shape {
    fn element(&self, colour: Colour) -> Element {
        let owned = |attributes: &[(&'static str, &str)]| {
            attributes.iter().map(|&(name, value)| (name, value.to_owned())).collect()
        };
        match self {
            Self::Path { path, paint } => {
                let (opacity, dashes);
                let look: &[(&str, &str)] = match paint {
                    Paint::Fill => &[("fill", CURRENT)],
                    Paint::Tint => &[("fill", CURRENT), ("fill-opacity", "0.16")],
                    Paint::Wash(percent) => {
                        opacity = (f64::from(*percent) / 100.0).to_string();
                        &[("fill", CURRENT), ("fill-opacity", &opacity)]
                    }
                    Paint::Line => &[("fill", "none"), ("stroke", CURRENT)],
                    Paint::ThickLine => &[
                        ("fill", "none"),
                        ("stroke", CURRENT),
                        ("stroke-width", "2"),
                        ("stroke-linejoin", "round"),
                    ],
                    Paint::Stripes { turn, of } => {
                        const STRIPE: u8 = 10;
                        let (before, after) = (turn * STRIPE, (of - turn - 1) * STRIPE);
                        dashes = format!("0 {before} {STRIPE} {after}");
                        &[
                            ("fill", "none"),
                            ("stroke", CURRENT),
                            ("stroke-width", "3"),
                            ("stroke-dasharray", &dashes),
                        ]
                    }
                    Paint::Dashes => {
                        &[("fill", "none"), ("stroke", CURRENT), ("stroke-dasharray", "4 3")]
                    }
                };
                Element {
                    colour,
                    attributes: owned(&[&[("d", path.data())], look].concat()),
                    text: None,
                }
            }
            Self::Label { at: (x, y), text, anchor, bold } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let attributes = owned(&[
                    ("x", &format!("{x:.1}")),
                    ("y", &format!("{:.1}", y + 0.35 * Drawing::FONT_SIZE)),
                    ("fill", CURRENT),
                    ("text-anchor", anchor),
                    ("font-weight", if *bold { "600" } else { "400" }),
                ]);
                Element { colour, attributes, text: Some(text.clone()) }
            }
        }
    }
}

/// XML forbids a few characters even as escapes, and one of them would spoil the whole file.
fn escaped(text: &str) -> String {
    let is_forbidden = |character| {
        matches!(character, '\0'..='\u{1F}' | '\u{FFFE}' | '\u{FFFF}')
            && !matches!(character, '\t' | '\n' | '\r')
    };
    text.replace(is_forbidden, "\u{FFFD}")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_real_colours_and_keeps_text_as_text() {
        let mut drawing = Drawing::new(10, 10);
        drawing.path(Path::through(&[(0.0, 0.0), (5.0, 2.5)]), Colour::Player(0), Paint::Line);
        drawing.label((1.0, 1.0), "<b>&", Colour::Text, Anchor::Start);
        let svg = drawing.svg("A < B");
        assert!(svg.contains(r##"<path d="M0.0 0.0 L5.0 2.5 " fill="none" stroke="#b93a26">"##));
        assert!(svg.contains("<title>A &lt; B</title>") && svg.contains(">&lt;b&gt;&amp;</text>"));
    }

    #[test]
    fn a_file_has_no_character_that_xml_forbids() {
        assert_eq!(escaped("A\0\u{B}\u{1F}\u{FFFE}\u{FFFF}\tł🎲"), "A�����\tł🎲");
    }
}
