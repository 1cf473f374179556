//! Interval arithmetic on exact numbers, which also knows whether they are whole.

use std::ops::Neg;

use crate::lang::amount::{Amount, Operator};

/// A number, or one of the two ends of the line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(unnameable_types, reason = "an operator on references makes it seem public")]
pub enum Extended {
    MinusInfinity,
    Finite(Amount),
    Infinity,
}

/// The numbers from `low` to `high`, or only the whole ones. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberRange {
    pub low: Extended,
    pub high: Extended,
    pub is_whole: bool,
}

/// An analysis gives up on a longer number, since each line of a game could double its length.
pub const MOST_BITS: u64 = 256;

impl Extended {
    pub const ZERO: Self = Self::Finite(Amount::ZERO);

    pub fn finite(&self) -> Option<&Amount> {
        match self {
            Self::Finite(amount) => Some(amount),
            _ => None,
        }
    }

    /// Of two infinities, the first prevails.
    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Finite(left), Self::Finite(right)) => Self::Finite(left + right),
            (Self::Finite(_), infinite) | (infinite, _) => infinite.clone(),
        }
    }

    /// Zero times anything is zero.
    pub fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Finite(left), Self::Finite(right)) => Self::Finite(left * right),
            _ if *self == Self::ZERO || *other == Self::ZERO => Self::ZERO,
            _ if (*self < Self::ZERO) == (*other < Self::ZERO) => Self::Infinity,
            _ => Self::MinusInfinity,
        }
    }

    pub fn floor(&self) -> Self {
        self.finite().map_or_else(|| self.clone(), |amount| Self::Finite(amount.floor()))
    }

    /// Itself, or infinity if it is too long to work with.
    pub fn loosened_upwards(self) -> Self {
        match &self {
            Self::Finite(amount) if amount.excess_bits() > MOST_BITS => Self::Infinity,
            _ => self,
        }
    }
}

impl Neg for &Extended {
    type Output = Extended;

    fn neg(self) -> Extended {
        match self {
            Extended::MinusInfinity => Extended::Infinity,
            Extended::Finite(amount) => Extended::Finite(-amount),
            Extended::Infinity => Extended::MinusInfinity,
        }
    }
}

impl NumberRange {
    pub const ALL: Self =
        Self { low: Extended::MinusInfinity, high: Extended::Infinity, is_whole: false };
    pub const COUNTS: Self = Self { low: Extended::ZERO, high: Extended::Infinity, is_whole: true };

    fn new(low: &Extended, high: Extended, is_whole: bool) -> Self {
        Self { low: -&(-low).loosened_upwards(), high: high.loosened_upwards(), is_whole }
    }

    pub fn point(amount: &Amount) -> Self {
        let end = Extended::Finite(amount.clone());
        Self::new(&end.clone(), end, amount.is_whole())
    }

    pub fn wholes(low: i64, high: i64) -> Self {
        Self::point(&Amount::Whole(low)).join(&Self::point(&Amount::Whole(high)))
    }

    pub fn as_point(&self) -> Option<&Amount> {
        self.low.finite().filter(|_| self.low == self.high)
    }

    pub fn has_zero(&self) -> bool {
        self.low <= Extended::ZERO && Extended::ZERO <= self.high
    }

    /// The least interval that holds both.
    pub fn join(&self, other: &Self) -> Self {
        Self {
            low: (&self.low).min(&other.low).clone(),
            high: (&self.high).max(&other.high).clone(),
            is_whole: self.is_whole && other.is_whole,
        }
    }

    /// Sends each end that has moved from `before` as far as it can go without crossing zero.
    pub fn widened(&self, before: &Self) -> Self {
        let high = |now: &Extended, before: &Extended| match now {
            _ if now == before => now.clone(),
            _ if *now <= Extended::ZERO => Extended::ZERO,
            _ => Extended::Infinity,
        };
        Self {
            low: -&high(&-&self.low, &-&before.low),
            high: high(&self.high, &before.high),
            is_whole: self.is_whole,
        }
    }

    pub fn negated(&self) -> Self {
        Self { low: -&self.high, high: -&self.low, is_whole: self.is_whole }
    }

    pub fn abs(&self) -> Self {
        let larger = self.apply(Operator::Max, &self.negated());
        Self { low: larger.low.max(Extended::ZERO), ..larger }
    }

    pub fn floor(&self) -> Self {
        Self { low: self.low.floor(), high: self.high.floor(), is_whole: true }
    }

    /// What a sum of so many of these can be.
    pub fn summed(&self, count: &Self) -> Self {
        self.apply(Operator::Multiply, &count.floor())
    }

    /// It holds every result that is no fault.
    pub fn apply(&self, operator: Operator, right: &Self) -> Self {
        let is_whole = self.is_whole && right.is_whole;
        let by_ends = |combine: fn(Extended, Extended) -> Extended| {
            let low = combine(self.low.clone(), right.low.clone());
            Self::new(&low, combine(self.high.clone(), right.high.clone()), is_whole)
        };
        match operator {
            Operator::Add => by_ends(|left, right| left.plus(&right)),
            Operator::Subtract => self.apply(Operator::Add, &right.negated()),
            Operator::Min => by_ends(Ord::min),
            Operator::Max => by_ends(Ord::max),
            Operator::Multiply => {
                let mut corners = [
                    self.low.times(&right.low),
                    self.low.times(&right.high),
                    self.high.times(&right.low),
                    self.high.times(&right.high),
                ];
                corners.sort();
                let [low, _, _, high] = corners;
                Self::new(&low, high, is_whole)
            }
            Operator::Divide => self.apply(Operator::Multiply, &right.reciprocal()),
            Operator::Modulo => {
                let step = Extended::Finite(Amount::Whole(-i64::from(is_whole)));
                let high = right.abs().high.plus(&step).max(Extended::ZERO);
                Self::new(&Extended::ZERO, high, is_whole)
            }
        }
    }

    fn reciprocal(&self) -> Self {
        if let Some(reciprocal) = self.as_point().and_then(Amount::reciprocal) {
            return Self::point(&reciprocal);
        }
        if self.low >= Extended::ZERO {
            Self { is_whole: false, ..Self::COUNTS }
        } else {
            Self::ALL
        }
    }
}
