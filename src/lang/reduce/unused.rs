//! Drops each value that never reaches a result, a throw, a choice or a fault.
//!
//! This is strong liveness: a slot is not kept for being read by something that is itself dropped.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::analysis::Facts;
use crate::lang::script::{Action, Chance, Expr, Form, LoopLabel, Script, Slot, Statement};

type Live = BTreeSet<Slot>;

struct Sweep<'a> {
    facts: &'a Facts,
    /// Takes a value that is only worked out for the fault that it may meet.
    scratch: Slot,
    at_start: FxHashMap<LoopLabel, Live>,
    at_exit: FxHashMap<LoopLabel, Live>,
}

pub fn drop_unused(script: &mut Script) {
    let (facts, scratch) = (&Facts::of(script), Slot(script.names.len()));
    let mut sweep =
        Sweep { facts, scratch, at_start: FxHashMap::default(), at_exit: FxHashMap::default() };
    script.body = loop {
        let before = sweep.at_start.clone();
        let body = sweep.block(&script.body, &mut script.results().flat_map(Expr::reads).collect());
        if sweep.at_start == before {
            break body;
        }
    };
    if script.statements().any(|statement| statement.action.writes().contains(&scratch)) {
        script.add_slot("unused");
    }
}

impl Sweep<'_> {
    /// Takes what is live after the block to what is live before it.
    fn block(&mut self, block: &[Statement], live: &mut Live) -> Vec<Statement> {
        let mut kept = Vec::new();
        for Statement { action, span } in block.iter().rev() {
            for action in self.action(action, live).into_iter().rev() {
                for slot in action.writes() {
                    live.remove(&slot);
                }
                live.extend(action.exprs().into_iter().flat_map(Expr::reads));
                if let Action::Throw(_, Chance::Draw { urn, .. }) = action {
                    live.insert(urn);
                }
                kept.push(action.at(*span));
            }
        }
        kept.reverse();
        kept
    }

    /// What is kept of an action. Only its blocks and jumps change `live`.
    fn action(&mut self, action: &Action, live: &mut Live) -> Vec<Action> {
        vec![match action {
            Action::Assign(slot, expr) if !live.contains(slot) => {
                let faults = self.faults_of(expr);
                if faults != [Action::Assign(self.scratch, expr.clone())] {
                    return faults;
                }
                action.clone()
            }
            Action::Assign(slot, expr)
                if expr.form == Form::Load(*slot) && self.facts.is_surely_set(*slot) =>
            {
                return Vec::new();
            }
            Action::If(condition, then, otherwise) => {
                let mut live_otherwise = live.clone();
                let then = self.block(then, live);
                let otherwise = self.block(otherwise, &mut live_otherwise);
                live.append(&mut live_otherwise);
                let is_empty = then.is_empty() && otherwise.is_empty();
                if is_empty && self.facts.possible(condition).is_truth() {
                    return self.faults_of(condition);
                }
                Action::If(condition.clone(), then, otherwise)
            }
            Action::Loop(label, body) => {
                self.at_exit.insert(*label, live.clone());
                *live = self.at_start.get(label).cloned().unwrap_or_default();
                let body = self.block(body, live);
                self.at_start.entry(*label).or_default().extend(live.iter());
                Action::Loop(*label, body)
            }
            Action::Break(label) => {
                live.clone_from(&self.at_exit[label]);
                action.clone()
            }
            _ => action.clone(),
        }]
    }

    /// As little of an expression as meets the same faults.
    fn faults_of(&self, expr: &Expr) -> Vec<Action> {
        match &expr.form {
            Form::Apply(_, arguments) if !self.facts.can_fault_by_itself(expr) => {
                arguments.iter().flat_map(|argument| self.faults_of(argument)).collect()
            }
            Form::If(parts)
                if !self.facts.can_fault_by_itself(expr)
                    && !parts[1..].iter().any(|case| self.facts.can_fault(case)) =>
            {
                self.faults_of(&parts[0])
            }
            _ if self.facts.can_fault(expr) => vec![Action::Assign(self.scratch, expr.clone())],
            _ => Vec::new(),
        }
    }
}
