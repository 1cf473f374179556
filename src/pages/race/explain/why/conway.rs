//! Conway's short cut, worked for the visitor's two patterns.

use crate::chance::{Source, Symbol};
use crate::exact::Fraction;
use crate::explain::UnknownKind;
use crate::games::race::{Conway, LeadingNumber, Race, mean_wait};
use crate::pages::race::explain::{name, name_and_pattern};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::{Answer, Block, Chart, Colour, Math, Table, Text, text};
use crate::present::number::{is_short, quantity};
use crate::present::words::{Vocabulary, odds};

pub fn conway(race: &Race) -> Vec<Block> {
    let Some(conway) = &race.conway() else { return Vec::new() };
    let slides = [
        ("AA", 0, 0, &conway.aa),
        ("AB", 0, 1, &conway.ab),
        ("BB", 1, 1, &conway.bb),
        ("BA", 1, 0, &conway.ba),
    ]
    .map(|(name, upper, lower, number)| Slide { name, upper, lower, number });
    let lead = text!(
        "A is {a}, and B is {b}. To find AB, slide B along under A, and \
         score each place where the start of B matches the end of A.",
        a = name_and_pattern(race, 0),
        b = name_and_pattern(race, 1)
    );
    let (caption, data) = (scoring(race, conway), table(&slides));
    let mut blocks = vec![Block::Paragraph(lead)];
    match draw_slides(race, &slides) {
        Some(drawing) => blocks.push(Block::Chart(Chart { drawing, caption, data })),
        None => blocks.extend([Block::Table(data), Block::Note(caption)]),
    }
    let (on, against) = conway.odds_on_b();
    blocks.extend([
        Block::Formula(odds_formula(conway)),
        Block::Paragraph(text!(
            "So the odds on {player} are {odds}, and the chance is {chance}.",
            player = name(race, 1),
            odds = odds(&(on / against)),
            chance = Answer::chance(&conway.chance_of_b())
        )),
        Block::Details { summary: "Why it works".to_owned(), blocks: why_it_works(race, conway) },
    ]);
    blocks
}

fn scoring(race: &Race, conway: &Conway) -> Text {
    let rule = match conway.scale {
        1 => text!(
            "The symbols are not equally likely, so a match scores 1 divided by the chance of \
             its symbols."
        ),
        size => text!(
            "A match of one symbol scores 1, of two {size}, of three {square}, and so on.",
            square = (size * size).to_string()
        ),
    };
    let unequal = (race.patterns[0].len() != race.patterns[1].len())
        .then_some("With unequal lengths, the longest overlap is as long as the shorter pattern.");
    Text::sentences([rule, unequal.into()])
}

fn table(slides: &[Slide]) -> Table {
    let row = |slide: &Slide| {
        let matches = slide.number.overlaps.iter().filter(|overlap| overlap.matches);
        let lengths: Vec<String> = matches.map(|overlap| overlap.length.to_string()).collect();
        let lengths = if lengths.is_empty() { "none".to_owned() } else { lengths.join(", ") };
        vec![
            Text::from(slide.name),
            Text::from(lengths),
            Text::from(Answer::quantity(&slide.number.value)),
        ]
    };
    Table::new(
        "Conway’s leading numbers",
        &["Number", "Lengths that match", "Score"],
        slides.iter().map(row).collect(),
    )
}

fn difference(left: Math, right: Math) -> Math {
    Math::Row(vec![left, Math::Operator('−'), right])
}

fn named_difference(left: &str, right: &str) -> Math {
    difference(Math::name(left), Math::name(right))
}

fn odds_formula(conway: &Conway) -> Math {
    let (on, against) = conway.odds_on_b();
    let numbers = [&conway.aa, &conway.ab, &conway.bb, &conway.ba].map(|number| &number.value);
    let mut row = vec![named_difference("AA", "AB").over(named_difference("BB", "BA"))];
    if numbers.into_iter().all(is_short) {
        let inline = |value: &Fraction| Math::number(value);
        let [aa, ab, bb, ba] = numbers.map(inline);
        let equals = || Math::Operator('=');
        row.extend([
            equals(),
            difference(aa, ab).over(difference(bb, ba)),
            equals(),
            inline(&on).over(inline(&against)),
        ]);
    }
    Math::Row(row)
}

fn why_it_works(race: &Race, conway: &Conway) -> Vec<Block> {
    let flips = Vocabulary::of(&race.source).flip.many;
    let unit = if conway.scale == 1 {
        flips.to_owned()
    } else {
        format!("units of {} {flips}", conway.scale)
    };
    let wait = Answer::quantity(&mean_wait(&race.patterns[0], &race.source));
    let balance = |own: &str, chance: &str, head_start: &str| {
        let rest = Math::Row(vec![
            Math::Operator('('),
            named_difference(own, head_start),
            Math::Operator(')'),
        ]);
        Block::Formula(Math::Row(vec![
            Math::name(own),
            Math::Operator('='),
            Math::name("L"),
            Math::Operator('+'),
            Math::name(chance),
            rest,
        ]))
    };
    vec![
        Block::Paragraph(text!(
            "The scores are mean waits, in {unit}. From nothing, A takes AA, which in {flips} is \
             {wait}. If B has just appeared, its end gives A a head start worth BA, so only AA − \
             BA is left.",
            wait
        )),
        Block::Paragraph(text!(
            "To wait for A is to wait out the game, of mean length L, and then to wait on if B \
             won. The same goes for B. So if A and B win with chances a and b:"
        )),
        balance("AA", "b", "BA"),
        balance("BB", "a", "AB"),
        Block::Paragraph(text!(
            "Subtract one from the other and use a + b = 1. What remains is a(AA − AB) = b(BB − \
             BA), which gives the odds."
        )),
    ]
}

const LINE: f64 = 23.0;
const WIDTH: f64 = 400.0;
const GUTTER: f64 = 28.0;

/// One leading number: the start of the lower player's pattern slides under the upper's.
struct Slide<'a> {
    name: &'static str,
    upper: usize,
    lower: usize,
    number: &'a LeadingNumber,
}

/// The patterns slid along each other. `None` where the patterns are too long to draw.
fn draw_slides(race: &Race, slides: &[Slide]) -> Option<Drawing> {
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
    let value = brief(&slide.number.value);
    format!("{} {}{value}", slide.name, if value.starts_with('≈') { "" } else { "= " })
}

fn brief(value: &Fraction) -> String {
    if value.is_integer() { quantity(value) } else { UnknownKind::Mean.brief(value) }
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
