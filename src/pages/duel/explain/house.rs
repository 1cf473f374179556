//! The house, which lets the visitor choose first.

use super::pairs::ring_chart;
use super::summary::{contest, unproved};
use crate::exact::Budget;
use crate::games::duel::{Counted, Duel, Pairs};
use crate::pages::duel::names::strong;
use crate::present::document::{Answer, Block, Colour, Span, Summary, Text, text};
use crate::present::words::{GAME, how_often_known};

/// The visitor, and then the house.
pub const NAMES: [&str; 2] = ["You", "House"];

pub fn replies(duel: &Duel) -> Vec<usize> {
    best_replies(&Counted::new(duel))
}

pub fn try_replies(duel: &Duel, budget: &mut Budget) -> Option<Vec<usize>> {
    // Every pair has its own fractions.
    Some(best_replies(&Counted::within(duel, &mut budget.part(4)).ok()?))
}

fn best_replies(counted: &Counted) -> Vec<usize> {
    let pairs = Pairs::of(counted);
    (0..pairs.players()).filter_map(|pick| pairs.best_reply(pick)).collect()
}

/// The odds at last, and why it pays to choose second if it does.
pub fn reveal(duel: &Duel, pick: usize) -> Summary {
    let counted = Counted::new(duel);
    let pairs = Pairs::of(&counted);
    let seats = [pick, pairs.best_reply(pick).unwrap_or(pick)];
    let round = counted.round(&seats);
    let Some(odds) = round.odds(duel.after_tie) else { return unproved() };
    let leader = usize::from(odds.wins[1] > odds.wins[0]);
    let often = how_often_known(&odds.wins[leader], GAME);
    let [yours, theirs] = seats.map(|seat| strong(duel, seat));
    let (sentence, lead, finding) = if leader == 1 {
        let finding = text!(
            "the house saw you take {yours}, and took {theirs}, which beats it.",
            yours,
            theirs
        );
        (text!("The house wins {often}"), "The trick:", finding)
    } else {
        let is_even = odds.wins[0] == odds.wins[1];
        let sentence = if is_even {
            text!("An even game: each of you wins {often}")
        } else {
            text!("You win {often}")
        };
        (sentence, "No trick this time.", text!("None of the others beats {yours}.", yours))
    };
    let Summary { mut outcomes, pace, .. } = contest(&duel.between(&seats), &round);
    for ((outcome, name), seat) in outcomes.iter_mut().zip(NAMES).zip(seats) {
        (outcome.name, outcome.colour) = (name.to_owned(), Colour::Player(seat));
    }
    let mut details = Vec::new();
    if let Some(circle) = pairs.circle() {
        let can_be_beaten = |player| (0..pairs.players()).any(|rival| pairs.beats(rival, player));
        let moral = text!("There is no best choice: every one of them can be beaten.");
        details.extend((0..pairs.players()).all(can_be_beaten).then_some(Block::Paragraph(moral)));
        details.extend(ring_chart(duel, &pairs, &circle));
    }
    Summary {
        figure: Some(Answer::chance(&odds.wins[leader])),
        colour: Colour::Player(seats[leader]),
        sentence,
        remark: Text::sentences([Span::strong(lead).into(), finding]),
        outcomes,
        details,
        pace,
        ..Summary::default()
    }
}
