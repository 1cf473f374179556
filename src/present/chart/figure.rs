//! A drawing with its words, as a file that stands alone.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::drawing::{CURRENT, Drawing, Element};
use crate::present::colour::Colour;
use crate::present::plain::wrapped;

const MARGIN: f64 = 20.0;
/// A narrower drawing is centred, so that its words have room.
const LEAST_WIDTH: u32 = 440;
const GAP: f64 = 8.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub title: String,
    pub drawing: Drawing,
    pub caption: String,
}

impl Figure {
    /// Puts it under its game's subject and question, on white, with its colours spelled out for
    /// programs that know no CSS.
    pub fn svg(&self, subject: &str, question: &str) -> String {
        let width = f64::from(self.drawing.width.max(LEAST_WIDTH));
        let mut sheet = Sheet { shapes: String::new(), width, depth: MARGIN - GAP };
        sheet.write(subject, 17.0, 700, Colour::Text);
        sheet.write(if question == subject { "" } else { question }, 13.0, 400, Colour::Text);
        sheet.depth += GAP;
        sheet.write(&self.title, 13.0, 700, Colour::Muted);
        sheet.draw(&self.drawing);
        sheet.write(&self.caption, 13.0, 400, Colour::Text);
        sheet.write("Penney Arcade", 11.0, 700, Colour::Muted);
        let (width, height) = (width + 2.0 * MARGIN, (sheet.depth + MARGIN).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" \
             height=\"{height}\" font-family=\"sans-serif\" font-size=\"{}\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            Drawing::FONT_SIZE,
            escaped(subject),
            sheet.shapes,
        )
    }
}

/// SVG that is filled from the top down. Writing to its string cannot fail.
struct Sheet {
    shapes: String,
    /// Between the margins.
    width: f64,
    depth: f64,
}

impl Sheet {
    fn write(&mut self, words: &str, size: f64, weight: u16, colour: Colour) {
        let fits = |line: &str| Drawing::text_width(line) * size / Drawing::FONT_SIZE <= self.width;
        let lines = wrapped(words, fits);
        self.depth += if lines.is_empty() { 0.0 } else { GAP };
        for line in lines {
            _ = writeln!(
                self.shapes,
                r#"<text x="{MARGIN}" y="{:.1}" font-size="{size}" font-weight="{weight}" fill="{}">{}</text>"#,
                self.depth + size,
                colour.on_paper(),
                escaped(&line),
            );
            self.depth += 1.35 * size;
        }
    }

    fn draw(&mut self, drawing: &Drawing) {
        let left = MARGIN + (self.width - f64::from(drawing.width)) / 2.0;
        _ = writeln!(self.shapes, r#"<g transform="translate({left} {:.0})">"#, self.depth + GAP);
        for Element { colour, attributes, text } in drawing.elements() {
            let tag = if text.is_some() { "text" } else { "path" };
            _ = write!(self.shapes, "<{tag}");
            for (name, value) in attributes {
                let value = if value == CURRENT { colour.on_paper() } else { &value };
                _ = write!(self.shapes, " {name}=\"{value}\"");
            }
            _ = writeln!(self.shapes, ">{}</{tag}>", escaped(&text.unwrap_or_default()));
        }
        self.shapes += "</g>\n";
        self.depth += GAP + f64::from(drawing.height);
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
    use crate::present::chart::{Anchor, Paint};

    #[test]
    fn a_file_has_real_colours_and_keeps_text_as_text() {
        let mut drawing = Drawing::new(10, 10);
        drawing.line(&[(0.0, 0.0), (5.0, 2.5)], Colour::Player(0), Paint::Line);
        drawing.label((1.0, 1.0), "<b>&", Colour::Text, Anchor::Start);
        let figure = Figure { title: "A chart".into(), drawing, caption: "Long words. ".repeat(9) };
        let svg = figure.svg("A < B", "Who wins?");
        assert!(svg.contains(">Who wins?<") && svg.contains("words. Long</text>"), "{svg}");
        assert!(svg.contains(r##"<path d="M0.0 0.0 L5.0 2.5 " fill="none" stroke="#b93a26">"##));
        assert!(svg.contains("<title>A &lt; B</title>") && svg.contains(">&lt;b&gt;&amp;</text>"));
    }

    #[test]
    fn a_file_has_no_character_that_xml_forbids() {
        assert_eq!(escaped("A\0\u{B}\u{1F}\u{FFFE}\u{FFFF}\tł🎲"), "A�����\tł🎲");
    }
}
