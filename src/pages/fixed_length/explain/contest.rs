use std::cmp::Ordering;

use num_traits::{One, Zero};

use crate::exact::{Fraction, fraction};
use crate::games::fixed_length::LeadOdds;
use crate::present::document::{Answer, Ink, Outcome, Pace, Span, Text, Verdict, text};
use crate::present::words;
use crate::present::words::{Noun, how_often};

/// The words for a game in which the higher of two scores wins.
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    pub names: [&'static str; 2],
    /// What a match earns.
    pub point: Noun,
    pub game: Noun,
}

impl Contest {
    pub fn player(self, player: usize) -> Span {
        Span::Strong(Ink::Player(player), self.names[player].to_owned())
    }

    /// `length` is the number of symbols in a game.
    pub fn verdict(self, odds: &LeadOdds, length: usize) -> Verdict {
        let favourite = match odds.wins[0].cmp(&odds.wins[1]) {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        };
        let best = &odds.wins[favourite.unwrap_or(0)];
        let often = how_often(best, self.game);
        let (sentence, remark) = match favourite {
            Some(player) => (
                text!("{winner} wins {often}", winner = self.player(player)),
                self.advice(odds, player),
            ),
            None if odds.tie.is_one() => (
                text!("Every {game} is a tie", game = self.game.one),
                text!("Neither can finish ahead."),
            ),
            None => (text!("A fair game: each wins {often}"), text!("Neither has an edge.")),
        };
        let mut outcomes = Outcome::wins_and_tie(&odds.wins, &odds.tie);
        for (outcome, name) in outcomes.iter_mut().zip(self.names) {
            (outcome.name, outcome.event) = (name.to_owned(), format!("{name} wins"));
        }
        Verdict {
            figure: (!best.is_zero()).then(|| Answer::chance(best)),
            ink: favourite.map_or(Ink::Text, Ink::Player),
            sentence,
            remark,
            outcomes,
            details: Vec::new(),
            pace: Pace::Flips(length as f64),
        }
    }

    fn advice(self, odds: &LeadOdds, favourite: usize) -> Text {
        let (win, loss) = (&odds.wins[favourite], &odds.wins[1 - favourite]);
        let (other, favourite) = (self.player(1 - favourite), self.player(favourite));
        if loss.is_zero() {
            return text!("Bet on {favourite}: {other} cannot win.", favourite, other);
        }
        let ratio = fraction(win.numer() * loss.denom(), win.denom() * loss.numer());
        words::advise_bet(favourite, &words::odds(&ratio), !odds.tie.is_zero())
    }

    /// Each player's mean score, in a sentence.
    pub fn means(self, means: &[Fraction; 2]) -> Text {
        let [first_mean, second_mean] = means.each_ref().map(|mean| {
            text!(
                "{mean} {points}",
                mean = Answer::quantity(mean),
                points = self.point.agreeing(mean.is_one())
            )
        });
        if means[0] == means[1] {
            return text!("On average both get the same: {first_mean}.", first_mean);
        }
        let [first, second] = [0, 1].map(|player| self.player(player));
        text!(
            "On average {first} gets {first_mean} and {second} gets {second_mean}.",
            first,
            first_mean,
            second,
            second_mean
        )
    }
}
