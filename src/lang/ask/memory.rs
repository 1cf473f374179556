//! What the states of a question remember, in the question's own terms.

use num_traits::One;

use super::{Draw, Measure, Number, Operator, Template};
use crate::exact::Fraction;

/// One thing that is kept of the draws.
#[derive(Clone, Debug, PartialEq)]
pub enum Memory {
    /// A measure, or a sum of multiples of several.
    Number(Number),
    Draw(Draw),
    /// Whether a pattern has come up.
    Appeared(Template),
    /// Which beginnings of a pattern the latest draws spell.
    Progress(Template),
    /// The symbols that have come up, each once.
    Seen,
    /// The same, each as often as matters.
    Counts,
    Bag,
    /// Whether anything has been drawn.
    Begun,
    /// The draws that may still follow the next.
    Rounds,
}

/// The names that a question's rules and their reductions give to what is kept.
pub struct Glossary(pub(super) Vec<(String, Memory)>);

impl Glossary {
    /// `None` for a name that no question is known to have.
    pub fn meaning(&self, name: &str) -> Option<Memory> {
        match self.0.iter().find(|(known, _)| known == name) {
            Some((_, memory)) => Some(memory.clone()),
            None if name.ends_with("(to go)") => Some(Memory::Rounds),
            None => self.sum(name).map(Memory::Number),
        }
    }

    /// Reads counters that a reduction has merged, such as `2 * size(rolls) - sum(rolls)`.
    fn sum(&self, name: &str) -> Option<Number> {
        let (mut sum, mut rest) = self.term(name)?;
        while let Some((sign, after)) = rest.split_at_checked(" + ".len()) {
            let operator = if sign == " - " { Operator::Subtract } else { Operator::Add };
            let (term, after) = self.term(after)?;
            (sum, rest) = (sum.binary(operator, term), after);
        }
        rest.is_empty().then_some(sum)
    }

    /// The multiple of a measure with which a text begins, and the rest of it.
    fn term<'a>(&self, text: &'a str) -> Option<(Number, &'a str)> {
        let multiple = |(factor, rest): (&str, &'a str)| Some((factor.parse().ok()?, rest));
        let (factor, text) =
            text.split_once(" * ").and_then(multiple).unwrap_or((Fraction::one(), text));
        let begins = |(name, memory): &(String, Memory)| match memory {
            Memory::Number(number) => Some((number.clone(), text.strip_prefix(name.as_str())?)),
            Memory::Draw(draw) => {
                Some((Measure::Draw(*draw).into(), text.strip_prefix(name.as_str())?))
            }
            _ => None,
        };
        let (number, rest) = self.0.iter().filter_map(begins).min_by_key(|(_, rest)| rest.len())?;
        if factor.is_one() {
            return Some((number, rest));
        }
        Some((Number::Constant(factor).binary(Operator::Multiply, number), rest))
    }
}
