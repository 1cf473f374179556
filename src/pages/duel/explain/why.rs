//! Why a duel goes as it does: by counting, and with a picture where one is the proof.

use std::cmp::Ordering;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::pairs::{ring_chart, rolled_again};
use super::summary::target;
use crate::chance::Dice;
use crate::games::duel::{AfterTie, Counted, Duel, Pairs, Round, steps};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::dice::number;
use crate::present::document::{
    Answer, Block, Chart, Colour, Span, Table, Text, player_name, text,
};
use crate::present::words::describe_dice;

pub fn why(duel: &Duel) -> Vec<Block> {
    let counted = Counted::new(duel);
    match duel.players.len() {
        1 => vec![Block::Paragraph(alone(&counted))],
        2 => between_two(&counted),
        _ => among_several(&counted),
    }
}

fn alone(counted: &Counted) -> Text {
    const MOST_NAMED: usize = 3;
    let (dice, totals) = (&counted.duel.players[0], &counted.totals[0]);
    if dice.span() == 1 {
        return text!("It can come to nothing but {total}.", total = number(dice.lowest()));
    }
    let most = totals.possible().map(|(_, ways)| ways).max().cloned().unwrap_or_default();
    let likeliest = totals.possible().filter(|(_, ways)| **ways == most);
    let likeliest: Vec<Text> =
        likeliest.map(|(total, _)| Span::strong(&number(total)).into()).collect();
    let peak =
        (likeliest.len() <= MOST_NAMED && likeliest.len() < totals.possible().count()).then(|| {
            let totals = Text::list(likeliest, " or ");
            text!(
                "The likeliest total is {totals}, which {ways} of them give.",
                totals,
                ways = Answer::count(&most)
            )
        });
    let lead = text!(
        "This is {dice}. The mean is the average total of its {rolls} equally likely rolls.",
        dice = describe_dice(dice),
        rolls = Answer::count(counted.cumulative[0].rolls())
    );
    Text::sentences([lead, peak.into()])
}

/// The ways that each player wins, out of all.
fn counting(round: &Round, after_tie: AfterTie, what: &str) -> Text {
    if round.rolls.is_one() {
        return text!("Nothing here is left to chance.");
    }
    let share = |(player, wins)| {
        text!("{name} in {wins}", name = Span::player(player), wins = Answer::count(wins))
    };
    let shares = Text::list(round.wins.iter().enumerate().map(share).collect(), " and ");
    let tied = &round.rolls - round.decided();
    let remainder = (!tied.is_zero()).then(|| match after_tie {
        AfterTie::Draw => text!("That leaves {tied} tied.", tied = Answer::count(&tied)),
        AfterTie::Restart => text!(
            "That leaves {tied} tied and rolled again, so only the rest count.",
            tied = Answer::count(&tied)
        ),
    });
    let lead = text!(
        "Of the {all} equally likely {what}, the higher is {shares}.",
        all = Answer::count(&round.rolls),
        shares
    );
    Text::sentences([lead, remainder.into()])
}

fn between_two(counted: &Counted) -> Vec<Block> {
    let round = counted.everyone();
    let wins = &round.wins;
    let [favourite, underdog] = if wins[1] > wins[0] { [1, 0] } else { [0, 1] };
    let means = [favourite, underdog].map(|player| counted.totals[player].mean());
    let paradox = (wins[0] != wins[1] && means[0] <= means[1]).then(|| {
        let rival = Span::player(underdog);
        let moral = "but a win by a little counts as much as a win by a lot";
        if means[0] == means[1] {
            text!("{rival} rolls as much on average, {moral}.", rival)
        } else {
            text!("{rival} rolls more on average, {moral}.", rival)
        }
    });
    let grid = grid(counted.duel);
    let what = if grid.is_some() { "pairs of faces" } else { "ways for the dice to fall" };
    let lead = counting(&round, counted.duel.after_tie, what);
    let words = Block::Paragraph(Text::sentences([lead, paradox.into()]));
    let player = if target(counted.duel).is_some() { 0 } else { favourite };
    [words].into_iter().chain(grid.or_else(|| sum(counted, player, &wins[player]))).collect()
}

/// A player's ways to win, total by total, if the totals are few.
fn sum(counted: &Counted, player: usize, wins: &BigUint) -> Option<Block> {
    const MOST_ROWS: usize = 100;
    let (name, rival) = (player_name(player), player_name(1 - player));
    let row = |(total, ways): (i64, &BigUint)| {
        let below = counted.cumulative[1 - player].at_most(total - 1);
        let cells = [ways, below, &(ways * below)].map(|count| Answer::count(count).into());
        (!below.is_zero()).then(|| [number(total).into()].into_iter().chain(cells).collect())
    };
    let rows: Vec<Vec<Text>> =
        counted.totals[player].possible().filter_map(row).take(MOST_ROWS + 1).collect();
    let columns = ["Total", &format!("{name} rolls it"), &format!("{rival} rolls less"), "Product"];
    let lead = text!(
        "For each total, multiply {name}’s ways to roll it by {rival}’s ways to roll less. The \
         products add up to {all}.",
        all = Answer::count(wins)
    );
    (1..=MOST_ROWS).contains(&rows.len()).then(|| Block::Details {
        summary: "The count, total by total".to_owned(),
        blocks: vec![
            Block::Paragraph(lead),
            Block::Table(Table::new("The ways to win", &columns, rows)),
        ],
    })
}

fn among_several(counted: &Counted) -> Vec<Block> {
    let pairs = Pairs::of(counted);
    let Some(circle) = pairs.circle() else {
        let beats_all = |&player: &usize| {
            (0..pairs.players()).all(|rival| rival == player || pairs.beats(player, rival))
        };
        let champion = (0..pairs.players())
            .find(beats_all)
            .map(|player| text!("{name} beats each of the others.", name = Span::player(player)));
        let lead = text!(
            "To win, a player must roll more than all the others at once. One against one, there is no circle."
        );
        let words = Block::Paragraph(Text::sentences([lead, champion.into()]));
        return [words].into_iter().chain(ring_chart(counted.duel, &pairs, &[])).collect();
    };
    let weakest = steps(&circle)
        .map(|(player, rival)| {
            pairs.round(player, rival).counted_odds(counted.duel.after_tie).wins.swap_remove(0)
        })
        .min();
    let lead = text!(
        "A win by a little counts as much as a win by a lot, so “beats” is no ranking. \
         Whichever of the circle you pick, the one before it wins with chance {weakest} or more.",
        weakest = weakest.as_ref().map(Answer::chance)
    );
    let words = Text::sentences([lead, rolled_again(counted.duel, &circle).into()]);
    [Block::Paragraph(words)].into_iter().chain(ring_chart(counted.duel, &pairs, &circle)).collect()
}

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

/// Every face of one die against every face of another, coloured by the winner. `None` unless
/// each of two players has one die.
fn grid(duel: &Duel) -> Option<Block> {
    let [first, second] = &duel.players[..] else { return None };
    let (rows, columns) = (faces(first)?, faces(second)?);
    let caption = text!("Each square is one equally likely pair of faces, in the winner’s colour.");
    (rows.len() * columns.len() > 1).then(|| {
        Block::Chart(Chart {
            drawing: draw_grid(&rows, &columns),
            caption,
            data: grid_table(&rows, &columns),
        })
    })
}

/// What each side of a lone die comes to, in increasing order.
fn faces(dice: &Dice) -> Option<Vec<i64>> {
    let sides = dice.each_die().next()?.sides();
    (dice.count() == 1 && dice.is_fixed() && sides as usize <= MOST_FACES).then(|| {
        let mut faces: Vec<i64> =
            (1..=sides).filter_map(|side| Some(dice.throw(&[side])?.total)).collect();
        faces.sort_unstable();
        faces
    })
}

fn draw_grid(rows: &[i64], columns: &[i64]) -> Drawing {
    const TOP: f64 = 40.0;
    let widest = |faces: &[i64]| Drawing::widest(faces.iter().copied().map(number));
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

    let names_at = [(left - widest(rows) - 14.0, TOP + height / 2.0), (left + width / 2.0, 9.0)];
    drawing.bold_label(names_at[1], player_name(1), Colour::Player(1), Anchor::Middle);
    drawing.bold_label(names_at[0], player_name(0), Colour::Player(0), Anchor::End);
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
                squares =
                    centres.iter().fold(squares, |path, &at| path.rounded(at, (inner, inner), 3.0));
                letters.extend(centres);
            } else if let Some((x, y)) = centres.first() {
                let length = side * centres.len() as f64;
                squares = squares.rectangle(x - side / 2.0, y - side / 2.0, length, side);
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

fn grid_table(rows: &[i64], columns: &[i64]) -> Table {
    let row = |face: &i64| -> Vec<Text> {
        let counts = RESULTS
            .map(|(result, ..)| columns.iter().filter(|rival| face.cmp(rival) == result).count());
        [number(*face)]
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .map(Text::from)
            .collect()
    };
    let columns = ["Red’s face", "Faces it beats", "Faces it ties", "Faces it loses to"];
    Table::new("Every pair of faces", &columns, rows.iter().map(row).collect())
}
