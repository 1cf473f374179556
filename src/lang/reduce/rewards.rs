//! Turns the counters that a question only adds up into rewards, which are no part of a state.
//!
//! The question is carried backwards through the game. At each place, its answer is what has been
//! earned, some multiples of counters that are *owed*, and what is still to be earned.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::analysis::{Extended, Facts, NumberRange};
use super::caps::{Kept, kept_of_each};
use super::differences::merge_counters;
use super::linear::{Linear, counters};
use super::loops::{always_leaves, can_pause};
use super::simplify;
use crate::lang::amount::Amount;
use crate::lang::fault::Span;
use crate::lang::script::{Action, LoopLabel, Script, Slot, Statement, statements_in};

/// Multiples of counters, or `None` where the game cannot end.
type Owed = Option<Linear>;

struct Carrier<'a> {
    facts: &'a Facts,
    counters: &'a BTreeSet<Slot>,
    question: usize,
    at_start: FxHashMap<LoopLabel, Linear>,
    at_exit: FxHashMap<LoopLabel, Owed>,
}

pub fn find_rewards(script: &mut Script) {
    let facts = Facts::of(script);
    let mut counters = counters(script, &facts);
    // An answer is easier to find from endings than from rewards, so a counter stays as it is
    // if the states would be no fewer.
    counters.retain(|&slot| !is_stopped(script, &facts, slot));
    let Some(mut trial) = with_rewards(script, &facts, &counters) else { return };
    let mut merged = trial.clone();
    merge_counters(&mut merged);
    let (kept, tried) = (kept_of_each(&merged), counters.len());
    counters.retain(|slot| kept[slot.0] < Kept::All);
    if counters.len() < tried {
        let Some(fewer) = with_rewards(script, &facts, &counters) else { return };
        trial = fewer;
    }
    *script = trial;
}

/// `None` if no question owes anything round a loop.
fn with_rewards(script: &Script, facts: &Facts, counters: &BTreeSet<Slot>) -> Option<Script> {
    let mut changed: Option<Script> = None;
    // Endless play makes a contested answer 0, whatever has been added up, so there the best move
    // may depend on the sum so far.
    let questions = script.questions.iter().enumerate();
    for (question, expr) in questions.filter(|&(question, _)| script.contested != Some(question)) {
        let Some(mut rest) = Linear::of(expr, facts) else { continue };
        let owed = rest.take_slots(|slot| counters.contains(&slot));
        let (at_start, at_exit) = Default::default();
        let mut carrier = Carrier { facts, counters, question, at_start, at_exit };
        let body = carrier.game(&changed.as_ref().unwrap_or(script).body, &owed);
        if carrier.at_start.values().any(|owed| !owed.terms.is_empty()) {
            let changed = changed.get_or_insert_with(|| script.clone());
            changed.body = body;
            changed.questions[question] = rest.into_expr(expr.span);
        }
    }
    let mut changed = changed?;
    simplify(&mut changed);
    Some(changed)
}

impl Carrier<'_> {
    /// What is owed at the start of a loop is guessed, and then cut down until the guess holds.
    fn game(&mut self, body: &[Statement], owed: &Linear) -> Vec<Statement> {
        loop {
            let before = self.at_start.clone();
            let (earning, _) = self.block(body, Some(owed.clone()));
            if self.at_start == before {
                return earning;
            }
        }
    }

    /// The block with its earnings, and what is owed before it.
    fn block(&mut self, block: &[Statement], mut owed: Owed) -> (Vec<Statement>, Owed) {
        let mut backwards = Vec::new();
        for &Statement { ref action, span } in block.iter().rev() {
            let mut earned = None;
            let action = match action {
                Action::Assign(slot, expr) => {
                    if let Some(owed) = &mut owed
                        && let Some(factor) = owed.take(*slot)
                    {
                        let value = Linear::of(expr, self.facts).expect("a counter is a number");
                        let mut all = owed.clone().plus(&factor, value, self.facts);
                        *owed = all.take_slots(|slot| self.counters.contains(&slot));
                        earned = self.earn(all, span);
                    }
                    action.clone()
                }
                Action::If(condition, then, otherwise) => {
                    let cases = [then, otherwise].map(|case| self.block(case, owed.clone()));
                    owed = cases.iter().filter_map(|(_, owed)| owed.clone()).reduce(shared);
                    let [then, otherwise] =
                        cases.map(|case| self.settle(case, owed.as_ref(), span));
                    Action::If(condition.clone(), then, otherwise)
                }
                Action::Loop(label, body) => {
                    self.at_exit.insert(*label, owed);
                    let guess = self.at_start.get(label).cloned();
                    let round = self.block(body, guess.clone());
                    owed = guess.into_iter().chain(round.1.clone()).reduce(shared);
                    self.at_start.extend(owed.clone().map(|owed| (*label, owed)));
                    Action::Loop(*label, self.settle(round, owed.as_ref(), span))
                }
                Action::Break(label) => {
                    owed.clone_from(&self.at_exit[label]);
                    action.clone()
                }
                _ => action.clone(),
            };
            backwards.push(action.at(span));
            backwards.extend(earned);
        }
        backwards.reverse();
        (backwards, owed)
    }

    /// Begins a block by earning whatever it owes beyond what is carried further back.
    fn settle(
        &self,
        (block, owed): (Vec<Statement>, Owed),
        carried: Option<&Linear>,
        span: Span,
    ) -> Vec<Statement> {
        let rest = owed.zip(carried).map(|(owed, carried)| owed.minus(carried.clone(), self.facts));
        rest.and_then(|rest| self.earn(rest, span)).into_iter().chain(block).collect()
    }

    fn earn(&self, amount: Linear, span: Span) -> Option<Statement> {
        (amount != Linear::ZERO)
            .then(|| Action::Earn(self.question, amount.into_expr(span)).at(span))
    }
}

/// The terms that both have.
fn shared(one: Linear, other: Linear) -> Linear {
    let (mut terms, others) = (one.terms, other.terms);
    terms.retain(|term| others.contains(term));
    Linear { terms, ..Linear::ZERO }
}

/// Whether a counter cannot go far, since every loop that changes it then ends.
fn is_stopped(script: &Script, facts: &Facts, slot: Slot) -> bool {
    let Some(interval) = facts.slot(slot).number() else { return false };
    let high = NumberRange { low: Extended::Finite(Amount::Whole(i64::MAX)), ..NumberRange::ALL };
    let far = [(&interval.low, high.negated()), (&interval.high, high)];
    let endless = far.into_iter().filter(|(end, _)| end.finite().is_none());
    let when_far: Vec<Facts> = endless.map(|(_, far)| facts.assuming(slot, far)).collect();
    let changes_it = |body: &&[Statement]| {
        !always_leaves(body)
            && can_pause(body)
            && statements_in(body).any(|statement| statement.action.writes().contains(&slot))
    };
    let bodies = script.statements().filter_map(|statement| match &statement.action {
        Action::Loop(_, body) => Some(&body[..]),
        _ => None,
    });
    let bodies: Vec<&[Statement]> = bodies.filter(changes_it).collect();
    let ends_all = |facts: &Facts| bodies.iter().all(|body| must_leave(body, facts));
    !bodies.is_empty() && !when_far.is_empty() && when_far.iter().all(ends_all)
}

/// Whether the facts show that no game comes to the end of a block.
fn must_leave(block: &[Statement], facts: &Facts) -> bool {
    block.iter().any(|statement| match &statement.action {
        Action::If(condition, then, otherwise) => {
            let condition = facts.possible(condition);
            let leaves = |truth, case| !condition.can_be(truth) || must_leave(case, facts);
            leaves(true, then) && leaves(false, otherwise)
        }
        action => matches!(action, Action::Break(_)),
    })
}
