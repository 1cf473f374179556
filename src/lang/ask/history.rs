//! What the language means: each measure, read off the whole history of a game.

use std::ops::RangeInclusive;

use num_traits::Signed;

use super::{Condition, Draw, Measure, Number, Operator};
use crate::chance::Symbol;
use crate::exact::{Fraction, fraction};

/// The draws so far, of which there is at least one.
#[derive(Clone, Copy)]
pub struct History<'a> {
    /// What each symbol stands for, from [`super::Supply::values`].
    values: &'a [i64],
    draws: &'a [Symbol],
    is_in_test: bool,
}

impl<'a> History<'a> {
    pub fn new(values: &'a [i64], draws: &'a [Symbol]) -> Self {
        Self { values, draws, is_in_test: false }
    }

    pub fn number(self, number: &Number) -> Option<Fraction> {
        match number {
            Number::Constant(_) | Number::Name(_) => number.fixed_value(),
            Number::Measure(measure) => Some(fraction(self.measure(measure)?, 1)),
            Number::Negative(inner) => Some(-self.number(inner)?),
            Number::Abs(inner) => Some(self.number(inner)?.abs()),
            Number::Binary(operator, sides) => {
                operator.apply(&self.number(&sides[0])?, &self.number(&sides[1])?)
            }
            Number::If(condition, cases) => {
                let [then, otherwise] = &**cases;
                self.number(if self.holds(condition) { then } else { otherwise })
            }
        }
    }

    pub fn holds(self, condition: &Condition) -> bool {
        let is = |number, test: &dyn Fn(Fraction) -> bool| self.number(number).is_some_and(test);
        match condition {
            Condition::Compare(relation, sides) => {
                is(&sides[0], &|left| is(&sides[1], &|right| relation.holds(left.cmp(&right))))
            }
            Condition::Parity(number, parity) => is(number, &|value| {
                Operator::Modulo.apply(&value, &fraction(2, 1)) == Some(fraction(*parity as u8, 1))
            }),
            Condition::Between(number, ends) => {
                is(number, &|value| ends[0] <= value && value <= ends[1])
            }
            Condition::Among(number, members) => {
                is(number, &|value| members.iter().any(|member| is(member, &|own| own == value)))
            }
            Condition::Pattern(template) => {
                let fits = |window: &[Symbol]| {
                    template
                        .iter()
                        .zip(window)
                        .all(|(want, got)| want.is_none_or(|wanted| wanted == *got))
                };
                let mut windows = self.draws.windows(template.len());
                if self.is_in_test {
                    windows.next_back().is_some_and(fits)
                } else {
                    windows.any(fits)
                }
            }
            Condition::Not(inner) => !self.holds(inner),
            Condition::All(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(part)),
        }
    }

    pub fn measure(self, measure: &Measure) -> Option<i64> {
        let mut values = self.draws.iter().map(|symbol| self.values[symbol.index()]);
        let size = |count: usize| i64::try_from(count).ok();
        match measure {
            Measure::Flips => size(self.draws.len()),
            Measure::Draw(Draw::Last) => values.next_back(),
            Measure::Draw(Draw::Previous) => values.nth_back(1),
            Measure::Draw(Draw::First) => values.next(),
            Measure::Total => Some(values.sum()),
            Measure::Highest => values.max(),
            Measure::Lowest => values.min(),
            Measure::Different => size(self.counts().filter(|&count| count > 0).count()),
            Measure::Most => self.counts().max(),
            Measure::Fewest => self.counts().min(),
            Measure::Count(test) => {
                size(self.lengths().filter(|&at| self.passed(test, at)).count())
            }
            Measure::Run(test) => self.runs(test.as_deref()).last(),
            Measure::Longest(test) => self.runs(test.as_deref()).max(),
        }
    }

    fn lengths(self) -> RangeInclusive<usize> {
        1..=self.draws.len()
    }

    /// Whether the test held after so many draws.
    fn passed(self, test: &Condition, length: usize) -> bool {
        Self { draws: &self.draws[..length], is_in_test: true, ..self }.holds(test)
    }

    fn counts(self) -> impl Iterator<Item = i64> {
        let mut counts = vec![0; self.values.len()];
        for symbol in self.draws {
            counts[symbol.index()] += 1;
        }
        counts.into_iter()
    }

    /// The length of the run after each draw.
    fn runs(self, test: Option<&Condition>) -> impl Iterator<Item = i64> {
        self.lengths().scan(0, move |run, length| {
            *run = match (test, &self.draws[..length]) {
                (Some(test), _) if self.passed(test, length) => *run + 1,
                (Some(_), _) => 0,
                (None, [.., previous, last]) if previous == last => *run + 1,
                (None, _) => 1,
            };
            Some(*run)
        })
    }
}
