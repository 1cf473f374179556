//! Keeps sorted each list whose order is never read.

use crate::lang::amount::Operator;
use crate::lang::datum::List;
use crate::lang::function::Function;
use crate::lang::reduce::analysis::Facts;
use crate::lang::script::{Action, Chance, Expr, Form, Script, Slot, rewrite};

pub fn sort_handfuls(script: &mut Script) {
    let (facts, order) = (Facts::of(script), Order::of(script));
    let is_handful =
        |slot: Slot| facts.is_held(slot) && facts.slot(slot).is_list() && !order.is_read[slot.0];
    rewrite(&mut script.body, &mut |mut statement| {
        if let Action::Assign(slot, list) = &mut statement.action
            && is_handful(*slot)
            && !has_one_order(list, &is_handful)
        {
            *list = Expr::apply(Function::Sort, [list.clone()], list.span);
        }
        vec![statement]
    });
}

/// Whether the items of a list already decide their order.
fn has_one_order(list: &Expr, is_handful: &dyn Fn(Slot) -> bool) -> bool {
    use Function::{Arithmetic, Capped, Highest, Lowest, Range, Remove, Sort};
    match &list.form {
        Form::Constant(datum) => datum.as_list().is_some_and(List::is_sorted),
        Form::Load(slot) => is_handful(*slot),
        Form::Apply(Sort | Capped | Highest | Lowest | Range, _) => true,
        Form::Apply(Remove | Arithmetic(Operator::Subtract), pair) => {
            has_one_order(&pair[0], is_handful)
        }
        _ => false,
    }
}

/// The slots in which the order of a list may matter. That of a list within a list always does.
pub struct Order {
    pub is_read: Vec<bool>,
}

impl Order {
    pub fn of(script: &Script) -> Self {
        let mut order = Self { is_read: vec![false; script.names.len()] };
        loop {
            let before = order.is_read.clone();
            script.statements().for_each(|statement| order.note_action(&statement.action));
            script.results().for_each(|result| order.note(result, true));
            if order.is_read == before {
                return order;
            }
        }
    }

    fn note_action(&mut self, action: &Action) {
        let matters = match action {
            Action::Assign(slot, _) => self.is_read[slot.0],
            Action::Throw(_, Chance::Pick(_) | Chance::Roll { .. } | Chance::Total { .. }) => false,
            // Of equal options, the first is chosen.
            _ => true,
        };
        action.exprs().into_iter().for_each(|expr| self.note(expr, matters));
    }

    /// `matters` is whether the order of the expression's own value does.
    fn note(&mut self, expr: &Expr, matters: bool) {
        if let Form::Load(slot) = expr.form {
            self.is_read[slot.0] |= matters;
        }
        for (place, part) in expr.parts().iter().enumerate() {
            let part_matters = match (&expr.form, place) {
                (Form::Apply(function, _), _) => matters_to(function, place, matters),
                (Form::If(_), 1..) | (Form::Each(..), 0) => matters,
                _ => true,
            };
            self.note(part, part_matters);
        }
    }
}

/// Whether the order of a function's argument matters, given whether that of its result does.
fn matters_to(function: &Function, argument: usize, result_matters: bool) -> bool {
    use Function as F;
    match (function, argument) {
        (F::Size | F::Sum | F::Product | F::Max | F::Min | F::Different | F::Most, _)
        | (F::Sort | F::Capped | F::Subsets | F::Count(_) | F::Highest | F::Lowest, 0)
        | (F::In | F::Arithmetic(Operator::Subtract), 1) => false,
        (F::Append | F::Remove | F::Arithmetic(Operator::Subtract), 0)
        | (F::Arithmetic(Operator::Add) | F::Copies, _) => result_matters,
        _ => true,
    }
}
