//! An exact or proved value within a document, and the ways to show it.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};
use serde::{Deserialize, Serialize};

use crate::engine::Value;
use crate::exact::{Fraction, Rounded, approximate};
use crate::present::number::{Decimal, is_short, is_small, percent, proved_percent, quantity};

/// An exact or proved value, and the way to shorten it for the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// Its `data-answer` name. A page gives each name to one answer only.
    pub name: Option<String>,
    pub value: AnswerValue,
    style: Style,
    /// Whether it is withheld while answers are hidden.
    pub spoils: bool,
}

/// What an answer holds. It displays in full: `7/8`, `0.530593`, `infinite`, `HH,TH`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AnswerValue {
    Number(Fraction),
    /// Digits that sound bounds pin down. They are always shown in full, and marked `≈`.
    Proved(Rounded),
    Infinite,
    Words(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Style {
    Chance,
    ChanceAndPercent,
    Percent,
    Quantity,
    Custom(String),
    /// Part of a sentence, and not a figure to open or stack.
    Phrase(String),
}

impl Answer {
    fn new(value: impl Into<AnswerValue>, style: Style) -> Self {
        Self { name: None, value: value.into(), style, spoils: true }
    }

    /// `7/8`, or a percentage where the fraction is long.
    pub fn chance(chance: impl Into<AnswerValue>) -> Self {
        Self::new(chance, Style::Chance)
    }

    /// `2/3 ≈ 66.67%`, or only the percentage where the fraction is long or whole.
    pub fn chance_and_percent(chance: impl Into<AnswerValue>) -> Self {
        Self::new(chance, Style::ChanceAndPercent)
    }

    /// Always a percentage.
    pub fn percent(chance: impl Into<AnswerValue>) -> Self {
        Self::new(chance, Style::Percent)
    }

    /// A count or a mean: `6`, `90/7 ≈ 12.86`, `≈ 1,067` or `infinite`.
    pub fn quantity(value: impl Into<AnswerValue>) -> Self {
        Self::new(value, Style::Quantity)
    }

    /// A number shown in a way of the caller's own, such as money.
    pub fn custom(value: &Fraction, shown: String) -> Self {
        Self::new(value, Style::Custom(shown))
    }

    /// A number of ways, which is rounded only when it is huge.
    pub fn count(ways: &(impl Clone + Into<BigInt>)) -> Self {
        let ways = Fraction::from_integer(ways.clone().into());
        Self::custom(&ways, quantity(&ways))
    }

    /// A value that is shown as these words.
    pub fn phrase(value: impl Into<AnswerValue>, shown: String) -> Self {
        Self::new(value, Style::Phrase(shown))
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// The same value again, for a second place on the page.
    pub fn unnamed(&self) -> Self {
        Self { name: None, ..self.clone() }
    }

    /// Marks an answer that gives nothing away, such as what is on the table.
    pub fn harmless(self) -> Self {
        Self { spoils: false, ..self }
    }

    /// The exact number, if it is shown as one.
    pub fn figure(&self) -> Option<&Fraction> {
        match (&self.value, &self.style) {
            (AnswerValue::Proved(_) | AnswerValue::Infinite | AnswerValue::Words(_), _)
            | (_, Style::Phrase(_)) => None,
            (AnswerValue::Number(number), _) => Some(number),
        }
    }

    pub fn is_chance(&self) -> bool {
        matches!(self.style, Style::Chance | Style::ChanceAndPercent | Style::Percent)
    }

    pub fn is_zero(&self) -> bool {
        self.figure().is_some_and(Zero::is_zero)
    }

    pub fn is_one(&self) -> bool {
        self.figure().is_some_and(One::is_one)
    }

    /// The value for drawing, or 0 if it is not a number.
    pub fn float(&self) -> f64 {
        match &self.value {
            AnswerValue::Proved(digits) => approximate(&digits.fraction()),
            _ => self.figure().map_or(0.0, approximate),
        }
    }

    /// As many digits of the figure as a spreadsheet keeps.
    pub fn decimal(&self) -> Option<Decimal> {
        self.figure().and(self.value.decimal())
    }

    /// The fraction that is shown first, if any is.
    pub fn shown_fraction(&self) -> Option<&Fraction> {
        let is_shown = |figure: &&Fraction| match self.style {
            Style::Chance | Style::ChanceAndPercent => true,
            Style::Quantity => !Decimal::quantity(figure).is_exact,
            Style::Percent | Style::Custom(_) | Style::Phrase(_) => false,
        };
        self.figure().filter(|figure| is_short(figure) && !figure.is_integer()).filter(is_shown)
    }

    /// The same, as a headline has it: a fraction that is not small gives way to its decimal.
    pub fn brief(self) -> Self {
        match self.shown_fraction().filter(|fraction| !is_small(fraction)) {
            Some(_) if self.is_chance() => Self { style: Style::Percent, ..self },
            Some(mean) => Self { style: Style::Custom(quantity(mean)), ..self },
            None => self,
        }
    }

    pub fn shown(&self) -> String {
        match (&self.style, self.figure()) {
            (Style::Custom(shown) | Style::Phrase(shown), _) => shown.clone(),
            (style, None) => match (&self.value, style) {
                (AnswerValue::Proved(digits), Style::Quantity) => {
                    Decimal::proved(digits, 1).to_string()
                }
                (AnswerValue::Proved(digits), _) => proved_percent(digits),
                (value, _) => value.to_string(),
            },
            (Style::Chance, Some(chance)) if is_short(chance) => chance.to_string(),
            (Style::ChanceAndPercent, Some(chance)) if is_short(chance) && !chance.is_integer() => {
                format!("{chance}\u{A0}{}", Self::percent(chance).equated('\u{A0}'))
            }
            (Style::Quantity, Some(value)) => match Decimal::quantity(value) {
                decimal if is_short(value) && !decimal.is_exact => {
                    format!("{value}\u{A0}{decimal}")
                }
                decimal => decimal.to_string(),
            },
            (_, Some(chance)) => percent(chance),
        }
    }

    /// Whether what is shown begins with the mark of approximation.
    pub fn is_marked(&self) -> bool {
        self.shown().starts_with('≈')
    }

    /// `= 87.5%` or `≈ 66.67%`.
    pub fn equated(&self, space: char) -> String {
        if self.is_marked() { self.shown() } else { format!("={space}{}", self.shown()) }
    }

    pub fn latex(&self) -> String {
        match self.figure().filter(|figure| !figure.is_integer()) {
            Some(figure) => {
                let sign = if figure.is_negative() { "-" } else { "" };
                format!("{sign}\\frac{{{}}}{{{}}}", figure.numer().magnitude(), figure.denom())
            }
            None => self.value.to_string(),
        }
    }
}

impl AnswerValue {
    /// As many digits of a number as a spreadsheet keeps.
    pub fn decimal(&self) -> Option<Decimal> {
        match self {
            Self::Number(number) => Some(Decimal::significant(number, Decimal::SPREADSHEET_DIGITS)),
            Self::Proved(digits) => Some(Decimal::proved(digits, 1)),
            Self::Infinite | Self::Words(_) => None,
        }
    }
}

impl From<&Fraction> for AnswerValue {
    fn from(number: &Fraction) -> Self {
        Self::Number(number.clone())
    }
}

impl From<&Value> for AnswerValue {
    fn from(value: &Value) -> Self {
        match value {
            Value::Exact(number) => number.into(),
            Value::Proved(digits) => Self::Proved(*digits),
            Value::Infinite => Self::Infinite,
        }
    }
}

impl From<String> for AnswerValue {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl fmt::Display for AnswerValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Proved(digits) => digits.fmt(f),
            Self::Infinite => f.write_str("infinite"),
            Self::Words(words) => f.write_str(words),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exact::{Interval, fraction};

    #[test]
    fn a_proved_value_is_marked_and_keeps_every_digit() {
        let value = Value::proved(Interval::new(0.031_249_99, 0.031_25)).unwrap();
        let [chance, mean] = [Answer::chance(&value), Answer::quantity(&value)];
        assert_eq!([chance.shown(), mean.shown()], ["≈\u{A0}3.12500%", "≈\u{A0}0.0312500"]);
        assert_eq!((chance.value.to_string(), chance.figure()), ("0.0312500".to_owned(), None));
    }

    #[test]
    fn a_headline_keeps_only_a_small_fraction() {
        let chances = [(8, 9), (1, 216), (65, 121)].map(|(n, d)| Answer::chance(&fraction(n, d)));
        let means = [(147, 10), (15_869, 1_296)].map(|(n, d)| Answer::quantity(&fraction(n, d)));
        let brief = |answer: Answer| answer.brief().shown().replace('\u{A0}', " ");
        assert_eq!(chances.map(brief), ["8/9", "1/216", "≈ 53.72%"]);
        assert_eq!(means.map(brief), ["14.7", "≈ 12.24"]);
    }

    #[test]
    fn copies_in_three_forms() {
        let answer = Answer::quantity(&fraction(-90, 7));
        assert_eq!(answer.value.to_string(), "-90/7");
        assert_eq!(answer.latex(), r"-\frac{90}{7}");
        assert_eq!(answer.decimal().unwrap().plain(), "-12.8571428571429");
    }
}
