//! An arithmetic progression.

use std::iter;

use num_traits::ToPrimitive;

use super::Fraction;

/// The values from `from` up to `to`, by a step of more than 0. There is at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progression {
    pub from: Fraction,
    pub to: Fraction,
    pub step: Fraction,
}

impl Progression {
    pub fn values(&self) -> impl Iterator<Item = Fraction> {
        iter::successors(Some(self.from.clone()), |value| Some(value + &self.step))
            .take_while(|value| *value <= self.to)
    }

    /// How many values there are, or `usize::MAX` if that is fewer.
    pub fn count(&self) -> usize {
        let steps = ((&self.to - &self.from) / &self.step).to_integer();
        steps.to_usize().unwrap_or(usize::MAX).saturating_add(1)
    }

    pub fn is_whole(&self) -> bool {
        self.from.is_integer() && self.step.is_integer()
    }
}
