//! Joins the steps that a combination takes one after another, so that their sign can be seen.
//!
//! `flips - heads` goes up by one and then perhaps down by one, and yet it never falls.

use std::{mem, slice};

use crate::lang::amount::{Amount, Operator};
use crate::lang::evaluate::Evaluator;
use crate::lang::function::Work;
use crate::lang::reduce::analysis::{Extended, Facts, NumberRange, Possible};
use crate::lang::reduce::linear::{Linear, arithmetic, number};
use crate::lang::reduce::loops::can_pause;
use crate::lang::script::{Action, Expr, Script, Slot, Statement, rewrite, statements_in};

struct Gatherer<'a> {
    facts: &'a Facts,
    names: &'a [String],
    slot: Slot,
}

pub fn gather_steps(script: &mut Script, slots: &[Slot]) {
    let facts = &Facts::of(script);
    for &slot in slots.iter().filter(|&&slot| facts.is_held(slot)) {
        Gatherer { facts, names: &script.names, slot }.block(&mut script.body);
    }
}

impl Gatherer<'_> {
    /// Each step is put off for as long as that changes nothing, to meet the next.
    fn block(&self, block: &mut Vec<Statement>) {
        let mut pending = Linear::ZERO;
        for mut statement in mem::take(block) {
            let Some(step) = self.step(slice::from_ref(&statement)) else {
                match &mut statement.action {
                    Action::If(_, then, otherwise) => {
                        self.block(then);
                        self.block(otherwise);
                    }
                    Action::Loop(_, body) => self.block(body),
                    _ => {}
                }
                block.extend(self.take(mem::replace(&mut pending, Linear::ZERO)));
                block.push(statement);
                continue;
            };
            pending = pending.plus(&Amount::ONE, step, self.facts);
            let mut rest = vec![statement];
            rewrite(&mut rest, &mut |part| match part.action {
                Action::Assign(slot, _) if slot == self.slot => Vec::new(),
                _ => vec![part],
            });
            if !pending.terms.is_empty() && (can_pause(&rest) || disturbs(&rest, &pending)) {
                block.extend(self.take(mem::replace(&mut pending, Linear::ZERO)));
            }
            block.append(&mut rest);
        }
        block.extend(self.take(pending));
    }

    /// All that a block adds to the slot, if that can be added before it instead.
    fn step(&self, block: &[Statement]) -> Option<Linear> {
        let mut sum = Linear::ZERO;
        for (place, Statement { action, span }) in block.iter().enumerate() {
            let reads_it = action.exprs().iter().any(|expr| expr.reads().contains(&self.slot));
            let step = match action {
                Action::Assign(slot, expr) if *slot == self.slot => {
                    let mut value = Linear::of(expr, self.facts)?;
                    value.take(*slot).filter(|factor| *factor == Amount::ONE)?;
                    value
                }
                Action::Loop(..) | Action::Break(_) => return None,
                _ if reads_it => return None,
                Action::If(condition, then, otherwise) => {
                    let cases = [self.step(then)?, self.step(otherwise)?];
                    if cases == [Linear::ZERO; 2] {
                        continue;
                    }
                    let [then, otherwise] = cases.map(|case| case.into_expr(*span));
                    Linear::term(
                        Amount::ONE,
                        Expr::if_else(condition.clone(), then, otherwise, *span),
                    )
                }
                _ => continue,
            };
            let can_fault = step.terms.iter().any(|(_, term)| self.facts.can_fault(term));
            if can_fault || disturbs(&block[..place], &step) {
                return None;
            }
            sum = sum.plus(&Amount::ONE, step, self.facts);
        }
        Some(sum)
    }

    /// The statement that takes a step, unless it is no step at all.
    fn take(&self, step: Linear) -> Option<Statement> {
        if step == Linear::ZERO {
            return None;
        }
        let span = step.terms.first().map(|(_, term)| term.span).unwrap_or_default();
        let mut step = step.into_expr(span);
        if let Some(Possible::Number(exact)) = self.each_value(&step) {
            let plain = self.facts.interval(&step).unwrap_or(NumberRange::ALL);
            if exact.low >= Extended::ZERO && plain.low < Extended::ZERO {
                step = arithmetic(step, Operator::Max, number(Amount::ZERO, span));
            }
            if exact.high <= Extended::ZERO && plain.high > Extended::ZERO {
                step = arithmetic(step, Operator::Min, number(Amount::ZERO, span));
            }
        }
        let sum = arithmetic(Expr::load(self.slot, span), Operator::Add, step);
        Some(Action::Assign(self.slot, sum).at(span))
    }

    /// What a step can be, by trying each face, if it depends on one throw alone. Intervals cannot
    /// see that its terms move together.
    fn each_value(&self, step: &Expr) -> Option<Possible> {
        const MOST_FACES: i64 = 1_000;
        const MOST_WORK: Work = Work(2_000_000);
        let [read] = step.reads()[..] else { return None };
        let slots = &mut vec![None; self.names.len()];
        let mut evaluator =
            Evaluator { slots, names: self.names, work: Work(0), most_work: MOST_WORK };
        let value_at = |face| {
            evaluator.slots[read.0] = Some(face);
            evaluator.value(step).ok()
        };
        let faces = self.facts.slot(read).cases(MOST_FACES)?;
        Some(Possible::any_of(&faces.into_iter().map(value_at).collect::<Option<Vec<_>>>()?))
    }
}

/// Whether a block can change the value of a sum.
fn disturbs(block: &[Statement], sum: &Linear) -> bool {
    let read: Vec<Slot> = sum.terms.iter().flat_map(|(_, term)| term.reads()).collect();
    let mut writes = statements_in(block).flat_map(|statement| statement.action.writes());
    writes.any(|slot| read.contains(&slot))
}
