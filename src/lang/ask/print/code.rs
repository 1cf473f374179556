//! An expression of the rules language as text, with no more brackets than it needs.

use std::fmt::{self, Display, Formatter};

use num_traits::Signed;

use crate::exact::Fraction;
use crate::lang::amount::{Operator, Relation};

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
}

impl Display for Code {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Code {
    /// A name, a count, a call, or anything else that never needs brackets.
    pub fn atom(text: impl Display) -> Self {
        Self { text: text.to_string(), precedence: Precedence::Atom }
    }

    pub fn number(number: &Fraction) -> Self {
        let precedence = match (number.is_integer(), number.is_negative()) {
            (false, _) => Precedence::Product,
            (true, true) => Precedence::Sign,
            (true, false) => Precedence::Atom,
        };
        Self { text: number.to_string(), precedence }
    }

    pub fn text(text: &str) -> Self {
        Self::atom(format_args!("\"{text}\""))
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let items: Vec<String> = items.into_iter().map(|item| item.text).collect();
        Self::atom(format_args!("[{}]", items.join(", ")))
    }

    pub fn range(low: &Self, high: &Self) -> Self {
        let [low, high] = [low, high].map(|end| end.within(Precedence::Sum));
        Self { text: format!("{low}..{high}"), precedence: Precedence::Range }
    }

    pub fn copies(self, count: u64) -> Self {
        let text = format!("{count} of {}", self.within(Precedence::Sign));
        Self { text, precedence: Precedence::Product }
    }

    pub fn negative(&self) -> Self {
        Self { text: format!("-{}", self.within(Precedence::Atom)), precedence: Precedence::Sign }
    }

    pub fn apply(&self, operator: Operator, right: &Self) -> Self {
        let (sign, precedence, tighter) = match operator {
            Operator::Min => return Self::atom(format_args!("min({self}, {right})")),
            Operator::Max => return Self::atom(format_args!("max({self}, {right})")),
            Operator::Add => ("+", Precedence::Sum, Precedence::Product),
            Operator::Subtract => ("-", Precedence::Sum, Precedence::Product),
            Operator::Multiply => ("*", Precedence::Product, Precedence::Sign),
            Operator::Divide => ("/", Precedence::Product, Precedence::Sign),
            Operator::Modulo => ("mod", Precedence::Product, Precedence::Sign),
        };
        let text = format!("{} {sign} {}", self.within(precedence), right.within(tighter));
        Self { text, precedence }
    }

    /// A test such as `in`, `has` or `is`, with what stands on its right.
    pub fn test(&self, word: &str, right: &Self) -> Self {
        let [left, right] = [self, right].map(|side| side.within(Precedence::Range));
        Self { text: format!("{left} {word} {right}"), precedence: Precedence::Test }
    }

    pub fn is(&self, relation: Relation, right: &Self) -> Self {
        self.test(sign(relation), right)
    }

    pub fn is_between(&self, low: &Self, high: &Self) -> Self {
        let [low, own, high] = [low, self, high].map(|part| part.within(Precedence::Range));
        Self { text: format!("{low} <= {own} <= {high}"), precedence: Precedence::Test }
    }

    pub fn not(&self) -> Self {
        Self { text: format!("not {}", self.within(Precedence::Not)), precedence: Precedence::Not }
    }

    pub fn all(parts: Vec<Self>) -> Self {
        Self::joined(parts, " and ", Precedence::And).unwrap_or_else(|| Self::atom(true))
    }

    pub fn any(parts: Vec<Self>) -> Self {
        Self::joined(parts, " or ", Precedence::Or).unwrap_or_else(|| Self::atom(false))
    }

    pub fn if_else(&self, then: &Self, otherwise: &Self) -> Self {
        let [condition, then] = [self, then].map(|part| part.within(Precedence::Or));
        let text = format!("if {condition} then {then} else {otherwise}");
        Self { text, precedence: Precedence::If }
    }

    fn joined(mut parts: Vec<Self>, word: &str, precedence: Precedence) -> Option<Self> {
        if parts.len() < 2 {
            return parts.pop();
        }
        let parts: Vec<String> = parts.iter().map(|part| part.within(precedence)).collect();
        Some(Self { text: parts.join(word), precedence })
    }

    fn within(&self, needed: Precedence) -> String {
        if self.precedence < needed { format!("({self})") } else { self.text.clone() }
    }
}

pub fn sign(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "=",
        Relation::Unequal => "!=",
        Relation::Less => "<",
        Relation::AtMost => "<=",
        Relation::Greater => ">",
        Relation::AtLeast => ">=",
    }
}
