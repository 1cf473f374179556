//! One cell of the heat map, in full.

use num_traits::Zero;

use super::{OPENER, REPLIER, race_link};
use crate::games::race::Race;
use crate::present::document::{Answer, Block, Span, text};

pub fn readout(race: &Race) -> Vec<Block> {
    let Ok(odds) = race.odds() else { return Vec::new() };
    let pattern = |player: usize, ink| Span::Strong(ink, race.source.spell(&race.patterns[player]));
    let mut text = text![
        "Against ",
        pattern(0, OPENER),
        ", the reply ",
        pattern(1, REPLIER),
        " wins with chance ",
        Answer::chance(&odds.wins[1]),
        " and loses with ",
        Answer::chance(&odds.wins[0]),
    ];
    for (event, chance) in [("; they tie with ", &odds.tie), ("; it never ends with ", &odds.never)]
    {
        if !chance.is_zero() {
            text.push(text![event, Answer::chance(chance)]);
        }
    }
    let link =
        Span::Link { label: "Open\u{A0}this\u{A0}race".to_owned(), link: race_link(race.clone()) };
    vec![Block::Paragraph(text![text, ". ", link])]
}
