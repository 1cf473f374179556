//! Why the odds are what they are: the rolls on which the first player loses.

use num_traits::{One, Zero};

use super::SECOND;
use crate::games::dice_nim::{Bet, BetOdds, LosingMap, LosingRoll, losing_rolls};
use crate::games::nim::{Last, Rules, Take};
use crate::pages::nim::link::links;
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::{Answer, Block, Chart, Colour, Span, Table, Text, text};

pub fn losing(bet: &Bet) -> Vec<Block> {
    let (odds, rules) = (BetOdds::of(bet), bet.rules());
    let mut blocks = vec![Block::Paragraph(rule(rules))];
    if odds.losing(rules.last).is_zero() {
        blocks.push(Block::Paragraph("These dice never roll such heaps.".into()));
        return blocks;
    }
    blocks.push(Block::Paragraph(if odds.rolls().is_one() {
        "That happens every time, since these heaps never vary.".into()
    } else {
        text!(
            "That happens on {losing} of the {all} equally likely rolls.",
            losing = Answer::count(odds.losing(rules.last)),
            all = Answer::count(odds.rolls())
        )
    }));
    blocks
}

pub fn losing_list(bet: &Bet) -> Vec<Block> {
    let note = |words: &str| Block::Note(words.into());
    match losing_rolls(bet) {
        Some(rolls) if rolls.is_empty() => vec![note("There are none.")],
        Some(rolls) => vec![
            Block::Table(listed(&rolls, bet.rules())),
            note("The heaps may come up in any order. Pick a roll to play that game."),
        ],
        None => vec![note("These dice make too many different heaps to list the losing ones.")],
    }
}

/// Nothing unless there are three small heaps.
pub fn losing_map(bet: &Bet) -> Vec<Block> {
    let Some(map) = LosingMap::of(bet) else { return Vec::new() };
    vec![Block::Heading("A map of the losing rolls".to_owned()), Block::Chart(map_chart(&map))]
}

fn rule(rules: &Rules) -> Text {
    let is_plain = rules.take == Take::Any;
    let (row, ones) = if is_plain { ("heap", "single counters") } else { ("value", "ones") };
    let values = (!is_plain).then_some(
        "Under this rule each heap plays like a heap of ordinary Nim, whose size is its Grundy value.",
    );
    let twist = (rules.last == Last::Loses).then(|| {
        format!(
            "There is one twist: with no {row} above 1, it is an odd number of {ones} that loses."
        )
    });
    Text::sentences([
        values.into(),
        text!(
            "Split each {row} into groups of 1, 2, 4, 8 and so on, no two alike. Against perfect \
             play, the first player loses just when {paired}: when the nim-sum is 0.",
            paired = Span::strong("every group has a partner")
        ),
        twist.into(),
    ])
}

fn listed(rolls: &[LosingRoll], rules: &Rules) -> Table {
    let row = |LosingRoll { heaps, ways }: &LosingRoll| -> Vec<Text> {
        let sizes: Vec<String> = heaps.iter().map(u32::to_string).collect();
        let label = format!("{{{}}}", sizes.join(", "));
        vec![
            Span::Link { label, link: links::game(heaps, rules) }.into(),
            Answer::count(ways).into(),
        ]
    };
    Table::new("Losing rolls", &["Heaps", "Ways to roll them"], rolls.iter().map(row).collect())
}

const ROW: f64 = 28.0;
const TOP: f64 = 46.0;
const LEFT: f64 = 62.0;

/// A longer list of sizes would make the squares too wide.
const LONGEST_FACE: usize = 5;

/// A grid of the first two heaps, showing what the third must be to lose.
fn map_chart(map: &LosingMap) -> Chart {
    let lists_fit = map.cells.iter().flatten().all(|thirds| list(thirds).len() <= LONGEST_FACE);
    let (drawing, caption) = if lists_fit {
        (
            draw_map(map, list),
            "Find the first two heaps. The first player loses if the third is a number in that square, and wins if it is not.",
        )
    } else {
        (
            draw_map(map, |thirds| format!("×{}", thirds.len())),
            "Find the first two heaps. That square counts the sizes of the third on which the first player loses, and the table lists them.",
        )
    };
    Chart { drawing, caption: caption.into(), data: map_table(map) }
}

fn list(thirds: &[u32]) -> String {
    thirds.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

fn draw_map(LosingMap { rows, columns, cells }: &LosingMap, face: fn(&[u32]) -> String) -> Drawing {
    let labels =
        cells.iter().flatten().map(|thirds| face(thirds)).chain(columns.iter().map(u32::to_string));
    let pitch = (Drawing::widest(labels) + 10.0).max(ROW);
    let (width, height) = (pitch * cells[0].len() as f64, ROW * cells.len() as f64);
    let mut drawing =
        Drawing::new((LEFT + width.max(2.0 * ROW)) as u32 + 2, (TOP + height) as u32 + 2);
    let centre = |row: usize, column: usize| {
        (LEFT + (column as f64 + 0.5) * pitch, TOP + (row as f64 + 0.5) * ROW)
    };

    drawing.label((LEFT + width / 2.0, 10.0), "Heap 2", Colour::Muted, Anchor::Middle);
    drawing.label((LEFT - 8.0, TOP - 13.0), "Heap 1", Colour::Muted, Anchor::End);
    for (column, size) in columns.iter().enumerate() {
        let (x, _) = centre(0, column);
        drawing.label((x, TOP - 13.0), &size.to_string(), Colour::Text, Anchor::Middle);
    }
    for (row, (size, cells)) in rows.iter().zip(cells).enumerate() {
        drawing.label((LEFT - 8.0, centre(row, 0).1), &size.to_string(), Colour::Text, Anchor::End);
        for (column, thirds) in cells.iter().enumerate() {
            let (x, y) = centre(row, column);
            let square = Path::default().rounded((x, y), (pitch - 3.0, ROW - 3.0), 4.0);
            if thirds.is_empty() {
                drawing.path(square, Colour::Faint, Paint::Line);
            } else {
                drawing.path(square, SECOND, Paint::Tint);
                drawing.bold_label((x, y), &face(thirds), Colour::Text, Anchor::Middle);
            }
        }
    }
    drawing
}

fn map_table(map: &LosingMap) -> Table {
    let mut rows = Vec::new();
    for (first, cells) in map.rows.iter().zip(&map.cells) {
        for (second, thirds) in
            map.columns.iter().zip(cells).filter(|(_, thirds)| !thirds.is_empty())
        {
            let thirds = thirds.iter().map(|third| third.to_string().into()).collect();
            rows.push(vec![
                first.to_string().into(),
                second.to_string().into(),
                Text::list(thirds, " or "),
            ]);
        }
    }
    Table::new("Map of the losing rolls", &["Heap 1", "Heap 2", "Heap 3"], rows).named("map")
}
