//! What the page has to say about a question.

pub mod commentary;
mod memory;
mod refusal;
pub mod sample;
pub mod spread;
pub mod stopping;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod working;

use super::language::{English, Nouns};
use crate::engine::Value;
use crate::exact::fraction;
use crate::lang::ask::{Phrase, Question};
use crate::present::document::{Answer, AnswerValue, Colour, Text, text};
use crate::present::number::plain;
use crate::present::post::{Post, has_few_equations};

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

fn is_exactly(value: &Value, whole: u8) -> bool {
    value.exact() == Some(&fraction(whole, 1))
}

/// The answer as a clause, with `shown` for its figure.
fn clause(question: &Question, shown: Text) -> Text {
    if question.is_chance() {
        text!("it happens in {shown}", shown)
    } else if question.asks_length() {
        text!(
            "it takes {shown} {draws} on average",
            shown,
            draws = Nouns::of(&question.supply).draw.many
        )
    } else {
        text!("{subject} is {shown} on average", subject = subject(question), shown)
    }
}

/// A value of what is asked, as a chance or as a mean.
fn figure(question: &Question, value: impl Into<AnswerValue>) -> Answer {
    if question.is_chance() { Answer::chance(value) } else { Answer::quantity(value) }
}

pub fn post(question: &Question) -> Post {
    let (why, equations) = (working::why(question), working::working(question).blocks);
    // A fixed number of draws is only counted, and a sum of waits says more than equations.
    let is_needed = question.fixed_length().is_none() && !has_few_equations(&why);
    let working = if is_needed && has_few_equations(&equations) { equations } else { why };
    let asked = English::new(&question.supply).question(question);
    Post::new(&asked.into(), &summary::summary(question), &working)
}
