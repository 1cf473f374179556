use std::fmt;

use num_traits::Signed;
use serde::{Deserialize, Serialize};

use crate::exact::Fraction;

/// A formula, in the shape of MathML.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Math {
    Number(String),
    Name(String),
    Operator(char),
    Row(Vec<Self>),
    Over(Box<[Self; 2]>),
    Power(Box<[Self; 2]>),
    Subscript(Box<[Self; 2]>),
}

impl Math {
    pub fn number(number: impl fmt::Display) -> Self {
        Self::Number(number.to_string())
    }

    pub fn name(name: &str) -> Self {
        Self::Name(name.to_owned())
    }

    pub fn fraction(value: &Fraction) -> Self {
        if value.is_negative() {
            return Self::Row(vec![Self::Operator('−'), Self::fraction(&-value)]);
        }
        let numerator = Self::number(value.numer());
        if value.is_integer() { numerator } else { numerator.over(Self::number(value.denom())) }
    }

    /// The terms with a plus between each and the next, or 0 if there are none.
    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        let mut terms = terms.into_iter();
        let first = terms.next().unwrap_or_else(|| Self::number(0));
        let rest = terms.flat_map(|term| [Self::Operator('+'), term]);
        Self::Row([first].into_iter().chain(rest).collect())
    }

    /// Each side equal to the next.
    pub fn equation(sides: impl IntoIterator<Item = Self>) -> Self {
        Self::Row(sides.into_iter().flat_map(|side| [Self::Operator('='), side]).skip(1).collect())
    }

    pub fn over(self, denominator: Self) -> Self {
        Self::Over(Box::new([self, denominator]))
    }

    pub fn power(self, exponent: Self) -> Self {
        Self::Power(Box::new([self, exponent]))
    }

    pub fn subscript(self, index: Self) -> Self {
        Self::Subscript(Box::new([self, index]))
    }

    fn bracketed(&self) -> String {
        if matches!(self, Self::Row(_) | Self::Over(_)) {
            format!("({self})")
        } else {
            self.to_string()
        }
    }
}

/// On one line: `p/(1+p−p^2)`.
impl fmt::Display for Math {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (joint, pair) = match self {
            Self::Number(text) | Self::Name(text) => return f.write_str(text),
            Self::Operator(operator) => return operator.fmt(f),
            Self::Row(parts) => return parts.iter().try_for_each(|part| part.fmt(f)),
            Self::Over(pair) => ('/', pair),
            Self::Power(pair) => ('^', pair),
            Self::Subscript(pair) => ('_', pair),
        };
        write!(f, "{}{joint}{}", pair[0].bracketed(), pair[1].bracketed())
    }
}
