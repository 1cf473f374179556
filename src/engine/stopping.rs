//! Games in which each move of chance ends the game, or leads to a choice of stopping or going on.

use std::hash::Hash;
use std::ops::Range;

use super::graph::{GraphBuilder, Vertex};
use super::{Explored, Graph, Strategy, Target, Turn};

/// A choice, and what the best strategy does there.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// What stopping comes to.
    pub outcome: usize,
    /// The state that going on leads to.
    pub next: usize,
    pub goes_on: bool,
}

impl<State: Clone + Eq + Hash, Outcome> Explored<State, Outcome> {
    /// Numbers the states of chance first, and keeps only those.
    pub fn with_choices_last(self) -> Self {
        let graph = &self.graph;
        let (mut order, choices): (Vec<usize>, Vec<usize>) =
            (0..graph.states()).partition(|&state| graph.turn(state) == Turn::Chance);
        let states = order.iter().map(|&state| self.states[state].clone()).collect();
        order.extend(choices);
        let mut numbers = vec![0; order.len()];
        for (number, &state) in order.iter().enumerate() {
            numbers[state] = number;
        }
        let mut builder = GraphBuilder::default();
        for (number, &state) in order.iter().enumerate() {
            let ways = graph.transitions(state).map(|way| match way.target {
                Target::State(next) => (Vertex::row(numbers[next], false), way.weight, way.reward),
                Target::Outcome(outcome) => (Vertex::outcome(outcome), way.weight, way.reward),
            });
            builder.open(graph.turn(state));
            builder.fill(number, ways, graph.total(state));
        }
        Self { graph: builder.finish(graph.outcomes()), states, outcomes: self.outcomes }
    }
}

impl Graph {
    /// The states in which the player moves, once they are [last](Explored::with_choices_last).
    pub fn choices(&self) -> Range<usize> {
        let first = (0..self.states()).find(|&state| self.turn(state) != Turn::Chance);
        first.unwrap_or(self.states())..self.states()
    }
}

impl Strategy {
    pub(super) fn decision(&self, graph: &Graph, choice: usize) -> Option<Decision> {
        let goes_on = self.option(choice) == 1;
        match [0, 1].map(|place| graph.transition(choice, place).target) {
            [Target::Outcome(outcome), Target::State(next)] => {
                Some(Decision { outcome, next, goes_on })
            }
            _ => None,
        }
    }

    /// The states of chance alone, as this strategy plays them.
    pub(super) fn stopping_chain(&self, graph: &Graph) -> Graph {
        let mut builder = GraphBuilder::default();
        for state in 0..graph.choices().start {
            let ways = graph.transitions(state).map(|way| {
                let chosen = |choice| graph.transition(choice, self.option(choice)).target;
                (way.target.state().map_or(way.target, chosen), way.weight, way.reward)
            });
            builder.push_state(ways, graph.total(state));
        }
        builder.finish(graph.outcomes())
    }
}
