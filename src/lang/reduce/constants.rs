//! Constant propagation: works out all that is the same in every game, and cuts dead branches.

use std::mem;

use rustc_hash::FxHashMap;

use super::analysis::MOST_BITS;
use super::loops::{always_leaves, countdown, steady_counts};
use crate::lang::datum::Datum;
use crate::lang::evaluate::Evaluator;
use crate::lang::function::{Work, to_number};
use crate::lang::script::{Action, Expr, Form, LoopLabel, Script, Slot, Statement, statements_in};

/// What is left after this much work is left to the game.
const MOST_WORK: Work = Work(40_000_000);
/// Every later pass looks through each constant list, so they may hold only so many runs in all.
const MOST_RUNS: usize = 250_000;

/// The slots that have the same value whenever a place is reached.
type Known = FxHashMap<Slot, Datum>;

struct Folder<'a> {
    evaluator: Evaluator<'a>,
    runs_left: usize,
    /// What is known after each loop that has been left.
    exits: FxHashMap<LoopLabel, Known>,
}

pub fn fold_constants(script: &mut Script) {
    let slots = &mut vec![None; script.names.len()];
    let evaluator = Evaluator { slots, names: &script.names, work: Work(0), most_work: MOST_WORK };
    let constants = script.exprs().flat_map(Expr::walk).filter_map(Expr::as_constant);
    let runs_left = MOST_RUNS.saturating_sub(constants.map(runs_in).sum());
    let mut folder = Folder { evaluator, runs_left, exits: FxHashMap::default() };
    if let Some(known) = folder.block(&mut script.body, Known::default()) {
        for result in script.winner.iter_mut().chain(&mut script.questions) {
            folder.fold(result, &known);
        }
    }
    script.work.0 += folder.evaluator.work.0 as f64;
}

impl Folder<'_> {
    /// What is known at the end of the block, if that can be reached.
    fn block(&mut self, block: &mut Vec<Statement>, known: Known) -> Option<Known> {
        let mut statements = mem::take(block).into_iter();
        statements.try_fold(known, |known, statement| self.statement(statement, known, block))
    }

    /// Adds to `folded` what stands for the statement.
    fn statement(
        &mut self,
        mut statement: Statement,
        mut known: Known,
        folded: &mut Vec<Statement>,
    ) -> Option<Known> {
        // A list that is added to must still be seen to be so.
        if let Action::Assign(slot, expr) = &statement.action
            && matches!(known.get(slot), Some(Datum::List(_)))
            && expr.reads().iter().any(|read| !known.contains_key(read))
        {
            known.remove(slot);
        }
        statement.action.exprs_mut().into_iter().for_each(|expr| self.fold(expr, &known));
        for slot in statement.action.writes() {
            known.remove(&slot);
        }
        let after = match &mut statement.action {
            Action::Assign(slot, expr) => {
                known.extend(expr.as_constant().map(|datum| (*slot, datum.clone())));
                Some(known)
            }
            Action::Given(condition) if truth(condition) == Some(true) => return Some(known),
            Action::If(condition, then, otherwise) => {
                if let Some(holds) = truth(condition) {
                    let taken = if holds { then } else { otherwise };
                    let after = self.block(taken, known);
                    folded.append(taken);
                    return after;
                }
                let ends = [self.block(then, known.clone()), self.block(otherwise, known)];
                ends.into_iter().flatten().reduce(common)
            }
            Action::Loop(label, body) => {
                let steady = at_every_round(body, known.clone());
                self.block(body, steady);
                let mut after = self.exits.remove(label);
                if let Some(after) = &mut after {
                    after.extend(final_counts(*label, body, &known));
                }
                after
            }
            Action::Break(label) => {
                let all = self.exits.remove(label).into_iter().fold(known, common);
                self.exits.insert(*label, all);
                None
            }
            _ => Some(known),
        };
        folded.push(statement);
        after
    }

    fn fold(&mut self, expr: &mut Expr, known: &Known) {
        if let Form::If(parts) = &mut expr.form {
            let [condition, then, otherwise] = &mut **parts;
            self.fold(condition, known);
            self.fold(then, known);
            self.fold(otherwise, known);
            if let Some(holds) = truth(condition) {
                *expr = if holds { then } else { otherwise }.clone();
            }
            return;
        }
        expr.parts_mut().iter_mut().for_each(|part| self.fold(part, known));
        let is_closed = match &expr.form {
            Form::Apply(_, parts) => parts.iter().all(|part| part.as_constant().is_some()),
            Form::Each(..) => expr.reads().is_empty(),
            _ => false,
        };
        let value = match &expr.form {
            Form::Load(slot) => known.get(slot).cloned(),
            _ if is_closed => self.evaluator.value(expr).ok(),
            _ => None,
        };
        if let Some(value) = value
            && let Some(runs_left) = self.runs_left.checked_sub(runs_in(&value))
        {
            (expr.form, self.runs_left) = (Form::Constant(value), runs_left);
        }
    }
}

/// At every depth.
fn runs_in(datum: &Datum) -> usize {
    datum.as_list().map_or(0, |list| list.runs().iter().map(|run| 1 + runs_in(&run.0)).sum())
}

fn truth(condition: &Expr) -> Option<bool> {
    match condition.as_constant()? {
        Datum::Truth(truth) => Some(*truth),
        _ => None,
    }
}

fn common(mut one: Known, mut other: Known) -> Known {
    one.retain(|slot, datum| other.remove(slot).as_ref() == Some(datum));
    one
}

/// What is known at the start of every round of a loop, given what is known before it.
fn at_every_round(body: &[Statement], mut known: Known) -> Known {
    if always_leaves(body) {
        return known;
    }
    for Statement { action, .. } in statements_in(body) {
        if matches!(action, Action::Assign(slot, expr) if expr.as_constant() == known.get(slot)) {
            continue;
        }
        for slot in action.writes() {
            known.remove(&slot);
        }
    }
    known
}

/// What a loop of a known length leaves in each slot that counts its rounds.
fn final_counts(label: LoopLabel, body: &[Statement], before: &Known) -> Known {
    let number = |slot| to_number(before.get(&slot)?).ok();
    let exits = statements_in(body).filter(|statement| statement.action == Action::Break(label));
    let Some(rounds) = countdown(label, body).and_then(number).filter(|_| exits.count() == 1)
    else {
        return Known::default();
    };
    let total = |(slot, step)| {
        let total = number(slot)? + &(rounds * &step);
        (total.excess_bits() <= MOST_BITS).then_some((slot, Datum::Number(total)))
    };
    steady_counts(body).filter_map(total).collect()
}
