//! A game's graph, and what its numbers stand for.

use std::collections::VecDeque;
use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::engine::{Game, Graph, Target};

/// A game's graph, and what its numbers stand for.
pub struct Explored<State, Outcome> {
    pub graph: Graph,
    /// The canonical states. Unless the graph is mirrored, their places are their numbers.
    pub states: IndexSet<State, FxBuildHasher>,
    pub outcomes: IndexSet<Outcome, FxBuildHasher>,
}

impl<State: Clone + Eq + Hash, Outcome: Eq + Hash> Explored<State, Outcome> {
    /// The number in the graph of any state of the game, if it was found.
    pub fn number(&self, game: &impl Game<State = State>, state: State) -> Option<usize> {
        let (stored, is_image) = super::stored_form(game, state);
        self.graph.state_of_row(self.states.get_index_of(&stored)?, is_image)
    }

    /// The state with this number, or else its mirror image, which has the same moves.
    pub fn state(&self, number: usize) -> &State {
        &self.states[self.graph.row_of_state(number)]
    }

    /// The moves of a shortest game from the game's start to a [fault](Game::is_fault), and that
    /// fault, if exploring stopped at one.
    pub fn fault<G>(&self, game: &G) -> Option<(Vec<G::Label>, Outcome)>
    where
        G: Game<State = State, Outcome = Outcome>,
    {
        if !self.outcomes.iter().any(|outcome| game.is_fault(outcome)) {
            return None;
        }
        let is_fault = |met| self.outcomes.get_index(met).is_some_and(|met| game.is_fault(met));
        let (mut state, mut labels) = (game.canonical(game.start()), Vec::new());
        // Labels are not stored, so each is found again by trying the moves.
        for goal in self.way_to(self.number(game, state.clone())?, is_fault)? {
            let reaches = |(label, _): (G::Label, _)| match game.play(&state, label.clone()).next {
                Target::State(next) if self.number(game, next.clone()) == Some(goal) => {
                    Some((label, next))
                }
                _ => None,
            };
            let (label, next) = game.moves(&state).find_map(reaches)?;
            labels.push(label);
            state = game.canonical(next);
        }
        let fails = |(label, _): (G::Label, _)| match game.play(&state, label.clone()).next {
            Target::Outcome(outcome) if game.is_fault(&outcome) => Some((label, outcome)),
            _ => None,
        };
        let (last, outcome) = game.moves(&state).find_map(fails)?;
        labels.push(last);
        Some((labels, outcome))
    }

    /// The states after `start` on a shortest way to one of these outcomes.
    fn way_to(&self, start: usize, is_goal: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
        let mut sources = vec![None; self.graph.states()];
        let mut pending = VecDeque::from([start]);
        let mut last = loop {
            let state = pending.pop_front()?;
            let mut is_last = false;
            for target in self.graph.targets(state) {
                match target {
                    Target::Outcome(met) => is_last |= is_goal(met),
                    Target::State(next) if sources[next].is_none() => {
                        sources[next] = Some(state);
                        pending.push_back(next);
                    }
                    Target::State(_) => {}
                }
            }
            if is_last {
                break state;
            }
        };
        let mut way = Vec::new();
        while last != start {
            way.push(last);
            last = sources[last]?;
        }
        way.reverse();
        Some(way)
    }
}
