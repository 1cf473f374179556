//! How much of a number matters.

use num_integer::Integer;

use super::number_range::{Extended, MOST_BITS, NumberRange};
use crate::exact::fraction;
use crate::lang::amount::{Amount, Relation};

/// Two numbers are alike if they lie in the same tail, and differ by a multiple of any modulus.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    upper: Tail,
    /// The upper tail of the number's negative.
    lower: Tail,
    modulus: Option<Amount>,
}

/// All the numbers from some point up. The greater of two tails holds fewer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Tail {
    start: Extended,
    /// Whether the start itself is left out.
    is_open: bool,
}

impl Tail {
    const EMPTY: Self = Self { start: Extended::Infinity, is_open: false };
    const FULL: Self = Self { start: Extended::MinusInfinity, is_open: false };

    fn new(start: Extended, is_open: bool) -> Self {
        let start = start.loosened_upwards();
        Self { is_open: is_open && start.finite().is_some(), start }
    }

    fn from(start: Extended) -> Self {
        Self::new(start, false)
    }

    fn map(&self, change: impl Fn(&Extended) -> Extended) -> Self {
        Self::new(change(&self.start), self.is_open)
    }

    fn first_whole(&self) -> Extended {
        let floor = self.start.floor();
        let is_in_tail = floor == self.start && !self.is_open;
        if is_in_tail { floor } else { floor.plus(&Extended::Finite(Amount::ONE)) }
    }
}

impl Need {
    /// No two numbers are alike.
    pub const ALL: Self = Self { upper: Tail::EMPTY, lower: Tail::EMPTY, modulus: None };
    /// Any two are.
    pub const NOTHING: Self = Self { upper: Tail::FULL, lower: Tail::FULL, modulus: None };

    fn new(upper: Tail, lower: Tail, modulus: Option<Amount>) -> Self {
        let is_too_long = modulus.as_ref().is_some_and(|by| by.excess_bits() > MOST_BITS);
        if is_too_long || (upper == Tail::EMPTY && lower == Tail::EMPTY) {
            return Self::ALL;
        }
        Self { upper, lower, modulus }
    }

    /// Of a number that is only read by its remainder. The modulus is not zero.
    pub fn remainder(modulus: &Amount) -> Self {
        Self::new(Tail::FULL, Tail::FULL, Some(modulus.clone().max(-modulus)))
    }

    /// Of a number that is only compared with zero.
    pub fn sign(relation: Relation) -> Self {
        let tail =
            |with_zero: [Relation; 2]| Tail::new(Extended::ZERO, !with_zero.contains(&relation));
        let upper = tail([Relation::AtLeast, Relation::Less]);
        Self::new(upper, tail([Relation::AtMost, Relation::Greater]), None)
    }

    /// The least need that meets both.
    pub fn join(&self, other: &Self) -> Self {
        let modulus = match (&self.modulus, &other.modulus) {
            (Some(one), Some(other)) if one != other => {
                let (one, other) = (one.fraction(), other.fraction());
                Some(
                    fraction(one.numer().lcm(other.numer()), one.denom().gcd(other.denom())).into(),
                )
            }
            (one, other) => one.clone().or_else(|| other.clone()),
        };
        let upper = (&self.upper).max(&other.upper).clone();
        Self::new(upper, (&self.lower).max(&other.lower).clone(), modulus)
    }

    /// Gives up whatever has changed from `before`.
    pub fn widened(&self, before: &Self) -> Self {
        if self.modulus != before.modulus {
            return Self::ALL;
        }
        let settled =
            |now: &Tail, before: &Tail| if now == before { now.clone() } else { Tail::EMPTY };
        let upper = settled(&self.upper, &before.upper);
        Self::new(upper, settled(&self.lower, &before.lower), self.modulus.clone())
    }

    /// The need of `x`, where this is that of `-x`.
    pub fn through_negation(&self) -> Self {
        Self { upper: self.lower.clone(), lower: self.upper.clone(), modulus: self.modulus.clone() }
    }

    /// The need of `x`, where this is that of `x + other`.
    pub fn through_sum(&self, other: &NumberRange) -> Self {
        let upper = self.upper.map(|start| start.plus(&-&other.low));
        Self::new(upper, self.lower.map(|start| start.plus(&other.high)), self.modulus.clone())
    }

    /// The need of `x`, where this is that of `x * other`.
    pub fn through_product(&self, other: &NumberRange) -> Self {
        match other.as_point().and_then(Amount::reciprocal) {
            Some(by) if by < Amount::ZERO => {
                self.through_negation().through_product(&other.negated())
            }
            Some(by) => {
                let modulus = self.modulus.as_ref().map(|modulus| modulus * &by);
                let by = Extended::Finite(by);
                let [upper, lower] =
                    [&self.upper, &self.lower].map(|tail| tail.map(|start| start.times(&by)));
                Self::new(upper, lower, modulus)
            }
            None if other.as_point() == Some(&Amount::ZERO) => Self::NOTHING,
            None if other.is_whole => self.without_tails(),
            None => Self::ALL,
        }
    }

    pub fn is_only_remainder(&self) -> bool {
        self.upper == Tail::FULL
    }

    /// Itself if only a remainder matters, and otherwise all.
    pub fn without_tails(&self) -> Self {
        if self.is_only_remainder() { self.clone() } else { Self::ALL }
    }

    /// The need of `x`, where this is that of `abs(x)`.
    pub fn through_abs(&self) -> Self {
        let tail = self.upper.clone().max(Tail::from(Extended::ZERO));
        Self::new(tail.clone(), tail, self.modulus.clone())
    }

    /// The need of `x`, where this is that of `floor(x)`.
    pub fn through_floor(&self) -> Self {
        let below = self.lower.first_whole().plus(&Extended::Finite(Amount::Whole(-1)));
        Self::new(Tail::from(self.upper.first_whole()), Tail::new(below, true), self.period(true))
    }

    /// The need of `x`, where this is that of `min(x, other)`.
    pub fn through_min(&self, other: &NumberRange) -> Self {
        let ordered = if self.modulus.is_some() { &Self::ALL } else { self };
        let upper = ordered.upper.clone().min(Tail::from(other.high.clone()));
        Self::new(upper, ordered.lower.clone(), None)
    }

    /// The need of `x`, where this is that of `max(x, other)`.
    pub fn through_max(&self, other: &NumberRange) -> Self {
        self.through_negation().through_min(&other.negated()).through_negation()
    }

    /// A number from which all are alike, but for their remainders. It is the least if they are
    /// whole.
    pub fn cap(&self, is_whole: bool) -> Extended {
        if is_whole || self.upper.is_open {
            self.upper.first_whole()
        } else {
            self.upper.start.clone()
        }
    }

    /// The least step between alike numbers, if their remainder matters.
    pub fn period(&self, is_whole: bool) -> Option<Amount> {
        let numerator = |modulus: &Amount| fraction(modulus.fraction().numer().clone(), 1).into();
        if is_whole { self.modulus.as_ref().map(numerator) } else { self.modulus.clone() }
    }

    /// The least count from which all counts are alike.
    pub fn top(&self) -> Option<u64> {
        match (self.cap(true).max(Extended::ZERO), &self.modulus) {
            (Extended::Finite(Amount::Whole(top)), None) => Some(top.unsigned_abs()),
            _ => None,
        }
    }
}
