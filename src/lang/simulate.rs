//! Really plays a program's games: from a table of its chain if that is small, or else move by move.

use std::rc::Rc;

use num_traits::Zero;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::datum::Datum;
use super::machine::{Ending, Machine, Position};
use crate::chance::{Counts, Generator, Sample, Tally};
use crate::engine::{Game, Graph, MultiStepTable, Sampler};
use crate::exact::{Budget, Fraction, approximate};

pub struct RulesSimulator {
    machine: Rc<Machine>,
    choose: Box<dyn Fn(&Position) -> usize>,
    table: Option<Table>,
    /// A game is given up after so many moves.
    pub most_moves: u64,
}

/// A small chain, in which only one question earns.
struct Table {
    steps: MultiStepTable,
    endings: Vec<FloatEnding>,
    earner: usize,
    /// What it earns for each reward of the table.
    unit: f64,
}

/// What some games came to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Played {
    pub games: u64,
    /// The games that could never end, or were given up.
    pub unended: u64,
    /// The games that failed a `given`.
    pub excluded: u64,
    pub faults: u64,
    /// The games that count, by their winner from 1, or 0 where there is none.
    pub winners: Tally,
    /// For each question, its values in the games that count. A condition is 1 or 0.
    pub questions: Vec<Sample>,
}

/// An ending in floats.
enum FloatEnding {
    Over { winner: usize, answers: SmallVec<[f64; 4]> },
    Excluded,
    Fault,
}

/// Adds up games. Each value is taken from the first of its question, so that a small spread among
/// large values is not lost to rounding.
struct Recorder {
    played: Played,
    winners: Vec<u64>,
    /// For each question: its first value, and the sums of the distances from it and of their squares.
    sums: Vec<(Option<f64>, f64, f64)>,
}

impl RulesSimulator {
    /// A game is also given up after about two seconds.
    const MOST_WORK: f64 = 2e9;

    /// It takes the first option of any choice.
    pub fn new(machine: Rc<Machine>) -> Self {
        Self { machine, choose: Box::new(|_| 0), table: None, most_moves: 100_000 }
    }

    /// `choose` gives the place of the option to take in a canonical position.
    pub fn choosing(self, choose: impl Fn(&Position) -> usize + 'static) -> Self {
        Self { choose: Box::new(choose), ..self }
    }

    /// Plays from a table of the game's whole chain, if one can be made. Its rewards are the machine's.
    pub fn with_chain<'a>(self, chain: &Graph, endings: impl Iterator<Item = &'a Ending>) -> Self {
        Self { table: Table::new(&self.machine, chain, endings), ..self }
    }

    pub fn play(&self, games: u32, generator: &mut Generator) -> Played {
        self.play_within(games, f64::INFINITY, generator)
    }

    /// Plays so many games, or fewer if those take more than about so many milliseconds.
    pub fn play_within(&self, games: u32, milliseconds: f64, generator: &mut Generator) -> Played {
        let questions = self.machine.program.questions.len();
        let (mut recorder, mut earned) = (Recorder::new(questions), vec![0.0; questions]);
        if let Some(Table { steps, endings, earner, unit }) = &self.table {
            steps.play(games as usize, generator, |game| {
                if let (Some((_, reward)), Some(earned)) = (game, earned.get_mut(*earner)) {
                    *earned = unit * reward as f64;
                }
                recorder.record(game.map(|(outcome, _)| &endings[outcome]), &earned);
            });
            return recorder.finish();
        }
        let (mut sampler, mut earnings) = (Sampler::new(&*self.machine, &self.choose), Vec::new());
        let rounds = self.machine.rounds_left(&self.machine.start());
        sampler.deadline = rounds.map(|rounds| (rounds as u64, Machine::in_last_round as _));
        while recorder.played.games < games.into() && sampler.work <= milliseconds * 1e6 {
            earned.fill(0.0);
            let outcome = sampler.play((self.most_moves, Self::MOST_WORK), generator, |reward| {
                let row = reward as usize * questions;
                for place in earnings.len()..row + questions {
                    let reward = ((place / questions) as u64).cast_signed();
                    earnings.push(self.machine.earning(reward, place % questions).approximate());
                }
                earned.iter_mut().zip(&earnings[row..]).for_each(|(sum, more)| *sum += more);
            });
            let ending = outcome.map(|outcome| FloatEnding::of(&sampler.outcomes[outcome]));
            recorder.record(ending.as_ref(), &earned);
        }
        recorder.finish()
    }
}

impl Table {
    fn new<'a>(
        machine: &Machine,
        chain: &Graph,
        endings: impl Iterator<Item = &'a Ending>,
    ) -> Option<Self> {
        let program = &machine.program;
        if chain.has_deadline() {
            return None;
        }
        let mut earners = (0..program.questions.len()).filter(|&question| program.earns(question));
        let earner = earners.next().unwrap_or(0);
        let (units, unit) = match earners.next() {
            Some(_) => return None,
            None if program.questions.is_empty() => (vec![0], Fraction::zero()),
            None => machine.earnings_in_units(earner, &mut Budget::new(10.0)).ok()?,
        };
        let (chain, _) = chain.map_rewards(|reward| units[reward as usize]).contracted(0);
        let (steps, endings) =
            (MultiStepTable::new(&chain)?, endings.map(FloatEnding::of).collect());
        Some(Self { steps, endings, earner, unit: approximate(&unit) })
    }
}

impl FloatEnding {
    fn of(ending: &Ending) -> Self {
        let value = |answer: &Datum| match answer {
            Datum::Number(number) => number.approximate(),
            condition => f64::from(*condition == Datum::Truth(true)),
        };
        match ending {
            Ending::Over(finish) => Self::Over {
                winner: finish.winner,
                answers: finish.answers.iter().map(value).collect(),
            },
            Ending::Excluded => Self::Excluded,
            Ending::Fault(_) => Self::Fault,
        }
    }
}

impl Recorder {
    fn new(questions: usize) -> Self {
        Self {
            played: Played::default(),
            winners: Vec::new(),
            sums: vec![(None, 0.0, 0.0); questions],
        }
    }

    #[inline]
    fn record(&mut self, ending: Option<&FloatEnding>, earned: &[f64]) {
        self.played.games += 1;
        match ending {
            None => self.played.unended += 1,
            Some(FloatEnding::Excluded) => self.played.excluded += 1,
            Some(FloatEnding::Fault) => self.played.faults += 1,
            Some(FloatEnding::Over { winner, answers }) => {
                if self.winners.len() <= *winner {
                    self.winners.resize(winner + 1, 0);
                }
                self.winners[*winner] += 1;
                for (((first, sum, squares), answer), earned) in
                    self.sums.iter_mut().zip(answers).zip(earned)
                {
                    let distance = answer + earned - *first.get_or_insert(answer + earned);
                    *sum += distance;
                    *squares += distance * distance;
                }
            }
        }
    }

    fn finish(self) -> Played {
        let Self { mut played, winners, sums } = self;
        winners
            .iter()
            .enumerate()
            .for_each(|(winner, &games)| played.winners.record(winner, games));
        let Played { games, unended, faults, .. } = played;
        let counted = played.winners.games();
        let sample = |(first, sum, squares): (Option<f64>, f64, f64)| Sample {
            games,
            unended,
            counted,
            without_value: faults,
            sum: first.unwrap_or(0.0) * counted as f64 + sum,
            squares: (squares - sum * sum / counted.max(1) as f64).max(0.0),
        };
        Played { questions: sums.into_iter().map(sample).collect(), ..played }
    }
}

impl Counts for Played {
    fn games(&self) -> u64 {
        self.games
    }

    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.unended += other.unended;
        self.excluded += other.excluded;
        self.faults += other.faults;
        self.winners.merge(&other.winners);
        self.questions.resize(self.questions.len().max(other.questions.len()), Sample::default());
        self.questions.iter_mut().zip(&other.questions).for_each(|(own, more)| own.merge(more));
    }
}
