//! Why a duel goes as it does: by counting, and with a picture where one is the proof.

use std::cmp::Ordering;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::pairs::{ring_chart, rolled_again};
use super::summary::target;
use crate::chance::{Dice, Explosion, Modifier, Repeat, Test};
use crate::exact::fraction;
use crate::games::duel::{AfterTie, Counted, Duel, Pairs, Round, steps};
use crate::link::shortened;
use crate::pages::duel::names::{name, strong};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::dice::number;
use crate::present::document::{Answer, Block, Chart, Colour, Span, Table, Text, text};
use crate::present::number::approximate_percent;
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
    if totals.lowest() == totals.highest() {
        return text!("It can come to nothing but {total}.", total = number(totals.lowest()));
    }
    let most = totals.possible().map(|(_, ways)| ways).max().cloned().unwrap_or_default();
    let likeliest: Vec<i64> =
        totals.possible().filter(|(_, ways)| **ways == most).map(|(total, _)| total).collect();
    let stands_out = likeliest.len() <= MOST_NAMED && likeliest.len() < totals.possible().count();
    // Where the totals are cut, only an exact chance shows that no other total is as likely.
    let chance = counted
        .chance(0, likeliest[0]..=likeliest[0])
        .filter(|it| stands_out && it.exact().is_some());
    let peak = chance.map(|chance| {
        let totals = likeliest.iter().map(|&total| Span::strong(&number(total)).into());
        let often = if dice.is_fixed() {
            text!("which {ways} of them give", ways = Answer::count(&most))
        } else {
            let each = (likeliest.len() > 1).then_some(" each");
            text!("with chance {chance}{each}", chance = Answer::chance(&chance), each)
        };
        text!(
            "The likeliest total is {totals}, {often}.",
            totals = Text::list(totals.collect(), " or "),
            often
        )
    });
    let counting = dice.is_fixed().then(|| {
        let rolls = Answer::count(counted.cumulative[0].rolls());
        text!("The mean is the average total of its {rolls} equally likely rolls.", rolls)
    });
    let lead = text!("This is {dice}.", dice = describe_dice(dice));
    Text::sentences([lead, one_die(counted).into(), counting.into(), peak.into()])
}

/// What one die is worth, where the roll is like dice that are each changed by themselves.
fn one_die(counted: &Counted) -> Option<Text> {
    let pool = counted.duel.players[0].lone_pool().filter(|pool| !pool.selects())?;
    let each = counted.mean(0)?.exact()? / fraction(pool.count, 1);
    let each = Answer::quantity(&each);
    let plain = Answer::quantity(&fraction(pool.die.faces().sum::<i64>(), pool.die.sides()));
    let passing = |test: Test| {
        let faces = pool.die.faces().filter(|&face| test.passes(face));
        Answer::chance(&fraction(faces.count(), pool.die.sides()))
    };
    let reason = match pool.modifiers[..] {
        [] => return None,
        [Modifier::Explode(Explosion::Adding | Explosion::Compounding, Repeat::Always, test)] => {
            text!(
                "A face averages {plain}, and with chance {again} the die starts afresh. So one die’s mean m \
             is that face plus {same} of m, which makes it {each}.",
                plain,
                again = passing(test),
                same = passing(test),
                each
            )
        }
        [Modifier::Count(success, None)] => {
            text!("Each die succeeds with chance {chance}.", chance = passing(success))
        }
        _ => text!(
            "Each die is then worth {each} on average, where its face averages {plain}.",
            each,
            plain
        ),
    };
    let sum = (pool.count > 1)
        .then(|| text!("Means add up, so multiply by {count}.", count = number(pool.count.into())));
    Some(Text::sentences([reason, sum.into()]))
}

/// The ways that each player wins, out of all.
fn counting(duel: &Duel, round: &Round, what: &str) -> Text {
    if round.rolls.is_one() {
        return text!("Nothing here is left to chance.");
    }
    let share = |(player, wins)| {
        text!("{name} in {wins}", name = strong(duel, player), wins = Answer::count(wins))
    };
    let shares = Text::list(round.wins.iter().enumerate().map(share).collect(), " and ");
    let tied = &round.rolls - round.decided();
    let remainder = (!tied.is_zero()).then(|| match duel.after_tie {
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
    let (duel, means) = (counted.duel, [favourite, underdog].map(|player| counted.mean(player)));
    let is_behind = matches!(&means, [Some(own), Some(other)] if own < other || own == other && own.exact().is_some());
    let paradox = (is_behind && Pairs::of(counted).beats(favourite, underdog)).then(|| {
        let rival = strong(duel, underdog);
        let moral = "but a win by a little counts as much as a win by a lot";
        if means[0] == means[1] {
            text!("{rival} rolls as much on average, {moral}.", rival)
        } else {
            text!("{rival} rolls more on average, {moral}.", rival)
        }
    });
    let player = if target(duel).is_some() { 0 } else { favourite };
    if !duel.players.iter().all(Dice::is_fixed) {
        return by_chances(counted, &round, player, paradox.into());
    }
    let grid = grid(duel);
    let what = if grid.is_some() { "pairs of faces" } else { "ways for the dice to fall" };
    let lead = counting(duel, &round, what);
    let words = Block::Paragraph(Text::sentences([lead, paradox.into()]));
    [words].into_iter().chain(grid.or_else(|| sum(counted, player, &wins[player]))).collect()
}

const MOST_ROWS: usize = 100;

/// For dice that are thrown again, whose rolls are not equally likely.
fn by_chances(counted: &Counted, round: &Round, player: usize, paradox: Text) -> Vec<Block> {
    /// The table stops at totals that are rarer than this.
    const RAREST: f64 = 1e-6;
    let duel = counted.duel;
    let row = |(total, _)| -> Option<Vec<Text>> {
        let own = counted.chance(player, total..=total)?;
        let below = counted.chance(1 - player, i64::MIN..=total - 1)?;
        let rough = own.approximate() * below.approximate();
        let product = match (own.exact(), below.exact()) {
            (Some(own), Some(below)) => Answer::chance(&(own * below)).into(),
            _ => Span::Float { value: rough, shown: approximate_percent(rough) }.into(),
        };
        let [own, below] = [own, below].map(|chance| Answer::chance(&chance).into());
        (rough >= RAREST).then(|| vec![number(total).into(), own, below, product])
    };
    let rows = counted.totals[player].possible().filter_map(row).take(MOST_ROWS + 1).collect();
    let sum = round.odds(AfterTie::Draw).map(|odds| Answer::chance(&odds.wins[player]));
    let lead = text!(
        "These dice can be thrown more or fewer times, so their rolls are not equally likely. For each total, multiply \
         {name}’s chance to roll it by {rival}’s chance to roll less. The products add up to {sum}.",
        name = strong(duel, player),
        rival = strong(duel, 1 - player),
        sum = sum.map_or("the chance to win".into(), Text::from)
    );
    let ties = (duel.after_tie == AfterTie::Restart)
        .then_some("A tie is rolled again, so divide that by the chance of no tie.");
    let note = Block::Note(text!("Any product under one in a million is left out."));
    let words = Block::Paragraph(Text::sentences([lead, ties.into(), paradox]));
    [words].into_iter().chain(total_by_total(duel, player, "The chances", note, rows)).collect()
}

/// A folded table of the `terms` that add up to a player's win, if those are few.
fn total_by_total(
    duel: &Duel,
    player: usize,
    terms: &str,
    lead: Block,
    rows: Vec<Vec<Text>>,
) -> Option<Block> {
    let (name, rival) = (name(duel, player), name(duel, 1 - player));
    let columns = ["Total", &format!("{name} rolls it"), &format!("{rival} rolls less"), "Product"];
    (1..=MOST_ROWS).contains(&rows.len()).then(|| Block::Details {
        summary: format!("{terms}, total by total"),
        blocks: vec![lead, Block::Table(Table::new("The ways to win", &columns, rows))],
    })
}

/// A player's ways to win.
fn sum(counted: &Counted, player: usize, wins: &BigUint) -> Option<Block> {
    let (name, rival) = (name(counted.duel, player), name(counted.duel, 1 - player));
    let row = |(total, ways): (i64, &BigUint)| {
        let below = counted.cumulative[1 - player].at_most(total - 1);
        let cells = [ways, below, &(ways * below)].map(|count| Answer::count(count).into());
        (!below.is_zero()).then(|| [number(total).into()].into_iter().chain(cells).collect())
    };
    let rows: Vec<Vec<Text>> =
        counted.totals[player].possible().filter_map(row).take(MOST_ROWS + 1).collect();
    let lead = text!(
        "For each total, multiply {name}’s ways to roll it by {rival}’s ways to roll less. The \
         products add up to {all}.",
        all = Answer::count(wins)
    );
    total_by_total(counted.duel, player, "The count", Block::Paragraph(lead), rows)
}

fn among_several(counted: &Counted) -> Vec<Block> {
    let pairs = Pairs::of(counted);
    let Some(circle) = pairs.circle() else {
        let beats_all = |&player: &usize| {
            (0..pairs.players()).all(|rival| rival == player || pairs.beats(player, rival))
        };
        let champion = (0..pairs.players()).find(beats_all).map(|player| {
            text!("{name} beats each of the others.", name = strong(counted.duel, player))
        });
        let lead = text!(
            "To win, a player must roll more than all the others at once. One against one, there is no circle."
        );
        let words = Block::Paragraph(Text::sentences([lead, champion.into()]));
        return [words].into_iter().chain(ring_chart(counted.duel, &pairs, &[])).collect();
    };
    let wins = |(player, rival)| Some(pairs.odds(player, rival)?.wins.swap_remove(0));
    let weakest = steps(&circle).map(wins).min().flatten().map(|weakest| {
        text!(
            "Whichever of the circle you pick, the one before it wins with chance {weakest} or more.",
            weakest = Answer::chance(&weakest)
        )
    });
    let lead =
        text!("A win by a little counts as much as a win by a lot, so “beats” is no ranking.");
    let words = Text::sentences([lead, weakest.into(), rolled_again(counted.duel, &circle).into()]);
    [Block::Paragraph(words)].into_iter().chain(ring_chart(counted.duel, &pairs, &circle)).collect()
}

const MOST_FACES: usize = 100;
/// With more, the squares run together and only the first and last faces are named.
const MOST_LABELLED: usize = 20;
const WIDEST: f64 = 360.0;
const LARGEST_SQUARE: f64 = 34.0;

/// What the first player's face does to the second's, with its colour.
const RESULTS: [(Ordering, Colour); 3] = [
    (Ordering::Greater, Colour::Player(0)),
    (Ordering::Equal, Colour::Muted),
    (Ordering::Less, Colour::Player(1)),
];

/// Every face of one die against every face of another, coloured by the winner. `None` unless
/// each of two players has one die.
fn grid(duel: &Duel) -> Option<Block> {
    let [first, second] = &duel.players[..] else { return None };
    let (rows, columns) = (faces(first)?, faces(second)?);
    let caption = text!("Each square is one equally likely pair of faces, in the winner’s colour.");
    (rows.len() * columns.len() > 1).then(|| {
        Block::Chart(Chart {
            drawing: draw_grid(
                &rows,
                &columns,
                &[0, 1].map(|player| shortened(&name(duel, player), 8)),
            ),
            caption,
            data: grid_table(&rows, &columns, &name(duel, 0)),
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

fn draw_grid(rows: &[i64], columns: &[i64], names: &[String; 2]) -> Drawing {
    const TOP: f64 = 40.0;
    let widest = |faces: &[i64]| Drawing::widest(faces.iter().copied().map(number));
    let most = rows.len().max(columns.len());
    let (side, is_labelled) = ((WIDEST / most as f64).min(LARGEST_SQUARE), most <= MOST_LABELLED);
    let left = widest(rows) + 1.15 * Drawing::text_width(&names[0]) + 18.0;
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
    drawing.bold_label(names_at[1], &names[1], Colour::Player(1), Anchor::Middle);
    drawing.bold_label(names_at[0], &names[0], Colour::Player(0), Anchor::End);
    for (column, face) in named(columns, widest(columns) < side) {
        drawing.label((centre(0, column).0, TOP - 11.0), &face, Colour::Text, Anchor::Middle);
    }
    for (row, face) in named(rows, is_labelled) {
        drawing.label((left - 6.0, centre(row, 0).1), &face, Colour::Text, Anchor::End);
    }
    // A square bears its winner's initial or, unless those are two capitals, an arrow to the name.
    let [first, second] = names.each_ref().map(|name| &name[..name.ceil_char_boundary(1)]);
    let are_letters =
        first != second && first.chars().chain(second.chars()).all(char::is_uppercase);
    let signs = if are_letters { [first, "=", second] } else { ["←", "=", "↑"] };
    for ((result, colour), letter) in RESULTS.into_iter().zip(signs) {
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

fn grid_table(rows: &[i64], columns: &[i64], name: &str) -> Table {
    let row = |face: &i64| -> Vec<Text> {
        let counts = RESULTS
            .map(|(result, ..)| columns.iter().filter(|rival| face.cmp(rival) == result).count());
        [number(*face)]
            .into_iter()
            .chain(counts.map(|count| count.to_string()))
            .map(Text::from)
            .collect()
    };
    let columns =
        [&format!("{name}’s face"), "Faces it beats", "Faces it ties", "Faces it loses to"];
    Table::new("Every pair of faces", &columns, rows.iter().map(row).collect())
}
