//! Why rules have no answers, with a game that shows it.

use crate::chance::generator;
use crate::engine::{Game, Target};
use crate::lang::datum::Datum;
use crate::lang::fault::Span;
use crate::lang::machine::{Ending, Finish, Machine, Move};
use crate::lang::program::Event;
use crate::link::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refused {
    pub diagnostic: Diagnostic,
    /// The throws and choices of a game that meets the fault, if it takes any.
    pub game: Vec<Happening>,
}

/// A throw or a choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Happening {
    pub span: Span,
    pub value: Datum,
    pub is_choice: bool,
}

impl From<Diagnostic> for Refused {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostic, game: Vec::new() }
    }
}

impl Refused {
    /// The moves must lead from the start to a fault.
    pub(super) fn by_game(machine: &Machine, moves: Vec<Move>) -> Self {
        let (mut position, mut game) = (machine.start(), Vec::new());
        for label in moves {
            let pause = machine.pause(&position);
            if let (Some(value), Some(_)) = (label.value(), pause.event.slot()) {
                let is_choice = matches!(pause.event, Event::Choose { .. });
                game.push(Happening { span: pause.span, value: value.clone(), is_choice });
            }
            match machine.play(&position, label).next {
                Target::State(next) => position = next,
                Target::Outcome(Ending::Fault(fault)) => {
                    let diagnostic =
                        Diagnostic::new(fault.problem.to_string()).at(fault.span.range());
                    return Self { diagnostic, game };
                }
                Target::Outcome(_) => break,
            }
        }
        Diagnostic::new("Some game asks for what cannot be done.".to_owned()).into()
    }
}

/// Plays a game that is too large to explore, with any choices made at random, to look for a fault
/// that lies deeper. It gives the first finish that it sees.
pub(super) fn play_some_games(machine: &Machine) -> Result<Option<Finish>, Refused> {
    const MOST_WORK: f64 = 1e8;
    const MOST_MOVES: usize = 10_000;
    const MOVE_COST: f64 = 500.0;
    let (generator, mut work, mut finish) = (&mut generator(0, 0), 0.0, None);
    machine.take_work();
    for _ in 0..1_000 {
        let (mut position, mut moves) = (machine.start(), Vec::new());
        while moves.len() < MOST_MOVES && work < MOST_WORK {
            let label = machine.draw(&position, generator);
            moves.push(label.clone());
            let next = machine.play(&position, label).next;
            work += MOVE_COST + machine.take_work();
            match next {
                Target::State(next) => position = next,
                Target::Outcome(Ending::Fault(_)) => return Err(Refused::by_game(machine, moves)),
                Target::Outcome(Ending::Excluded) => break,
                Target::Outcome(Ending::Over(own)) => {
                    finish.get_or_insert(own);
                    break;
                }
            }
        }
        if work >= MOST_WORK {
            break;
        }
    }
    Ok(finish)
}
