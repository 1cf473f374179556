//! A list as it is seen through comprehensions.

use super::code::Code;
use super::known::holds_list;
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::reduce::analysis::Facts;
use crate::lang::script::{Expr, Form, Slot};

/// Which items of a list are kept, and what each becomes. Neither can meet a fault, and both read
/// only [`View::ITEM`].
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub filter: Option<Expr>,
    pub item: Expr,
}

impl View {
    /// Stands for the item, so that views which differ only in its name are equal.
    pub const ITEM: Slot = Slot(usize::MAX);
    /// The most parts that a view may have, since each view of a view may double them.
    const LARGEST: usize = 200;

    /// The list as it is.
    pub fn plain() -> Self {
        Self { filter: None, item: Expr::load(Self::ITEM, Span::default()) }
    }

    fn of_comprehension(slot: Slot, [_, filter, item]: &[Expr; 3], facts: &Facts) -> Option<Self> {
        let is_of_item_alone = |expr: &Expr| {
            let is_flat = !expr.walk().any(|part| matches!(part.form, Form::Each(..)));
            is_flat && expr.reads().iter().all(|read| *read == slot) && !facts.can_fault(expr)
        };
        if !(is_of_item_alone(filter)
            && is_of_item_alone(item)
            && facts.possible(filter).is_truth())
        {
            return None;
        }
        let renamed = |expr: &Expr| of_item(expr, &Self::plain().item);
        let keeps_all = filter.as_constant() == Some(&true.into());
        Some(Self { filter: (!keeps_all).then(|| renamed(filter)), item: renamed(item) })
    }

    /// This view and then another, unless that is too large.
    pub fn then(&self, next: &Self) -> Option<Self> {
        let code = Code(self.item.span);
        let second = next.filter.as_ref().map(|filter| of_item(filter, &self.item));
        let filter = match (self.filter.clone(), second) {
            (Some(first), Some(second)) => Some(code.if_else(first, second, code.constant(false))),
            (first, second) => first.or(second),
        };
        let item = of_item(&next.item, &self.item);
        let parts = filter.iter().chain([&item]).flat_map(Expr::walk).count();
        (parts <= Self::LARGEST).then_some(Self { filter, item })
    }

    /// The filter and the item, for the item that this expression gives.
    pub fn of(&self, item: &Expr) -> (Option<Expr>, Expr) {
        (self.filter.as_ref().map(|filter| of_item(filter, item)), of_item(&self.item, item))
    }
}

/// An expression that reads one slot, with another in the place of that.
fn of_item(expr: &Expr, item: &Expr) -> Expr {
    fn substitute(expr: &mut Expr, item: &Expr) {
        match expr.form {
            Form::Load(_) => *expr = item.clone(),
            _ => expr.parts_mut().iter_mut().for_each(|part| substitute(part, item)),
        }
    }
    let mut expr = expr.clone();
    substitute(&mut expr, item);
    expr
}

/// A view of the list in a slot, which can meet no fault.
#[derive(Clone)]
pub struct Source {
    pub slot: Slot,
    pub view: View,
    /// Whether it is sorted on the way, which loses the slot's order.
    pub is_sorted: bool,
}

impl Source {
    pub fn of(expr: &Expr, facts: &Facts) -> Option<Self> {
        match &expr.form {
            &Form::Load(slot) if holds_list(slot, facts) => {
                Some(Self { slot, view: View::plain(), is_sorted: false })
            }
            Form::Apply(Function::Sort, list) => {
                Some(Self { is_sorted: true, ..Self::of(&list[0], facts)? })
            }
            Form::Each(slot, parts) => {
                let inner = Self::of(&parts[0], facts)?;
                let view = inner.view.then(&View::of_comprehension(*slot, parts, facts)?)?;
                Some(Self { view, ..inner })
            }
            _ => None,
        }
    }
}
