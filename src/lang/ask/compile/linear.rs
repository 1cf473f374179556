//! A number as a constant, multiples of the running sums, and multiples of whatever else it holds.

use num_traits::{One, Zero};

use crate::exact::{Fraction, fraction};
use crate::lang::ask::{Measure, Number, Operator};

#[derive(Default)]
pub struct Linear<'a> {
    pub constant: Fraction,
    /// `flips`, `total` and counts.
    pub sums: Vec<(Fraction, &'a Measure)>,
    /// A factor here may be 0, since even 0 times what has no value has none.
    pub others: Vec<(Fraction, &'a Number)>,
}

impl<'a> Linear<'a> {
    /// `length` is the number of draws, if that is known.
    pub fn of(number: &'a Number, length: Option<usize>) -> Self {
        let constant = |constant| Self { constant, ..Self::default() };
        let other = || Self { others: vec![(Fraction::one(), number)], ..Self::default() };
        match (number, length) {
            (Number::Measure(Measure::Flips), Some(length)) => constant(fraction(length, 1)),
            (Number::Measure(sum @ (Measure::Flips | Measure::Total | Measure::Count(_))), _) => {
                Self { sums: vec![(Fraction::one(), sum)], ..Self::default() }
            }
            (Number::Negative(inner), _) => Self::default().minus(Self::of(inner, length)),
            (Number::Binary(operator, sides), _) => {
                let (left, right) = (Self::of(&sides[0], length), Self::of(&sides[1], length));
                match (operator, left.as_constant(), right.as_constant()) {
                    (Operator::Add, ..) => left.plus(right),
                    (Operator::Subtract, ..) => left.minus(right),
                    (Operator::Multiply, Some(factor), _) => right.times(&factor),
                    (Operator::Multiply, _, Some(factor)) => left.times(&factor),
                    (Operator::Divide, _, Some(by)) if !by.is_zero() => left.times(&by.recip()),
                    _ => other(),
                }
            }
            _ => number.fixed_value().map_or_else(other, constant),
        }
    }

    pub fn as_constant(&self) -> Option<Fraction> {
        (self.sums.is_empty() && self.others.is_empty()).then(|| self.constant.clone())
    }

    fn plus(mut self, mut right: Self) -> Self {
        self.constant = &self.constant + &right.constant;
        self.sums.append(&mut right.sums);
        self.others.append(&mut right.others);
        self
    }

    pub fn minus(self, right: Self) -> Self {
        self.plus(right.times(&-Fraction::one()))
    }

    fn times(mut self, by: &Fraction) -> Self {
        let sums = self.sums.iter_mut().map(|(factor, _)| factor);
        let others = self.others.iter_mut().map(|(factor, _)| factor);
        for factor in sums.chain(others).chain([&mut self.constant]) {
            *factor = &*factor * by;
        }
        self
    }
}
