//! Sentences and formulas.

use std::cell::RefCell;
use std::fmt;

use num_traits::Signed;
use serde::{Deserialize, Serialize};

use super::{Answer, Colour};
use crate::chance::{Source, Symbol};
use crate::exact::Fraction;

/// A piece of a sentence. Its strings are only ever shown as text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Span {
    Plain(String),
    Strong(Colour, String),
    /// Symbols, as a link spells them.
    Pattern(String),
    Answer(Box<Answer>),
    /// A figure that was found in floats, and so is neither exact nor proved.
    Float {
        value: f64,
        shown: String,
    },
    Math(Math),
    /// Leads to another page of the arcade.
    Link {
        label: String,
        link: String,
    },
}

impl Span {
    pub fn strong(text: &str) -> Self {
        Self::Strong(Colour::Text, text.to_owned())
    }

    pub fn to_six_places(value: f64) -> Self {
        Self::Float { value, shown: format!("{value:.6}") }
    }

    pub fn pattern(symbols: &[Symbol], source: &Source) -> Self {
        Self::Pattern(source.spell(symbols))
    }
}

/// A sentence or a table's cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Text(pub Vec<Span>);

/// A sentence written whole, as for `format!`. Any string, span, answer, formula or other text may
/// fill a slot that is listed: `text!("{winner} wins {often}", winner = names.strong(0))`.
macro_rules! text {
    ($sentence:literal $(, $slot:ident $(= $filler:expr)?)* $(,)?) => {{
        let writer = $crate::present::document::TextWriter::default();
        writer.write(format_args!($sentence $(, $slot = writer.slot(text!(@ $slot $($filler)?).into()))*))
    }};
    (@ $slot:ident) => { $slot };
    (@ $slot:ident $filler:expr) => { $filler };
}
pub(crate) use text;

/// Takes a sentence from the formatter, and the fillers of its slots in their turn.
#[derive(Default)]
pub(crate) struct TextWriter(RefCell<Text>);

impl TextWriter {
    pub fn slot(&self, filler: Text) -> impl fmt::Display {
        fmt::from_fn(move |_| {
            self.0.borrow_mut().append(filler.clone());
            Ok(())
        })
    }

    pub fn write(mut self: &Self, sentence: fmt::Arguments) -> Text {
        // Neither the words nor the slots can fail.
        _ = fmt::write(&mut self, sentence);
        self.0.take()
    }
}

impl fmt::Write for &TextWriter {
    fn write_str(&mut self, words: &str) -> fmt::Result {
        self.0.borrow_mut().append(words.into());
        Ok(())
    }
}

impl Text {
    fn append(&mut self, more: Self) {
        for span in more.0 {
            match (self.0.last_mut(), span) {
                (Some(Span::Plain(before)), Span::Plain(words)) => *before += &words,
                (_, span) => self.0.push(span),
            }
        }
    }

    /// The parts that are not empty, with a joint between each and the next.
    pub fn joined(parts: impl IntoIterator<Item = Self>, joint: &str) -> Self {
        let mut joined = Self::default();
        for part in parts.into_iter().filter(|part| !part.0.is_empty()) {
            if !joined.0.is_empty() {
                joined.append(joint.into());
            }
            joined.append(part);
        }
        joined
    }

    /// Whole sentences, one after another. An empty one is left out.
    pub fn sentences(sentences: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(sentences, " ")
    }

    /// `a, b and c`, with the last joint of the caller's choice.
    pub fn list(mut items: Vec<Self>, last_joint: &str) -> Self {
        let last = items.pop().unwrap_or_default();
        Self::joined([Self::joined(items, ", "), last], last_joint)
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.0.iter().filter_map(|span| match span {
            Span::Answer(answer) => Some(&**answer),
            _ => None,
        })
    }
}

impl From<Span> for Text {
    fn from(span: Span) -> Self {
        Self(vec![span])
    }
}

impl From<String> for Text {
    fn from(text: String) -> Self {
        Span::Plain(text).into()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Answer> for Text {
    fn from(answer: Answer) -> Self {
        Span::Answer(Box::new(answer)).into()
    }
}

impl From<Math> for Text {
    fn from(math: Math) -> Self {
        Span::Math(math).into()
    }
}

impl<T: Into<Self>> From<Option<T>> for Text {
    fn from(text: Option<T>) -> Self {
        text.map(Into::into).unwrap_or_default()
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| match span {
            Span::Plain(text)
            | Span::Strong(_, text)
            | Span::Pattern(text)
            | Span::Float { shown: text, .. }
            | Span::Link { label: text, .. } => f.write_str(text),
            Span::Answer(answer) => f.write_str(&answer.shown()),
            Span::Math(math) => math.fmt(f),
        })
    }
}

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
