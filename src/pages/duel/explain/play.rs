//! The commentary on a roll, and the score.

use super::house::NAMES;
use crate::exact::fraction;
use crate::games::duel::{AfterTie, winner};
use crate::pages::duel::names;
use crate::pages::duel::session::Seating;
use crate::present::chips::score_line;
use crate::present::dice::number;
use crate::present::document::{Colour, Span, Text, text};
use crate::present::number::quantity;
use crate::present::words::Noun;
use crate::session::Scoreboard;

pub fn plain_name(seating: &Seating, player: usize) -> String {
    if seating.is_house { NAMES[player].to_owned() } else { names::name(&seating.duel, player) }
}

fn name(seating: &Seating, player: usize) -> Span {
    Span::Strong(Colour::Player(seating.rows[player]), plain_name(seating, player))
}

pub fn status(seating: &Seating, totals: &[i64]) -> Text {
    let highest = number(totals.iter().copied().max().unwrap_or(0));
    let Some(player) = winner(totals) else {
        return match seating.duel.after_tie {
            AfterTie::Draw => text!("A tie at {highest}."),
            AfterTie::Restart => text!("A tie at {highest}, so roll again."),
        };
    };
    let others = (0..totals.len()).filter(|&other| other != player);
    let Some(next) = others.map(|other| totals[other]).max().map(number) else {
        return text!("That makes {highest}.");
    };
    text!("{winner} won, by {highest} to {next}.", winner = name(seating, player))
}

pub fn running_score(seating: &Seating, Scoreboard { tally, sum, .. }: &Scoreboard) -> Text {
    match (seating.rows.len(), tally.games()) {
        (1, rolls @ 2..) => {
            let mean = quantity(&fraction(*sum as i64, rolls));
            text!(
                "{rolls} have averaged {mean}.",
                rolls = Noun::new("roll", "rolls").counted(rolls)
            )
        }
        (1, _) => Text::default(),
        (players, _) => score_line(players, tally, &|player| name(seating, player)),
    }
}
