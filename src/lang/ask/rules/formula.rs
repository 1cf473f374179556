//! A compiled phrase, which reads the memory where the phrase read the history, and what its
//! arithmetic costs.

use crate::exact::Budget;
use crate::lang::amount::Amount;
use crate::lang::ask::{Draw, Operator, Parity, Question, Relation};

/// A number, or a condition as 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Read(Lookup),
    Apply(Operation, Vec<Self>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    Draw(Draw),
    /// 0 if two draws are the same symbol, and otherwise 1. It does not tell which symbols they are.
    Differ([Draw; 2]),
    /// A condition on the last draw alone, worked out for each symbol.
    Table(Vec<bool>),
    Register(usize),
    PatternMatcher(usize),
    Different,
    Most,
    Fewest,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operation {
    /// A constant, plus each operand times its factor.
    Sum(Amount, Vec<Amount>),
    Abs,
    Binary(Operator),
    If,
    /// Compares its one operand with 0.
    Compare(Relation),
    Parity(Parity),
    Between([Amount; 2]),
    Among(Vec<Amount>),
    Not,
    All,
    Any,
}

pub type MemoryReader<'a> = &'a dyn Fn(&Lookup) -> Option<i64>;

impl Formula {
    pub fn holds(&self, read: MemoryReader) -> bool {
        self.value(read) == Some(true.into())
    }

    pub fn value(&self, read: MemoryReader) -> Option<Amount> {
        let (operation, operands) = match self {
            Self::Read(lookup) => return read(lookup).map(Amount::Whole),
            Self::Apply(operation, operands) => (operation, operands),
        };
        let operand = |place: usize| operands[place].value(read);
        let is = |test: &dyn Fn(Amount) -> bool| Some(operand(0).is_some_and(test).into());
        match operation {
            Operation::Sum(constant, factors) => {
                factors.iter().zip(operands).try_fold(constant.clone(), |sum, (factor, term)| {
                    sum.apply(Operator::Add, &factor.apply(Operator::Multiply, &term.value(read)?)?)
                })
            }
            Operation::Abs => {
                let inner = operand(0)?;
                inner.apply(Operator::Max, &Amount::ZERO.apply(Operator::Subtract, &inner)?)
            }
            Operation::Binary(operator) => operand(0)?.apply(*operator, &operand(1)?),
            Operation::If => operand(if operands[0].holds(read) { 1 } else { 2 }),
            Operation::Compare(relation) => {
                is(&|value| relation.holds(value.compare(&Amount::ZERO)))
            }
            Operation::Parity(parity) => is(&|value| {
                value.apply(Operator::Modulo, &Amount::Whole(2))
                    == Some(Amount::Whole(*parity as i64))
            }),
            Operation::Between([low, high]) => {
                is(&|value| low.compare(&value).is_le() && value.compare(high).is_le())
            }
            Operation::Among(members) => is(&|value| members.contains(&value)),
            Operation::Not => Some((!operands[0].holds(read)).into()),
            Operation::All => Some(operands.iter().all(|part| part.holds(read)).into()),
            Operation::Any => Some(operands.iter().any(|part| part.holds(read)).into()),
        }
    }

    pub fn lookups(&self) -> Vec<&Lookup> {
        match self {
            Self::Read(lookup) => vec![lookup],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::lookups).collect(),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Read(_) => 1,
            Self::Apply(_, operands) => 1 + operands.iter().map(Self::size).sum::<usize>(),
        }
    }

    /// About how many nanoseconds its large numbers and fractions take, for symbols with these
    /// values.
    pub fn arithmetic(&self, values: &[i64]) -> f64 {
        let largest = values.iter().map(|value| value.unsigned_abs()).fold(1, u64::max);
        self.bound(u64::from(largest.ilog2()) + 1).cost
    }

    fn bound(&self, value_bits: u64) -> Bound {
        const COUNT_BITS: u64 = Question::MOST_DRAWS.ilog2() as u64 + 1;
        let (operation, operands) = match self {
            Self::Read(Lookup::Draw(_)) => return Bound::whole(value_bits),
            Self::Read(_) => return Bound::whole(value_bits + COUNT_BITS),
            Self::Apply(operation, operands) => (operation, operands),
        };
        let bounds: Vec<Bound> = operands.iter().map(|operand| operand.bound(value_bits)).collect();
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
            _ => truth(bounds.iter().map(|bound| bound.cost).sum()),
        }
    }
}

/// A bound on a number, and the rough nanoseconds that it takes to work out.
#[derive(Clone, Copy)]
struct Bound {
    /// The length of the longer of its numerator and denominator.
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
        /// The cost of leaving a word, with its allocations.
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
