//! What these passes ask of the [`Facts`].

use std::ops::RangeInclusive;

use crate::lang::datum::Datum;
use crate::lang::function::to_count;
use crate::lang::reduce::analysis::{Extended, Facts};
use crate::lang::script::{Expr, Slot};

/// Whether a slot has a list wherever it is read.
pub fn holds_list(slot: Slot, facts: &Facts) -> bool {
    facts.is_surely_set(slot) && facts.slot(slot).is_list()
}

/// The bounds of an expression that is always a count, if it has both.
pub fn counts(expr: &Expr, facts: &Facts) -> Option<RangeInclusive<u64>> {
    let interval = facts.interval(expr).filter(|interval| interval.is_whole)?;
    let as_count = |end: Extended| to_count(&Datum::Number(end.finite()?.clone())).ok();
    Some(as_count(interval.low)?..=as_count(interval.high)?)
}
