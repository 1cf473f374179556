//! The operators and built-in functions, and what each of them costs.

use std::cmp::Ordering;
use std::rc::Rc;

use num_integer::{Integer, Roots};
use num_traits::{Signed, ToPrimitive, Zero};

use super::amount::{Amount, Operator, Relation};
use super::datum::{Card, Datum, List, Run};
use super::fault::{Limit, Problem};
use crate::exact::{Budget, Fraction};

/// Each is followed here by its arguments, where they are not plain.
#[derive(Clone, Debug, PartialEq)]
pub enum Function {
    /// Two numbers. `Add` also joins two lists, and `Subtract` takes one copy of each item of the
    /// second list from the first.
    Arithmetic(Operator),
    Power,
    Negate,
    Abs,
    Floor,
    Ceil,
    /// Values of unlike kinds are unequal. Only numbers, and lists, are put in order.
    Compare(Relation),
    Not,
    IsOdd,
    IsEven,
    IsSquare,
    IsPrime,
    /// Any number of items.
    ListOf,
    /// Both ends.
    Range,
    /// A count, and a value to copy or a list to repeat.
    Copies,
    /// A list and an item.
    Append,
    /// A list, and the item whose first copy is taken out.
    Remove,
    /// A list, and a place from 1.
    Index,
    /// A list, a place and an item.
    Replace,
    Size,
    Sum,
    Product,
    Max,
    Min,
    First,
    Last,
    Sort,
    Different,
    Most,
    /// A list, and what its items are compared with.
    Count(Relation),
    /// A list, and perhaps the one item whose runs count.
    Longest,
    /// A list and a count.
    Highest,
    Lowest,
    /// An item and a list.
    In,
    /// A list and a [`template`].
    EndsWith,
    Has,
    Subsets,
    Rank,
    Suit,
    /// A list and a count: sorted, with at most so many copies of each item. Only a reduction
    /// writes this and the two below.
    Capped,
    /// The places of a template that an item can fill, one to a bit. There may be up to 127.
    Places(Template),
    /// A step of Shift-And matching. It takes a bit for each beginning of a template that a list
    /// ends with, and the `Places` of the next item.
    Advance,
}

/// What a pattern looks for, as [`template`] gives it.
pub type Template = Rc<[Option<Datum>]>;

/// The work that has been done, in the rough nanoseconds of a [`Budget`].
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Work(pub u64);

impl Work {
    /// The cost of one step of an expression, or of passing over one run of a list.
    pub const STEP: u64 = 12;

    pub fn add_steps(&mut self, steps: u64) {
        self.0 = self.0.saturating_add(steps.saturating_mul(Self::STEP));
    }
}

type Outcome<T = Datum> = Result<T, Problem>;

impl Function {
    /// It must be given as many arguments as it takes.
    pub fn apply(&self, arguments: &[Datum], work: &mut Work) -> Outcome {
        for argument in arguments {
            if let Datum::List(list) = argument {
                work.add_steps(4 + list.runs().len() as u64);
            }
        }
        match (self, arguments) {
            (Self::ListOf, items) => checked(items.iter().cloned().collect(), work),
            (_, [only]) => self.apply_to_one(only, work),
            (_, [left, right]) => self.apply_to_two(left, right, work),
            (Self::Replace, [list, place, item]) => {
                checked(replace(to_list(list)?, place, item)?, work)
            }
            _ => unreachable!("{self:?} does not take {} arguments", arguments.len()),
        }
    }

    fn apply_to_one(&self, only: &Datum, work: &mut Work) -> Outcome {
        let runs = || to_list(only).map(List::runs);
        let end = |run: Option<&Run>| run.map(|run| run.0.clone()).ok_or(Problem::EmptyList);
        let has_remainder = |remainder: i64| {
            let left = to_number(only)?.apply(Operator::Modulo, &Amount::Whole(2));
            Ok((left == Some(Amount::Whole(remainder))).into())
        };
        match self {
            Self::Negate => arithmetic(Operator::Subtract, &Amount::ZERO, to_number(only)?, work),
            Self::Abs if to_number(only)?.compare(&Amount::ZERO).is_lt() => {
                Self::Negate.apply_to_one(only, work)
            }
            Self::Floor | Self::Ceil if only.as_whole().is_some() => Ok(only.clone()),
            Self::Abs => Ok(only.clone()),
            Self::Floor => Ok(to_fraction(only, work)?.floor().into()),
            Self::Ceil => Ok(to_fraction(only, work)?.ceil().into()),
            Self::Not => Ok((!to_truth(only)?).into()),
            Self::IsOdd => has_remainder(1),
            Self::IsEven => has_remainder(0),
            Self::IsSquare => Ok(is_square(&to_fraction(only, work)?).into()),
            Self::IsPrime => is_prime(to_number(only)?, work).map(Datum::from),
            Self::Size => Ok(counted(to_list(only)?.size())),
            Self::Sum => sum(runs()?, work),
            Self::Product => product(runs()?, work),
            Self::Max => extreme(runs()?, Ordering::Greater),
            Self::Min => extreme(runs()?, Ordering::Less),
            Self::First => end(runs()?.first()),
            Self::Last => end(runs()?.last()),
            Self::Sort => Ok(sorted(only, work)?.into()),
            Self::Different => Ok(counted(sorted(only, work)?.runs().len() as u64)),
            Self::Most => Ok(longest(sorted(only, work)?.runs().iter())),
            Self::Longest => Ok(longest(runs()?.iter())),
            Self::Subsets => checked(subsets(&sorted(only, work)?, work)?, work),
            Self::Rank => Ok(Datum::whole(to_card(only)?.rank())),
            Self::Suit => Ok(Datum::text(Card::SUITS[to_card(only)?.suit()])),
            Self::Places(template) => {
                work.add_steps(template.len() as u64 / 2);
                let add_place = |later: u128, wanted| later << 1 | u128::from(fits(wanted, only));
                Ok(from_bits(template.iter().rev().fold(0, add_place)))
            }
            _ => unreachable!("{self:?} does not take one argument"),
        }
    }

    fn apply_to_two(&self, left: &Datum, right: &Datum, work: &mut Work) -> Outcome {
        let runs = || to_list(left).map(List::runs);
        match (self, left) {
            (Self::Arithmetic(Operator::Add), Datum::List(list)) => {
                checked(list.runs().iter().chain(to_list(right)?.runs()).cloned().collect(), work)
            }
            (Self::Arithmetic(Operator::Subtract), Datum::List(list)) => {
                Ok(without(list, to_list(right)?.runs(), work)?.into())
            }
            (&Self::Arithmetic(operator), _) => {
                arithmetic(operator, to_number(left)?, to_number(right)?, work)
            }
            (Self::Power, _) => power(to_number(left)?, to_whole(right)?, work),
            (&Self::Compare(relation), _) => compare(relation, left, right).map(Datum::from),
            (Self::Range, _) => checked(range(to_number(left)?, to_number(right)?)?, work),
            (Self::Copies, _) => checked(copies(to_count(left)?, right)?, work),
            (Self::Append, _) => {
                checked(runs()?.iter().cloned().chain([(right.clone(), 1)]).collect(), work)
            }
            (Self::Remove, _) => Ok(without(to_list(left)?, &[(right.clone(), 1)], work)?.into()),
            (Self::Index, _) => Ok(item_at(to_list(left)?, right)?.1.clone()),
            (&Self::Count(relation), _) => {
                let mut count = 0;
                for (item, copies) in runs()? {
                    count += if compare(relation, item, right)? { *copies } else { 0 };
                }
                Ok(counted(count))
            }
            (Self::Longest, _) => Ok(longest(runs()?.iter().filter(|run| run.0 == *right))),
            (Self::Highest, _) => leading(sorted(left, work)?.runs().iter().rev(), right),
            (Self::Lowest, _) => leading(sorted(left, work)?.runs().iter(), right),
            (Self::In, _) => Ok(to_list(right)?.runs().iter().any(|run| run.0 == *left).into()),
            (Self::EndsWith, _) => {
                let (template, mut items) = (template(right)?, to_list(left)?.items().rev());
                work.add_steps(4 * template.len() as u64);
                let is_met = |wanted| items.next().is_some_and(|item| fits(wanted, item));
                Ok(template.iter().rev().all(is_met).into())
            }
            (Self::Has, _) => has(to_list(left)?, &template(right)?, work).map(Datum::from),
            (Self::Capped, _) => {
                let most = to_count(right)?;
                let cap = |(item, copies): &Run| (item.clone(), most.min(*copies));
                Ok(sorted(left, work)?.runs().iter().map(cap).collect::<List>().into())
            }
            (Self::Advance, _) => Ok(from_bits((to_bits(left)? << 1 | 1) & to_bits(right)?)),
            _ => unreachable!("{self:?} does not take two arguments"),
        }
    }
}

/// What `has` and `ends with` look for: the items of a list, the letters of a text, or else one
/// item. `None` stands for `"?"`, which is any item.
pub fn template(pattern: &Datum) -> Outcome<Vec<Option<Datum>>> {
    let items: Vec<Datum> = match pattern {
        Datum::Text(text) => text.chars().map(|letter| Datum::text(&letter.to_string())).collect(),
        Datum::List(list) if list.size() > Limit::RUNS => return Err(Limit::ListRuns.into()),
        Datum::List(list) => list.items().cloned().collect(),
        item => vec![item.clone()],
    };
    let is_any = |item: &Datum| matches!(item, Datum::Text(text) if **text == "?");
    Ok(items.into_iter().map(|item| Some(item).filter(|item| !is_any(item))).collect())
}

/// The longest beginning of a template that has a bit in the progress of [`Function::Advance`].
pub fn matched(template: &Template, progress: &Datum) -> List {
    let length = to_bits(progress).map_or(0, |bits| u128::BITS - bits.leading_zeros());
    let spelt = |wanted: &Option<Datum>| wanted.clone().unwrap_or_else(|| Datum::text("?"));
    template.iter().take(length as usize).map(spelt).collect()
}

#[expect(clippy::ref_option, reason = "a template is walked by reference")]
fn fits(wanted: &Option<Datum>, item: &Datum) -> bool {
    wanted.as_ref().is_none_or(|wanted| wanted == item)
}

fn has(list: &List, template: &[Option<Datum>], work: &mut Work) -> Outcome<bool> {
    // A run that is longer than the template holds no more matches than one that is as long.
    let length = template.len() as u64;
    let most_items = list.size().min(list.runs().len() as u64 * length);
    if most_items * length > 100 * Limit::RUNS {
        return Err(Limit::Work.into());
    }
    work.add_steps(most_items * length);
    let cut = list.runs().iter().flat_map(|run| (0..run.1.min(length)).map(|_| &run.0));
    let is_match = |window: &[&Datum]| template.iter().zip(window).all(|(a, b)| fits(a, b));
    Ok(length == 0 || cut.collect::<Vec<_>>().windows(template.len()).any(is_match))
}

fn kind_problem(wanted: &'static str, found: &Datum) -> Problem {
    Problem::Kind { wanted, found: found.clone() }
}

pub fn to_truth(datum: &Datum) -> Outcome<bool> {
    match datum {
        Datum::Truth(truth) => Ok(*truth),
        _ => Err(kind_problem("a condition", datum)),
    }
}

pub fn to_number(datum: &Datum) -> Outcome<&Amount> {
    match datum {
        Datum::Number(number) => Ok(number),
        _ => Err(kind_problem("a number", datum)),
    }
}

pub fn to_list(datum: &Datum) -> Outcome<&List> {
    datum.as_list().ok_or_else(|| kind_problem("a list", datum))
}

pub fn to_whole(datum: &Datum) -> Outcome<i64> {
    match to_number(datum)? {
        Amount::Whole(whole) => Ok(*whole),
        Amount::Other(large) if large.is_integer() => Err(Limit::Digits.into()),
        Amount::Other(_) => Err(Problem::NotWhole(datum.clone())),
    }
}

pub fn to_count(datum: &Datum) -> Outcome<u64> {
    match to_number(datum)? {
        Amount::Whole(count @ 0..) => Ok(count.unsigned_abs()),
        Amount::Other(large) if large.is_integer() && large.is_positive() => {
            Err(Limit::ListItems.into())
        }
        _ => Err(Problem::NotACount(datum.clone())),
    }
}

fn to_card(datum: &Datum) -> Outcome<Card> {
    match datum {
        Datum::Card(card) => Ok(*card),
        _ => Err(kind_problem("a card", datum)),
    }
}

fn to_fraction(datum: &Datum, work: &mut Work) -> Outcome<Fraction> {
    let number = to_number(datum)?;
    work.0 += Budget::products(4, number.excess_bits(), number.excess_bits()) as u64;
    Ok(number.fraction())
}

fn to_bits(datum: &Datum) -> Outcome<u128> {
    let bits = match to_number(datum)? {
        Amount::Whole(whole) => whole.to_u128(),
        Amount::Other(large) => large.numer().to_u128(),
    };
    bits.ok_or_else(|| Problem::NotACount(datum.clone()))
}

pub fn from_bits(bits: u128) -> Datum {
    i64::try_from(bits).map_or_else(|_| Fraction::from_integer(bits.into()).into(), Datum::whole)
}

fn counted(count: u64) -> Datum {
    Datum::whole(count.cast_signed())
}

/// A list that has just been made, if it is within the limits.
pub fn checked(list: List, work: &mut Work) -> Outcome {
    /// The runs at every depth, where the lists are not nested too deep.
    fn weigh(list: &List, depth: usize, runs: &mut u64) -> Result<(), Limit> {
        *runs += list.runs().len() as u64;
        if depth > Limit::DEPTH {
            return Err(Limit::ListDepth);
        }
        if *runs > 20 * Limit::RUNS {
            return Err(Limit::ListRuns);
        }
        let mut inner = list.runs().iter().filter_map(|run| run.0.as_list());
        inner.try_for_each(|inner| weigh(inner, depth + 1, runs))
    }
    if list.runs().len() as u64 > Limit::RUNS {
        return Err(Limit::ListRuns.into());
    }
    if list.size() > Limit::ITEMS {
        return Err(Limit::ListItems.into());
    }
    let mut runs = 0;
    weigh(&list, 1, &mut runs)?;
    work.add_steps(4 + runs);
    Ok(list.into())
}

pub fn arithmetic(operator: Operator, left: &Amount, right: &Amount, work: &mut Work) -> Outcome {
    let result = left.apply(operator, right).ok_or(Problem::DivisionByZero)?;
    let bits = result.excess_bits().max(left.excess_bits()).max(right.excess_bits());
    if bits > Limit::BITS {
        return Err(Limit::Digits.into());
    }
    if bits > 0 {
        let needs_gcd = operator == Operator::Divide || !(left.is_whole() && right.is_whole());
        let gcd = if needs_gcd { Budget::reductions(2, bits) } else { 0.0 };
        work.0 += (Budget::products(4, bits, bits) + gcd) as u64;
    }
    Ok(Datum::Number(result))
}

fn power(base: &Amount, exponent: i64, work: &mut Work) -> Outcome {
    let base = base.fraction();
    if base.is_zero() && exponent < 0 {
        return Err(Problem::DivisionByZero);
    }
    let bits = base.numer().bits().max(base.denom().bits()) - 1;
    // The powers of 0, 1 and −1 go round.
    let exponent =
        if bits == 0 { exponent.signum() * (2 - exponent.mod_floor(&2)) } else { exponent };
    let length = bits.saturating_mul(exponent.unsigned_abs());
    if length > Limit::BITS {
        return Err(Limit::Digits.into());
    }
    work.0 += Budget::products(8, length, length) as u64;
    Ok(base.pow(exponent as i32).into())
}

fn compare(relation: Relation, left: &Datum, right: &Datum) -> Outcome<bool> {
    match (left, right) {
        _ if !relation.orders() => Ok((left == right) == (relation == Relation::Equal)),
        (Datum::Number(_), Datum::Number(_)) | (Datum::List(_), Datum::List(_)) => {
            Ok(relation.holds(left.cmp(right)))
        }
        _ => Err(Problem::Unordered(left.clone(), right.clone())),
    }
}

fn is_square(number: &Fraction) -> bool {
    let whole = number.numer();
    number.is_integer() && !whole.is_negative() && whole.sqrt().pow(2) == *whole
}

fn is_prime(number: &Amount, work: &mut Work) -> Outcome<bool> {
    /// Trial division up to its root takes a few milliseconds.
    const LARGEST: i64 = 1_000_000_000_000;
    match number {
        Amount::Whole(whole @ 2..=LARGEST) => {
            work.add_steps(whole.sqrt() as u64);
            Ok((2..=whole.sqrt()).all(|divisor| whole % divisor != 0))
        }
        Amount::Whole(..2) => Ok(false),
        Amount::Other(other) if !other.is_integer() || other.is_negative() => Ok(false),
        _ => Err(Limit::Work.into()),
    }
}

fn sum(runs: &[Run], work: &mut Work) -> Outcome {
    let in_words = runs.iter().try_fold(0i64, |sum, (item, copies)| {
        sum.checked_add(item.as_whole()?.checked_mul(copies.cast_signed())?)
    });
    if let Some(sum) = in_words {
        return Ok(Datum::whole(sum));
    }
    runs.iter().try_fold(Datum::whole(0), |sum, (item, copies)| {
        let copies = Amount::Whole(copies.cast_signed());
        let term = arithmetic(Operator::Multiply, to_number(item)?, &copies, work)?;
        arithmetic(Operator::Add, to_number(&sum)?, to_number(&term)?, work)
    })
}

fn product(runs: &[Run], work: &mut Work) -> Outcome {
    runs.iter().try_fold(Datum::whole(1), |product, (item, copies)| {
        let factor = match copies {
            1 => item.clone(),
            _ => power(to_number(item)?, copies.cast_signed(), work)?,
        };
        arithmetic(Operator::Multiply, to_number(&product)?, to_number(&factor)?, work)
    })
}

fn extreme(runs: &[Run], better: Ordering) -> Outcome {
    let mut best = &runs.first().ok_or(Problem::EmptyList)?.0;
    for (item, _) in runs {
        if to_number(item)?.compare(to_number(best)?) == better {
            best = item;
        }
    }
    Ok(best.clone())
}

fn sorted(datum: &Datum, work: &mut Work) -> Outcome<List> {
    let list = to_list(datum)?;
    if !list.is_sorted() {
        let runs = list.runs().len() as u64;
        work.add_steps(8 + runs * u64::from(runs.ilog2()));
    }
    Ok(list.sorted())
}

fn longest<'a>(runs: impl Iterator<Item = &'a Run>) -> Datum {
    counted(runs.map(|run| run.1).max().unwrap_or(0))
}

/// The first so many items.
fn leading<'a>(runs: impl Iterator<Item = &'a Run>, count: &Datum) -> Outcome {
    let wanted = to_count(count)?;
    let mut left = wanted;
    let take = |(item, copies): &Run| {
        let taken = left.min(*copies);
        left -= taken;
        (item.clone(), taken)
    };
    let list: List = runs.map(take).collect();
    if left > 0 { Err(Problem::TooFew { wanted, size: wanted - left }) } else { Ok(list.into()) }
}

/// The whole numbers between two ends, which need not be whole themselves.
fn range(low: &Amount, high: &Amount) -> Outcome<List> {
    let rounded = |end: &Amount, round: fn(&Fraction) -> Fraction| match end {
        Amount::Whole(whole) => Ok(*whole),
        Amount::Other(other) => to_whole(&round(other).into()),
    };
    let (low, high) = (rounded(low, Fraction::ceil)?, rounded(high, Fraction::floor)?);
    if high.saturating_sub(low) >= Limit::RUNS.cast_signed() {
        return Err(Limit::ListRuns.into());
    }
    Ok((low..=high).map(Datum::whole).collect())
}

fn copies(count: u64, datum: &Datum) -> Outcome<List> {
    let alone = [(datum.clone(), 1)];
    let runs = datum.as_list().map_or(&alone[..], List::runs);
    match runs {
        [] => Ok(List::default()),
        [(item, copies)] => match copies.checked_mul(count).filter(|&all| all <= Limit::ITEMS) {
            Some(all) => Ok([(item.clone(), all)].into_iter().collect()),
            None => Err(Limit::ListItems.into()),
        },
        _ if count.saturating_mul(runs.len() as u64 - 1) > Limit::RUNS => {
            Err(Limit::ListRuns.into())
        }
        _ if count.saturating_mul(runs.iter().map(|run| run.1).sum()) > Limit::ITEMS => {
            Err(Limit::ListItems.into())
        }
        _ => Ok((0..count).flat_map(|_| runs).cloned().collect()),
    }
}

/// Takes out the earliest copies of these items.
fn without(list: &List, taken: &[Run], work: &mut Work) -> Outcome<List> {
    let steps = list.runs().len() as u64 * taken.len() as u64;
    if steps > 100 * Limit::RUNS {
        return Err(Limit::Work.into());
    }
    work.add_steps(8 + steps);
    let mut runs = list.runs().to_vec();
    for (item, copies) in taken {
        let mut wanted = *copies;
        for (_, held) in runs.iter_mut().filter(|run| run.0 == *item) {
            let gone = wanted.min(*held);
            (wanted, *held) = (wanted - gone, *held - gone);
        }
        if wanted > 0 {
            return Err(Problem::Missing(item.clone()));
        }
    }
    Ok(runs.into_iter().collect())
}

/// How many items stand before a place, and the one at it.
fn item_at<'a>(list: &'a List, place: &Datum) -> Outcome<(u64, &'a Datum)> {
    let before = u64::try_from(to_whole(place)?.saturating_sub(1)).ok();
    let found = before.and_then(|before| Some((before, list.get(before)?)));
    found.ok_or_else(|| Problem::NoSuchPlace { place: place.clone(), size: list.size() })
}

fn replace(list: &List, place: &Datum, item: &Datum) -> Outcome<List> {
    let (mut before, mut replaced) = (Some(item_at(list, place)?.0), List::default());
    for (old, copies) in list.runs() {
        match before.filter(|before| before < copies) {
            Some(before) => {
                replaced.push(old.clone(), before);
                replaced.push(item.clone(), 1);
                replaced.push(old.clone(), copies - before - 1);
            }
            None => replaced.push(old.clone(), *copies),
        }
        before = before.and_then(|before| before.checked_sub(*copies));
    }
    Ok(replaced)
}

/// Each different handful of a sorted list: the smaller first, and then in order.
fn subsets(list: &List, work: &mut Work) -> Outcome<List> {
    let count = list.runs().iter().fold(1u64, |count, run| count.saturating_mul(run.1 + 1));
    if count > Limit::RUNS {
        return Err(Limit::ListRuns.into());
    }
    work.add_steps(count * (8 + 2 * u64::from(count.ilog2())));
    let mut handfuls = vec![List::default()];
    for (item, copies) in list.runs() {
        let with = |handful: &List, taken: u64| {
            if taken == 0 {
                return handful.clone();
            }
            let mut larger = handful.clone();
            larger.push(item.clone(), taken);
            larger
        };
        // More of a lower item comes first in order.
        handfuls = (handfuls.iter())
            .flat_map(|handful| (0..=*copies).rev().map(move |taken| with(handful, taken)))
            .collect();
    }
    handfuls.sort_by_cached_key(List::size);
    Ok(handfuls.into_iter().map(Datum::from).collect())
}
