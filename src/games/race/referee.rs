use std::slice;

use serde::{Deserialize, Serialize};

use super::{Coins, Ending, Race, Ties};
use crate::chance::{Advance, Process, Symbol, Urn};
use crate::exact::Target;
use crate::pattern::{Automaton, Matches, StateId, Step};

/// All that matters about the flips so far: the state of each lane's automaton.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Position([StateId; Matches::CAPACITY]);

impl Position {
    pub const START: Self = Self([StateId::START; Matches::CAPACITY]);

    pub fn lane(self, lane: usize) -> StateId {
        self.0[lane]
    }
}

/// What one flip of every lane leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flip {
    Continues(Position),
    Ends(Ending),
}

/// Applies the rules of a race, one flip at a time. As a process, its reward counts the flips.
pub struct Referee<'a> {
    race: &'a Race,
    lanes: Vec<Automaton>,
}

impl<'a> Referee<'a> {
    pub fn new(race: &'a Race) -> Self {
        let lanes = match race.coins {
            Coins::Shared => vec![Automaton::new(&race.patterns, &race.source)],
            Coins::Own => race
                .patterns
                .iter()
                .map(|pattern| Automaton::new(slice::from_ref(pattern), &race.source))
                .collect(),
        };
        Self { race, lanes }
    }

    pub fn lanes(&self) -> &[Automaton] {
        &self.lanes
    }

    /// Plays one symbol in each lane.
    pub fn flip(&self, position: Position, symbols: impl IntoIterator<Item = Symbol>) -> Flip {
        let lanes = self.lanes.iter().zip(position.0).zip(symbols);
        self.judge(lanes.map(|((automaton, state), symbol)| automaton.step(state, symbol)))
    }

    /// Rules on one step in each lane.
    pub fn judge(&self, steps: impl IntoIterator<Item = Step>) -> Flip {
        let mut next = Position::START;
        let mut finishers = Matches::NONE;
        for (lane, step) in steps.into_iter().enumerate() {
            next.0[lane] = step.next;
            // A shared lane is lane 0 and has every pattern; an own lane has only pattern 0.
            for pattern in step.matches.patterns() {
                finishers = finishers | Matches::only(lane + pattern);
            }
        }
        if finishers.is_empty() {
            return Flip::Continues(next);
        }
        match (finishers.sole(), self.race.ties) {
            (Some(player), _) => Flip::Ends(Ending::Win(player)),
            (None, Ties::Draw) => Flip::Ends(Ending::Tie),
            (None, Ties::Restart) => Flip::Continues(Position::START),
            (None, Ties::Continue) => Flip::Continues(next),
        }
    }
}

impl Process for Referee<'_> {
    type State = Position;

    fn start(&self) -> Position {
        Position::START
    }

    fn outcomes(&self) -> usize {
        self.race.outcome(Ending::Tie) + 1
    }

    fn urn(&self, _: &Position) -> Urn<'_> {
        self.race.source.urn()
    }

    fn draws(&self) -> usize {
        self.lanes.len()
    }

    fn step(&self, &position: &Position, drawn: &[Symbol]) -> Advance<Position> {
        let target = match self.flip(position, drawn.iter().copied()) {
            Flip::Continues(next) => Target::State(next),
            Flip::Ends(ending) => Target::Outcome(self.race.outcome(ending)),
        };
        Advance { target, reward: 1 }
    }

    fn choices(&self, position: &Position, lane: usize) -> Vec<(Symbol, u64)> {
        self.lanes[lane].distinct_symbols(position.lane(lane), self.race.source.urn())
    }
}
