//! Finds a counted loop whose count need be no part of a state.

use super::loops::{always_leaves, can_pause, countdown};
use crate::lang::script::{Action, Chance, Expr, Form, Script, Slot, Statement};

/// The slot that holds the rounds to go, if the game is one counted loop that makes the same throw
/// once a round, and nothing else reads that count.
pub fn find_clock(script: &Script) -> Option<Slot> {
    let (clock, round) = counted_loop(&script.body)?;
    let (before, throw) = only_pause(round)?;
    let is_steady = matches!(&throw.action, Action::Throw(_, chance) if is_constant(chance));
    let is_counted_first = before.iter().any(|statement| statement.action.writes() == [clock]);
    let is_read = |expr: &&Expr| expr.form == Form::Load(clock);
    // The loop's own test and step read it once each.
    let is_private = script.exprs().flat_map(Expr::walk).filter(is_read).count() == 2;
    (is_steady && is_counted_first && is_private).then_some(clock)
}

/// The countdown and the body of the loop in which a block does all its waiting, if it is entered
/// only once.
fn counted_loop(block: &[Statement]) -> Option<(Slot, &[Statement])> {
    let Action::Loop(label, body) = &only_pause(block)?.1.action else { return None };
    if always_leaves(body) {
        return counted_loop(body);
    }
    Some((countdown(*label, body)?, body))
}

/// The one statement of a block in which the game can wait, and those before it.
fn only_pause(block: &[Statement]) -> Option<(&[Statement], &Statement)> {
    let place = (0..block.len()).find(|&place| can_pause(&block[place..=place]))?;
    (!can_pause(&block[place + 1..])).then(|| (&block[..place], &block[place]))
}

fn is_constant(chance: &Chance) -> bool {
    !matches!(chance, Chance::Draw { .. })
        && chance.exprs().iter().all(|expr| expr.as_constant().is_some())
}
