//! Makes sums of a `for` loop that only adds to numbers, so that it reads no order.

use std::mem;

use rustc_hash::FxHashSet;

use super::code::Code;
use super::known::holds_list;
use super::sums::change;
use crate::lang::amount::{Operator, Relation};
use crate::lang::function::Function;
use crate::lang::reduce::analysis::Facts;
use crate::lang::reduce::loops::{dealing, exit_test};
use crate::lang::script::{
    Action, Chance, Expr, Form, Script, Slot, Statement, rewrite, statements_in,
};

/// `for x in xs: if c: n += e` becomes `n += sum([e for x in xs if c])`.
pub fn sum_tallies(script: &mut Script) {
    if !script.statements().any(|statement| ForLoop::of(&statement.action).is_some()) {
        return;
    }
    let facts = Facts::of(script);
    let mut lasting: FxHashSet<Slot> = script.results().flat_map(Expr::reads).collect();
    note_lasting(&script.body, &mut Vec::new(), &mut lasting);
    let mut body = mem::take(&mut script.body);
    rewrite(&mut body, &mut |statement| {
        let sums = ForLoop::of(&statement.action)
            .filter(|each| !lasting.contains(&each.item) && holds_list(each.rest, &facts))
            .and_then(|each| each.as_sums(script, &facts, Code(statement.span)));
        sums.unwrap_or_else(|| vec![statement])
    });
    script.body = body;
}

/// A loop that deals out a list, as `for` is lowered, and whose rounds leave the item alone.
struct ForLoop<'a> {
    item: Slot,
    rest: Slot,
    round: &'a [Statement],
}

/// A `+=` or `-=` of a round, with the condition on which it is reached.
struct Tally<'a> {
    slot: Slot,
    operator: Operator,
    amount: &'a Expr,
    condition: Expr,
}

impl<'a> ForLoop<'a> {
    /// Each tally has its own copy of the conditions around it.
    const MOST_STATEMENTS: usize = 32;

    fn of(action: &'a Action) -> Option<Self> {
        let Action::Loop(label, body) = action else { return None };
        let ([test, deal @ ..], round) = body.split_first_chunk::<3>()?;
        let ((item, rest), code) = (dealing(deal)?, Code(test.span));
        let size = code.call(Function::Size, [code.load(rest)]);
        let is_for = *exit_test(test, *label)?
            == code.compare(size, Relation::Equal, code.count(0))
            && statements_in(round).all(|statement| !statement.action.writes().contains(&item));
        is_for.then_some(Self { item, rest, round })
    }

    fn as_sums(&self, script: &mut Script, facts: &Facts, code: Code) -> Option<Vec<Statement>> {
        if statements_in(self.round).count() > Self::MOST_STATEMENTS {
            return None;
        }
        let tallies = tallies_in(self.round, &code.constant(true), facts)?;
        let varies = |slot| slot == self.rest || tallies.iter().any(|tally| tally.slot == slot);
        // A comprehension's slot may stand in only one place, so it cannot be copied.
        let can_move = |expr: &Expr| {
            !expr.reads().into_iter().any(varies)
                && !expr.walk().any(|part| matches!(part.form, Form::Each(..)))
        };
        if !tallies.iter().all(|tally| can_move(tally.amount) && can_move(&tally.condition)) {
            return None;
        }
        let as_sum = |Tally { slot, operator, amount, condition }| {
            let each = script.add_slot(script.names[self.item.0].clone());
            let mut parts = [code.load(self.rest), condition, amount.clone()];
            for part in &mut parts {
                redirect(part, self.item, each);
            }
            let amounts = Form::Each(each, Box::new(parts)).at(code.0);
            code.update(slot, operator, Code(amount.span).call(Function::Sum, [amounts]))
        };
        Some(tallies.into_iter().map(as_sum).chain([code.empty(self.rest)]).collect())
    }
}

/// `None` if a block does anything else, or tests what no tally would.
fn tallies_in<'a>(block: &'a [Statement], reached: &Expr, facts: &Facts) -> Option<Vec<Tally<'a>>> {
    let mut tallies = Vec::new();
    for Statement { action, span } in block {
        match action {
            &Action::Assign(slot, ref value) => {
                let (operator, amount) = change(slot, value, facts)?;
                tallies.push(Tally { slot, operator, amount, condition: reached.clone() });
            }
            Action::If(test, then, otherwise) if !(then.is_empty() && otherwise.is_empty()) => {
                let code = Code(*span);
                let fails = Code(test.span).call(Function::Not, [test.clone()]);
                for (test, block) in [(test.clone(), then), (fails, otherwise)] {
                    let reached = code.if_else(reached.clone(), test, code.constant(false));
                    tallies.extend(tallies_in(block, &reached, facts)?);
                }
            }
            _ => return None,
        }
    }
    Some(tallies)
}

/// Notes each slot that is read anywhere but in a loop whose item it is.
fn note_lasting(block: &[Statement], items: &mut Vec<Slot>, lasting: &mut FxHashSet<Slot>) {
    for Statement { action, .. } in block {
        let mut read: Vec<Slot> = action.exprs().into_iter().flat_map(Expr::reads).collect();
        if let Action::Throw(_, Chance::Draw { urn, .. }) = action {
            read.push(*urn);
        }
        lasting.extend(read.into_iter().filter(|slot| !items.contains(slot)));
        let outer = items.len();
        items.extend(ForLoop::of(action).map(|each| each.item));
        action.blocks().into_iter().for_each(|inner| note_lasting(inner, items, lasting));
        items.truncate(outer);
    }
}

fn redirect(expr: &mut Expr, from: Slot, to: Slot) {
    if expr.form == Form::Load(from) {
        expr.form = Form::Load(to);
    }
    expr.parts_mut().iter_mut().for_each(|part| redirect(part, from, to));
}
