//! A race on one shared coin, as the chance `p` of heads changes.

use num_traits::Zero;

use crate::chance::Source;
use crate::exact::fraction;
use crate::games::race::Race;
use crate::link::Settings;
use crate::pages::race::link::RaceSettings;
use crate::present::document::{Answer, Block, Span, Text, text};

/// The exact chances when heads comes up `percent` times in 100.
pub fn reading(race: &Race, percent: u8) -> Option<Block> {
    let race = Race { source: Source::coin(&fraction(percent, 100)).ok()?, ..race.clone() };
    let odds = race.odds().ok()?;
    let players = (0..race.players()).map(Span::player).zip(&odds.wins);
    let others = [("Tie", &odds.tie), ("Never ends", &odds.never)].into_iter();
    let others = others
        .filter(|(_, chance)| !chance.is_zero())
        .map(|(name, chance)| (Span::strong(name), chance));
    let shares = players.chain(others).map(|(name, chance)| {
        text!("{name}\u{A0}{chance}", name, chance = Answer::chance_and_percent(chance))
    });
    let link = Span::Link {
        label: format!("Race\u{A0}at\u{A0}{percent}%\u{A0}heads"),
        link: RaceSettings::of(race).link(),
    };
    Some(Block::Paragraph(text!("{shares}. {link}", shares = Text::joined(shares, ", "), link)))
}
