//! A number as a constant and multiples of other expressions.

use std::collections::BTreeSet;

use super::analysis::{Facts, MOST_BITS};
use crate::lang::amount::{Amount, Operator};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::script::{Action, Expr, Form, Script, Slot};

/// Its terms are numbers, and stand in the order in which they are first worked out, so that it
/// meets the same fault as the expression that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Linear {
    pub constant: Amount,
    /// A factor is 0 only where the term may meet a fault.
    pub terms: Vec<(Amount, Expr)>,
}

impl Linear {
    pub const ZERO: Self = Self { constant: Amount::ZERO, terms: Vec::new() };

    /// `None` unless the expression is surely a number.
    pub fn of(expr: &Expr, facts: &Facts) -> Option<Self> {
        facts.interval(expr)?;
        let is_short = |linear: &Self| {
            let factors = linear.terms.iter().map(|(factor, _)| factor);
            factors.chain([&linear.constant]).all(|amount| amount.excess_bits() <= MOST_BITS)
        };
        let taken_apart = Self::taken_apart(expr, facts).filter(is_short);
        Some(taken_apart.unwrap_or_else(|| Self::term(Amount::ONE, expr.clone())))
    }

    pub fn term(factor: Amount, expr: Expr) -> Self {
        Self { constant: Amount::ZERO, terms: vec![(factor, expr)] }
    }

    fn taken_apart(expr: &Expr, facts: &Facts) -> Option<Self> {
        use Operator::{Add, Divide, Multiply, Subtract};
        let part = |place: usize| Self::of(&expr.parts()[place], facts);
        let scaled = |linear: Self, by: &Amount| Some(Self::ZERO.plus(by, linear, facts));
        match &expr.form {
            Form::Constant(Datum::Number(constant)) => {
                Some(Self { constant: constant.clone(), terms: Vec::new() })
            }
            Form::Apply(Function::Negate, _) => scaled(part(0)?, &-&Amount::ONE),
            Form::Apply(
                Function::Arithmetic(operator @ (Add | Subtract | Multiply | Divide)),
                _,
            ) => {
                let (left, right) = (part(0)?, part(1)?);
                match operator {
                    Add => Some(left.plus(&Amount::ONE, right, facts)),
                    Subtract => Some(left.minus(right, facts)),
                    Multiply if left.terms.is_empty() => scaled(right, &left.constant),
                    _ if !right.terms.is_empty() => None,
                    Multiply => scaled(left, &right.constant),
                    _ => scaled(left, &right.constant.reciprocal()?),
                }
            }
            Form::If(parts) => Self::of_cases(&parts[0], [part(1)?, part(2)?], expr.span, facts),
            _ => None,
        }
    }

    /// `if c then x + 1 else x` is `x + (if c then 1 else 0)`.
    fn of_cases(condition: &Expr, mut cases: [Self; 2], span: Span, facts: &Facts) -> Option<Self> {
        let is_shared = |term: &&(Amount, Expr)| {
            slot_of(&term.1).is_some_and(|slot| facts.is_surely_set(slot))
                && cases[1].terms.contains(term)
        };
        let mut terms: Vec<_> = cases[0].terms.iter().filter(is_shared).cloned().collect();
        if terms.is_empty() {
            return None;
        }
        for case in &mut cases {
            case.terms.retain(|term| !terms.contains(term));
        }
        let [then, otherwise] = cases.map(|case| case.into_expr(span));
        terms.push((Amount::ONE, Expr::if_else(condition.clone(), then, otherwise, span)));
        Some(Self { constant: Amount::ZERO, terms })
    }

    /// Itself, and so many times the other.
    pub fn plus(mut self, times: &Amount, other: Self, facts: &Facts) -> Self {
        self.constant = &self.constant + &(times * &other.constant);
        for (factor, expr) in other.terms {
            match self.terms.iter_mut().find(|(_, known)| *known == expr) {
                Some((known, _)) => *known = &*known + &(times * &factor),
                None => self.terms.push((times * &factor, expr)),
            }
        }
        self.terms.retain(|(factor, expr)| *factor != Amount::ZERO || facts.can_fault(expr));
        self
    }

    pub fn minus(self, other: Self, facts: &Facts) -> Self {
        self.plus(&-&Amount::ONE, other, facts)
    }

    /// Takes out the terms that are no more than one of the slots that are wanted.
    pub fn take_slots(&mut self, is_wanted: impl Fn(Slot) -> bool) -> Self {
        let terms = self.terms.extract_if(.., |(_, expr)| slot_of(expr).is_some_and(&is_wanted));
        Self { constant: Amount::ZERO, terms: terms.collect() }
    }

    /// Takes out a slot, and gives its factor.
    pub fn take(&mut self, slot: Slot) -> Option<Amount> {
        self.take_slots(|own| own == slot).terms.pop().map(|(factor, _)| factor)
    }

    /// The slots that are terms by themselves.
    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.terms.iter().filter_map(|(_, expr)| slot_of(expr))
    }

    pub fn into_expr(self, span: Span) -> Expr {
        let times = |factor: Amount, expr| {
            if factor == Amount::ONE {
                expr
            } else {
                arithmetic(number(factor, span), Operator::Multiply, expr)
            }
        };
        let add = |sum, (factor, expr): (Amount, Expr)| match sum {
            None => Some(times(factor, expr)),
            Some(sum) if factor < Amount::ZERO => {
                Some(arithmetic(sum, Operator::Subtract, times(-&factor, expr)))
            }
            Some(sum) => Some(arithmetic(sum, Operator::Add, times(factor, expr))),
        };
        match self.terms.into_iter().fold(None, add) {
            None => number(self.constant, span),
            Some(sum) if self.constant == Amount::ZERO => sum,
            Some(sum) => arithmetic(sum, Operator::Add, number(self.constant, span)),
        }
    }
}

/// The numbers that are only ever assigned, and that depend on their own past only linearly.
pub fn counters(script: &Script, facts: &Facts) -> BTreeSet<Slot> {
    let writes = script.statements().flat_map(|statement| statement.action.writes());
    let is_number =
        |slot: &Slot| facts.slot(*slot).number().is_some() && facts.is_surely_set(*slot);
    let mut counters: BTreeSet<Slot> = writes.filter(is_number).collect();
    for statement in script.statements() {
        if let Action::Assign(slot, expr) = &statement.action
            && let Some(mut linear) = Linear::of(expr, facts)
        {
            linear.take(*slot);
            if !linear.terms.iter().any(|(_, term)| term.reads().contains(slot)) {
                continue;
            }
        }
        for slot in statement.action.writes() {
            counters.remove(&slot);
        }
    }
    counters
}

fn slot_of(expr: &Expr) -> Option<Slot> {
    match expr.form {
        Form::Load(slot) => Some(slot),
        _ => None,
    }
}

pub fn number(amount: Amount, span: Span) -> Expr {
    Expr::constant(Datum::Number(amount), span)
}

pub fn arithmetic(left: Expr, operator: Operator, right: Expr) -> Expr {
    let span = left.span;
    Expr::apply(Function::Arithmetic(operator), [left, right], span)
}
