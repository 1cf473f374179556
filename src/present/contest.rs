//! The headline of any game in which at most one of several players wins.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::document::{Answer, Colour, Outcome, Pace, Span, Summary, Text, text};
use super::names::Names;
use super::words;
use super::words::{Noun, how_often};
use crate::exact::{Fraction, fraction};

/// How a game ends. The chances add up to 1.
#[derive(Clone, Copy)]
pub struct Contest<'a> {
    pub names: &'a Names,
    pub wins: &'a [Fraction],
    pub tie: &'a Fraction,
    pub never: &'a Fraction,
}

impl Contest<'_> {
    /// Each player's win, a tie, and a game that never ends.
    pub fn outcomes(self) -> Vec<Outcome> {
        let win = |(player, outcome): (usize, Outcome)| {
            outcome.with_chance(&format!("win-{}", player + 1), &self.wins[player])
        };
        let never = Outcome::new("Never ends", "the game never ends", Colour::Text);
        let others =
            [Outcome::tie().with_chance("tie", self.tie), never.with_chance("never", self.never)];
        self.names.wins().enumerate().map(win).chain(others).collect()
    }

    /// Who is the favourite, and at what odds to back them.
    pub fn summary(self, game: Noun, pace: Pace) -> Summary {
        let (strong, outcomes) = (|player| self.names.strong(player), self.outcomes());
        let best = self.wins.iter().max().cloned().unwrap_or_default();
        let leaders: Vec<usize> =
            (0..self.wins.len()).filter(|&player| self.wins[player] == best).collect();
        let names =
            Text::list(leaders.iter().map(|&player| strong(player).into()).collect(), " and ");
        let often = how_often(&best, game);
        let (sentence, colour) = match leaders[..] {
            _ if self.never.is_one() => (text!("This {game} never ends"), Colour::Text),
            _ if self.tie.is_one() => (text!("Every {game} is a tie"), Colour::Text),
            _ if best.is_zero() => (text!("Nobody can win"), Colour::Text),
            [leader] => (text!("{names} wins {often}", names), Colour::Player(leader)),
            _ if leaders.len() == self.wins.len() => {
                (text!("A fair game: each wins {often}"), Colour::Text)
            }
            _ => (text!("{names} each win {often}", names), Colour::Text),
        };
        let remark = match leaders[..] {
            [leader] => self.fair_odds(&best, strong(leader)),
            _ => Text::default(),
        };
        let figure = (!best.is_zero()).then(|| Answer::chance(&best));
        Summary { figure, colour, sentence, remark, outcomes, pace, ..Summary::default() }
    }

    /// Stakes are returned when nobody wins, so only the wins count.
    fn fair_odds(self, win: &Fraction, leader: Span) -> Text {
        // The rivals have what is left, which takes fewer long products than adding up their wins.
        let less = |(numerator, denominator): (BigInt, BigInt), chance: &Fraction| {
            (
                numerator * chance.denom() - chance.numer() * &denominator,
                denominator * chance.denom(),
            )
        };
        let (numerator, denominator) =
            [win, self.tie, self.never].into_iter().fold((1.into(), 1.into()), less);
        if numerator.is_zero() {
            return text!("Bet on {leader}: nobody else can win.", leader);
        }
        let ratio: Fraction = fraction(win.numer() * denominator, win.denom() * numerator);
        // Among several, even the favourite can be odds against.
        let fair =
            if self.wins.len() > 2 { words::odds_with_side(&ratio) } else { words::odds(&ratio) };
        let aside = (!self.tie.is_zero()).then_some(", ties aside");
        text!("Bet on {leader}: fair odds are {fair}{aside}.", leader, aside)
    }
}
