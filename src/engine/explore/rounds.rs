//! Explores a game that may have endlessly many states, until what is left hardly matters.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Explored, Explorer};
use crate::engine::{Components, Game, Graph, Target};
use crate::exact::{Budget, TooLarge};

/// About how likely play is to come to each row, if it never goes back and a player takes every
/// option. It only guides the search, and proves nothing.
struct Likelihoods(Vec<f64>);

impl<G: Game> Explorer<'_, G> {
    /// The work of the first round. A game that is explored within it can have exact answers.
    const FIRST_ROUND: f64 = 30e6;
    /// All the work so far grows by this factor in each round.
    const GROWTH: f64 = 4.0;
    /// A frontier that is likelier than this leaves no chance with six digits.
    const WORTH_ASKING: f64 = 2e-5;
    /// Where the frontier is less likely than this, it pays to follow its likeliest states.
    const WORTH_STEERING: f64 = 0.1;

    /// Explores every state, or so many that `is_enough` is content with a graph that has a
    /// [frontier](Graph::frontier). That is asked after each round in which the frontier looks
    /// unlikely, and may spend twice what exploring has.
    pub fn explore_in_rounds(
        mut self,
        budget: &mut Budget,
        mut is_enough: impl FnMut(&Graph, &IndexSet<G::Outcome, FxBuildHasher>, &mut Budget) -> bool,
    ) -> Result<Explored<G::State, G::Outcome>, TooLarge> {
        let (mut goal, mut guide) = (Self::FIRST_ROUND.min(budget.left() / Self::GROWTH), None);
        loop {
            let round = self.round(goal, guide, budget);
            if self.has_fault {
                self.seek_nearer_fault(budget);
                return Ok(self.finish());
            }
            if round.is_ok() && self.open_rows().next().is_none() {
                return Ok(self.finish());
            }
            self.refuse_long_walk()?;
            let likelihoods = self.likelihoods();
            let frontier: f64 = self.open_rows().map(|row| likelihoods.0[row]).sum();
            if frontier < Self::WORTH_ASKING && round != Err(TooLarge::Moves) {
                let mirror = self.mirror();
                let graph = self.builder.clone().finish_with(self.outcomes.len(), mirror);
                let ask = |budget: &mut Budget| is_enough(&graph, &self.outcomes, budget);
                if budget.within(2.0 * self.work, ask) {
                    return Ok(Explored { graph, states: self.states, outcomes: self.outcomes });
                }
            }
            round?;
            guide = (frontier < Self::WORTH_STEERING).then_some(likelihoods);
            goal = Self::GROWTH * self.work.max(Self::BOOKKEEPING);
        }
    }

    /// Explores until all the work so far reaches a goal. A guide may be wrong, so it has only half
    /// of the round, and the rest takes the rows in order.
    fn round(
        &mut self,
        goal: f64,
        guide: Option<Likelihoods>,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        if let Some(likelihoods) = guide {
            self.follow_likeliest(self.work.midpoint(goal), likelihoods, budget)?;
        }
        let mut row = 0;
        while row < self.builder.rows() && self.work <= goal && !self.has_fault {
            if self.builder.is_open(row) {
                self.expand(row, budget)?;
            }
            row += 1;
        }
        Ok(())
    }

    fn follow_likeliest(
        &mut self,
        goal: f64,
        mut likelihoods: Likelihoods,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        let mut queue: BinaryHeap<_> =
            self.open_rows().map(|row| likelihoods.ticket(row)).collect();
        while self.work < goal
            && !self.has_fault
            && let Some((_, Reverse(row))) = queue.pop()
        {
            if !self.builder.is_open(row) {
                continue;
            }
            self.expand(row, budget)?;
            likelihoods.0.resize(self.builder.rows(), 0.0);
            for (next, chance) in self.steps(row).filter(|&(next, _)| self.builder.is_open(next)) {
                likelihoods.pass_on(row, next, chance);
                queue.push(likelihoods.ticket(next));
            }
        }
        Ok(())
    }

    /// A guided search may have passed over a shorter way to a fault, so it goes back for the rows
    /// that are nearer the start, as far as its limits allow.
    fn seek_nearer_fault(&mut self, budget: &mut Budget) {
        let (mut met, mut visited) = (IndexSet::<usize, FxBuildHasher>::from_iter([0]), 0);
        self.has_fault = false;
        while let Some(&row) = met.get_index(visited) {
            visited += 1;
            if self.builder.is_open(row) && self.expand(row, budget).is_err() {
                return;
            }
            for (target, _) in self.builder.ways(row, 0) {
                match target {
                    Target::Outcome(end) if self.game.is_fault(&self.outcomes[end]) => return,
                    Target::Outcome(_) => {}
                    Target::State(next) => _ = met.insert(next),
                }
            }
        }
    }

    /// Fails once play is seen to wander among very many states that all lead to each other, of
    /// which few are new. Then the frontier shrinks too slowly, and even if the states came to an
    /// end, they would mix too slowly to be solved.
    fn refuse_long_walk(&self) -> Result<(), TooLarge> {
        const MOST_STATES: usize = 1 << 17;
        const ROWS_FOR_EACH_OPEN: usize = 100;
        let rows = self.builder.rows();
        if rows <= MOST_STATES || ROWS_FOR_EACH_OPEN * self.open_rows().count() > rows {
            return Ok(());
        }
        let successors =
            |row, first| self.builder.ways(row, first).map(|(target, _)| target.state());
        match Components::new(rows, 0..1, successors).iter().map(<[u32]>::len).max() {
            Some(states) if states > MOST_STATES => Err(TooLarge::Cycle { states }),
            _ => Ok(()),
        }
    }

    fn likelihoods(&self) -> Likelihoods {
        let mut likelihoods = Likelihoods(vec![0.0; self.builder.rows()]);
        likelihoods.0[0] = 1.0;
        for row in 0..self.builder.rows() {
            let is_ahead = |next: usize| next > row || self.builder.is_open(next);
            for (next, chance) in self.steps(row).filter(|&(next, _)| is_ahead(next)) {
                likelihoods.pass_on(row, next, chance);
            }
        }
        likelihoods
    }

    fn open_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.builder.rows()).filter(|&row| self.builder.is_open(row))
    }

    /// The rows that a row leads to, with their chances.
    fn steps(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let ways = self.builder.ways(row, 0);
        ways.filter_map(|(target, chance)| Some((target.state()?, chance.middle())))
    }
}

impl Likelihoods {
    fn pass_on(&mut self, row: usize, next: usize, chance: f64) {
        self.0[next] = (self.0[next] + self.0[row] * chance).min(1.0);
    }

    /// Floats that are not negative have the order of their bits. Of equals, the earlier goes first.
    fn ticket(&self, row: usize) -> (u64, Reverse<usize>) {
        (self.0[row].to_bits(), Reverse(row))
    }
}
