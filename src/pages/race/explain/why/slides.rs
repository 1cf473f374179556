//! The patterns slid along each other, drawn.

use crate::chance::{Source, Symbol};
use crate::exact::Fraction;
use crate::games::race::{LeadingNumber, Race};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::Colour;
use crate::present::number::{Decimal, quantity};

const LINE: f64 = 23.0;
const WIDTH: f64 = 400.0;
const GUTTER: f64 = 28.0;

/// One leading number: the start of the lower player's pattern slides under the upper's.
pub struct Slide<'a> {
    pub name: &'static str,
    pub upper: usize,
    pub lower: usize,
    pub number: &'a LeadingNumber,
}

/// `None` where the patterns are too long to draw.
pub fn draw(race: &Race, slides: &[Slide]) -> Option<Drawing> {
    const LONGEST: usize = 10;
    let Race { patterns, source, .. } = race;
    let longest =
        patterns.iter().map(|pattern| pattern.len()).max().filter(|&most| most <= LONGEST)?;
    let names =
        patterns.iter().flat_map(|pattern| pattern.iter()).map(|&symbol| source.name(symbol));
    let cell = Drawing::widest(names).max(10.0) + 10.0;
    let margin = Drawing::widest(slides.iter().map(total)) + 10.0;
    let needed = |cells: usize| cell * cells as f64 + margin;
    let columns = if 2.0 * needed(longest) + GUTTER <= 1.1 * WIDTH { 2 } else { 1 };
    let width = ((WIDTH + GUTTER) / columns as f64 - GUTTER).max(needed(longest));
    let panel = Panel { source, cell, width, cells: ((width - margin) / cell + 0.01) as usize };

    let mut drawing = Drawing::new(((width + GUTTER) * columns as f64 - GUTTER) as u32 + 1, 0);
    let mut top = 0.0;
    for row in slides.chunks(columns) {
        for (column, slide) in row.iter().enumerate() {
            let corner = (column as f64 * (width + GUTTER), top + LINE / 2.0);
            panel.draw(&mut drawing, corner, race, slide);
        }
        let lines = row.iter().map(|slide| slide.number.overlaps.len()).max()?;
        top += (lines as f64 + 1.9) * LINE;
    }
    drawing.height = (top - 0.6 * LINE) as u32;
    Some(drawing)
}

fn total(slide: &Slide) -> String {
    let value = &slide.number.value;
    let is_exact = is_brief_fraction(value) || Decimal::quantity(value).is_exact;
    format!("{} {}{}", slide.name, if is_exact { "= " } else { "" }, brief(value))
}

fn is_brief_fraction(value: &Fraction) -> bool {
    !value.is_integer() && value.to_string().len() <= 7
}

fn brief(value: &Fraction) -> String {
    if is_brief_fraction(value) { value.to_string() } else { quantity(value) }
}

struct Panel<'a> {
    source: &'a Source,
    cell: f64,
    width: f64,
    /// How many symbols fit on a line.
    cells: usize,
}

impl Panel<'_> {
    fn draw(&self, drawing: &mut Drawing, (left, top): (f64, f64), race: &Race, slide: &Slide) {
        let (upper, lower) = (&race.patterns[slide.upper], &race.patterns[slide.lower]);
        let right = left + self.width;
        self.write(drawing, (left, top), upper, Colour::Player(slide.upper), upper.len());
        drawing.bold_label((right, top), &total(slide), Colour::Text, Anchor::End);
        let rule = top + LINE / 2.0;
        drawing.line(&[(left, rule), (right, rule)], Colour::Muted, Paint::Line);
        for (line, overlap) in slide.number.overlaps.iter().enumerate() {
            let (x, y) =
                (left + self.cell * overlap.shift as f64, top + 4.0 + LINE * (line + 1) as f64);
            let shown = &lower[..lower.len().min(self.cells - overlap.shift)];
            if overlap.matches {
                let (colour, size) =
                    (Colour::Player(slide.lower), (self.cell * overlap.length as f64, LINE - 3.0));
                let highlight = Path::default().rounded((x + size.0 / 2.0, y), size, 5.0);
                drawing.path(highlight, colour, Paint::Tint);
                self.write(drawing, (x, y), shown, colour, overlap.length);
                drawing.bold_label((right, y), &brief(&overlap.weight), Colour::Text, Anchor::End);
            } else {
                self.write(drawing, (x, y), shown, Colour::Muted, 0);
                drawing.label((right, y), "0", Colour::Muted, Anchor::End);
            }
        }
    }

    /// The first `strong` symbols stand out in `colour`.
    fn write(
        &self,
        drawing: &mut Drawing,
        (left, y): (f64, f64),
        symbols: &[Symbol],
        colour: Colour,
        strong: usize,
    ) {
        for (index, &symbol) in symbols.iter().enumerate() {
            let (at, name) =
                ((left + self.cell * (index as f64 + 0.5), y), self.source.name(symbol));
            if index < strong {
                drawing.bold_label(at, name, colour, Anchor::Middle);
            } else {
                drawing.label(at, name, Colour::Muted, Anchor::Middle);
            }
        }
    }
}
