//! Finds a script's states by the first way that works: by its clock, in full, or in part.

use std::rc::Rc;

use super::figures::Figures;
use super::refusal::play_some_games;
use super::{Answers, MOST_BYTES, Refused, SolvedRules};
use crate::engine::{Explored, Explorer, Game, Unsolved};
use crate::exact::{Budget, TooLarge};
use crate::lang::fault::{Limit, Problem};
use crate::lang::machine::{Ending, Machine, Position};
use crate::lang::program::Program;
use crate::lang::reduce::{Spared, reduce_sparing};
use crate::lang::rules::Rules;
use crate::lang::script::Script;

/// How far the solving of a game has got.
#[derive(Clone, Copy)]
pub enum Headway {
    /// So many states have been found, and there may be more.
    Exploring(usize),
    /// No more states are sought.
    Solving,
}

pub fn solve_script(
    rules: &Rules,
    script: &Script,
    spared: Spared,
    budget: &mut Budget,
    on_progress: &dyn Fn(Headway),
) -> Result<SolvedRules, Refused> {
    let reduced = reduce_sparing(script.clone(), spared);
    // It has been done, so whatever is left must pay for it.
    _ = budget.spend(reduced.work.0.min(budget.left()));
    let program = Rc::new(Program::new(reduced));
    let by_clock = |budget: &mut Budget| solve_by_clock(rules, &program, budget);
    if let Some(solved) = budget.within(budget.left() / 2.0, by_clock) {
        return Ok(solved);
    }
    let machine = Rc::new(Machine::new(program));
    let (mut in_part, mut has_vast_numbers) = (None, false);
    let explored = explore(rules, &machine, &mut in_part, budget, on_progress);
    on_progress(Headway::Solving);
    let why = match explored {
        Err(too_large) => too_large,
        Ok(explored) => match explored.fault(&*machine) {
            None => return SolvedRules::new(rules, machine, explored, budget),
            // A limit may be met only by rare games, or only by listing every move.
            Some((_, Ending::Fault(fault)))
                if matches!(fault.problem, Problem::Beyond(_))
                    && fault.problem != Limit::Turns.into() =>
            {
                has_vast_numbers = fault.problem == Limit::Digits.into();
                TooLarge::Work
            }
            Some((moves, _)) => {
                return Err(retold(script.clone())
                    .unwrap_or_else(|| Refused::by_game(&machine, machine.real_game(moves))));
            }
        },
    };
    let finish = play_some_games(&machine)?;
    let mut answers =
        in_part.unwrap_or_else(|| Answers::unsolved(rules, finish.as_ref(), why.into()));
    for answer in
        answers.questions.iter_mut().filter(|answer| has_vast_numbers && !answer.is_chance)
    {
        answer.mean = Some(Err(Unsolved::HeavyTail));
    }
    Ok(SolvedRules { machine, answers, explored: None, figures: None })
}

/// Solves a long counted loop with its count kept out of the states. `None` if that leaves any figure
/// unknown, or meets a fault, whose game only the whole states can tell.
fn solve_by_clock(
    rules: &Rules,
    program: &Rc<Program>,
    budget: &mut Budget,
) -> Option<SolvedRules> {
    /// A shorter game keeps its count, so that its working can list an equation for each state.
    const FEWEST_ROUNDS: usize = 200;
    program.clock?;
    let machine = Rc::new(Machine::new(Rc::clone(program)).with_clock());
    let start = machine.start();
    if machine.rounds_left(&start)? < FEWEST_ROUNDS {
        return None;
    }
    let explored = machine.explore(explorer(&machine), &start, budget).ok()?;
    if explored.outcomes.iter().any(|ending| machine.is_fault(ending)) {
        return None;
    }
    let solved = SolvedRules::new(rules, machine, explored, budget).ok()?;
    Some(solved).filter(|solved| solved.answers.is_complete())
}

fn explorer(machine: &Machine) -> Explorer<'_, Machine> {
    Explorer::new(machine, machine.start()).most_bytes(
        MOST_BYTES,
        Position::heap_bytes,
        Ending::heap_bytes,
    )
}

/// The shortest game to a fault in the throws that the rules name, where some were taken together.
fn retold(script: Script) -> Option<Refused> {
    const MOST_MILLISECONDS: f64 = 500.0;
    let script = reduce_sparing(script, Spared::Rounds);
    let machine = Machine::new(Rc::new(Program::new(script)));
    let explored =
        Explorer::new(&machine, machine.start()).explore(&mut Budget::new(MOST_MILLISECONDS));
    let (moves, _) = explored.ok()?.fault(&machine)?;
    Some(Refused::by_game(&machine, machine.real_game(moves)))
}

/// Explores every state, or enough of them to prove all that is asked. Where that also has a mean
/// in it, `in_part` is given the chances as soon as they are proved.
fn explore(
    rules: &Rules,
    machine: &Machine,
    in_part: &mut Option<Answers>,
    budget: &mut Budget,
    on_progress: &dyn Fn(Headway),
) -> Result<Explored<Position, Ending>, TooLarge> {
    let explorer = explorer(machine).on_progress(|states| on_progress(Headway::Exploring(states)));
    if machine.program.has_choices() {
        return explorer.explore(budget);
    }
    explorer.explore_in_rounds(budget, |graph, endings, budget| {
        if in_part.is_some() {
            return false;
        }
        let Ok((_, answers)) = Figures::new(rules, machine, graph, endings, budget) else {
            return true;
        };
        let is_proved = answers.has_every_chance();
        let is_enough = is_proved && answers.questions.iter().all(|answer| answer.is_chance);
        *in_part = is_proved.then_some(answers);
        is_enough
    })
}
