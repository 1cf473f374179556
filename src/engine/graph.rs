//! An explored game in compressed rows, and what can be read from its shape alone.

use std::ops::Range;

use indexmap::IndexSet;
use num_bigint::BigUint;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxBuildHasher;

use super::Target;
use crate::exact::{Fraction, fraction};

/// The states of a game and the transitions between them. Play starts in state 0.
///
/// The states in which chance moves come first, numbered outwards from the start, and then the
/// player's choices. A graph with no choices is a Markov chain.
///
/// ```
/// # use penney_arcade::internals::*;
/// let coin = Source::fair_coin();
/// let two_heads = Pattern::from_iter([Symbol::HEADS; 2]);
/// let graph = Graph::of(&Scorer::new(&[two_heads], &coin, OnMatch::End));
///
/// // No head yet, or one. A tail leads back to the start.
/// assert_eq!(graph.states(), 2);
/// assert_eq!(graph.chance(1, Target::State(0)), fraction(1, 2));
///
/// let flips_to_come = graph.means_by_state(|_| fraction(1, 1))?;
/// assert_eq!(flips_to_come, [fraction(6, 1), fraction(4, 1)]);
/// # Ok::<(), TooLarge>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    rows: Vec<StateRow>,
    edges: Vec<Edge>,
    /// Each different weight once, since few games have many.
    weights: Vec<BigUint>,
    chance_states: usize,
    outcomes: usize,
    pub(super) deadline: Option<Box<Deadline>>,
}

/// A limit on the length of a game, which its states therefore need not count.
#[derive(Clone, Debug)]
pub(super) struct Deadline {
    pub steps: usize,
    /// The same states, with an outcome for each move that is made as the last.
    pub last_step: Graph,
}

/// A way out of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transition<'a> {
    pub target: Target,
    /// Out of its state's total, and not zero.
    pub weight: &'a BigUint,
    pub reward: i64,
}

#[derive(Clone, Debug)]
struct StateRow {
    edges: Range<u32>,
    /// The place of the state's total among the weights.
    total: u32,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    vertex: Vertex,
    /// Its place among the weights.
    weight: u32,
    reward: i64,
}

/// A target as it is stored. Choices are counted apart, since they are found among the states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Vertex {
    State(u32),
    Choice(u32),
    Outcome(u32),
}

impl Graph {
    pub fn states(&self) -> usize {
        self.rows.len()
    }

    pub fn outcomes(&self) -> usize {
        self.outcomes
    }

    /// The states in which the player moves.
    pub fn choices(&self) -> Range<usize> {
        self.chance_states..self.states()
    }

    /// In the order of the moves that first take them.
    pub fn transitions(
        &self,
        state: usize,
    ) -> impl ExactSizeIterator<Item = Transition<'_>> + Clone {
        self.edges_of(state).iter().map(|edge| Transition {
            target: match edge.vertex {
                Vertex::State(state) => Target::State(state as usize),
                Vertex::Choice(choice) => Target::State(self.chance_states + choice as usize),
                Vertex::Outcome(outcome) => Target::Outcome(outcome as usize),
            },
            weight: &self.weights[edge.weight as usize],
            reward: edge.reward,
        })
    }

    /// Every transition, with the state that it leaves.
    pub fn each_transition(&self) -> impl Iterator<Item = (usize, Transition<'_>)> {
        (0..self.states())
            .flat_map(|state| self.transitions(state).map(move |transition| (state, transition)))
    }

    /// What the weights of a state's transitions are out of.
    pub fn total(&self, state: usize) -> &BigUint {
        &self.weights[self.rows[state].total as usize]
    }

    /// The chance that one step from a state leads to this target.
    pub fn chance(&self, state: usize, target: Target) -> Fraction {
        let ways = self.transitions(state).filter(|way| way.target == target);
        ways.map(|way| fraction(way.weight.clone(), self.total(state).clone())).sum()
    }

    /// For each state, whether the game can still end from there.
    pub fn can_end(&self) -> Vec<bool> {
        self.can_reach(|target| matches!(target, Target::Outcome(_)))
    }

    /// For each state, whether some later step can lead to a goal.
    pub fn can_reach(&self, is_goal: impl Fn(Target) -> bool) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.states()];
        let mut pending = Vec::new();
        for (state, transition) in self.each_transition() {
            match transition.target {
                target if is_goal(target) => pending.push(state),
                Target::State(next) => sources[next].push(state),
                Target::Outcome(_) => {}
            }
        }
        let mut can_reach = vec![false; self.states()];
        while let Some(state) = pending.pop() {
            can_reach[state] = true;
            pending.append(&mut sources[state]);
        }
        can_reach
    }

    /// Whether play can come back to some state.
    pub fn has_cycle(&self) -> bool {
        let mut has_loop = false;
        for state in 0..self.chance_states {
            self.visit_successors(state, &mut |next| has_loop |= next == state);
        }
        has_loop || self.components().iter().flatten().any(|component| component.len() > 1)
    }

    /// The strongly connected components of the states in which chance moves, in levels: each is
    /// entered only from earlier levels.
    ///
    /// A component lists its states in the order of elimination. The factors stay sparse if those
    /// with one way in go first, from the start outwards, and then the others from the deepest back.
    pub(super) fn components(&self) -> Vec<Vec<Vec<usize>>> {
        let states = self.chance_states;
        let mut arrows = DiGraph::<(), ()>::with_capacity(states, 4 * states);
        let nodes: Vec<NodeIndex> = (0..states).map(|_| arrows.add_node(())).collect();
        let mut ways_in = vec![0; states];
        for state in 0..states {
            let mut latest = None;
            self.visit_successors(state, &mut |next| {
                if latest.replace(next) != Some(next) {
                    arrows.add_edge(nodes[state], nodes[next], ());
                }
                ways_in[next] += 1;
            });
        }
        let (mut levels, mut depths) = (Vec::new(), vec![0; states]);
        for nodes in kosaraju_scc(&arrows).into_iter().rev() {
            let depth = nodes.iter().map(|node| depths[node.index()]).max().unwrap_or(0);
            for next in nodes.iter().flat_map(|&node| arrows.neighbors(node)) {
                depths[next.index()] = depths[next.index()].max(depth + 1);
            }
            let mut component: Vec<usize> = nodes.into_iter().map(NodeIndex::index).collect();
            component.sort_unstable_by_key(|&state| {
                if ways_in[state] > 1 { usize::MAX - state } else { state }
            });
            levels.resize(levels.len().max(depth + 1), Vec::new());
            levels[depth].push(component);
        }
        levels
    }

    /// Visits each state in which chance can move next, whatever is chosen on the way.
    fn visit_successors(&self, state: usize, visit: &mut impl FnMut(usize)) {
        for edge in self.edges_of(state) {
            match edge.vertex {
                Vertex::State(next) => visit(next as usize),
                Vertex::Choice(choice) => {
                    self.visit_successors(self.chance_states + choice as usize, visit);
                }
                Vertex::Outcome(_) => {}
            }
        }
    }

    /// Where the options of a choice lead, if it has just two.
    pub(super) fn two_options(&self, choice: usize) -> Option<[Vertex; 2]> {
        let [first, second] = self.edges_of(choice) else { return None };
        Some([first.vertex, second.vertex])
    }

    /// The Markov chain that is left when each choice takes the option at the place `chosen` gives.
    pub(super) fn played_by(&self, chosen: impl Fn(usize) -> usize) -> Self {
        let mut edges = Vec::new();
        let row = |state: usize| {
            let start = edges.len() as u32;
            for mut edge in self.edges_of(state).iter().copied() {
                while let Vertex::Choice(choice) = edge.vertex {
                    let choice = self.chance_states + choice as usize;
                    let option = self.edges_of(choice)[chosen(choice)];
                    edge =
                        Edge { vertex: option.vertex, reward: edge.reward + option.reward, ..edge };
                }
                edges.push(edge);
            }
            StateRow { edges: start..edges.len() as u32, total: self.rows[state].total }
        };
        let rows = (0..self.chance_states).map(row).collect();
        Self { rows, edges, weights: self.weights.clone(), deadline: None, ..*self }
    }

    /// A target's place in a list of the states followed by the outcomes.
    pub(super) fn place(&self, target: Target) -> usize {
        match target {
            Target::State(state) => state,
            Target::Outcome(outcome) => self.states() + outcome,
        }
    }

    fn edges_of(&self, state: usize) -> &[Edge] {
        let Range { start, end } = self.rows[state].edges;
        &self.edges[start as usize..end as usize]
    }
}

/// Fills a graph one state at a time.
#[derive(Default)]
pub(super) struct GraphBuilder {
    states: Vec<StateRow>,
    choices: Vec<StateRow>,
    edges: Vec<Edge>,
    weights: IndexSet<BigUint, FxBuildHasher>,
    /// The place of the weight that was stored last. The next is most often the same.
    latest: usize,
}

impl GraphBuilder {
    /// How many states have been added in which chance moves.
    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// Adds the next state in which chance moves, with the target, weight and reward of each way out.
    pub fn push_state<'a>(
        &mut self,
        ways: impl IntoIterator<Item = (Vertex, &'a BigUint, i64)>,
        total: &BigUint,
    ) {
        let start = self.edges.len() as u32;
        for (vertex, weight, reward) in ways {
            let weight = self.intern(weight);
            self.edges.push(Edge { vertex, weight, reward });
        }
        let total = self.intern(total);
        self.states.push(StateRow { edges: start..self.edges.len() as u32, total });
    }

    /// Adds a choice, with the target and reward of each option.
    pub fn push_choice(&mut self, options: &[(Vertex, i64)]) -> Vertex {
        let (start, weight) = (self.edges.len() as u32, self.intern(&1u32.into()));
        self.edges.extend(options.iter().map(|&(vertex, reward)| Edge { vertex, weight, reward }));
        self.choices.push(StateRow { edges: start..self.edges.len() as u32, total: weight });
        Vertex::Choice(self.choices.len() as u32 - 1)
    }

    pub fn finish(self, outcomes: usize) -> Graph {
        let Self { states: mut rows, choices, edges, weights, .. } = self;
        let chance_states = rows.len();
        rows.extend(choices);
        let weights = weights.into_iter().collect();
        Graph { rows, edges, weights, chance_states, outcomes, deadline: None }
    }

    fn intern(&mut self, weight: &BigUint) -> u32 {
        if self.weights.get_index(self.latest) != Some(weight) {
            let known = self.weights.get_index_of(weight);
            self.latest = known.unwrap_or_else(|| self.weights.insert_full(weight.clone()).0);
        }
        self.latest as u32
    }
}
