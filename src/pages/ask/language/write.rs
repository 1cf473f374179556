//! The short form of a phrase, which a link holds. Reading it gives the same phrase back.

use num_traits::Signed;

use super::vocabulary::{PLURALS, Word, is_reserved, short_spelling};
use crate::chance::{Source, SourceKind, Symbol};
use crate::exact::Fraction;
use crate::lang::ask::{
    Condition, Measure, Number, Operator, Parity, Phrase, Relation, Supply, Template,
};
use crate::link::values::{comma_list, is_digits, number_pair, number_word, write_amount};

/// How tightly a part holds together. One that is looser than its place needs brackets.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// `or`, and `if`.
    Loosest,
    /// `and`, and a sum.
    Loose,
    /// `not`, and a product.
    Tight,
    Tightest,
}

impl Precedence {
    pub fn of_number(number: &Number) -> Self {
        match number {
            Number::If(..) => Self::Loosest,
            Number::Binary(Operator::Add | Operator::Subtract, _) => Self::Loose,
            Number::Binary(Operator::Multiply | Operator::Divide | Operator::Modulo, _) => {
                Self::Tight
            }
            _ => Self::Tightest,
        }
    }

    fn of_condition(condition: &Condition) -> Self {
        match condition {
            Condition::Any(_) => Self::Loosest,
            Condition::All(_) => Self::Loose,
            _ => Self::Tight,
        }
    }

    /// What the right side of an operator with this precedence needs.
    pub fn tighter(self) -> Self {
        if self == Self::Loose { Self::Tight } else { Self::Tightest }
    }

    pub fn bracket(self, text: String, needed: Self) -> String {
        if self < needed { format!("({text})") } else { text }
    }
}

/// Writes phrases in their short form.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    source: &'a Source,
    /// The faces of several dice are no symbols, so there `sixes` does not stand for a total.
    has_several_dice: bool,
    is_in_test: bool,
    is_for_any_die: bool,
}

impl<'a> Writer<'a> {
    pub fn new(supply: &'a Supply) -> Self {
        let has_several_dice = supply.several_dice().is_some();
        Self { source: supply.source(), has_several_dice, is_in_test: false, is_for_any_die: false }
    }

    /// Writes what keeps its meaning on a die with another number of sides.
    pub fn for_any_die(self) -> Self {
        Self { is_for_any_die: matches!(self.source.kind(), SourceKind::Dice(_)), ..self }
    }

    pub fn phrase(self, phrase: &Phrase) -> String {
        match phrase {
            Phrase::Number(number) => self.number(number),
            Phrase::Condition(condition) => self.condition(condition),
        }
    }

    pub fn condition(self, condition: &Condition) -> String {
        let part = |part: &Condition, needed| {
            Precedence::of_condition(part).bracket(self.condition(part), needed)
        };
        let side = |number: &Number| self.operand(number, Precedence::Loose);
        let is_every_face = |sides: &[Number; 2]| {
            *sides == [Measure::Different.into(), Number::whole(self.source.size())]
        };
        match condition {
            Condition::Compare(Relation::Equal | Relation::AtLeast, sides)
                if self.is_for_any_die && is_every_face(sides) =>
            {
                "(every face)".to_owned()
            }
            Condition::Compare(relation, sides) if is_like_a_range(&sides[1]) => {
                format!("{}{}({})", side(&sides[0]), sign(*relation), side(&sides[1]))
            }
            Condition::Compare(relation, sides) => {
                format!("{}{}{}", side(&sides[0]), sign(*relation), side(&sides[1]))
            }
            Condition::Parity(number, parity) => {
                format!("{} {}", side(number), parity_word(*parity))
            }
            Condition::Between(number, ends) => {
                format!("{} in {}..{}", side(number), decimal(&ends[0]), decimal(&ends[1]))
            }
            Condition::Among(number, members) => {
                format!("{} in {{{}}}", side(number), comma_list(members.iter().map(side)))
            }
            Condition::Pattern(template) => self.pattern(template),
            Condition::Not(inner) => format!("not {}", part(inner, Precedence::Tight)),
            Condition::All(parts) => parts
                .iter()
                .map(|each| part(each, Precedence::Tight))
                .collect::<Vec<_>>()
                .join(" and "),
            Condition::Any(parts) => {
                let write = |(place, clause): (usize, &Condition)| {
                    let is_open =
                        parts.get(place + 1).is_some_and(|next| self.carries_on(clause, next));
                    part(clause, if is_open { Precedence::Tightest } else { Precedence::Loose })
                };
                parts.iter().enumerate().map(write).collect::<Vec<_>>().join(" or ")
            }
        }
    }

    /// Whether `next`, after `or`, could be taken for more of the clause.
    fn carries_on(self, clause: &Condition, next: &Condition) -> bool {
        match next {
            Condition::Pattern(template) => can_carry_on(
                clause,
                is_digits(&self.pattern(template)),
                next.sole_symbol().is_some(),
            ),
            Condition::All(parts) => {
                parts.first().is_some_and(|first| self.carries_on(clause, first))
            }
            _ => false,
        }
    }

    fn operand(self, number: &Number, needed: Precedence) -> String {
        Precedence::of_number(number).bracket(self.number(number), needed)
    }

    pub fn number(self, number: &Number) -> String {
        match number {
            Number::Constant(value) => decimal(value),
            Number::Name(symbol) => self.pattern(&vec![Some(*symbol)]),
            Number::Measure(measure) => self.measure(measure),
            Number::Negative(inner) => format!("-{}", self.operand(inner, Precedence::Tightest)),
            Number::Abs(inner) => format!("abs({})", self.number(inner)),
            Number::If(condition, cases) => {
                let [then, otherwise] = cases.each_ref().map(|case| self.number(case));
                format!("if {} then {then} else {otherwise}", self.condition(condition))
            }
            Number::Binary(operator, sides) => {
                let (precedence, [left, right]) = (Precedence::of_number(number), &**sides);
                let sign = match operator {
                    Operator::Min => {
                        return format!("min({},{})", self.number(left), self.number(right));
                    }
                    Operator::Max => {
                        return format!("max({},{})", self.number(left), self.number(right));
                    }
                    Operator::Add => "+",
                    Operator::Subtract => "-",
                    Operator::Multiply => "*",
                    Operator::Divide => "/",
                    Operator::Modulo => " mod ",
                };
                format!(
                    "{}{sign}{}",
                    self.operand(left, precedence),
                    self.operand(right, precedence.tighter())
                )
            }
        }
    }

    pub fn measure(self, measure: &Measure) -> String {
        let (name, test) = match measure {
            Measure::Flips => ("flips", None),
            Measure::Draw(draw) => (short_spelling(|word| word == Word::Draw(*draw)), None),
            Measure::Count(test)
                if let Some(plural) = test.sole_symbol().and_then(|symbol| self.plural(symbol)) =>
            {
                (plural, None)
            }
            Measure::Count(test) => ("count", Some(test)),
            Measure::Run(test) => ("run", test.as_ref()),
            Measure::Longest(test) => ("longest", test.as_ref()),
            plain => {
                (short_spelling(|word| matches!(word, Word::Measure(own) if own == plain)), None)
            }
        };
        let within = Self { is_in_test: true, ..self };
        test.map_or_else(|| name.to_owned(), |test| format!("{name}({})", within.condition(test)))
    }

    /// The word for a count of this symbol, such as `heads` or `sixes`.
    pub fn plural(self, symbol: Symbol) -> Option<&'static str> {
        let is_usual = matches!(
            self.source.kind(),
            SourceKind::Coin | SourceKind::Dice(_) | SourceKind::Digits
        ) && !self.has_several_dice;
        Some(PLURALS.iter().find(|(_, name)| is_usual && *name == self.source.name(symbol))?.0)
    }

    pub fn names(self, template: &Template) -> Vec<&'a str> {
        template
            .iter()
            .map(|symbol| symbol.map_or("?", |symbol| self.source.name(symbol)))
            .collect()
    }

    pub fn pattern(self, template: &Template) -> String {
        if self.is_for_any_die && template.len() > 1 {
            return format!("\"{}\"", self.names(template).join("-"));
        }
        let spelled =
            self.names(template).join(if self.source.needs_separator() { "-" } else { "" });
        let is_word = |word: &str| is_reserved(word) || number_word(word).is_some();
        let is_range = self.is_in_test && looks_like_range(&spelled);
        if is_range || spelled.split('-').any(is_word) { format!("\"{spelled}\"") } else { spelled }
    }
}

/// Whether the text is two rising numbers with a dash between, as `1-3` is.
pub fn looks_like_range(text: &str) -> bool {
    number_pair::<u64>(text, &['-']).is_some_and(|(low, high)| low < high)
}

/// Whether it is a plain number minus a larger one.
pub fn is_like_a_range(number: &Number) -> bool {
    let Number::Binary(Operator::Subtract, sides) = number else { return false };
    matches!(&**sides, [Number::Constant(low), Number::Constant(high)] if !low.is_negative() && low < high)
}

/// Whether a numeral or a symbol after `or` could be a further value in the end of this clause.
pub fn can_carry_on(clause: &Condition, is_numeral: bool, is_symbol: bool) -> bool {
    match clause {
        Condition::Compare(relation, sides) if !relation.orders() => match sides[1] {
            Number::Constant(_) => is_numeral,
            Number::Name(_) => is_symbol,
            _ => false,
        },
        Condition::Not(inner) if inner.sole_symbol().is_some() => is_symbol,
        Condition::Not(inner) => can_carry_on(inner, is_numeral, is_symbol),
        Condition::All(parts) => {
            parts.last().is_some_and(|last| can_carry_on(last, is_numeral, is_symbol))
        }
        _ => false,
    }
}

pub fn parity_word(parity: Parity) -> &'static str {
    if parity == Parity::Odd { "odd" } else { "even" }
}

fn sign(relation: Relation) -> &'static str {
    short_spelling(|word| word == Word::Relation(relation))
}

/// A constant was read from a decimal of at most 20 digits, so it can be written as one.
fn decimal(value: &Fraction) -> String {
    format!("{}{}", if value.is_negative() { "-" } else { "" }, write_amount(&value.abs()))
}
