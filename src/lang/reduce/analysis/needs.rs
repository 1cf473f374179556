//! Passes each [`Need`] back from where a number is read to all that it is made of.
//!
//! Any number may be exchanged for one that is alike and that the [`Facts`] allow in its place,
//! and every game still has the same moves, answers and faults.

use super::facts::Facts;
use super::need::Need;
use super::number_range::NumberRange;
use super::possible::Possible;
use crate::lang::amount::{Amount, Operator, Relation};
use crate::lang::function::Function;
use crate::lang::script::{Action, Expr, Form, Script, Slot};

pub struct Needs<'a> {
    script: &'a Script,
    facts: &'a Facts,
    slots: Vec<Need>,
}

impl<'a> Needs<'a> {
    /// A need that has grown so often is taken to grow for ever. It may grow once for each player
    /// whose score is passed round to it.
    const PATIENCE: usize = 9;

    pub fn of(script: &'a Script, facts: &'a Facts) -> Self {
        let mut needs = Self { script, facts, slots: vec![Need::NOTHING; script.names.len()] };
        let mut growths = vec![0; script.names.len()];
        loop {
            let mut slots = needs.slots.clone();
            needs.visit(&mut |expr, need| {
                if let Form::Load(slot) = expr.form {
                    slots[slot.0] = slots[slot.0].join(need);
                }
            });
            if slots == needs.slots {
                return needs;
            }
            for ((need, now), growths) in needs.slots.iter_mut().zip(slots).zip(&mut growths) {
                *growths += usize::from(now != *need);
                *need = if *growths > Self::PATIENCE { now.widened(need) } else { now };
            }
        }
    }

    pub fn slot(&self, slot: Slot) -> &Need {
        &self.slots[slot.0]
    }

    /// Visits every expression at any depth, with what is needed of it if it is a number.
    pub fn visit(&self, visit: &mut dyn FnMut(&'a Expr, &Need)) {
        for statement in self.script.statements() {
            match &statement.action {
                Action::Assign(slot, expr) if multiplies(expr, *slot) => {
                    self.descend(expr, &self.slot(*slot).without_tails(), visit);
                }
                Action::Assign(slot, expr) => self.descend(expr, self.slot(*slot), visit),
                action => self.descend_fully(action.exprs(), visit),
            }
        }
        self.descend_fully(self.script.results(), visit);
    }

    fn descend_fully(
        &self,
        exprs: impl IntoIterator<Item = &'a Expr>,
        visit: &mut dyn FnMut(&'a Expr, &Need),
    ) {
        exprs.into_iter().for_each(|expr| self.descend(expr, &Need::ALL, visit));
    }

    fn descend(&self, expr: &'a Expr, need: &Need, visit: &mut dyn FnMut(&'a Expr, &Need)) {
        visit(expr, need);
        match &expr.form {
            Form::If(parts) => {
                self.descend_fully(&parts[..1], visit);
                parts[1..].iter().for_each(|case| self.descend(case, need, visit));
            }
            Form::Apply(Function::Max | Function::Min, list)
                if self.facts.possible(&list[0]).items().number().is_some() =>
            {
                self.descend_to_items(&list[0], &need.through_min(&NumberRange::ALL), visit);
            }
            Form::Apply(function, arguments) => {
                match self.of_arguments(function, arguments, need) {
                    Some(needs) => {
                        arguments
                            .iter()
                            .zip(needs)
                            .for_each(|(part, need)| self.descend(part, &need, visit));
                    }
                    None => self.descend_fully(arguments, visit),
                }
            }
            _ => self.descend_fully(expr.parts(), visit),
        }
    }

    fn descend_to_items(
        &self,
        list: &'a Expr,
        need: &Need,
        visit: &mut dyn FnMut(&'a Expr, &Need),
    ) {
        let (others, items) = match &list.form {
            Form::Apply(Function::ListOf, items) => items.split_at(0),
            Form::Each(_, parts) => parts.split_at(2),
            _ => return self.descend(list, &Need::ALL, visit),
        };
        visit(list, &Need::ALL);
        self.descend_fully(others, visit);
        for item in items {
            self.descend(item, need, visit);
        }
    }

    /// `None` if all of each is needed. That is so wherever a fault could show a value.
    fn of_arguments(&self, function: &Function, parts: &[Expr], need: &Need) -> Option<Vec<Need>> {
        let possible: Vec<Possible> = parts.iter().map(|part| self.facts.possible(part)).collect();
        match (function, &possible[..]) {
            (_, [Possible::Number(_)]) => Some(vec![of_operand(function, need)?]),
            (_, [Possible::Number(left), Possible::Number(right)]) => {
                of_operands(function, [left, right], need).map(Vec::from)
            }
            (Function::In, [Possible::Number(_), Possible::List(items)]) => {
                let need = Need::sign(Relation::Equal).through_sum(&items.number()?.negated());
                Some(vec![need, Need::ALL])
            }
            _ => None,
        }
    }
}

fn of_operand(function: &Function, need: &Need) -> Option<Need> {
    Some(match function {
        Function::Negate => need.through_negation(),
        Function::Abs => need.through_abs(),
        Function::Floor => need.through_floor(),
        Function::Ceil => need.through_negation().through_floor().through_negation(),
        Function::IsOdd | Function::IsEven => Need::remainder(&Amount::Whole(2)),
        _ => return None,
    })
}

fn of_operands(
    function: &Function,
    [left, right]: [&NumberRange; 2],
    need: &Need,
) -> Option<[Need; 2]> {
    let of_each =
        |through: fn(&Need, &NumberRange) -> Need| [through(need, right), through(need, left)];
    let of_difference = |need: &Need| {
        [need.through_sum(&right.negated()), need.through_sum(left).through_negation()]
    };
    let divisor = right.as_point().filter(|_| !right.has_zero());
    Some(match function {
        Function::Compare(relation) => of_difference(&Need::sign(*relation)),
        Function::Arithmetic(operator) => match operator {
            Operator::Add => of_each(Need::through_sum),
            Operator::Subtract => of_difference(need),
            Operator::Multiply => of_each(Need::through_product),
            Operator::Min => of_each(Need::through_min),
            Operator::Max => of_each(Need::through_max),
            Operator::Divide => {
                [need.through_product(&NumberRange::point(&divisor?.reciprocal()?)), Need::ALL]
            }
            Operator::Modulo => [Need::remainder(divisor?), Need::ALL],
        },
        _ => return None,
    })
}

/// A slot that is multiplied into itself is no count, and is not capped.
fn multiplies(expr: &Expr, slot: Slot) -> bool {
    expr.walk().any(|part| {
        matches!(part.form, Form::Apply(Function::Arithmetic(Operator::Multiply), _))
            && part.parts().iter().any(|factor| factor.form == Form::Load(slot))
    })
}
