//! What can be said about the draws.

use serde::{Deserialize, Serialize};

use crate::chance::Symbol;
use crate::exact::Fraction;
use crate::lang::amount::{Operator, Relation};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phrase {
    Number(Number),
    Condition(Condition),
}

/// It has no value where it divides by zero, or reads the draw before the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Number {
    Constant(Fraction),
    /// A symbol that is no number, which a draw can only equal or not.
    Name(Symbol),
    Measure(Measure),
    Negative(Box<Self>),
    Abs(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    If(Box<Condition>, Box<[Self; 2]>),
}

/// The condition within a measure is a test, which uses only patterns and draws.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    Flips,
    Draw(Draw),
    Total,
    Highest,
    Lowest,
    Different,
    Most,
    Fewest,
    Count(Box<Condition>),
    /// The latest run of draws that pass the test or, with no test, that are equal.
    Run(Option<Box<Condition>>),
    Longest(Option<Box<Condition>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Draw {
    Last,
    Previous,
    First,
}

/// Whatever is said of a number that has no value is false.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Condition {
    Compare(Relation, Box<[Number; 2]>),
    Parity(Box<Number>, Parity),
    /// Both ends are included.
    Between(Box<Number>, Box<[Fraction; 2]>),
    /// Constants or names, and at least one.
    Among(Box<Number>, Vec<Number>),
    /// It has come up at some time, or within a test, it has just come up.
    Pattern(Template),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// Symbols in a row, with `None` for any symbol.
pub type Template = Vec<Option<Symbol>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Parity {
    Even = 0,
    Odd = 1,
}

impl Phrase {
    pub fn into_condition(self) -> Option<Condition> {
        match self {
            Self::Condition(condition) => Some(condition),
            Self::Number(_) => None,
        }
    }

    /// The measures that it looks at, each once, and not those within tests.
    pub fn measures(&self) -> Vec<&Measure> {
        let mut measures = Vec::new();
        self.list_measures(&mut measures);
        measures
    }

    pub(super) fn list_measures<'a>(&'a self, list: &mut Vec<&'a Measure>) {
        self.visit(&mut |leaf| leaf.list(list));
    }

    /// Whether it names symbols that are to come up, within a test or not.
    pub fn has_pattern(&self) -> bool {
        fn is_pattern(leaf: Leaf) -> bool {
            let mut has_one = matches!(leaf, Leaf::Pattern);
            if let Leaf::Measure(
                Measure::Count(test) | Measure::Run(Some(test)) | Measure::Longest(Some(test)),
            ) = leaf
            {
                test.visit(&mut |leaf| has_one |= is_pattern(leaf));
            }
            has_one
        }
        let mut has_one = false;
        self.visit(&mut |leaf| has_one |= is_pattern(leaf));
        has_one
    }

    fn visit<'a>(&'a self, see: &mut dyn FnMut(Leaf<'a>)) {
        match self {
            Self::Number(number) => number.visit(see),
            Self::Condition(condition) => condition.visit(see),
        }
    }
}

/// A part of a phrase that looks at the draws.
#[derive(Clone, Copy)]
enum Leaf<'a> {
    Measure(&'a Measure),
    Pattern,
}

impl<'a> Leaf<'a> {
    fn list(self, list: &mut Vec<&'a Measure>) {
        if let Self::Measure(measure) = self
            && !list.contains(&measure)
        {
            list.push(measure);
        }
    }
}

impl Number {
    pub fn whole(number: usize) -> Self {
        Self::Constant(Fraction::from_integer(number.into()))
    }

    pub fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn is(self, relation: Relation, right: Self) -> Condition {
        Condition::Compare(relation, Box::new([self, right]))
    }

    fn visit<'a>(&'a self, see: &mut dyn FnMut(Leaf<'a>)) {
        match self {
            Self::Measure(measure) => see(Leaf::Measure(measure)),
            Self::Constant(_) | Self::Name(_) => {}
            Self::Negative(inner) | Self::Abs(inner) => inner.visit(see),
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.visit(see)),
            Self::If(condition, cases) => {
                condition.visit(see);
                cases.iter().for_each(|case| case.visit(see));
            }
        }
    }

    /// The number that a constant or a name stands for.
    pub fn fixed_value(&self) -> Option<Fraction> {
        match self {
            Self::Constant(value) => Some(value.clone()),
            Self::Name(symbol) => Some(Fraction::from_integer(symbol.index().into())),
            _ => None,
        }
    }
}

impl Condition {
    /// The symbol, if it is a pattern of just that.
    pub fn sole_symbol(&self) -> Option<Symbol> {
        match self {
            Self::Pattern(template) if template.len() == 1 => template[0],
            _ => None,
        }
    }

    pub(super) fn list_measures<'a>(&'a self, list: &mut Vec<&'a Measure>) {
        self.visit(&mut |leaf| leaf.list(list));
    }

    fn visit<'a>(&'a self, see: &mut dyn FnMut(Leaf<'a>)) {
        match self {
            Self::Compare(_, sides) => sides.iter().for_each(|side| side.visit(see)),
            Self::Parity(number, _) | Self::Between(number, _) | Self::Among(number, _) => {
                number.visit(see);
            }
            Self::Pattern(_) => see(Leaf::Pattern),
            Self::Not(inner) => inner.visit(see),
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.visit(see)),
        }
    }
}

impl From<Measure> for Number {
    fn from(measure: Measure) -> Self {
        Self::Measure(measure)
    }
}

impl Measure {
    pub fn count_of(symbol: Symbol) -> Self {
        Self::Count(Box::new(Condition::Pattern(vec![Some(symbol)])))
    }
}
