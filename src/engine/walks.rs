//! Follows a Markov chain for a number of steps.

use std::mem;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::{Graph, Transition};
use crate::exact::{Count, Factor, Radix, TooLarge, Weight};

/// All the walks through a graph with no choices, carried forward one step at a time.
///
/// A float weighs a walk by its chance. A whole number weighs it by the product of its weights,
/// which draws from a source, or from a bag, put over one denominator for each number of steps.
pub struct Walks<W> {
    /// The place that each transition leads to. A state's last is one that no other leads to, if any.
    moves: Vec<(usize, Factor)>,
    exits: Vec<Exits>,
    /// For each place, the sum of the weights that lead to it; for floats, 0.
    growths: Vec<u64>,
    /// The walks in each state, and then those that have just met each outcome.
    now: Vec<W>,
    /// Empty between steps, and kept for its memory.
    before: Vec<W>,
    /// No walk is in any other state. Where states cannot recur, these are few.
    occupied: Range<usize>,
    radix: Radix,
}

/// The ways out of one state.
struct Exits {
    moves: Range<usize>,
    /// The lowest state that they lead to, and one past the highest.
    reach: (usize, usize),
}

impl<W: Weight> Walks<W> {
    pub fn new(graph: &Graph) -> Result<Self, TooLarge> {
        Self::starting_at(graph, 0)
    }

    pub(super) fn starting_at(graph: &Graph, start: usize) -> Result<Self, TooLarge> {
        let (mut moves, mut exits) = (Vec::new(), Vec::with_capacity(graph.states()));
        let mut growths = vec![0; graph.states() + graph.outcomes()];
        for state in 0..graph.states() {
            let (first, mut reach) = (moves.len(), (usize::MAX, 0));
            for transition in graph.transitions(state) {
                let place = graph.place(transition.target);
                let factor = Self::factor(transition)?;
                growths[place] = factor.weight.saturating_add(growths[place]);
                if place < graph.states() {
                    reach = (reach.0.min(place), reach.1.max(place + 1));
                }
                moves.push((place, factor));
            }
            exits.push(Exits { moves: first..moves.len(), reach });
        }
        for exits in &exits {
            let moves = &mut moves[exits.moves.clone()];
            if let Some(alone) = moves.iter().position(|&(place, _)| growths[place] == 1) {
                moves[alone..].rotate_left(1);
            }
        }
        let before = vec![W::default(); growths.len()];
        let mut now = before.clone();
        now[start] = W::one();
        // Two weights must also have room to be added.
        let growth = growths.iter().copied().fold(2, u64::max);
        let radix = Radix::with_room_for(growth).ok_or(TooLarge::Weights)?;
        Ok(Self { moves, exits, growths, now, before, occupied: start..start + 1, radix })
    }

    fn factor(Transition { weight, chance, reward, .. }: Transition) -> Result<Factor, TooLarge> {
        if W::IS_WHOLE {
            let weight = weight.to_u64().ok_or(TooLarge::Weights)?;
            return Ok(Factor { weight, reward, ..Factor::ONE });
        }
        Ok(Factor { weight: 0, chance: chance.middle(), reward })
    }

    pub fn step(&mut self) {
        mem::swap(&mut self.now, &mut self.before);
        let (states, occupied) = (self.exits.len(), self.occupied.clone());
        self.before[states..].iter_mut().for_each(W::clear);
        let (mut lowest, mut end) = (usize::MAX, 0);
        for (walks, exits) in self.before[occupied.clone()].iter_mut().zip(&self.exits[occupied]) {
            if walks.is_empty() {
                continue;
            }
            let moves = &self.moves[exits.moves.clone()];
            for (index, &(place, factor)) in moves.iter().enumerate() {
                // Along a long pattern most walks only move, which needs no copy and no carry.
                if index + 1 == moves.len() && self.growths[place] == 1 && factor.reward == 0 {
                    mem::swap(&mut self.now[place], walks);
                } else {
                    self.now[place].add(walks, factor);
                }
            }
            // Here it is still in the cache, as it would not be for a pass of its own.
            walks.clear();
            (lowest, end) = (lowest.min(exits.reach.0), end.max(exits.reach.1));
        }
        self.occupied = lowest.min(end)..end;
        for place in self.occupied.clone().chain(states..self.now.len()) {
            if self.growths[place] > 1 {
                self.now[place].carry(self.radix);
            }
        }
    }

    /// For each outcome, the walks that meet it if the next step is the last before a deadline.
    pub(super) fn finish(&self, last_step: &Graph) -> Result<Vec<W>, TooLarge> {
        let mut ended = vec![W::default(); last_step.outcomes()];
        for state in self.occupied.clone().filter(|&state| !self.now[state].is_empty()) {
            for transition in last_step.transitions(state) {
                let walks = &mut ended[last_step.place(transition.target) - last_step.states()];
                walks.add(&self.now[state], Self::factor(transition)?);
                walks.carry(self.radix);
            }
        }
        Ok(ended)
    }

    pub fn by_state(&self) -> &[W] {
        &self.now[..self.exits.len()]
    }

    /// For each outcome, the walks that met it on the latest step.
    pub fn just_ended(&self) -> &[W] {
        &self.now[self.exits.len()..]
    }

    /// All the walks that have not ended.
    pub fn under_way(&self) -> W {
        let mut all = W::default();
        for walks in &self.now[self.occupied.clone()] {
            all.add(walks, Factor::ONE);
            all.carry(self.radix);
        }
        all
    }

    /// The number that one of the counts of these walks stands for.
    pub fn value(&self, count: &Count) -> BigInt {
        count.value(self.radix)
    }
}
