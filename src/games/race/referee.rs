use std::slice;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Coins, Race, RaceEnding, Ties};
use crate::chance::{Generator, Symbol};
use crate::engine::{Game, Step, Target};
use crate::pattern::{Automaton, AutomatonStep, Matches, StateId};

/// All that matters about the flips so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RacePosition {
    /// The state of each lane's automaton.
    lanes: [StateId; Matches::CAPACITY],
    /// In turns, how many players have flipped in this round.
    turn: u8,
}

impl RacePosition {
    pub const START: Self = Self { lanes: [StateId::START; Matches::CAPACITY], turn: 0 };

    pub fn lane(self, lane: usize) -> StateId {
        self.lanes[lane]
    }

    pub fn turn(self) -> usize {
        self.turn.into()
    }
}

/// What a flip leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flip {
    Continues(RacePosition),
    Ends(RaceEnding),
}

/// Applies the rules of a race, one flip at a time. As a game, its reward counts the flips, and
/// a step is a whole round, so that taking turns needs no more states than flipping together.
pub struct Referee<'a> {
    race: &'a Race,
    lanes: Vec<Automaton>,
}

impl<'a> Referee<'a> {
    pub fn new(race: &'a Race) -> Self {
        let lanes = match race.coins {
            Coins::Shared => vec![Automaton::new(&race.patterns, &race.source)],
            Coins::Own | Coins::Turns => race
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

    /// Plays one flip, which has a symbol for each of [`Race::movers`].
    pub fn flip(&self, position: RacePosition, symbols: &[Symbol]) -> Flip {
        if self.race.is_in_turns() {
            self.take_turn(position, symbols[0])
        } else {
            self.flip_together(position, symbols)
        }
    }

    fn flip_together(&self, position: RacePosition, symbols: &[Symbol]) -> Flip {
        let lanes = self.lanes.iter().zip(position.lanes).zip(symbols);
        self.judge(lanes.map(|((automaton, state), &symbol)| automaton.step(state, symbol)))
    }

    fn take_turn(&self, mut position: RacePosition, symbol: Symbol) -> Flip {
        let player = position.turn();
        let step = self.lanes[player].step(position.lanes[player], symbol);
        position.lanes[player] = step.next;
        position.turn = ((player + 1) % self.lanes.len()) as u8;
        if step.matches.is_empty() {
            Flip::Continues(position)
        } else {
            Flip::Ends(RaceEnding::Win(player))
        }
    }

    /// Takes the turns that are left, given a symbol for every lane, and counts those taken.
    fn finish_round(&self, position: RacePosition, symbols: &[Symbol]) -> (Flip, i64) {
        let (mut flip, mut turns) = (Flip::Continues(position), 0);
        for &symbol in &symbols[position.turn()..] {
            let Flip::Continues(position) = flip else { break };
            (flip, turns) = (self.take_turn(position, symbol), turns + 1);
        }
        (flip, turns)
    }

    /// Rules on a whole round: one step in each lane.
    pub fn judge(&self, steps: impl IntoIterator<Item = AutomatonStep>) -> Flip {
        let mut next = RacePosition::START;
        let mut finishers = Matches::NONE;
        for (lane, step) in steps.into_iter().enumerate() {
            next.lanes[lane] = step.next;
            // A shared lane is lane 0 and has every pattern; an own lane has only pattern 0.
            for pattern in step.matches.patterns() {
                finishers = finishers | Matches::only(lane + pattern);
            }
        }
        let Some(first) = finishers.patterns().next() else { return Flip::Continues(next) };
        if self.race.is_in_turns() {
            return Flip::Ends(RaceEnding::Win(first));
        }
        match (finishers.sole(), self.race.ties) {
            (Some(player), _) => Flip::Ends(RaceEnding::Win(player)),
            (None, Ties::Draw) => Flip::Ends(RaceEnding::Tie),
            (None, Ties::Restart) => Flip::Continues(RacePosition::START),
            (None, Ties::Continue) => Flip::Continues(next),
        }
    }
}

impl Game for Referee<'_> {
    type State = RacePosition;
    /// A symbol for each lane.
    type Label = [Symbol; Matches::CAPACITY];
    type Outcome = usize;

    fn start(&self) -> RacePosition {
        RacePosition::START
    }

    fn moves(&self, position: &RacePosition) -> impl Iterator<Item = (Self::Label, BigUint)> {
        let by_lane: Vec<Vec<(Symbol, u64)>> = (self.lanes.iter().zip(position.lanes))
            .map(|(automaton, state)| automaton.distinct_symbols(state, self.race.source.urn()))
            .collect();
        // The digits of each number pick a symbol for each lane.
        (0..by_lane.iter().map(Vec::len).product()).map(move |mut number: usize| {
            let (mut round, mut weight) = ([Symbol::new(0); _], BigUint::from(1u32));
            for (symbol, distinct) in round.iter_mut().zip(&by_lane) {
                let (own, own_weight) = distinct[number % distinct.len()];
                number /= distinct.len();
                *symbol = own;
                weight *= own_weight;
            }
            (round, weight)
        })
    }

    fn play(&self, &position: &RacePosition, round: Self::Label) -> Step<RacePosition, usize> {
        let symbols = &round[..self.lanes.len()];
        let (flip, reward) = if self.race.is_in_turns() {
            self.finish_round(position, symbols)
        } else {
            (self.flip_together(position, symbols), 1)
        };
        let next = match flip {
            Flip::Continues(next) => Target::State(next),
            Flip::Ends(ending) => Target::Outcome(self.race.outcome(ending)),
        };
        Step { next, reward }
    }

    fn draw(&self, _: &RacePosition, generator: &mut Generator) -> Self::Label {
        let mut round = [Symbol::new(0); _];
        round[..self.lanes.len()].fill_with(|| self.race.source.draw(generator));
        round
    }

    fn outcomes(&self) -> Vec<usize> {
        (0..=self.race.outcome(RaceEnding::Tie)).collect()
    }
}
