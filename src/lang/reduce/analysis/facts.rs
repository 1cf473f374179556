//! What each slot can hold, at any time in any game.

use std::collections::BTreeSet;

use super::number_range::NumberRange;
use super::possible::Possible;
use crate::lang::program::Program;
use crate::lang::script::{Action, Chance, Expr, Form, Script, Slot};

#[derive(Clone)]
pub struct Facts {
    slots: Vec<Possible>,
    /// Some path reads these before it gives them a value.
    unset: BTreeSet<Slot>,
    /// Some state holds these.
    held: BTreeSet<Slot>,
}

impl Facts {
    /// A slot that has grown so often is taken to grow for ever.
    const PATIENCE: usize = 4;

    pub fn of(script: &Script) -> Self {
        let pauses = Program::new(script.clone()).pauses;
        let mut facts = Self {
            slots: vec![Possible::Nothing; script.names.len()],
            unset: pauses[0].live.iter().copied().collect(),
            held: pauses.into_iter().flat_map(|pause| pause.live).collect(),
        };
        let mut growths = vec![0; script.names.len()];
        loop {
            let before = facts.slots.clone();
            for statement in script.statements() {
                statement.action.exprs().into_iter().for_each(|expr| facts.note_items(expr));
                facts.note_write(&statement.action);
            }
            script.results().for_each(|expr| facts.note_items(expr));
            if facts.slots == before {
                return facts;
            }
            for ((now, before), growths) in facts.slots.iter_mut().zip(&before).zip(&mut growths) {
                *growths += usize::from(now != before);
                if *growths > Self::PATIENCE {
                    *now = now.widened(before);
                }
            }
        }
    }

    fn note(&mut self, slot: Slot, more: &Possible) {
        self.slots[slot.0] = self.slots[slot.0].join(more);
    }

    fn note_items(&mut self, expr: &Expr) {
        for part in expr.walk() {
            if let Form::Each(slot, parts) = &part.form {
                self.note(*slot, &self.possible(&parts[0]).items());
            }
        }
    }

    fn note_write(&mut self, action: &Action) {
        match action {
            Action::Assign(slot, expr) => self.note(*slot, &self.possible(expr)),
            Action::Throw(slot, chance) => self.note(*slot, &self.thrown(chance)),
            Action::Choose { slot, options, .. } => {
                self.note(*slot, &self.possible(options).items());
            }
            _ => {}
        }
    }

    fn thrown(&self, chance: &Chance) -> Possible {
        match chance {
            Chance::Either(_, sides) => Possible::any_of(sides),
            Chance::Pick(list) => self.possible(list).items(),
            Chance::Roll { faces, .. } => Possible::list(self.possible(faces).items()),
            Chance::Total { count, faces, keep } => {
                let count = self.possible(count);
                let count = count.number().filter(|_| keep.is_none());
                self.possible(faces).items().sum_of(count.unwrap_or(&NumberRange::COUNTS))
            }
            Chance::Draw { urn, count: None } => self.slot(*urn).items(),
            Chance::Draw { urn, .. } => Possible::list(self.slot(*urn).items()),
        }
    }

    pub fn slot(&self, slot: Slot) -> &Possible {
        &self.slots[slot.0]
    }

    /// What holds at those times when a slot is within an interval.
    pub fn assuming(&self, slot: Slot, interval: NumberRange) -> Self {
        let mut facts = self.clone();
        facts.slots[slot.0] = Possible::Number(interval);
        facts
    }

    /// Whether it has a value wherever it is read.
    pub fn is_surely_set(&self, slot: Slot) -> bool {
        !self.unset.contains(&slot)
    }

    /// Whether it is part of any state.
    pub fn is_held(&self, slot: Slot) -> bool {
        self.held.contains(&slot)
    }

    pub fn possible(&self, expr: &Expr) -> Possible {
        match &expr.form {
            Form::Constant(datum) => Possible::of(datum),
            Form::Load(slot) => self.slot(*slot).clone(),
            Form::Apply(function, arguments) => Possible::result(function, &self.each(arguments)),
            Form::If(parts) => {
                let [condition, then, otherwise] = &**parts;
                let condition = self.possible(condition);
                let case = |truth, case| {
                    if condition.can_be(truth) { self.possible(case) } else { Possible::Nothing }
                };
                case(true, then).join(&case(false, otherwise))
            }
            Form::Each(_, parts) => Possible::list(self.possible(&parts[2])),
        }
    }

    fn each(&self, exprs: &[Expr]) -> Vec<Possible> {
        exprs.iter().map(|expr| self.possible(expr)).collect()
    }

    /// Its interval, if it is a number whenever it has a value.
    pub fn interval(&self, expr: &Expr) -> Option<NumberRange> {
        self.possible(expr).number().cloned()
    }

    /// Going beyond a stated limit does not count: a reduction may spare a game that.
    pub fn can_fault(&self, expr: &Expr) -> bool {
        expr.walk().any(|part| self.can_fault_by_itself(part))
    }

    /// Whether it can meet a fault when none of its parts does.
    pub fn can_fault_by_itself(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Constant(_) => false,
            Form::Load(slot) => !self.is_surely_set(*slot),
            Form::Apply(function, arguments) => {
                !Possible::is_accepted(function, &self.each(arguments))
            }
            Form::If(parts) => !self.possible(&parts[0]).is_truth(),
            Form::Each(_, parts) => {
                !(self.possible(&parts[0]).is_list() && self.possible(&parts[1]).is_truth())
            }
        }
    }
}
