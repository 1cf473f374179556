//! What the rules do with a name, which decides whether and how the board shows it.

use crate::lang::amount::Relation;
use crate::lang::datum::Datum;
use crate::lang::function::Function;
use crate::lang::program::{Event, Instruction, Program};
use crate::lang::script::{Chance, Expr, Form, Slot};

/// The arguments of each use of a function.
fn uses(program: &Program, is_wanted: fn(&Function) -> bool) -> impl Iterator<Item = &[Expr]> {
    let exprs = (0..=program.instructions.len()).flat_map(|place| program.exprs(place));
    exprs.flat_map(Expr::walk).filter_map(move |expr| match &expr.form {
        Form::Apply(function, arguments) if is_wanted(function) => Some(&arguments[..]),
        _ => None,
    })
}

/// Whether it is the same all through every game, as a setting or a table of prizes is.
pub fn is_fixed(program: &Program, slot: Slot) -> bool {
    let first_pause =
        program.instructions.iter().position(|it| matches!(it, Instruction::Pause(_)));
    let loops = program.instructions.iter().filter_map(|instruction| match instruction {
        Instruction::Repeat(start, _) => Some(*start),
        _ => None,
    });
    let opening = first_pause.unwrap_or(0);
    // The loop around the whole game never turns.
    let opening = loops.filter(|&start| start > 0).fold(opening, usize::min);
    let is_urn =
        |event: &Event| matches!(event, Event::Throw(_, Chance::Draw { urn, .. }) if *urn == slot);
    (opening..program.instructions.len()).all(|place| program.written(place) != Some(slot))
        && !program.pauses.iter().any(|pause| is_urn(&pause.event))
}

/// The number that a score is measured against.
pub fn goal(program: &Program, slot: Slot, slots: &[Option<Datum>]) -> Option<i64> {
    let is_reaching = |function: &Function| {
        matches!(function, Function::Compare(Relation::AtLeast | Relation::Greater))
    };
    uses(program, is_reaching).filter(|sides| sides[0].reads().contains(&slot)).find_map(|sides| {
        let goal = match sides[1].form {
            Form::Load(goal) if is_fixed(program, goal) => slots[goal.0].as_ref(),
            _ => sides[1].as_constant(),
        };
        goal?.as_whole().filter(|&goal| goal > 1)
    })
}

/// The lists in which a number is used as a place.
pub fn indexed_by(program: &Program, index: Slot) -> impl Iterator<Item = Slot> {
    let is_indexing = |function: &Function| matches!(function, Function::Index | Function::Replace);
    uses(program, is_indexing).filter_map(move |arguments| match arguments[0].form {
        Form::Load(list) if arguments[1].form == Form::Load(index) => Some(list),
        _ => None,
    })
}

/// Whether some choice is of a place in this list.
pub fn is_chosen_among(program: &Program, list: Slot) -> bool {
    program.pauses.iter().any(|pause| match pause.event {
        Event::Choose { slot, .. } => indexed_by(program, slot).any(|indexed| indexed == list),
        _ => false,
    })
}

/// Whether the items of a list are changed where they stand, as heaps and squares are.
pub fn is_changed_in_place(program: &Program, list: Slot) -> bool {
    uses(program, |function| *function == Function::Replace)
        .any(|arguments| arguments[0].form == Form::Load(list))
}
