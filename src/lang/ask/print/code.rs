//! An expression of the rules language as text, with no more brackets than it needs.

use std::fmt::{self, Display, Formatter};

use num_traits::Signed;

use crate::exact::Fraction;
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::Datum;

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    If,
    Or,
    And,
    Not,
    Test,
    Range,
    Sum,
    Product,
    Sign,
    Atom,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Code {
    text: String,
    precedence: Precedence,
    /// About how many operations stand one within another.
    height: usize,
}

impl Display for Code {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Code {
    /// A name, a count, or anything else that is small and never needs brackets.
    pub fn atom(text: impl Display) -> Self {
        Self::over([], text.to_string(), Precedence::Atom)
    }

    pub fn number(number: &Fraction) -> Self {
        let precedence = match (number.is_integer(), number.is_negative()) {
            (false, _) => Precedence::Product,
            (true, true) => Precedence::Sign,
            (true, false) => Precedence::Atom,
        };
        Self::over([], number.to_string(), precedence)
    }

    pub fn constant(datum: &Datum) -> Self {
        match datum {
            Datum::Number(number) => Self::number(&number.fraction()),
            // A long run is written with `of`, and joined to the rest.
            Datum::List(_) => Self::over([], datum.to_string(), Precedence::Sum),
            _ => Self::atom(datum),
        }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<Self> = items.into_iter().collect();
        let texts: Vec<&str> = items.iter().map(|item| item.text.as_str()).collect();
        Self::over(&items, format!("[{}]", texts.join(", ")), Precedence::Atom)
    }

    pub fn range(low: &Self, high: &Self) -> Self {
        let text = format!("{}..{}", low.within(Precedence::Sum), high.within(Precedence::Sum));
        Self::over([low, high], text, Precedence::Range)
    }

    /// A function of it.
    pub fn call(&self, function: &str) -> Self {
        Self::over([self], format!("{function}({self})"), Precedence::Atom)
    }

    pub fn copies(&self, count: u64) -> Self {
        let text = format!("{count} of {}", self.within(Precedence::Sign));
        Self::over([self], text, Precedence::Product)
    }

    pub fn negative(&self) -> Self {
        Self::over([self], format!("-{}", self.within(Precedence::Atom)), Precedence::Sign)
    }

    pub fn apply(&self, operator: Operator, right: &Self) -> Self {
        let call = |function| (format!("{function}({self}, {right})"), Precedence::Atom);
        let infix = |sign, own, tighter| {
            (format!("{} {sign} {}", self.within(own), right.within(tighter)), own)
        };
        let (text, precedence) = match operator {
            Operator::Min => call("min"),
            Operator::Max => call("max"),
            Operator::Add => infix("+", Precedence::Sum, Precedence::Product),
            Operator::Subtract => infix("-", Precedence::Sum, Precedence::Product),
            Operator::Multiply => infix("*", Precedence::Product, Precedence::Sign),
            Operator::Divide => infix("/", Precedence::Product, Precedence::Sign),
            Operator::Modulo => infix("mod", Precedence::Product, Precedence::Sign),
        };
        Self::over([self, right], text, precedence)
    }

    /// A test such as `in`, `has` or `is`, with what stands on its right.
    pub fn test(&self, word: &str, right: &Self) -> Self {
        let sides = [self, right].map(|side| side.within(Precedence::Range));
        Self::over([self, right], sides.join(&format!(" {word} ")), Precedence::Test)
    }

    pub fn is(&self, relation: Relation, right: &Self) -> Self {
        self.test(relation.sign(), right)
    }

    pub fn is_between(&self, low: &Self, high: &Self) -> Self {
        let parts = [low, self, high];
        let text = parts.map(|part| part.within(Precedence::Range)).join(" <= ");
        Self::over(parts, text, Precedence::Test)
    }

    pub fn not(&self) -> Self {
        Self::over([self], format!("not {}", self.within(Precedence::Not)), Precedence::Not)
    }

    pub fn all(parts: &[Self]) -> Self {
        Self::joined(parts, " and ", Precedence::And).unwrap_or_else(|| Self::atom(true))
    }

    pub fn any(parts: &[Self]) -> Self {
        Self::joined(parts, " or ", Precedence::Or).unwrap_or_else(|| Self::atom(false))
    }

    pub fn if_else(&self, then: &Self, otherwise: &Self) -> Self {
        let [condition, first] = [self, then].map(|part| part.within(Precedence::Or));
        let text = format!("if {condition} then {first} else {otherwise}");
        Self::over([self, then, otherwise], text, Precedence::If)
    }

    /// Whether more around it might pass the depth to which rules may be nested.
    pub fn is_deep(&self) -> bool {
        self.height > 24
    }

    fn over<'a>(
        parts: impl IntoIterator<Item = &'a Self>,
        text: String,
        precedence: Precedence,
    ) -> Self {
        let height = parts.into_iter().map(|part| part.height + 1).max().unwrap_or(0);
        Self { text, precedence, height }
    }

    fn joined(parts: &[Self], word: &str, precedence: Precedence) -> Option<Self> {
        if parts.len() < 2 {
            return parts.first().cloned();
        }
        let texts: Vec<String> = parts.iter().map(|part| part.within(precedence)).collect();
        let joined = Self::over(parts, texts.join(word), precedence);
        // The parser builds a chain as a tree.
        Some(Self { height: joined.height + parts.len().min(12) - 2, ..joined })
    }

    fn within(&self, needed: Precedence) -> String {
        if self.precedence < needed { format!("({self})") } else { self.text.clone() }
    }
}
