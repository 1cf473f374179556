//! One cell of the heat map, in full.

use num_traits::Zero;

use super::{OPENER, REPLIER, race_link};
use crate::exact::Fraction;
use crate::games::race::Race;
use crate::present::document::{Answer, Block, Span, Text, text};

pub fn readout(race: &Race) -> Vec<Block> {
    let Ok(odds) = race.odds() else { return Vec::new() };
    let pattern = |player: usize, ink| Span::Strong(ink, race.source.spell(&race.patterns[player]));
    let result = text!(
        "Against {opening}, the reply {reply} wins with chance {wins} and loses with {loses}",
        opening = pattern(0, OPENER),
        reply = pattern(1, REPLIER),
        wins = Answer::chance(&odds.wins[1]),
        loses = Answer::chance(&odds.wins[0]),
    );
    let possible = |chance: &Fraction| (!chance.is_zero()).then(|| Answer::chance(chance));
    let tie = possible(&odds.tie).map(|tie| text!("they tie with {tie}", tie));
    let never = possible(&odds.never).map(|never| text!("it never ends with {never}", never));
    let results = Text::joined([result, tie.into(), never.into()], "; ");
    let link =
        Span::Link { label: "Open\u{A0}this\u{A0}race".to_owned(), link: race_link(race.clone()) };
    vec![Block::Paragraph(text!("{results}. {link}", results, link))]
}
