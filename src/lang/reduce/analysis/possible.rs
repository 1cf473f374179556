//! What a value can be, and what each function makes of that: an abstract interpretation.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::number_range::{Extended, NumberRange};
use crate::lang::amount::{Amount, Operator, Relation};
use crate::lang::datum::{Card, Datum};
use crate::lang::fault::Limit;
use crate::lang::function::Function;

/// A set that holds every value that something can have.
#[derive(Clone, Debug, PartialEq)]
pub enum Possible {
    /// It is never worked out, or only with a fault.
    Nothing,
    Number(NumberRange),
    /// One of these conditions, texts or cards.
    Among(Rc<BTreeSet<Datum>>),
    /// A list of any size, of such items.
    List(Rc<Self>),
    Anything,
}

impl Possible {
    pub fn of(datum: &Datum) -> Self {
        match datum {
            Datum::Number(amount) => Self::Number(NumberRange::point(amount)),
            Datum::List(list) => Self::list(Self::any_of(list.runs().iter().map(|run| &run.0))),
            _ => Self::among([datum.clone()]),
        }
    }

    pub fn any_of<'a>(data: impl IntoIterator<Item = &'a Datum>) -> Self {
        let (mut plain, mut others) = (Vec::new(), Self::Nothing);
        // A die may have thousands of faces, so whole numbers take a short cut.
        let (mut low, mut high) = (i64::MAX, i64::MIN);
        for datum in data {
            match datum {
                &Datum::Number(Amount::Whole(whole)) => {
                    (low, high) = (low.min(whole), high.max(whole));
                }
                Datum::Number(_) | Datum::List(_) => others = others.join(&Self::of(datum)),
                _ => plain.push(datum.clone()),
            }
        }
        let wholes =
            if low <= high { Self::Number(NumberRange::wholes(low, high)) } else { Self::Nothing };
        others.join(&wholes).join(&Self::among(plain))
    }

    fn among(data: impl IntoIterator<Item = Datum>) -> Self {
        let data = BTreeSet::from_iter(data);
        if data.is_empty() { Self::Nothing } else { Self::Among(Rc::new(data)) }
    }

    fn truth() -> Self {
        Self::among([false.into(), true.into()])
    }

    pub fn list(items: Self) -> Self {
        Self::List(Rc::new(items.within_depth(Limit::DEPTH)))
    }

    /// Lists that are nested deeper are not told from anything else.
    fn within_depth(self, depth: usize) -> Self {
        match self {
            Self::List(_) if depth == 0 => Self::Anything,
            Self::List(items) => Self::List(Rc::new((*items).clone().within_depth(depth - 1))),
            _ => self,
        }
    }

    /// Its interval, if it is surely a number.
    pub fn number(&self) -> Option<&NumberRange> {
        match self {
            Self::Number(interval) => Some(interval),
            _ => None,
        }
    }

    /// The numbers among its values, if there can be any.
    pub fn numbers(&self) -> Option<&NumberRange> {
        if *self == Self::Anything { Some(&NumberRange::ALL) } else { self.number() }
    }

    /// The items of the lists among its values.
    pub fn items(&self) -> Self {
        match self {
            Self::List(items) => (**items).clone(),
            Self::Anything => Self::Anything,
            _ => Self::Nothing,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn is_truth(&self) -> bool {
        self.is_all(|datum| matches!(datum, Datum::Truth(_)))
    }

    fn is_all(&self, test: fn(&Datum) -> bool) -> bool {
        matches!(self, Self::Among(data) if data.iter().all(test))
    }

    pub fn can_be(&self, truth: bool) -> bool {
        match self {
            Self::Among(data) => data.contains(&truth.into()),
            _ => *self == Self::Anything,
        }
    }

    /// Each of its values, if there are no more than so many.
    pub fn cases(&self, most: i64) -> Option<Vec<Datum>> {
        match self {
            Self::Among(data) => Some(data.iter().cloned().collect()),
            Self::Number(NumberRange {
                low: Extended::Finite(Amount::Whole(low)),
                high: Extended::Finite(Amount::Whole(high)),
                is_whole: true,
            }) if high.saturating_sub(*low) < most => {
                Some((*low..=*high).map(Datum::whole).collect())
            }
            _ => None,
        }
    }

    /// A set that holds both.
    pub fn join(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => only.clone(),
            (Self::Number(one), Self::Number(other)) => Self::Number(one.join(other)),
            (Self::Among(one), Self::Among(other)) => Self::among(one.union(other).cloned()),
            (Self::List(one), Self::List(other)) => Self::List(Rc::new(one.join(other))),
            _ => Self::Anything,
        }
    }

    /// A set that holds this one, and that can grow only a few more times.
    pub fn widened(&self, before: &Self) -> Self {
        match (self, before) {
            (Self::Number(now), Self::Number(before)) => Self::Number(now.widened(before)),
            (Self::List(now), Self::List(before)) => Self::List(Rc::new(now.widened(before))),
            _ => self.clone(),
        }
    }

    fn map_numbers(&self, change: impl Fn(&NumberRange) -> NumberRange) -> Self {
        self.numbers().map_or(Self::Nothing, |interval| Self::Number(change(interval)))
    }

    /// What a function can give.
    pub fn result(function: &Function, arguments: &[Self]) -> Self {
        use Function as F;
        if arguments.contains(&Self::Nothing) {
            return Self::Nothing;
        }
        let with_item = |list: &Self, item: &Self| Self::list(list.items().join(item));
        match (function, arguments) {
            (F::ListOf, items) => {
                Self::list(items.iter().fold(Self::Nothing, |all, item| all.join(item)))
            }
            (&F::Arithmetic(operator), [left, right]) => Self::arithmetic(operator, left, right),
            (&F::Compare(relation), [Self::Number(left), Self::Number(right)]) => {
                Self::comparison(relation, &left.apply(Operator::Subtract, right))
            }
            (F::Power, [Self::Number(base), _]) if base.low >= Extended::ZERO => {
                let is_count = arguments[1].number().is_some_and(|by| by.low >= Extended::ZERO);
                Self::Number(NumberRange {
                    is_whole: base.is_whole && is_count,
                    ..NumberRange::COUNTS
                })
            }
            (F::Power | F::Product, _) => Self::Number(NumberRange::ALL),
            (F::Negate, [only]) => only.map_numbers(NumberRange::negated),
            (F::Abs, [only]) => only.map_numbers(NumberRange::abs),
            (F::Floor, [only]) => only.map_numbers(NumberRange::floor),
            (F::Ceil, [only]) => only.map_numbers(|only| only.negated().floor().negated()),
            (F::Not, [only]) => Self::among(
                [false, true].into_iter().filter(|truth| only.can_be(!truth)).map(Datum::from),
            ),
            (F::Range, [low, high]) => Self::list(low.join(high).map_numbers(NumberRange::floor)),
            (F::Copies, [_, copied @ (Self::List(_) | Self::Anything)]) => {
                Self::list(copied.items())
            }
            (F::Copies, [_, item]) => Self::list(item.clone()),
            (F::Append, [list, item]) | (F::Replace, [list, _, item]) => with_item(list, item),
            (F::Remove | F::Sort | F::Capped | F::Highest | F::Lowest, [list, ..]) => {
                Self::list(list.items())
            }
            (F::Subsets, [list]) => Self::list(Self::list(list.items())),
            (F::Index | F::First | F::Last, [list, ..]) => list.items(),
            (F::Max | F::Min, [list]) => list.items().map_numbers(NumberRange::clone),
            (F::Sum, [list]) => list.items().sum_of(&NumberRange::COUNTS),
            (
                F::Size
                | F::Different
                | F::Most
                | F::Count(_)
                | F::Longest
                | F::Places(_)
                | F::Advance,
                _,
            ) => Self::Number(NumberRange::COUNTS),
            (
                F::Compare(_)
                | F::In
                | F::EndsWith
                | F::Has
                | F::IsOdd
                | F::IsEven
                | F::IsSquare
                | F::IsPrime,
                _,
            ) => Self::truth(),
            (F::Rank, _) => Self::Number(NumberRange::wholes(1, 13)),
            (F::Suit, _) => Self::among(Card::SUITS.map(Datum::text)),
            _ => Self::Anything,
        }
    }

    /// What the sum of so many of these can be.
    pub fn sum_of(&self, count: &NumberRange) -> Self {
        let nothing = NumberRange::point(&Amount::ZERO);
        Self::Number(self.numbers().map_or(nothing, |item| item.summed(count)))
    }

    fn arithmetic(operator: Operator, left: &Self, right: &Self) -> Self {
        match (operator, left) {
            (Operator::Add, Self::List(items)) => Self::list(items.join(&right.items())),
            (Operator::Subtract, Self::List(_)) => left.clone(),
            (Operator::Add | Operator::Subtract, Self::Anything) => Self::Anything,
            _ => match (left.numbers(), right.numbers()) {
                (Some(left), Some(right)) => Self::Number(left.apply(operator, right)),
                _ => Self::Nothing,
            },
        }
    }

    fn comparison(relation: Relation, difference: &NumberRange) -> Self {
        let [least, most] = [&difference.low, &difference.high].map(|end| end.cmp(&Extended::ZERO));
        let middle = difference.has_zero().then_some(std::cmp::Ordering::Equal);
        Self::among([least, most].into_iter().chain(middle).map(|sign| relation.holds(sign).into()))
    }

    /// Whether a function surely has a result, unless it goes beyond a [`Limit`].
    pub fn is_accepted(function: &Function, arguments: &[Self]) -> bool {
        use Function as F;
        use Possible::{List, Nothing, Number};
        let holds_numbers = |items: &Self| matches!(items, Number(_) | Nothing);
        match (function, arguments) {
            (F::Arithmetic(Operator::Divide | Operator::Modulo), [Number(_), Number(by)]) => {
                !by.has_zero()
            }
            (F::Power, [Number(base), Number(exponent)]) => {
                exponent.is_whole && (exponent.low >= Extended::ZERO || !base.has_zero())
            }
            (F::Copies, [Number(count), _]) => count.is_whole && count.low >= Extended::ZERO,
            (F::Compare(relation), _) | (F::Count(relation), [List(_), _])
                if !relation.orders() =>
            {
                true
            }
            (F::Count(_), [List(items), Number(_)]) | (F::Sum | F::Product, [List(items)]) => {
                holds_numbers(items)
            }
            (F::Not, [only]) => only.is_truth(),
            (F::Rank | F::Suit, [only]) => only.is_all(|datum| matches!(datum, Datum::Card(_))),
            (F::ListOf | F::Places(_) | F::Advance, _)
            | (F::Arithmetic(_) | F::Compare(_) | F::Range, [Number(_), Number(_)])
            | (F::Arithmetic(Operator::Add) | F::Compare(_), [List(_), List(_)])
            | (
                F::Negate
                | F::Abs
                | F::Floor
                | F::Ceil
                | F::IsOdd
                | F::IsEven
                | F::IsSquare
                | F::IsPrime,
                [Number(_)],
            )
            | (F::Size | F::Sort | F::Different | F::Most | F::Subsets, [List(_)])
            | (F::Append | F::Capped | F::Longest | F::EndsWith | F::Has, [List(_), ..])
            | (F::In, [_, List(_)]) => true,
            _ => false,
        }
    }
}
