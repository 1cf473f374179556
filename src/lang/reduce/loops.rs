//! What the shape of a loop shows.

use crate::lang::amount::{Amount, Operator, Relation};
use crate::lang::datum::Datum;
use crate::lang::function::Function;
use crate::lang::script::{Action, Expr, Form, LoopLabel, Slot, Statement, statements_in};

/// Whether a block always leaves a loop before it ends.
pub fn always_leaves(block: &[Statement]) -> bool {
    block.iter().any(|statement| matches!(statement.action, Action::Break(_)))
}

/// Whether a game can wait anywhere in a block.
pub fn can_pause(block: &[Statement]) -> bool {
    statements_in(block)
        .any(|statement| matches!(statement.action, Action::Throw(..) | Action::Choose { .. }))
}

/// The slots to which each whole round adds a constant, and that nothing else in it changes.
pub fn steady_counts(body: &[Statement]) -> impl Iterator<Item = (Slot, Amount)> {
    let is_written_once = |slot: &Slot| {
        let is_write = |statement: &&Statement| statement.action.writes().contains(slot);
        statements_in(body).filter(is_write).count() == 1
    };
    body.iter().filter_map(constant_step).filter(move |(slot, _)| is_written_once(slot))
}

fn constant_step(statement: &Statement) -> Option<(Slot, Amount)> {
    let Action::Assign(slot, Expr { form: Form::Apply(function, parts), .. }) = &statement.action
    else {
        return None;
    };
    let [Expr { form: Form::Load(read), .. }, step] = &parts[..] else { return None };
    match (function, step.as_constant().filter(|_| read == slot)?) {
        (Function::Arithmetic(Operator::Add), Datum::Number(step)) => Some((*slot, step.clone())),
        (Function::Arithmetic(Operator::Subtract), Datum::Number(step)) => Some((*slot, -step)),
        _ => None,
    }
}

/// The slot that holds the rounds to go, in a loop that begins as `repeat n times` does.
pub fn countdown(label: LoopLabel, body: &[Statement]) -> Option<Slot> {
    let test = exit_test(body.first()?, label)?;
    let is_tested = |slot| {
        let sides = [Expr::load(slot, test.span), Expr::constant(Datum::whole(0), test.span)];
        *test == Expr::apply(Function::Compare(Relation::Equal), sides, test.span)
    };
    let (slot, _) =
        steady_counts(body).find(|(slot, step)| *step == Amount::Whole(-1) && is_tested(*slot))?;
    Some(slot)
}

/// The condition on which a statement leaves a loop, if that is all that it does.
pub fn exit_test(statement: &Statement, label: LoopLabel) -> Option<&Expr> {
    let Action::If(condition, then, otherwise) = &statement.action else { return None };
    let only_leaves = matches!(&then[..], [only] if only.action == Action::Break(label));
    (only_leaves && otherwise.is_empty()).then_some(condition)
}

/// The item and the list of `item = first(list); remove item from list`, as a `for` loop has.
pub fn dealing(pair: &[Statement]) -> Option<(Slot, Slot)> {
    let [one, other] = pair else { return None };
    let (Action::Assign(item, top), Action::Assign(list, rest)) = (&one.action, &other.action)
    else {
        return None;
    };
    let load = |slot: &Slot| Expr::load(*slot, top.span);
    let is_deal = item != list
        && *top == Expr::apply(Function::First, [load(list)], top.span)
        && *rest == Expr::apply(Function::Remove, [load(list), load(item)], top.span);
    is_deal.then_some((*item, *list))
}
