use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::{Advance, Process};
use crate::chance::Symbol;
use crate::exact::{Chain, ChainTooLarge, Target, Transition};

/// A process as a chain, with its states numbered breadth first.
pub struct Explored<P: Process> {
    /// A state's transitions are in the order of the symbols that first take them.
    pub chain: Chain,
    pub states: IndexSet<P::State, FxBuildHasher>,
}

impl<P: Process> Explored<P> {
    /// Every state that can come up, unless there are more than `limit`.
    pub fn new(process: &P, limit: usize) -> Result<Self, ChainTooLarge> {
        Self::starting_at(process, process.start(), limit)
    }

    /// The same for a game under way.
    pub fn starting_at(process: &P, start: P::State, limit: usize) -> Result<Self, ChainTooLarge> {
        let chain =
            Chain { transitions: Vec::new(), totals: Vec::new(), outcomes: process.outcomes() };
        let mut explored = Self { chain, states: IndexSet::default() };
        explored.states.insert(start);
        let (mut choices, mut drawn) = (Vec::new(), Vec::new());
        while let Some(state) = explored.states.get_index(explored.chain.states()).cloned() {
            if explored.states.len() > limit {
                return Err(ChainTooLarge::States { limit });
            }
            choices.splice(.., (0..process.draws()).map(|draw| process.choices(&state, draw)));
            let transitions = explored.leave(process, &state, &choices, &mut drawn);
            explored.chain.totals.push(transitions.iter().map(|way| &way.weight).sum());
            explored.chain.transitions.push(transitions);
        }
        Ok(explored)
    }

    /// `drawn` is room for the symbols of one step.
    fn leave(
        &mut self,
        process: &P,
        state: &P::State,
        choices: &[Vec<(Symbol, u64)>],
        drawn: &mut Vec<Symbol>,
    ) -> Vec<Transition> {
        let mut transitions = Vec::<Transition>::new();
        // The digits of each number pick a choice for each draw.
        for mut combination in 0..choices.iter().map(Vec::len).product() {
            let mut weight = BigUint::from(1u32);
            drawn.clear();
            for choices in choices {
                let (symbol, symbol_weight) = choices[combination % choices.len()];
                combination /= choices.len();
                drawn.push(symbol);
                weight *= symbol_weight;
            }
            let Advance { target, reward } = process.step(state, drawn);
            let target = match target {
                Target::State(next) => Target::State(self.states.insert_full(next).0),
                Target::Outcome(outcome) => Target::Outcome(outcome),
            };
            match transitions
                .iter_mut()
                .find(|known| (known.target, known.reward) == (target, reward))
            {
                Some(known) => known.weight += weight,
                None => transitions.push(Transition { target, weight, reward }),
            }
        }
        transitions
    }
}
