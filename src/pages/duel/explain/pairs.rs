//! Players one against one: the table of every pair, and who beats whom drawn round a ring.

use super::link_to;
use crate::games::duel::{Counted, Duel, Pairs, steps};
use crate::link::shortened;
use crate::link::values::check_dice;
use crate::pages::duel::names::{all, name};
use crate::pages::duel::rows::each_rolled;
use crate::present::chart::{Anchor, Drawing, Paint, Path, ring};
use crate::present::document::{Answer, Block, Chart, Colour, Table, Text, text};
use crate::present::names::Names;

pub fn table(duel: &Duel) -> Vec<Block> {
    vec![Block::Table(listed(duel, &Pairs::of(&Counted::new(duel))))]
}

/// A row for each pair, with its favourite first.
fn listed(duel: &Duel, pairs: &Pairs) -> Table {
    let leads = |&(player, rival): &(usize, usize)| {
        pairs.beats(player, rival) || player < rival && !pairs.beats(rival, player)
    };
    let solved: Vec<_> = pairs
        .each()
        .filter(leads)
        .filter_map(|(player, rival)| Some((player, rival, pairs.odds(player, rival)?)))
        .collect();
    let can_tie = solved.iter().any(|(.., odds)| !Answer::chance(&odds.tie).is_zero());
    let rows = solved.iter().map(|&(player, rival, ref odds)| {
        let is_even =
            duel.players[player] == duel.players[rival] || pairs.round(player, rival).is_exact();
        let tied = if is_even { "is even with" } else { "is about even with" };
        let verb = if pairs.beats(player, rival) { "beats" } else { tied };
        let label = format!("{} {verb} {}", name(duel, player), name(duel, rival));
        let chances = odds.wins.iter().chain(can_tie.then_some(&odds.tie));
        let chances = chances.map(|chance| Text::from(Answer::chance(chance)));
        [link_to(duel.between(&[player, rival]), label).into()].into_iter().chain(chances).collect()
    });
    Table::new(
        "One against one",
        &["Pair", "Wins", "Loses", "Ties"][..if can_tie { 4 } else { 3 }],
        rows.collect(),
    )
}

/// A longer name would not fit on the ring.
const LONGEST_NAME: usize = 10;
const WIDTH: f64 = 380.0;
/// Room outside the ring for the chances.
const MARGIN: f64 = 26.0;

/// `None` if nobody beats anybody. With no circle, every arrow is in bold.
pub fn ring_chart(duel: &Duel, pairs: &Pairs, circle: &[usize]) -> Option<Block> {
    let players = pairs.players();
    let names = Names::new(all(duel).all().iter().map(|name| shortened(name, LONGEST_NAME)));
    let node = ((1.15 * Drawing::widest(names.all()) + 10.0).max(66.0), 28.0);
    let radius = 68.0 + 9.0 * players as f64;
    let seats: Vec<_> = ring(players, radius).collect();
    let (top, bottom) = seats
        .iter()
        .fold((0.0, 0.0), |(top, bottom): (f64, f64), at| (top.min(at.1), bottom.max(at.1)));
    let placed = |(x, y): (f64, f64)| (WIDTH / 2.0 + x, y - top + MARGIN);
    let mut drawing = Drawing::new(WIDTH as u32, (bottom - top + 2.0 * MARGIN) as u32);

    let wins: Vec<(usize, usize)> =
        pairs.each().filter(|&(player, rival)| pairs.beats(player, rival)).collect();
    for &(player, rival) in &wins {
        let (from, to) = (seats[player], seats[rival]);
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let ends = [from, to].map(placed);
        if !circle.is_empty() && !steps(circle).any(|step| step == (player, rival)) {
            drawing.arrow(ends, node, placed(middle), Colour::Muted, Paint::Line);
            continue;
        }
        drawing.arrow(ends, node, placed(middle), Colour::Player(player), Paint::ThickLine);
        // Across the ring, a label would lie on other arrows.
        if [1, players - 1].contains(&player.abs_diff(rival))
            && let Some(odds) = pairs.odds(player, rival)
        {
            let chance = Answer::chance(&odds.wins[0]).shown();
            let (reach, half) = (middle.0.hypot(middle.1), Drawing::text_width(&chance) / 2.0);
            let at = (middle.0 * (1.0 + (12.0 + half) / reach), middle.1 * (1.0 + 16.0 / reach));
            drawing.bold_label(placed(at), &chance, Colour::Player(player), Anchor::Middle);
        }
    }
    for (player, &at) in seats.iter().enumerate() {
        let outline = Path::default().rounded(placed(at), node, 8.0);
        drawing.path(outline, Colour::Player(player), Paint::Fill);
        drawing.bold_label(placed(at), &names[player], Colour::Paper, Anchor::Middle);
    }
    let caption = Text::sentences([
        text!("Each arrow leads from a winner to the one it beats."),
        (1..wins.len()).contains(&circle.len()).then_some("The circle is in bold.").into(),
    ]);
    let mut data = listed(duel, pairs);
    "Who beats whom".clone_into(&mut data.title);
    (!wins.is_empty()).then_some(Block::Chart(Chart { drawing, caption, data }))
}

/// Says so if rolling each die twice, or once instead of twice, turns the circle round.
pub fn rolled_again(duel: &Duel, circle: &[usize]) -> Option<Text> {
    [(1, 2, "Roll each die twice"), (2, 1, "Roll each die once")].into_iter().find_map(
        |(before, count, label)| {
            let other = each_rolled(duel, before, count)?;
            check_dice(&other.players).ok()?;
            let pairs = Pairs::of(&Counted::new(&other));
            steps(circle).all(|(player, rival)| pairs.beats(rival, player)).then(|| {
                text!(
                    "{link}, and the circle turns round.",
                    link = link_to(other, label.to_owned())
                )
            })
        },
    )
}
