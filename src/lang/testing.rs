//! What the tests of the reductions share.

use std::collections::BTreeMap;
use std::rc::Rc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::amount::{Amount, Operator};
use super::datum::Datum;
use super::machine::{Ending, Finish, Machine};
use super::program::Program;
use super::rules::Rules;
use super::script::Script;
use crate::engine::{Game, Step, Target};
use crate::exact::{Fraction, fraction};

/// How a game ended, as it must be the same after a reduction.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Played {
    /// The winner, and each answer with what it earned.
    Over(usize, Vec<Datum>),
    Excluded,
    Fault,
    /// It had not ended after the moves that were allowed.
    Unfinished,
}

/// Some rules, lowered and not reduced. They are not checked, so their faults are met in play.
pub fn script(text: &str) -> Script {
    let rules = Rules::parse(text).unwrap_or_else(|error| panic!("{error:?} in:\n{text}"));
    rules.lower(&rules.defaults()).unwrap()
}

pub fn machine(script: Script) -> Machine {
    Machine::new(Rc::new(Program::new(script)))
}

/// The chance of each result within so many moves, where a chooser takes each option as often.
pub fn outcomes(script: &Script, depth: usize) -> BTreeMap<Played, Fraction> {
    let machine = machine(script.clone());
    let start = (machine.canonical(machine.start()), vec![Amount::ZERO; script.questions.len()]);
    // Beginning is no move of the game.
    let depth = depth + usize::from(start.0.pause() == 0);
    let (mut under_way, mut results) =
        (FxHashMap::from_iter([(start, fraction(1, 1))]), BTreeMap::new());
    for _ in 0..depth {
        for ((position, earned), chance) in std::mem::take(&mut under_way) {
            let mut moves: Vec<_> = machine.moves(&position).collect();
            if machine.turn(&position) != crate::engine::Turn::Chance {
                for (_, weight) in &mut moves {
                    *weight = 1u32.into();
                }
            }
            let total: BigUint = moves.iter().map(|(_, weight)| weight).sum();
            for (label, weight) in moves {
                let Step { next, reward } = machine.play(&position, label);
                let add = |(question, sum): (usize, &Amount)| {
                    sum.apply(Operator::Add, &machine.earning(reward, question)).unwrap()
                };
                let earned: Vec<Amount> = earned.iter().enumerate().map(add).collect();
                let sum: &mut Fraction = match next {
                    Target::State(next) => {
                        under_way.entry((machine.canonical(next), earned)).or_default()
                    }
                    Target::Outcome(ending) => results.entry(result(ending, &earned)).or_default(),
                };
                *sum += &chance * fraction(weight, total.clone());
            }
        }
    }
    if !under_way.is_empty() {
        results.insert(Played::Unfinished, under_way.into_values().sum());
    }
    results
}

fn result(ending: Ending, earned: &[Amount]) -> Played {
    let with_earnings = |(answer, earned): (Datum, &Amount)| match answer {
        Datum::Number(number) => Datum::Number(number.apply(Operator::Add, earned).unwrap()),
        condition => condition,
    };
    match ending {
        Ending::Over(Finish { winner, answers }) => {
            Played::Over(winner, answers.into_iter().zip(earned).map(with_earnings).collect())
        }
        Ending::Excluded => Played::Excluded,
        Ending::Fault(_) => Played::Fault,
    }
}

/// How many states and moves a script has, or `None` if it has more states than `most`.
pub fn size(script: &Script, most: usize) -> Option<(usize, usize)> {
    let machine = machine(script.clone());
    let mut states = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::from_iter([
        machine.canonical(machine.start())
    ]);
    let (mut visited, mut moves) = (0, 0);
    while let Some(position) = states.get_index(visited).cloned() {
        for (label, _) in machine.moves(&position) {
            if let Target::State(next) = machine.play(&position, label).next {
                states.insert(machine.canonical(machine.mirrored(&next).unwrap_or(next)));
            }
            moves += 1;
            if states.len() > most {
                return None;
            }
        }
        visited += 1;
    }
    Some((visited, moves))
}
