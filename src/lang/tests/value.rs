//! Values and functions as the rules define them, on plain lists and fractions.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use num_traits::{Signed, ToPrimitive, Zero};

use crate::exact::{Fraction, fraction};
use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::{Card, Datum};
use crate::lang::function::Function;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain {
    Truth(bool),
    Number(Fraction),
    Text(String),
    Card(Card),
    List(Vec<Self>),
}

use Plain::{List, Number, Text, Truth};

impl Plain {
    pub fn of(datum: &Datum) -> Self {
        match datum {
            Datum::Truth(truth) => Truth(*truth),
            Datum::Number(amount) => Number(amount.fraction()),
            Datum::Text(text) => Text(text.to_string()),
            Datum::Card(card) => Self::Card(*card),
            Datum::List(list) => List(list.items().map(Self::of).collect()),
        }
    }

    pub fn counted(count: usize) -> Self {
        Number(fraction(count, 1))
    }

    pub fn truth(&self) -> Option<bool> {
        if let Truth(truth) = self { Some(*truth) } else { None }
    }

    pub fn number(&self) -> Option<Fraction> {
        if let Number(number) = self { Some(number.clone()) } else { None }
    }

    fn whole(&self) -> Option<i32> {
        self.number().filter(Fraction::is_integer)?.to_i32()
    }

    pub fn count(&self) -> Option<usize> {
        self.whole()?.try_into().ok()
    }

    pub fn list(&self) -> Option<Vec<Self>> {
        if let List(items) = self { Some(items.clone()) } else { None }
    }

    /// The item at a place from 1.
    pub fn item(&mut self, place: &Self) -> Option<&mut Self> {
        let List(items) = self else { return None };
        items.get_mut(place.count()?.checked_sub(1)?)
    }
}

/// `None` for any fault.
pub fn apply(function: &Function, arguments: &[Plain]) -> Option<Plain> {
    match (function, arguments) {
        (Function::ListOf, items) => Some(List(items.to_vec())),
        (_, [Number(number)]) => of_number(function, number),
        (_, [List(items)]) => of_list(function, items),
        (Function::Not, [Truth(truth)]) => Some(Truth(!truth)),
        (Function::Rank, [Plain::Card(card)]) => Some(Number(fraction(card.rank(), 1))),
        (Function::Suit, [Plain::Card(card)]) => Some(Text(Card::SUITS[card.suit()].into())),
        (Function::Compare(relation), [left, right]) => compare(*relation, left, right).map(Truth),
        (Function::In, [item, List(items)]) => Some(Truth(items.contains(item))),
        (Function::Copies, [count, copied]) => {
            let items = copied.list().unwrap_or_else(|| vec![copied.clone()]);
            Some(List(vec![items; count.count()?].concat()))
        }
        (Function::Power, [Number(base), exponent]) => {
            let exponent = exponent.whole().filter(|&by| by >= 0 || !base.is_zero())?;
            Some(Number(base.pow(exponent)))
        }
        (_, [Number(left), Number(right)]) => of_numbers(function, left, right),
        (_, [List(items), other]) => of_list_and(function, items.clone(), other),
        _ => None,
    }
}

pub fn compare(relation: Relation, left: &Plain, right: &Plain) -> Option<bool> {
    let can_order = matches!((left, right), (Number(_), Number(_)) | (List(_), List(_)));
    let wanted: &[Ordering] = match relation {
        Relation::Equal => return Some(left == right),
        Relation::Unequal => return Some(left != right),
        Relation::Less => &[Ordering::Less],
        Relation::AtMost => &[Ordering::Less, Ordering::Equal],
        Relation::Greater => &[Ordering::Greater],
        Relation::AtLeast => &[Ordering::Greater, Ordering::Equal],
    };
    can_order.then(|| wanted.contains(&left.cmp(right)))
}

fn of_number(function: &Function, number: &Fraction) -> Option<Plain> {
    let whole = Number(number.clone()).whole().map(i64::from);
    let whole_and = |test: fn(i64) -> bool| Truth(whole.is_some_and(test));
    Some(match function {
        Function::Negate => Number(-number),
        Function::Abs => Number(number.abs()),
        Function::Floor => Number(number.floor()),
        Function::Ceil => Number(number.ceil()),
        Function::IsOdd => Truth(((number + fraction(1, 1)) / fraction(2, 1)).is_integer()),
        Function::IsEven => Truth((number / fraction(2, 1)).is_integer()),
        Function::IsSquare => whole_and(|whole| (0..=whole).any(|root| root * root == whole)),
        Function::IsPrime => whole_and(|whole| whole > 1 && (2..whole).all(|by| whole % by != 0)),
        _ => return None,
    })
}

fn of_numbers(function: &Function, left: &Fraction, right: &Fraction) -> Option<Plain> {
    let Function::Arithmetic(operator) = function else {
        let range = left.ceil().to_i64()?..=right.floor().to_i64()?;
        let wholes = range.map(|whole| Number(fraction(whole, 1)));
        return (*function == Function::Range).then(|| List(wholes.collect()));
    };
    Some(Number(match operator {
        Operator::Divide | Operator::Modulo if right.is_zero() => return None,
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide => left / right,
        Operator::Modulo => (left % right + right.abs()) % right,
        Operator::Min => left.min(right).clone(),
        Operator::Max => left.max(right).clone(),
    }))
}

pub fn sorted(items: &[Plain]) -> Vec<Plain> {
    let mut items = items.to_vec();
    items.sort();
    items
}

fn longest_run(items: &[Plain], counts: impl Fn(&Plain) -> bool) -> Plain {
    let runs = items.chunk_by(Plain::eq).filter(|run| counts(&run[0]));
    Plain::counted(runs.map(<[Plain]>::len).max().unwrap_or(0))
}

fn of_list(function: &Function, items: &[Plain]) -> Option<Plain> {
    let numbers = || items.iter().map(Plain::number).collect::<Option<Vec<Fraction>>>();
    Some(match function {
        Function::Size => Plain::counted(items.len()),
        Function::Sum => Number(numbers()?.into_iter().sum()),
        Function::Product => Number(numbers()?.into_iter().product()),
        Function::Max => Number(numbers()?.into_iter().max()?),
        Function::Min => Number(numbers()?.into_iter().min()?),
        Function::First => items.first()?.clone(),
        Function::Last => items.last()?.clone(),
        Function::Sort => List(sorted(items)),
        Function::Different => Plain::counted(BTreeSet::from_iter(items).len()),
        Function::Most => longest_run(&sorted(items), |_| true),
        Function::Longest => longest_run(items, |_| true),
        Function::Subsets => {
            let mut handfuls = BTreeSet::from([(0, Vec::new())]);
            for item in sorted(items) {
                for (size, handful) in handfuls.clone() {
                    handfuls.insert((size + 1, [handful, vec![item.clone()]].concat()));
                }
            }
            List(handfuls.into_iter().map(|(_, handful)| List(handful)).collect())
        }
        _ => return None,
    })
}

fn of_list_and(function: &Function, mut items: Vec<Plain>, other: &Plain) -> Option<Plain> {
    let without = |mut items: Vec<Plain>, taken: &Plain| {
        items.remove(items.iter().position(|item| item == taken)?);
        Some(items)
    };
    Some(match function {
        Function::Arithmetic(Operator::Add) => List([items, other.list()?].concat()),
        Function::Arithmetic(Operator::Subtract) => {
            List(other.list()?.iter().try_fold(items, without)?)
        }
        Function::Append => List([items, vec![other.clone()]].concat()),
        Function::Remove => List(without(items, other)?),
        Function::Index => List(items).item(other)?.clone(),
        Function::Count(relation) => {
            let passes = items.iter().map(|item| compare(*relation, item, other).map(usize::from));
            Plain::counted(passes.sum::<Option<usize>>()?)
        }
        Function::Longest => longest_run(&items, |item| item == other),
        Function::Highest | Function::Lowest => {
            items.sort();
            if *function == Function::Highest {
                items.reverse();
            }
            List(items.get(..other.count()?)?.to_vec())
        }
        Function::EndsWith => Truth(ends_with(&items, other)),
        Function::Has => Truth((0..=items.len()).any(|end| ends_with(&items[..end], other))),
        _ => return None,
    })
}

fn ends_with(items: &[Plain], pattern: &Plain) -> bool {
    let pattern = match pattern {
        Text(letters) => letters.chars().map(|letter| Text(letter.into())).collect(),
        List(pattern) => pattern.clone(),
        item => vec![item.clone()],
    };
    let fits = |(item, wanted): (&Plain, &Plain)| item == wanted || *wanted == Text("?".into());
    pattern.len() <= items.len() && items.iter().rev().zip(pattern.iter().rev()).all(fits)
}
