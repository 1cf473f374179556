//! What a formula's arithmetic costs, once its numbers are fractions or outgrow a word.

use super::{Formula, Operation, Reading};
use crate::exact::Budget;
use crate::games::ask::amount::Amount;
use crate::games::ask::{Operator, Question};

/// A bound on a number, and the rough nanoseconds that it takes to work out.
#[derive(Clone, Copy)]
struct Bound {
    /// Of the longer of its numerator and denominator.
    bits: u64,
    is_whole: bool,
    cost: f64,
}

impl Bound {
    fn whole(bits: u64) -> Self {
        Self { bits, is_whole: true, cost: 0.0 }
    }

    fn of(amount: &Amount) -> Self {
        let value = amount.fraction();
        let bits = value.numer().bits().max(value.denom().bits());
        Self { bits, is_whole: value.is_integer(), cost: 0.0 }
    }

    fn apply(self, operator: Operator, right: Self) -> Self {
        /// Of leaving a word, with its allocations.
        const SETUP: f64 = 300.0;
        let is_whole = self.is_whole && right.is_whole && operator != Operator::Divide;
        let longer = self.bits.max(right.bits);
        let bits = match operator {
            Operator::Min | Operator::Max => longer,
            Operator::Add | Operator::Subtract if self.is_whole && right.is_whole => longer + 1,
            Operator::Modulo if is_whole => right.bits,
            _ => self.bits + right.bits,
        };
        let own = match longer.max(bits) {
            ..64 if is_whole => 0.0,
            _ if is_whole => SETUP + Budget::products(1, self.bits, right.bits),
            _ if longer < 32 => SETUP,
            // A common divisor takes a pass over the digits for each bit.
            bits => SETUP + Budget::products(bits as usize, bits, 1),
        };
        Self { bits, is_whole, cost: self.cost + right.cost + own }
    }
}

impl Formula {
    /// About how many nanoseconds its large numbers and fractions take, for symbols with these
    /// values.
    pub fn arithmetic(&self, values: &[i64]) -> f64 {
        let largest = values.iter().map(|value| value.unsigned_abs()).fold(1, u64::max);
        self.bound(u64::from(largest.ilog2()) + 1).cost
    }

    fn bound(&self, value_bits: u64) -> Bound {
        const COUNT_BITS: u64 = Question::MOST_DRAWS.ilog2() as u64 + 1;
        let (operation, operands) = match self {
            Self::Read(Reading::Draw(_)) => return Bound::whole(value_bits),
            Self::Read(_) => return Bound::whole(value_bits + COUNT_BITS),
            Self::Apply(operation, operands) => (operation, operands),
        };
        let bounds: Vec<Bound> = operands.iter().map(|it| it.bound(value_bits)).collect();
        let truth = |cost| Bound { cost, ..Bound::whole(1) };
        match operation {
            Operation::Sum(constant, factors) => {
                factors.iter().zip(bounds).fold(Bound::of(constant), |sum, (factor, term)| {
                    sum.apply(Operator::Add, Bound::of(factor).apply(Operator::Multiply, term))
                })
            }
            Operation::Binary(operator) => bounds[0].apply(*operator, bounds[1]),
            Operation::Abs => Bound::whole(0).apply(Operator::Subtract, bounds[0]),
            Operation::If => {
                let either = bounds[1].apply(Operator::Max, bounds[2]);
                Bound { cost: bounds[0].cost + either.cost, ..either }
            }
            Operation::Parity(_) => truth(bounds[0].apply(Operator::Modulo, Bound::whole(2)).cost),
            _ => truth(bounds.iter().map(|it| it.cost).sum()),
        }
    }
}
