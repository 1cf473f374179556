//! Runs a program on from one pause to the next.

use super::options::{Move, left_after};
use super::{Ending, Finish};
use crate::lang::amount::{Amount, Operator};
use crate::lang::datum::Datum;
use crate::lang::evaluate::{Evaluated, Evaluator};
use crate::lang::fault::{Limit, Problem};
use crate::lang::function::{Function, arithmetic, to_number, to_whole};
use crate::lang::program::{Event, Instruction, Pause, Program};
use crate::lang::script::{Chance, Expr};

/// Where a run stopped.
pub enum Halt {
    Pause(usize),
    End(Ending),
}

/// Makes a move at a pause, and runs on. What the questions earn on the way is added to `earned`.
pub fn run(
    program: &Program,
    pause: &Pause,
    label: Move,
    evaluator: &mut Evaluator,
    earned: &mut [Amount],
) -> Halt {
    let halt = make_move(pause, label, evaluator)
        .and_then(|()| run_from(program, pause.resume, evaluator, earned));
    halt.unwrap_or_else(|fault| Halt::End(Ending::Fault(fault)))
}

fn make_move(pause: &Pause, label: Move, evaluator: &mut Evaluator) -> Evaluated<()> {
    let (value, taken) = match label {
        Move::Gives(value) => (value, None),
        Move::Takes(value, taken) => (value, Some(taken)),
        Move::Fails(fault) => return Err(fault),
    };
    if let Event::Throw(_, Chance::Draw { urn, count }) = &pause.event
        && pause.live_after.contains(urn)
    {
        let held = evaluator.list(&Expr::load(*urn, pause.span))?;
        evaluator.work.add_steps(held.runs().len() as u64);
        let function = if count.is_some() {
            Function::Arithmetic(Operator::Subtract)
        } else {
            Function::Remove
        };
        evaluator.slots[urn.0] = Some(match taken {
            Some(taken) => left_after(&held, &taken).into(),
            None => (function.apply(&[held.into(), value.clone()], &mut evaluator.work))
                .map_err(|problem| problem.at(pause.span))?,
        });
    }
    if let Some(slot) = pause.event.slot() {
        evaluator.slots[slot.0] = Some(value);
    }
    Ok(())
}

fn run_from(
    program: &Program,
    mut place: usize,
    evaluator: &mut Evaluator,
    earned: &mut [Amount],
) -> Evaluated<Halt> {
    let mut cycle = CycleDetector::default();
    while let Some(instruction) = program.instructions.get(place) {
        place += 1;
        match instruction {
            Instruction::Assign(slot, expr) => {
                evaluator.slots[slot.0] = Some(evaluator.value(expr)?);
            }
            Instruction::JumpUnless(condition, target) => {
                if !evaluator.holds(condition)? {
                    place = *target;
                }
            }
            Instruction::Jump(target) => place = *target,
            Instruction::Pause(pause) => return Ok(Halt::Pause(*pause)),
            Instruction::Repeat(target, span) => {
                evaluator.work.add_steps(1);
                if cycle.has_come_round(place, evaluator.slots) {
                    return Err(Problem::EndlessLoop.at(*span));
                }
                if evaluator.work > evaluator.most_work {
                    return Err(Problem::from(Limit::Turns).at(*span));
                }
                place = *target;
            }
            Instruction::Given(condition) => {
                if !evaluator.holds(condition)? {
                    return Ok(Halt::End(Ending::Excluded));
                }
            }
            Instruction::Earn(question, expr) => {
                let (more, sum) = (evaluator.value(expr)?, &mut earned[*question]);
                let add = |more| arithmetic(Operator::Add, sum, more, &mut evaluator.work);
                let total =
                    to_number(&more).and_then(add).map_err(|problem| problem.at(expr.span))?;
                if let Datum::Number(total) = total {
                    *sum = total;
                }
            }
        }
    }
    finish(program, evaluator).map(|finish| Halt::End(Ending::Over(finish)))
}

fn finish(program: &Program, evaluator: &mut Evaluator) -> Evaluated<Finish> {
    let answer = |datum: &Datum| match datum {
        Datum::Truth(_) | Datum::Number(_) => Ok(datum.clone()),
        _ => Err(Problem::Kind { wanted: "a number or a condition", found: datum.clone() }),
    };
    let winner = match &program.winner {
        Some(winner) => evaluator.read(winner, to_whole)? as usize,
        None => 0,
    };
    let answers = program.questions.iter().map(|question| evaluator.read(question, answer));
    Ok(Finish { winner, answers: answers.collect::<Evaluated<_>>()? })
}

/// Finds a loop that has come back to where it was, by Brent's algorithm.
#[derive(Default)]
struct CycleDetector {
    turns: u64,
    marked: Option<(usize, Vec<Option<Datum>>)>,
}

impl CycleDetector {
    /// Nearly all loops pause or end before this, and so pay nothing.
    const FIRST_MARK: u64 = 256;

    #[inline]
    fn has_come_round(&mut self, place: usize, slots: &[Option<Datum>]) -> bool {
        self.turns += 1;
        if self.marked.as_ref().is_some_and(|marked| marked.0 == place && marked.1 == slots) {
            return true;
        }
        if self.turns >= Self::FIRST_MARK && self.turns.is_power_of_two() {
            self.marked = Some((place, slots.to_vec()));
        }
        false
    }
}
