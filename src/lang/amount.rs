//! Exact numbers, with the operators and relations between them.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{Signed, ToPrimitive, Zero};
use serde::{Deserialize, Serialize};

use crate::exact::{Fraction, approximate};

/// An exact number that costs no allocation while it is whole and fits a word, as nearly all are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(unnameable_types, reason = "an operator on references makes it seem public")]
pub enum Amount {
    Whole(i64),
    Other(Arc<Fraction>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(unnameable_types, reason = "an operator on references makes it seem public")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Operator {
    pub fn apply<T: Clone + Integer + Signed>(
        self,
        left: &Ratio<T>,
        right: &Ratio<T>,
    ) -> Option<Ratio<T>> {
        Some(match self {
            Self::Divide | Self::Modulo if right.is_zero() => return None,
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Modulo => left - &(&(left / &right.abs()).floor() * &right.abs()),
            Self::Min => left.min(right).clone(),
            Self::Max => left.max(right).clone(),
        })
    }
}

impl Relation {
    pub fn holds(self, order: Ordering) -> bool {
        match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
        }
    }

    /// As the rules write it.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }

    /// Whether it asks which is larger, and not just whether two things are the same.
    pub fn orders(self) -> bool {
        !matches!(self, Self::Equal | Self::Unequal)
    }
}

impl Amount {
    pub const ZERO: Self = Self::Whole(0);
    pub const ONE: Self = Self::Whole(1);

    pub fn is_whole(&self) -> bool {
        match self {
            Self::Whole(_) => true,
            Self::Other(fraction) => fraction.is_integer(),
        }
    }

    pub fn floor(&self) -> Self {
        if self.is_whole() { self.clone() } else { self.fraction().floor().into() }
    }

    pub fn reciprocal(&self) -> Option<Self> {
        Self::ONE.apply(Operator::Divide, self)
    }

    pub fn fraction(&self) -> Fraction {
        match self {
            Self::Whole(whole) => Fraction::from_integer((*whole).into()),
            Self::Other(fraction) => (**fraction).clone(),
        }
    }

    pub fn approximate(&self) -> f64 {
        match self {
            Self::Whole(whole) => *whole as f64,
            Self::Other(fraction) => approximate(fraction),
        }
    }

    /// The length of the longer of its numerator and denominator, or 0 if it fits a word.
    pub fn excess_bits(&self) -> u64 {
        match self {
            Self::Whole(_) => 0,
            Self::Other(fraction) => fraction.numer().bits().max(fraction.denom().bits()),
        }
    }

    /// `None` for a division by zero.
    #[inline]
    pub fn apply(&self, operator: Operator, right: &Self) -> Option<Self> {
        let in_words = match (self, right) {
            (&Self::Whole(left), &Self::Whole(right)) => match operator {
                Operator::Add => left.checked_add(right),
                Operator::Subtract => left.checked_sub(right),
                Operator::Multiply => left.checked_mul(right),
                Operator::Divide if left.checked_rem(right) == Some(0) => left.checked_div(right),
                Operator::Divide => None,
                Operator::Modulo => left.checked_rem_euclid(right),
                Operator::Min => Some(left.min(right)),
                Operator::Max => Some(left.max(right)),
            },
            _ => None,
        };
        in_words.map(Self::Whole).or_else(|| self.apply_slowly(operator, right).map(Self::from))
    }

    /// The library seeks a common divisor after each step, even of whole numbers, at great cost.
    fn apply_slowly(&self, operator: Operator, right: &Self) -> Option<Fraction> {
        if let (Some(left), Some(right)) = (self.small(), right.small()) {
            let (numerator, denominator) = operator.apply(&left, &right)?.into_raw();
            return Some(Fraction::new_raw(numerator.into(), denominator.into()));
        }
        let (left, right) = (self.fraction(), right.fraction());
        let wholes =
            (left.is_integer() && right.is_integer()).then(|| (left.numer(), right.numer()));
        let whole: BigInt = match (operator, wholes) {
            (Operator::Add, Some((left, right))) => left + right,
            (Operator::Subtract, Some((left, right))) => left - right,
            (Operator::Multiply, Some((left, right))) => left * right,
            (Operator::Modulo, Some((left, by))) if !by.is_zero() => left.mod_floor(&by.abs()),
            _ => return operator.apply(&left, &right),
        };
        Some(Fraction::from_integer(whole))
    }

    /// The amount in machine words, if those leave room for the product of four, as a remainder needs.
    fn small(&self) -> Option<Ratio<i128>> {
        let (numerator, denominator) = match self {
            Self::Whole(whole) => (whole.to_i32()?, 1),
            Self::Other(fraction) => (fraction.numer().to_i32()?, fraction.denom().to_i32()?),
        };
        Some(Ratio::new_raw(numerator.into(), denominator.into()))
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Whole(left), Self::Whole(right)) => left.cmp(right),
            _ => self.fraction().cmp(&other.fraction()),
        }
    }
}

impl Ord for Amount {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare(other)
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Amount {
    type Output = Amount;

    fn add(self, right: Self) -> Amount {
        self.apply(Operator::Add, right).expect("only dividing can fail")
    }
}

impl Sub for &Amount {
    type Output = Amount;

    fn sub(self, right: Self) -> Amount {
        self.apply(Operator::Subtract, right).expect("only dividing can fail")
    }
}

impl Mul for &Amount {
    type Output = Amount;

    fn mul(self, right: Self) -> Amount {
        self.apply(Operator::Multiply, right).expect("only dividing can fail")
    }
}

impl Neg for &Amount {
    type Output = Amount;

    fn neg(self) -> Amount {
        &Amount::ZERO - self
    }
}

impl From<Fraction> for Amount {
    fn from(value: Fraction) -> Self {
        match value.numer().to_i64().filter(|_| value.is_integer()) {
            Some(whole) => Self::Whole(whole),
            None => Self::Other(Arc::new(value)),
        }
    }
}

impl From<bool> for Amount {
    fn from(truth: bool) -> Self {
        Self::Whole(truth.into())
    }
}

/// A fraction's own hash expands it as a continued fraction, which lowest terms make needless.
impl Hash for Amount {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Whole(whole) => whole.hash(hasher),
            Self::Other(fraction) => (fraction.numer(), fraction.denom()).hash(hasher),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::exact::fraction;
    use crate::testing::seeded;

    fn any_fraction() -> impl Strategy<Value = Fraction> {
        let cutoffs = vec![i32::MIN.into(), i32::MAX.into(), i64::MIN.into(), i64::MAX.into()];
        let part = || {
            prop_oneof![
                -9..9_i128,
                any::<i32>().prop_map(i128::from),
                any::<i128>(),
                select(cutoffs.clone())
            ]
        };
        (part(), prop_oneof![Just(1), part()]).prop_map(|(numerator, denominator)| {
            fraction(numerator, if denominator == 0 { 1 } else { denominator })
        })
    }

    proptest! {
        #![proptest_config(seeded(2_000))]

        #[test]
        fn every_short_cut_gives_what_fractions_do(left in any_fraction(), right in any_fraction()) {
            use Operator::{Add, Divide, Max, Min, Modulo, Multiply, Subtract};
            for operator in [Add, Subtract, Multiply, Divide, Modulo, Min, Max] {
                let quick = Amount::from(left.clone()).apply(operator, &right.clone().into());
                prop_assert_eq!(quick, operator.apply(&left, &right).map(Amount::from));
            }
        }
    }
}
