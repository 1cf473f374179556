//! Who beats whom, drawn round a ring.

use super::{link_to, pairs};
use crate::games::duel::{Counted, Duel, Pairs, steps};
use crate::link::values::check_any_dice;
use crate::pages::duel::rows::each_rolled;
use crate::present::chart::graph::{Point, arrow, leave, ring};
use crate::present::chart::{Anchor, Drawing, Paint, Path};
use crate::present::document::{Answer, Block, Chart, Colour, Text, player_name, text};

const NODE: Point = (66.0, 28.0);
const WIDTH: f64 = 380.0;
/// Room outside the ring for the chances.
const MARGIN: f64 = 26.0;

/// `None` if nobody beats anybody. With no circle, every arrow is in bold.
pub fn chart(duel: &Duel, pairs: &Pairs, circle: &[usize]) -> Option<Block> {
    let players = pairs.players();
    let radius = 68.0 + 9.0 * players as f64;
    let seats: Vec<Point> = ring(players, radius).collect();
    let (top, bottom) =
        seats.iter().fold((0.0, 0.0), |(top, bottom): Point, at| (top.min(at.1), bottom.max(at.1)));
    let placed = |(x, y): Point| (WIDTH / 2.0 + x, y - top + MARGIN);
    let mut drawing = Drawing::new(WIDTH as u32, (bottom - top + 2.0 * MARGIN) as u32);

    let wins: Vec<(usize, usize)> =
        pairs.each().filter(|&(player, rival)| pairs.beats(player, rival)).collect();
    for &(player, rival) in &wins {
        let (from, to) = (seats[player], seats[rival]);
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let ends = [from, to].map(|end| leave(placed(end), placed(middle), NODE));
        if !circle.is_empty() && !steps(circle).any(|step| step == (player, rival)) {
            arrow(&mut drawing, ends, placed(middle), Colour::Muted, Paint::Line);
            continue;
        }
        arrow(&mut drawing, ends, placed(middle), Colour::Player(player), Paint::ThickLine);
        // Across the ring, a label would lie on other arrows.
        if [1, players - 1].contains(&player.abs_diff(rival)) {
            let chance = Answer::chance(&pairs.odds(player, rival).wins[0]).shown();
            let (reach, half) = (middle.0.hypot(middle.1), Drawing::text_width(&chance) / 2.0);
            let at = (middle.0 * (1.0 + (12.0 + half) / reach), middle.1 * (1.0 + 16.0 / reach));
            drawing.bold_label(placed(at), &chance, Colour::Player(player), Anchor::Middle);
        }
    }
    for (player, &at) in seats.iter().enumerate() {
        let (x, y) = placed(at);
        let outline = Path::default().rounded((x - NODE.0 / 2.0, y - NODE.1 / 2.0), NODE, 8.0);
        drawing.path(outline, Colour::Player(player), Paint::Fill);
        drawing.bold_label((x, y), player_name(player), Colour::Paper, Anchor::Middle);
    }
    let caption = Text::sentences([
        text!("Each arrow leads from a winner to the one it beats."),
        (1..wins.len()).contains(&circle.len()).then_some("The circle is in bold.").into(),
    ]);
    let mut data = pairs::listed(duel, pairs);
    "Who beats whom".clone_into(&mut data.title);
    (!wins.is_empty()).then_some(Block::Chart(Chart { drawing, caption, data }))
}

/// Says so if rolling each die twice, or once instead of twice, turns the circle round.
pub fn rolled_again(duel: &Duel, circle: &[usize]) -> Option<Text> {
    [(1, 2, "Roll each die twice"), (2, 1, "Roll each die once")].into_iter().find_map(
        |(before, count, label)| {
            let players = each_rolled(&duel.players, before, count)?;
            check_any_dice(&players).ok()?;
            let other = Duel { players, after_tie: duel.after_tie };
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
