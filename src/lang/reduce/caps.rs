//! Keeps one number for all those that are alike: a count that is only compared is capped, and one
//! that is only read by its remainder is wrapped.

use std::collections::BTreeMap;

use super::analysis::{Extended, Facts, Need, Needs, NumberRange};
use super::linear::{arithmetic, number};
use super::loops::countdown;
use crate::lang::amount::{Amount, Operator};
use crate::lang::cap::Cap;
use crate::lang::function::Function;
use crate::lang::script::{Action, Expr, Form, Script, Slot, Statement, rewrite};

/// How much of a slot the states keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kept {
    Nothing,
    Part,
    All,
}

pub fn cap_counts(script: &mut Script) {
    let facts = Facts::of(script);
    let caps = find_caps(script, &facts);
    rewrite(&mut script.body, &mut |Statement { mut action, span }| {
        let mut after = Vec::new();
        for slot in action.writes() {
            match (caps.get(&slot), &mut action) {
                (Some(cap @ Cap::Clamp { .. }), Action::Assign(_, expr)) => {
                    cap.clamp_within(expr, slot, &facts);
                }
                (Some(cap), _) => {
                    after.push(Action::Assign(slot, cap.of(Expr::load(slot, span), &facts)));
                }
                (None, _) => {}
            }
        }
        [action].into_iter().chain(after).map(|action| action.at(span)).collect()
    });
    script.caps = caps;
}

/// How much of each slot will be kept once it is capped.
pub fn kept_of_each(script: &Script) -> Vec<Kept> {
    let facts = Facts::of(script);
    let caps = find_caps(script, &facts);
    let kept = |slot| match (facts.is_held(slot), caps.contains_key(&slot)) {
        (false, _) => Kept::Nothing,
        (true, true) => Kept::Part,
        (true, false) => Kept::All,
    };
    (0..script.names.len()).map(Slot).map(kept).collect()
}

fn find_caps(script: &Script, facts: &Facts) -> BTreeMap<Slot, Cap> {
    let needs = Needs::of(script, facts);
    let held = (0..script.names.len()).map(Slot).filter(|&slot| facts.is_held(slot));
    let cap = |slot| Some((slot, Cap::new(needs.slot(slot), facts.slot(slot).number()?)?));
    let mut caps: BTreeMap<Slot, Cap> = held.filter_map(cap).collect();
    // A countdown stops by itself.
    for statement in script.statements() {
        if let Action::Loop(label, body) = &statement.action
            && let Some(slot) = countdown(*label, body)
        {
            caps.remove(&slot);
        }
    }
    caps
}

/// Each value that a slot keeps is one that the [`Facts`] allow it.
impl Cap {
    /// `None` if no two values in the interval are known to be alike.
    fn new(need: &Need, interval: &NumberRange) -> Option<Self> {
        let period = need.period(interval.is_whole);
        let step = Extended::Finite(period.clone().unwrap_or(Amount::ZERO));
        let top_of = |need: &Need, interval: &NumberRange| {
            let top = need.cap(interval.is_whole).max(interval.low.clone());
            let merges = top < interval.high && top.plus(&step) <= interval.high;
            top.finite().filter(|_| merges).cloned()
        };
        let top = top_of(need, interval);
        let bottom = top_of(&need.through_negation(), &interval.negated()).map(|end| -&end);
        let is_endless = interval.low.finite().or(interval.high.finite()).is_none();
        match (period, need.is_only_remainder()) {
            (Some(period), true) if is_endless || top == Some(Amount::ZERO) => {
                Some(Self::Remainder(period))
            }
            _ if top.is_none() && bottom.is_none() => None,
            (Some(period), true) if top.is_some() => Some(Self::Wrap { bottom: None, top, period }),
            (Some(period), _) => Some(Self::Wrap { bottom, top, period }),
            (None, _) => Some(Self::Clamp { bottom, top }),
        }
    }

    /// Clamps the parts of a record, so that all the throws beyond an end are seen to be alike.
    fn clamp_within(&self, expr: &mut Expr, slot: Slot, facts: &Facts) {
        use Operator::{Max, Min};
        let is_number = |part: &Expr| facts.interval(part).is_some();
        match &mut expr.form {
            Form::Load(read) if *read == slot => {}
            Form::If(parts) => {
                parts[1..].iter_mut().for_each(|case| self.clamp_within(case, slot, facts));
            }
            Form::Apply(Function::Arithmetic(Min | Max), parts) if parts.iter().all(is_number) => {
                for part in parts {
                    self.clamp_within(part, slot, facts);
                }
            }
            _ => *expr = self.of(expr.clone(), facts),
        }
    }

    /// What is kept of a value.
    fn of(&self, value: Expr, facts: &Facts) -> Expr {
        use Operator::{Add, Max, Min, Modulo, Subtract};
        let Some(interval) = facts.interval(&value) else { return value };
        let span = value.span;
        let constant = |amount: &Amount| number(amount.clone(), span);
        let (bottom, top, period) = match self {
            Self::Clamp { bottom, top } => (bottom, top, None),
            Self::Wrap { bottom, top, period } => (bottom, top, Some(period)),
            Self::Remainder(period) => return arithmetic(value, Modulo, constant(period)),
        };
        let past = |end: &Amount, outwards, distance| match period {
            Some(period) => {
                arithmetic(constant(end), outwards, arithmetic(distance, Modulo, constant(period)))
            }
            None => constant(end),
        };
        let mut kept = value.clone();
        if let Some(top) = top.as_ref().filter(|&top| interval.high > Extended::Finite(top.clone()))
        {
            let distance = arithmetic(value.clone(), Subtract, constant(top));
            kept = arithmetic(kept, Min, past(top, Add, distance));
        }
        if let Some(bottom) =
            bottom.as_ref().filter(|&bottom| interval.low < Extended::Finite(bottom.clone()))
        {
            let distance = arithmetic(constant(bottom), Subtract, value);
            kept = arithmetic(kept, Max, past(bottom, Subtract, distance));
        }
        kept
    }
}
