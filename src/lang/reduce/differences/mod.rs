//! Gives one slot to each combination of counters that is read as a whole, such as `heads - tails`.
//!
//! The new slot follows every change to its counters. They are left in place, and are then dropped
//! or capped by other passes, as far as their other readers allow.

mod combination;
mod steps;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use self::combination::Combination;
use self::steps::gather_steps;
use super::analysis::Facts;
use super::caps::kept_of_each;
use super::linear::{Linear, counters, number};
use super::simplify;
use crate::lang::amount::Amount;
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::script::{Action, Expr, Form, Script, Slot, Statement, rewrite};

type Combinations = IndexSet<Combination, FxBuildHasher>;

/// Enough for the lead of each of eight players over the next, as their scores are passed round.
const MOST_COMBINATIONS: usize = 64;

struct Merger<'a> {
    script: &'a Script,
    facts: Facts,
    counters: BTreeSet<Slot>,
}

/// Gives the slot of a combination, if it has one.
type Lookup<'a> = &'a mut dyn FnMut(Combination) -> Option<Slot>;

pub fn merge_counters(script: &mut Script) {
    let facts = Facts::of(script);
    let merger = Merger { script, counters: counters(script, &facts), facts };
    let read = merger.combinations_read().into_iter().take(MOST_COMBINATIONS);
    let mut families: Vec<Combinations> = read.filter_map(|read| merger.family(read)).collect();
    if families.is_empty() {
        return;
    }
    let mut result = merger.with_slots_for(&families);
    let (before, after, tried) = (kept_of_each(script), kept_of_each(&result), families.len());
    let is_spared = |slot: Slot| after[slot.0] < before[slot.0];
    families.retain(|family| family.iter().flat_map(Combination::slots).any(is_spared));
    if families.is_empty() {
        return;
    }
    if families.len() < tried {
        result = merger.with_slots_for(&families);
    }
    *script = result;
}

impl Merger<'_> {
    fn combinations_read(&self) -> Combinations {
        let mut read = Combinations::default();
        self.rewritten(&Combinations::default(), &mut |combination| {
            read.insert(combination);
            None
        });
        read
    }

    /// A combination, and all those that its value comes from. `None` if they are too many, or if
    /// one assignment would change two of them that depend on each other.
    fn family(&self, read: Combination) -> Option<Combinations> {
        let mut family = Combinations::from_iter([read]);
        let mut visited = 0;
        while let Some(combination) = family.get_index(visited).cloned() {
            for statement in self.script.statements() {
                let Some((slot, mut value)) = self.after(&combination, &statement.action) else {
                    continue;
                };
                let counters = value.take_slots(|slot| self.counters.contains(&slot));
                let Some((_, source)) = Combination::of(&counters) else { continue };
                if source != combination && source.slots().any(|own| own == slot) {
                    return None;
                }
                family.insert(source);
            }
            if family.len() > MOST_COMBINATIONS {
                return None;
            }
            visited += 1;
        }
        Some(family)
    }

    /// The counter that an action changes, and the combination's new value in terms of old ones.
    fn after(&self, combination: &Combination, action: &Action) -> Option<(Slot, Linear)> {
        let Action::Assign(slot, expr) = action else { return None };
        let mut rest = combination.linear(expr.span);
        let factor = rest.take(*slot)?;
        Some((*slot, rest.plus(&factor, Linear::of(expr, &self.facts)?, &self.facts)))
    }

    fn with_slots_for(&self, families: &[Combinations]) -> Script {
        let all: Combinations = families.iter().flatten().cloned().collect();
        let slot_of = |place: usize| Slot(self.script.names.len() + place);
        let mut script = self.rewritten(&all, &mut |read| all.get_index_of(&read).map(slot_of));
        let merged: Vec<Slot> =
            all.iter().map(|combination| script.add_slot(combination.name(self.script))).collect();
        // A combination is changed when its first counter is given a value, and the rest have none.
        let involved: BTreeSet<Slot> = all.iter().flat_map(Combination::slots).collect();
        let span = Span::default();
        let clear = |&slot| Action::Assign(slot, number(Amount::ZERO, span)).at(span);
        script.body.splice(..0, involved.iter().chain(&merged).map(clear));
        simplify(&mut script);
        gather_steps(&mut script, &merged);
        script
    }

    /// The script in which these combinations are kept up, and in which those with slots are read.
    fn rewritten(&self, followed: &Combinations, lookup: Lookup) -> Script {
        let mut script = self.script.clone();
        rewrite(&mut script.body, &mut |Statement { mut action, span }| {
            let mut statements = Vec::new();
            for combination in followed {
                if let Some((_, mut value)) = self.after(combination, &action)
                    && let Some(slot) = lookup(combination.clone())
                {
                    self.merge_terms(&mut value, None, lookup);
                    statements.push(Action::Assign(slot, value.into_expr(span)).at(span));
                }
            }
            let target = action.writes().first().copied();
            self.merge_in_all(action.exprs_mut(), target, lookup);
            statements.push(action.at(span));
            statements
        });
        self.merge_in_all(&mut script.questions, None, lookup);
        script
    }

    /// Says whether it changed. `target` is the slot that is being assigned, and stays apart.
    fn merge_in(&self, expr: &mut Expr, target: Option<Slot>, lookup: Lookup) -> bool {
        let (linear, span) = (|part| Linear::of(part, &self.facts), expr.span);
        if let Form::Apply(compare @ Function::Compare(_), sides) = &expr.form
            && let (Some(left), Some(right)) = (linear(&sides[0]), linear(&sides[1]))
        {
            let mut difference = left.minus(right, &self.facts);
            let has_changed = self.merge_terms(&mut difference, target, lookup);
            if has_changed {
                let other_side = number(-&difference.constant, span);
                let terms = Linear { constant: Amount::ZERO, ..difference };
                *expr = Expr::apply(compare.clone(), [terms.into_expr(span), other_side], span);
            }
            return has_changed;
        }
        match linear(expr).filter(|sum| sum.terms.first().is_none_or(|(_, first)| first != expr)) {
            Some(mut sum) => {
                let has_changed = self.merge_terms(&mut sum, target, lookup);
                if has_changed {
                    *expr = sum.into_expr(span);
                }
                has_changed
            }
            None => self.merge_in_all(expr.parts_mut(), target, lookup),
        }
    }

    fn merge_in_all<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e mut Expr>,
        target: Option<Slot>,
        lookup: Lookup,
    ) -> bool {
        exprs.into_iter().fold(false, |any, expr| self.merge_in(expr, target, lookup) | any)
    }

    fn merge_terms(&self, sum: &mut Linear, target: Option<Slot>, lookup: Lookup) -> bool {
        let parts = sum.terms.iter_mut().flat_map(|(_, term)| term.parts_mut());
        let has_changed = self.merge_in_all(parts, target, lookup);
        let mut rest = sum.clone();
        let counters =
            rest.take_slots(|slot| self.counters.contains(&slot) && Some(slot) != target);
        let Some((factor, combination)) = Combination::of(&counters) else { return has_changed };
        let Some(slot) = lookup(combination) else { return has_changed };
        rest.terms.insert(0, (factor, Expr::load(slot, counters.terms[0].1.span)));
        *sum = rest;
        true
    }
}
