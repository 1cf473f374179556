//! Short ways to write the statements that take the place of a list.

use crate::lang::amount::{Operator, Relation};
use crate::lang::datum::{Datum, List};
use crate::lang::fault::Span;
use crate::lang::function::Function;
use crate::lang::script::{Action, Expr, LoopLabel, Slot, Statement};

/// Writes code that stands at one place in the text.
#[derive(Clone, Copy)]
pub struct Code(pub Span);

impl Code {
    pub fn constant(self, datum: impl Into<Datum>) -> Expr {
        Expr::constant(datum, self.0)
    }

    pub fn count(self, count: u64) -> Expr {
        self.constant(Datum::whole(count.cast_signed()))
    }

    pub fn load(self, slot: Slot) -> Expr {
        Expr::load(slot, self.0)
    }

    pub fn call(self, function: Function, arguments: impl Into<Vec<Expr>>) -> Expr {
        Expr::apply(function, arguments, self.0)
    }

    pub fn arithmetic(self, left: Expr, operator: Operator, right: Expr) -> Expr {
        self.call(Function::Arithmetic(operator), [left, right])
    }

    pub fn compare(self, left: Expr, relation: Relation, right: Expr) -> Expr {
        self.call(Function::Compare(relation), [left, right])
    }

    pub fn if_else(self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        Expr::if_else(condition, then, otherwise, self.0)
    }

    pub fn assign(self, slot: Slot, value: Expr) -> Statement {
        Action::Assign(slot, value).at(self.0)
    }

    /// Such as `slot += operand`.
    pub fn update(self, slot: Slot, operator: Operator, operand: Expr) -> Statement {
        self.assign(slot, self.arithmetic(self.load(slot), operator, operand))
    }

    pub fn when(self, condition: Expr, block: impl Into<Vec<Statement>>) -> Statement {
        Action::If(condition, block.into(), Vec::new()).at(self.0)
    }

    pub fn empty(self, list: Slot) -> Statement {
        self.assign(list, self.constant(List::default()))
    }

    pub fn append(self, list: Slot, item: Expr) -> Statement {
        self.assign(list, self.call(Function::Append, [self.load(list), item]))
    }

    pub fn leave_if(self, condition: Expr, label: LoopLabel) -> Statement {
        self.when(condition, [Action::Break(label).at(self.0)])
    }
}
