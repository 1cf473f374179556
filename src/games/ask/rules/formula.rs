//! A compiled phrase, which reads the memory where the phrase read the history.

use crate::games::ask::amount::Amount;
use crate::games::ask::{Draw, Operator, Parity, Relation};

/// A number, or a condition as 1 or 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Formula {
    Read(Reading),
    Apply(Operation, Vec<Self>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reading {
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
    /// With 0.
    Compare(Relation),
    Parity(Parity),
    Between([Amount; 2]),
    Among(Vec<Amount>),
    Not,
    All,
    Any,
}

pub type Reader<'a> = &'a dyn Fn(&Reading) -> Option<i64>;

impl Formula {
    pub fn holds(&self, read: Reader) -> bool {
        self.value(read) == Some(true.into())
    }

    pub fn value(&self, read: Reader) -> Option<Amount> {
        let (operation, operands) = match self {
            Self::Read(reading) => return read(reading).map(Amount::Whole),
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
            Operation::Compare(relation) => is(&|it| relation.holds(it.compare(&Amount::ZERO))),
            Operation::Parity(parity) => is(&|it| {
                it.apply(Operator::Modulo, &Amount::Whole(2)) == Some(Amount::Whole(*parity as i64))
            }),
            Operation::Between([low, high]) => {
                is(&|it| low.compare(&it).is_le() && it.compare(high).is_le())
            }
            Operation::Among(members) => is(&|it| members.contains(&it)),
            Operation::Not => Some((!operands[0].holds(read)).into()),
            Operation::All => Some(operands.iter().all(|part| part.holds(read)).into()),
            Operation::Any => Some(operands.iter().any(|part| part.holds(read)).into()),
        }
    }

    pub fn readings(&self) -> Vec<&Reading> {
        match self {
            Self::Read(reading) => vec![reading],
            Self::Apply(_, operands) => operands.iter().flat_map(Self::readings).collect(),
        }
    }

    pub fn size(&self) -> usize {
        match self {
            Self::Read(_) => 1,
            Self::Apply(_, operands) => 1 + operands.iter().map(Self::size).sum::<usize>(),
        }
    }
}
