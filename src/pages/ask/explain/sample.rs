//! A simulation's results beside the exact answer.

use super::{COLOUR, figure};
use crate::chance::Sample;
use crate::lang::ask::{Question, Stop};
use crate::present::document::{Answer, Block, Summary, Table, Text, text};
use crate::present::number::{Decimal, float_as_fraction, grouped};
use crate::present::simulation::{
    Convergence, FEWEST_GAMES_CHARTED, Variation, found_mean, found_share,
};
use crate::present::words::GAME;

/// Without the best way to stop there is nothing to play by.
pub fn can_be_played(question: &Question, summary: Option<&Summary>) -> bool {
    !question.is_endless()
        && (question.stop == Stop::Rule
            || summary.is_some_and(|summary| summary.expected.is_some()))
}

/// `history` holds running totals, the latest last; `planned` is where the run will end. The
/// `deviation` is the exact one of a single game.
pub fn results(
    question: &Question,
    summary: &Summary,
    deviation: Option<f64>,
    history: &[Sample],
    planned: u64,
) -> Vec<Block> {
    let Some(total) = history.last() else { return Vec::new() };
    let is_chance = question.is_chance();
    let exact = summary.expected.as_ref().map(|mean| figure(question, mean));
    let (name, variation) = if is_chance {
        ("share", Variation::Binomial)
    } else {
        ("mean", Variation::Deviation(deviation))
    };
    let found = match total.mean() {
        Some(_) if is_chance => found_share(total, exact.clone()),
        Some(mean) => found_mean(mean, total.counted, exact.clone(), deviation),
        None => exact.clone().map(|exact| text!("The answer is {exact}.", exact)).into(),
    };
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
        Some((sample.games as f64, sample.mean()?)).filter(|_| sample.games >= FEWEST_GAMES_CHARTED)
    };
    let points: Vec<(f64, f64)> = history.iter().filter_map(point).collect();
    let has_varied = total.deviation().is_some_and(|deviation| deviation > 0.0);
    let (Some(mean), [_, _, ..]) = (total.mean().filter(|_| has_varied), &points[..]) else {
        return vec![said];
    };
    let convergence = Convergence {
        points: &points,
        planned,
        exact: exact.as_ref(),
        centre: exact.as_ref().map_or(mean, Answer::float),
        variation,
        share_counted: total.counted as f64 / total.games as f64,
        colour: COLOUR,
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
