//! Fills a graph one state at a time.

use std::ops::Range;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use num_bigint::BigUint;
use num_traits::One;
use rustc_hash::FxBuildHasher;

use super::{Edge, Effect, Graph, Mirror, StateRow, Table, Vertex};
use crate::engine::{Target, Turn};
use crate::exact::Interval;

/// The rows of a graph, which may be filled in any order.
#[derive(Clone, Default)]
pub struct GraphBuilder {
    rows: Vec<StateRow>,
    edges: Vec<Edge>,
    /// The chance of each weight out of each total, by their places, and the reward that it has.
    effects: IndexMap<(u32, u32, i64), Interval, FxBuildHasher>,
    weights: IndexSet<BigUint, FxBuildHasher>,
    bits_in_weights: u64,
    /// The place of the weight that was stored last. The next is most often the same.
    latest: usize,
}

impl GraphBuilder {
    /// The total of a row that is not filled.
    const OPEN: u32 = u32::MAX;

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// About how much memory it fills.
    pub fn bytes(&self) -> u64 {
        /// An effect or a weight, with its place in a hash table.
        const ENTRY: usize = 64;
        let fixed = size_of_val(&self.rows[..])
            + size_of_val(&self.edges[..])
            + ENTRY * (self.effects.len() + self.weights.len());
        fixed as u64 + self.bits_in_weights / 8
    }

    /// Adds a row that is still to be filled.
    pub fn open(&mut self, turn: Turn) {
        self.rows.push(StateRow { edges: 0..0, total: Self::OPEN, turn });
    }

    pub fn is_open(&self, row: usize) -> bool {
        self.rows[row].total == Self::OPEN
    }

    pub fn turn(&self, row: usize) -> Turn {
        self.rows[row].turn
    }

    /// Where each edge of a row leads, from the `first` on, with rows for states; and its chance.
    pub fn ways(&self, row: usize, first: usize) -> impl Iterator<Item = (Target, Interval)> {
        let Range { start, end } = self.rows[row].edges;
        let edges = self.edges[start as usize + first..end as usize].iter();
        edges.map(|edge| (edge.vertex.target(), self.effects[edge.effect as usize]))
    }

    /// Gives a row the target, weight and reward of each way out.
    pub fn fill<'a>(
        &mut self,
        row: usize,
        ways: impl IntoIterator<Item = (Vertex, &'a BigUint, i64)>,
        total: &BigUint,
    ) {
        let (start, whole) = (self.edges.len() as u32, self.intern(total));
        for (vertex, weight, reward) in ways {
            let key = (self.intern(weight), whole, reward);
            let entry = self.effects.entry(key);
            self.edges.push(Edge { vertex, effect: entry.index() as u32 });
            entry.or_insert_with(|| Interval::ratio(weight, total));
        }
        self.rows[row].edges = start..self.edges.len() as u32;
        self.rows[row].total = whole;
    }

    /// Adds and fills a row in which chance moves.
    pub fn push_state<'a>(
        &mut self,
        ways: impl IntoIterator<Item = (Target, &'a BigUint, i64)>,
        total: &BigUint,
    ) {
        self.open(Turn::Chance);
        let ways = ways.into_iter().map(|(target, weight, reward)| (target.into(), weight, reward));
        self.fill(self.rows() - 1, ways, total);
    }

    /// The graph, when every row is filled.
    pub fn finish(self, outcomes: usize) -> Graph {
        self.into_graph(outcomes, None, false)
    }

    /// The graph, with one more outcome for the frontier if any row is still open.
    pub fn finish_with(mut self, outcomes: usize, mirror: Option<Mirror>) -> Graph {
        let Some(first) = (0..self.rows()).find(|&row| self.is_open(row)) else {
            return self.into_graph(outcomes, mirror, false);
        };
        let one = BigUint::one();
        self.fill(first, [(Vertex::outcome(outcomes), &one, 0)], &one);
        self.rows[first].turn = Turn::Chance;
        let unexplored = self.rows[first].clone();
        for row in self.rows.iter_mut().filter(|row| row.total == Self::OPEN) {
            row.clone_from(&unexplored);
        }
        self.into_graph(outcomes + 1, mirror, true)
    }

    pub(super) fn into_graph(
        self,
        outcomes: usize,
        mirror: Option<Mirror>,
        has_frontier: bool,
    ) -> Graph {
        let Self { mut rows, mut edges, effects, weights, .. } = self;
        rows.shrink_to_fit();
        edges.shrink_to_fit();
        let rewards = effects.keys().map(|&(.., reward)| reward).collect();
        let effect = |((weight, _, _), chance)| Effect { weight, chance };
        let table = Table {
            has_choices: rows.iter().any(|row| row.turn != Turn::Chance),
            effects: effects.into_iter().map(effect).collect(),
            weights: weights.into_iter().collect(),
            rows,
            edges,
            outcomes,
            mirror,
            has_frontier,
        };
        Graph { table: Arc::new(table), rewards, played: None, deadline: None }
    }

    fn intern(&mut self, weight: &BigUint) -> u32 {
        if self.weights.get_index(self.latest) != Some(weight) {
            self.latest = self.weights.get_index_of(weight).unwrap_or_else(|| {
                self.bits_in_weights += weight.bits();
                self.weights.insert_full(weight.clone()).0
            });
        }
        self.latest as u32
    }
}
