//! Sparse Gaussian elimination in floats, a little at a time.
//!
//! A state is eliminated by sending each step that leads to it on to where it leads. The next is
//! always the one that makes fewest new steps (Markowitz's rule), and a pivot is the sum of the
//! chances of leaving, so nothing is ever subtracted (Grassmann, Taksar and Heyman).

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;
use std::ops::Range;

use crate::exact::{Budget, TooLarge};

/// Some states, of which more and more are eliminated. The default is one that was given up.
#[derive(Default)]
pub struct Elimination {
    nodes: Vec<Node>,
    /// The states that are left, by how many steps each would have made when it was last looked at.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    pivots: Vec<Pivot>,
    /// For each pivot in turn, the steps that led to it: from where, and with what chance.
    inward: Vec<(u32, f64)>,
    /// For each state, its place in the row that is being changed.
    places: Vec<Option<u32>>,
    steps: usize,
}

#[derive(Clone, Default)]
struct Node {
    /// Its steps to other states that are left, or that were when it was eliminated.
    row: Vec<(u32, f64)>,
    exit: f64,
    /// The states that have had a step to it, and how many of them are left.
    sources: Vec<u32>,
    ways_in: u32,
    is_eliminated: bool,
}

struct Pivot {
    state: usize,
    leaving: f64,
    inward: Range<usize>,
}

impl Elimination {
    /// With more steps than this, it is given up to spare memory. A state counts as several.
    const MOST_STEPS: usize = 4_000_000;
    const STEPS_A_STATE: usize = 8;
    /// The rough nanoseconds that it takes to change one entry of a row, and to begin on a row.
    const ENTRY: f64 = 3.0;
    const ROW: f64 = 60.0;

    /// Each row is a state's steps to the others, and its chance of leaving them all.
    pub fn new(
        rows: impl ExactSizeIterator<Item = (impl Iterator<Item = (u32, f64)>, f64)>,
        steps: usize,
    ) -> Self {
        let states = rows.len();
        if steps + Self::STEPS_A_STATE * states > Self::MOST_STEPS {
            return Self::default();
        }
        let mut all = Self {
            nodes: vec![Node::default(); states],
            places: vec![None; states],
            steps: Self::STEPS_A_STATE * states,
            ..Self::default()
        };
        for (state, (row, exit)) in rows.enumerate() {
            all.add_steps(state, row);
            all.nodes[state].exit = exit;
        }
        all.queue = (0..states as u32).map(|state| all.ticket(state)).collect();
        all
    }

    pub fn is_done(&self) -> bool {
        !self.nodes.is_empty() && self.pivots.len() == self.nodes.len()
    }

    /// Eliminates states until it has done about so much work.
    pub fn advance(&mut self, mut allowance: f64, budget: &mut Budget) -> Result<(), TooLarge> {
        while allowance > 0.0
            && let Some(ticket @ Reverse((_, state))) = self.queue.pop()
        {
            if self.nodes[state as usize].is_eliminated {
                continue;
            }
            if self.ticket(state) < ticket {
                self.queue.push(self.ticket(state));
                continue;
            }
            let Reverse((new_steps, _)) = self.ticket(state);
            if self.steps as u64 + new_steps > Self::MOST_STEPS as u64 {
                *self = Self::default();
                break;
            }
            let cost = self.eliminate(state as usize);
            budget.spend(cost)?;
            allowance -= cost;
        }
        Ok(())
    }

    /// For each state, all that passes through it, given what enters at each. It must be done.
    pub fn visits(&self, mut amounts: Vec<f64>, budget: &mut Budget) -> Result<Vec<f64>, TooLarge> {
        budget.spend(Self::ENTRY * self.steps as f64)?;
        for &Pivot { state, leaving, .. } in &self.pivots {
            spread(amounts[state] / leaving, &self.nodes[state].row, &mut amounts);
        }
        for Pivot { state, leaving, inward } in self.pivots.iter().rev() {
            let returning = gather(&self.inward[inward.clone()], &amounts);
            amounts[*state] = (amounts[*state] + returning) / leaving;
        }
        Ok(amounts)
    }

    /// From each state, the mean of all that is gained, given what each visit to each gains.
    pub fn means(&self, mut amounts: Vec<f64>, budget: &mut Budget) -> Result<Vec<f64>, TooLarge> {
        budget.spend(Self::ENTRY * self.steps as f64)?;
        for Pivot { state, leaving, inward } in &self.pivots {
            let passing = amounts[*state] / leaving;
            spread(passing, &self.inward[inward.clone()], &mut amounts);
        }
        for &Pivot { state, leaving, .. } in self.pivots.iter().rev() {
            amounts[state] = (amounts[state] + gather(&self.nodes[state].row, &amounts)) / leaving;
        }
        Ok(amounts)
    }

    fn ticket(&self, state: u32) -> Reverse<(u64, u32)> {
        let Node { row, ways_in, .. } = &self.nodes[state as usize];
        Reverse((row.len() as u64 * u64::from(*ways_in), state))
    }

    /// Gives the work that it took.
    fn eliminate(&mut self, state: usize) -> f64 {
        let Node { row, exit, sources, .. } = mem::take(&mut self.nodes[state]);
        let leaving = exit + row.iter().map(|&(_, chance)| chance).sum::<f64>();
        let start = self.inward.len();
        let mut cost = Self::ROW * (row.len() + 1) as f64;
        for source in sources {
            let node = &mut self.nodes[source as usize];
            if node.is_eliminated {
                continue;
            }
            let place = node.row.iter().position(|&(next, _)| next as usize == state);
            let (_, chance) = node.row.swap_remove(place.expect("a source has such a step"));
            let share = chance / leaving;
            node.exit += share * exit;
            cost += Self::ROW + Self::ENTRY * (node.row.len() + row.len()) as f64;
            self.inward.push((source, chance));
            self.add_steps(source as usize, row.iter().map(|&(next, on)| (next, share * on)));
        }
        for &(next, _) in &row {
            self.nodes[next as usize].ways_in -= 1;
            self.queue.push(self.ticket(next));
        }
        self.pivots.push(Pivot { state, leaving, inward: start..self.inward.len() });
        self.nodes[state] = Node { row, is_eliminated: true, ..Node::default() };
        cost
    }

    /// A step from a state to itself is left out: it only delays the walk.
    fn add_steps(&mut self, state: usize, steps: impl Iterator<Item = (u32, f64)>) {
        let mut row = mem::take(&mut self.nodes[state].row);
        for (place, &(next, _)) in row.iter().enumerate() {
            self.places[next as usize] = Some(place as u32);
        }
        for (next, chance) in steps.filter(|&(next, _)| next as usize != state) {
            if let Some(place) = self.places[next as usize] {
                row[place as usize].1 += chance;
                continue;
            }
            self.places[next as usize] = Some(row.len() as u32);
            row.push((next, chance));
            let node = &mut self.nodes[next as usize];
            node.sources.push(state as u32);
            node.ways_in += 1;
            self.steps += 1;
        }
        for &(next, _) in &row {
            self.places[next as usize] = None;
        }
        self.nodes[state].row = row;
    }
}

fn spread(amount: f64, steps: &[(u32, f64)], amounts: &mut [f64]) {
    for &(other, chance) in steps {
        amounts[other as usize] += amount * chance;
    }
}

fn gather(steps: &[(u32, f64)], amounts: &[f64]) -> f64 {
    steps.iter().map(|&(other, chance)| amounts[other as usize] * chance).sum()
}
