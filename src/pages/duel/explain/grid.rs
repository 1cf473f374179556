//! Every face of one die against every face of another, coloured by the winner.

use std::cmp::Ordering;

use crate::chance::Dice;
use crate::games::duel::Duel;
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::dice::number;
use crate::present::document::{Block, Chart, Colour, Table, Text, player_name, text};

const MOST_FACES: usize = 100;
/// With more, the squares run together and only the first and last faces are named.
const MOST_LABELLED: usize = 20;
const WIDEST: f64 = 360.0;
const LARGEST_SQUARE: f64 = 34.0;

/// What the first player's face does to the second's, with its colour and its letter.
const RESULTS: [(Ordering, Colour, &str); 3] = [
    (Ordering::Greater, Colour::Player(0), "R"),
    (Ordering::Equal, Colour::Muted, "="),
    (Ordering::Less, Colour::Player(1), "B"),
];

/// `None` unless each of two players has one die.
pub fn grid(duel: &Duel) -> Option<Block> {
    let [first, second] = &duel.players[..] else { return None };
    let (rows, columns) = (faces(first)?, faces(second)?);
    let caption = text!("Each square is one equally likely pair of faces, in the winner’s colour.");
    (rows.len() * columns.len() > 1).then(|| {
        Block::Chart(Chart {
            drawing: draw(&rows, &columns),
            caption,
            data: table(&rows, &columns),
        })
    })
}

/// What each side of a lone die comes to, in increasing order.
fn faces(dice: &Dice) -> Option<Vec<i64>> {
    let sides = dice.each_die().next()?.sides();
    (dice.count() == 1 && sides as usize <= MOST_FACES).then(|| {
        let mut faces: Vec<i64> = (1..=sides).map(|side| dice.throw(&[side]).total).collect();
        faces.sort_unstable();
        faces
    })
}

fn draw(rows: &[i64], columns: &[i64]) -> Drawing {
    const TOP: f64 = 40.0;
    let widest = |faces: &[i64]| {
        faces.iter().map(|&it| Drawing::text_width(&number(it))).fold(0.0, f64::max)
    };
    let most = rows.len().max(columns.len());
    let (side, is_labelled) = ((WIDEST / most as f64).min(LARGEST_SQUARE), most <= MOST_LABELLED);
    let left = widest(rows) + 46.0;
    let (width, height) = (side * columns.len() as f64, side * rows.len() as f64);
    let spare = (WIDEST - left - width).max(0.0) / 2.0;
    let mut drawing = Drawing::new(
        (left + width + 2.0 * spare + widest(columns) / 2.0) as u32,
        (TOP + height) as u32 + 8,
    );
    let left = left + spare / 2.0;
    let centre = |row: usize, column: usize| {
        (left + (column as f64 + 0.5) * side, TOP + (row as f64 + 0.5) * side)
    };

    drawing.bold_label(
        (left + width / 2.0, 9.0),
        player_name(1),
        Colour::Player(1),
        Anchor::Middle,
    );
    drawing.bold_label(
        (left - widest(rows) - 14.0, TOP + height / 2.0),
        player_name(0),
        Colour::Player(0),
        Anchor::End,
    );
    for (column, face) in named(columns, widest(columns) < side) {
        drawing.label((centre(0, column).0, TOP - 11.0), &face, Colour::Text, Anchor::Middle);
    }
    for (row, face) in named(rows, is_labelled) {
        drawing.label((left - 6.0, centre(row, 0).1), &face, Colour::Text, Anchor::End);
    }
    for (result, colour, letter) in RESULTS {
        let (mut squares, mut letters) = (Path::default(), Vec::new());
        for (row, face) in rows.iter().enumerate() {
            let places = (0..columns.len()).filter(|&column| face.cmp(&columns[column]) == result);
            let centres: Vec<(f64, f64)> = places.map(|column| centre(row, column)).collect();
            if is_labelled {
                let inner = side - 2.0;
                squares = centres.iter().fold(squares, |path, (x, y)| {
                    path.rounded((x - inner / 2.0, y - inner / 2.0), (inner, inner), 3.0)
                });
                letters.extend(centres);
            } else if let Some((x, y)) = centres.first() {
                squares = squares.rectangle(
                    x - side / 2.0,
                    y - side / 2.0,
                    side * centres.len() as f64,
                    side,
                );
            }
        }
        drawing.path(squares, colour, Paint::Fill);
        for at in letters {
            drawing.bold_label(at, letter, Colour::Paper, Anchor::Middle);
        }
    }
    drawing
}

/// Every face with its place if there is room, or else the two ends.
fn named(faces: &[i64], has_room: bool) -> impl Iterator<Item = (usize, String)> {
    let is_named = move |place: &usize| has_room || *place == 0 || place + 1 == faces.len();
    (0..faces.len()).filter(is_named).map(|place| (place, number(faces[place])))
}

fn table(rows: &[i64], columns: &[i64]) -> Table {
    let row = |face: &i64| -> Vec<Text> {
        let counts =
            RESULTS.map(|(result, ..)| columns.iter().filter(|it| face.cmp(it) == result).count());
        [number(*face)].into_iter().chain(counts.map(|it| it.to_string())).map(Text::from).collect()
    };
    let columns = ["Red’s face", "Faces it beats", "Faces it ties", "Faces it loses to"];
    Table::new("Every pair of faces", &columns, rows.iter().map(row).collect())
}
