//! Conway's short cut, worked for the visitor's two patterns.

use super::slides;
use super::slides::Slide;
use crate::exact::Fraction;
use crate::games::race::{Conway, Race, mean_wait};
use crate::pages::race::explain::pattern;
use crate::present::document::{Answer, Block, Chart, Math, Span, Table, Text, text};
use crate::present::number::is_short;
use crate::present::words::{Vocabulary, odds};

pub fn conway(race: &Race) -> Vec<Block> {
    race.conway().map(|conway| worked(race, &conway)).unwrap_or_default()
}

fn worked(race: &Race, conway: &Conway) -> Vec<Block> {
    let slides = [
        ("AA", 0, 0, &conway.aa),
        ("AB", 0, 1, &conway.ab),
        ("BB", 1, 1, &conway.bb),
        ("BA", 1, 0, &conway.ba),
    ]
    .map(|(name, upper, lower, number)| Slide { name, upper, lower, number });
    let lead = text!(
        "A is {first}’s {a}, and B is {second}’s {b}. To find AB, slide B along under A, and \
         score each place where the start of B matches the end of A.",
        first = Span::player(0),
        a = pattern(race, 0),
        second = Span::player(1),
        b = pattern(race, 1)
    );
    let (caption, data) = (scoring(race, conway), table(&slides));
    let mut blocks = vec![Block::Paragraph(lead)];
    match slides::draw(race, &slides) {
        Some(drawing) => blocks.push(Block::Chart(Chart { drawing, caption, data })),
        None => blocks.extend([Block::Table(data), Block::Note(caption)]),
    }
    let (on, against) = conway.odds_on_b();
    blocks.extend([
        Block::Formula(odds_formula(conway)),
        Block::Paragraph(text!(
            "So the odds on {player} are {odds}, and the chance is {chance}.",
            player = Span::player(1),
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
