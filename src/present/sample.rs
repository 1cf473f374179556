//! A simulated chance or mean beside what it should come to.

use serde::{Deserialize, Serialize};

use super::document::{Answer, Block, Colour, Table, Text, text};
use super::number::{Decimal, float_as_fraction, grouped};
use super::simulation::{Convergence, FEWEST_GAMES_CHARTED, Variation, found_mean, found_share};
use super::words::GAME;
use crate::chance::Sample;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expectation {
    pub is_chance: bool,
    pub known: Option<Answer>,
    /// The standard deviation of a single game, if that is known.
    pub deviation: Option<f64>,
}

impl Expectation {
    /// What some games found, if any of them counted.
    pub fn found(&self, total: &Sample) -> Option<Text> {
        let (mean, known) = (total.mean()?, self.known.clone());
        Some(if self.is_chance {
            found_share(total, known)
        } else {
            found_mean(mean, total.counted, known, self.deviation)
        })
    }

    /// `history` holds running totals, the latest last; `planned` is where the run will end.
    pub fn results(&self, history: &[Sample], planned: u64) -> Vec<Block> {
        let Some(total) = history.last() else { return Vec::new() };
        let Self { is_chance, ref known, deviation } = *self;
        let (name, variation) = if is_chance {
            ("share", Variation::Binomial)
        } else {
            ("mean", Variation::Deviation(deviation))
        };
        let found = self.found(total).unwrap_or_else(|| {
            known.clone().map(|known| text!("The answer is {known}.", known)).into()
        });
        let others = |games: u64, what: &str| {
            (games > 0)
                .then(|| text!("Left out: {games} that {what}.", games = GAME.counted(games)))
                .into()
        };
        let left_out = [
            others(total.unended, "could not end, or went on too long"),
            others(total.left_out(), "did not count"),
        ];
        let said = Block::Paragraph(Text::sentences([found].into_iter().chain(left_out)));

        let point = |sample: &Sample| {
            Some((sample.games as f64, sample.mean()?))
                .filter(|_| sample.games >= FEWEST_GAMES_CHARTED)
        };
        let points: Vec<(f64, f64)> = history.iter().filter_map(point).collect();
        let has_varied = total.deviation().is_some_and(|deviation| deviation > 0.0);
        let (Some(mean), [_, _, ..]) = (total.mean().filter(|_| has_varied), &points[..]) else {
            return vec![said];
        };
        let convergence = Convergence {
            points: &points,
            planned,
            exact: known.as_ref(),
            centre: known.as_ref().map_or(mean, Answer::float),
            variation,
            share_counted: total.counted as f64 / total.games as f64,
            colour: Colour::Player(1),
        };
        let row = |&(games, mean): &(f64, f64)| {
            vec![
                grouped(games as u64).into(),
                Decimal::significant(&float_as_fraction(mean), 7).plain().into(),
            ]
        };
        let data = Table::new(
            &format!("The {name} over {}", GAME.counted(planned)),
            &["Games", "So far"],
            points.iter().map(row).collect(),
        );
        vec![said, Block::Chart(convergence.chart(&format!("the {name} so far"), data))]
    }
}
