//! Finds every state of a game, breadth first.

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::graph::{Deadline, GraphBuilder, Vertex};
use super::{Game, Graph, Step, Target, Turn};
use crate::exact::{Budget, TooLarge};

/// A game's graph, and what its numbers stand for.
pub struct Explored<State, Outcome> {
    pub graph: Graph,
    /// The canonical states in which chance moves.
    pub states: IndexSet<State, FxBuildHasher>,
    pub outcomes: IndexSet<Outcome, FxBuildHasher>,
}

/// Turns a game into a graph, within limits.
///
/// A player's state is not kept, so it counts towards no limit: its options are listed as soon as
/// it is met. Choices must therefore not lead round to each other with no chance between them.
pub struct Explorer<'a, G: Game> {
    game: &'a G,
    most_states: usize,
    move_cost: f64,
    /// How many of a state's latest transitions are searched for one that a move can join.
    most_searched: usize,
    builder: GraphBuilder,
    states: IndexSet<G::State, FxBuildHasher>,
    outcomes: IndexSet<G::Outcome, FxBuildHasher>,
}

impl Graph {
    /// Every state of a game that is known to have few.
    pub fn of(game: &impl Game) -> Self {
        let explored = Explorer::new(game, game.start()).explore(&mut Budget::unlimited());
        explored.expect("there is no limit").graph
    }
}

impl<'a, G: Game> Explorer<'a, G> {
    /// The rough nanoseconds that it takes to note where a move leads.
    const BOOKKEEPING: f64 = 400.0;
    /// Merging like moves only saves room, so a long row is not searched through.
    const MOST_SEARCHED: usize = 128;

    /// Explores from a state in which chance moves.
    pub fn new(game: &'a G, start: G::State) -> Self {
        Self {
            game,
            most_states: usize::MAX,
            move_cost: Self::BOOKKEEPING,
            most_searched: Self::MOST_SEARCHED,
            builder: GraphBuilder::default(),
            states: IndexSet::from_iter([game.canonical(start)]),
            outcomes: game.outcomes().into_iter().collect(),
        }
    }

    pub fn most_states(self, most_states: usize) -> Self {
        Self { most_states, ..self }
    }

    /// For rules that take about so many nanoseconds to make a move.
    pub fn move_cost(self, nanoseconds: f64) -> Self {
        Self { move_cost: Self::BOOKKEEPING + nanoseconds, ..self }
    }

    /// Gives each move a transition of its own, even where several act alike.
    pub fn without_merging(self) -> Self {
        Self { most_searched: 0, ..self }
    }

    pub fn explore(
        mut self,
        budget: &mut Budget,
    ) -> Result<Explored<G::State, G::Outcome>, TooLarge> {
        self.search(usize::MAX, budget)?;
        let graph = self.builder.finish(self.outcomes.len());
        Ok(Explored { graph, states: self.states, outcomes: self.outcomes })
    }

    /// Explores a game of chance that ends after `steps` at the latest, where `last_move` gives
    /// the outcome and reward of that step. The weights of every state must have the same total.
    pub fn explore_to_deadline(
        mut self,
        steps: usize,
        last_move: impl Fn(&G::State, G::Label) -> (G::Outcome, i64),
        budget: &mut Budget,
    ) -> Result<Explored<G::State, G::Outcome>, TooLarge> {
        self.search(steps - 1, budget)?;
        let mut graph = self.builder.finish(self.outcomes.len());
        let (mut last_step, mut ways) = (GraphBuilder::default(), Vec::new());
        for state in &self.states {
            for (label, weight) in self.game.moves(state) {
                budget.spend(self.move_cost).map_err(|_| TooLarge::Moves)?;
                let (outcome, reward) = last_move(state, label);
                let outcome = self.outcomes.insert_full(outcome).0;
                ways.push((Vertex::Outcome(outcome as u32), weight, reward));
            }
            add_state(&mut last_step, &mut ways);
        }
        let last_step = last_step.finish(self.outcomes.len());
        graph.deadline = Some(Box::new(Deadline { steps, last_step }));
        Ok(Explored { graph, states: self.states, outcomes: self.outcomes })
    }

    /// A state that takes `depth` steps to reach is given no way out.
    fn search(&mut self, mut depth: usize, budget: &mut Budget) -> Result<(), TooLarge> {
        let (mut ways, mut first_deeper) = (Vec::new(), 1);
        while let Some(state) = self.states.get_index(self.builder.states()).cloned() {
            if self.states.len() > self.most_states {
                return Err(TooLarge::States { limit: self.most_states });
            }
            if self.builder.states() == first_deeper {
                (depth, first_deeper) = (depth - 1, self.states.len());
            }
            if depth > 0 {
                self.list_ways(&state, &mut ways, budget)?;
            }
            add_state(&mut self.builder, &mut ways);
        }
        Ok(())
    }

    /// Follows each move of chance, and merges those that act alike.
    fn list_ways(
        &mut self,
        state: &G::State,
        ways: &mut Vec<(Vertex, BigUint, i64)>,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        for (label, weight) in self.game.moves(state) {
            budget.spend(self.move_cost).map_err(|_| TooLarge::Moves)?;
            let (vertex, reward) = self.follow(state, label);
            let mut latest = ways.iter_mut().rev().take(self.most_searched);
            match latest.find(|way| (way.0, way.2) == (vertex, reward)) {
                Some((_, known, _)) => *known += weight,
                None => ways.push((vertex, weight, reward)),
            }
        }
        Ok(())
    }

    /// Makes a move, and numbers what it leads to.
    fn follow(&mut self, state: &G::State, label: G::Label) -> (Vertex, i64) {
        let game = self.game;
        let Step { next, reward } = game.play(state, label);
        let vertex = match next {
            Target::Outcome(outcome) => {
                Vertex::Outcome(self.outcomes.insert_full(outcome).0 as u32)
            }
            Target::State(next) if game.turn(&next) == Turn::Chance => {
                Vertex::State(self.states.insert_full(game.canonical(next)).0 as u32)
            }
            Target::State(choice) => {
                let options: Vec<(Vertex, i64)> =
                    game.moves(&choice).map(|(option, _)| self.follow(&choice, option)).collect();
                self.builder.push_choice(&options)
            }
        };
        (vertex, reward)
    }
}

/// Leaves `ways` empty, so that its memory serves the next state.
fn add_state(builder: &mut GraphBuilder, ways: &mut Vec<(Vertex, BigUint, i64)>) {
    let total = ways.iter().map(|(_, weight, _)| weight).sum();
    builder
        .push_state(ways.iter().map(|(vertex, weight, reward)| (*vertex, weight, *reward)), &total);
    ways.clear();
}
