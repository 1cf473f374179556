//! A simulation's results beside the exact answer.

use super::figure;
use crate::chance::Sample;
use crate::lang::ask::{Question, Stop};
use crate::present::document::{Block, Summary};
use crate::present::sample::Expectation;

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
    let known = summary.expected.as_ref().map(|mean| figure(question, mean));
    Expectation { is_chance: question.is_chance(), known, deviation }.results(history, planned)
}
