//! The equations of a policy, in floats.
//!
//! In the order of an arena most moves lead to an earlier state, and often the others all lead to
//! one of a few *heads*, such as the start of a turn. Then only the heads need to be solved for.

use std::ops::Range;

use super::arena::Arena;
use super::policy::Policy;
use crate::engine::Turn;
use crate::engine::bounds::Cycle;
use crate::exact::{Budget, Interval, TooLarge};

const MOST_HEADS: usize = 3;

pub struct PolicyEquations<'a> {
    /// The policy's move in each choice.
    pub taken: Vec<usize>,
    arena: &'a Arena,
    /// For each move.
    chances: &'a [Interval],
    /// For each state, whether play never ends. It is then taken to be an exit.
    is_endless: Vec<bool>,
    heads: Option<Heads>,
    /// The heads if they are few, and else all the states.
    cycle: Cycle,
}

struct Heads {
    states: Vec<usize>,
    /// For each state, the chance that play first steps back to each head, and last that it exits.
    returns: Vec<[f64; MOST_HEADS + 1]>,
}

impl<'a> PolicyEquations<'a> {
    pub fn new(arena: &'a Arena, chances: &'a [Interval], policy: &Policy) -> Self {
        let mut is_endless = vec![false; arena.states()];
        for state in policy.endless_states() {
            is_endless[state] = true;
        }
        let taken = policy.moves.clone();
        let mut equations =
            Self { taken, arena, chances, is_endless, heads: None, cycle: Cycle::default() };
        equations.heads = equations.few_heads();
        equations.cycle = equations.cycle();
        equations
    }

    fn few_heads(&self) -> Option<Heads> {
        let mut states = Vec::new();
        let mut returns: Vec<[f64; MOST_HEADS + 1]> = Vec::with_capacity(self.arena.states());
        for state in 0..self.arena.states() {
            let mut sums = [0.0; MOST_HEADS + 1];
            sums[MOST_HEADS] = f64::from(self.is_endless[state]);
            for way in self.moves_of(state) {
                let chance = self.chances[way].middle();
                match self.arena.moves[way].to() {
                    None => sums[MOST_HEADS] += chance,
                    Some(next) if next < state => {
                        for (sum, later) in sums.iter_mut().zip(returns[next]) {
                            *sum += chance * later;
                        }
                    }
                    Some(next) => match states.iter().position(|&head| head == next) {
                        Some(head) => sums[head] += chance,
                        None if states.len() == MOST_HEADS => return None,
                        None => {
                            sums[states.len()] += chance;
                            states.push(next);
                        }
                    },
                }
            }
            returns.push(sums);
        }
        Some(Heads { states, returns })
    }

    fn cycle(&self) -> Cycle {
        let mut cycle = Cycle::default();
        if let Some(Heads { states, returns }) = &self.heads {
            for &state in states {
                let heads = (0..MOST_HEADS).map(Some).chain([None]).zip(returns[state]);
                let steps = heads.filter(|&(_, chance)| chance > 0.0);
                cycle.push_state(steps.map(|(head, chance)| (head, Interval::point(chance))));
            }
            return cycle;
        }
        for state in 0..self.arena.states() {
            let steps =
                self.moves_of(state).map(|way| (self.arena.moves[way].to(), self.chances[way]));
            cycle.push_state(steps.chain(self.is_endless[state].then_some((None, Interval::ONE))));
        }
        cycle
    }

    fn moves_of(&self, state: usize) -> Range<usize> {
        match self.arena.turn(state) {
            _ if self.is_endless[state] => 0..0,
            Turn::Chance => self.arena.moves_of(state),
            Turn::Player(_) => self.taken[state]..self.taken[state] + 1,
        }
    }

    /// What each state is worth, given what each move gains.
    pub fn solve(
        &mut self,
        gains: &[f64],
        endless: f64,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        // With heads, this is all that is gained before a step back. Else it is one step's gain.
        let mut values = Vec::with_capacity(self.arena.states());
        for state in 0..self.arena.states() {
            let term = |way: usize| {
                let next = self.arena.moves[way].to().filter(|_| self.heads.is_some());
                let later = next.and_then(|next| values.get(next)).unwrap_or(&0.0);
                self.chances[way].middle() * (gains[way] + later)
            };
            let gain = self.moves_of(state).map(term).sum();
            values.push(if self.is_endless[state] { endless } else { gain });
        }
        let Some(Heads { states, returns }) = &self.heads else {
            return self.cycle.guess_means(&values, budget);
        };
        let gains: Vec<f64> = states.iter().map(|&state| values[state]).collect();
        let heads = self.cycle.guess_means(&gains, budget)?;
        for (value, returns) in values.iter_mut().zip(returns) {
            *value += heads.iter().zip(returns).map(|(head, chance)| head * chance).sum::<f64>();
        }
        Ok(values)
    }
}
