//! What the page has to say about a question.

pub mod chart;
pub mod commentary;
pub mod outlook;
mod refusal;
mod rule;
pub mod sample;
mod states;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod why;
pub mod working;

use super::language::English;
use crate::exact::Fraction;
use crate::games::ask::{Phrase, Question};
use crate::present::document::Colour;
use crate::present::number::{Decimal, is_short};

const COLOUR: Colour = Colour::Player(1);

/// What is asked for, in a few words: `the total`, or `the result` if it takes more.
pub fn subject(question: &Question) -> String {
    const LONGEST: usize = 36;
    let Phrase::Number(number) = &question.find else { return "the chance".to_owned() };
    let words = English::new(&question.supply).number(number);
    if words.len() <= LONGEST && words.starts_with("the ") {
        words
    } else {
        "the result".to_owned()
    }
}

/// A fraction as it would be said: `4`, `2.5` or `2/3`.
fn plain(value: &Fraction) -> String {
    let decimal = Decimal::quantity(value);
    if decimal.is_exact || !is_short(value) {
        decimal.to_string()
    } else {
        value.to_string().replace('-', "−")
    }
}
