//! Follows a Markov chain forwards in interval arithmetic, where its fractions would be too long.
//!
//! As in the [exact solve](super::forward), the moments of the reward go along with the chance,
//! and one pass gives them for every outcome.

mod cycle;
mod elimination;

use std::{array, mem};

use super::graph::Deadline;
use super::{Components, Graph, Midgame, Target, Transition};
use crate::exact::{Budget, Interval, TooLarge};
pub(super) use cycle::Cycle;

/// Bounds on all that arrives at the outcomes of a chain.
pub(super) struct BoundedArrivals {
    /// For each outcome, the sums of chance, chance × reward and chance × reward² over the walks
    /// that end there. The chance is just 0 if and only if no walk does.
    pub by_outcome: Vec<[Interval; 3]>,
    /// How many of those sums were worked out.
    pub orders: usize,
    /// The chance of coming to states that lead to no outcome.
    pub never: Interval,
}

/// The rough nanoseconds that it takes to carry one moment along one transition.
const CARRYING: f64 = 40.0;

impl BoundedArrivals {
    pub fn new(
        chain: &Graph,
        from: Midgame,
        orders: usize,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        match orders {
            1 => Flow::<1>::follow(chain, from, budget),
            2 => Flow::<2>::follow(chain, from, budget),
            _ => Flow::<3>::follow(chain, from, budget),
        }
    }
}

/// The moments of some walks, from order 0.
type Moments<const ORDERS: usize> = [Interval; ORDERS];

/// The walks that have reached each state and each outcome, and not yet left it.
struct Flow<const ORDERS: usize> {
    by_state: Vec<Moments<ORDERS>>,
    by_outcome: Vec<Moments<ORDERS>>,
    never: Interval,
}

impl<const ORDERS: usize> Flow<ORDERS> {
    const NONE: Moments<ORDERS> = [Interval::ZERO; ORDERS];

    fn follow(
        chain: &Graph,
        from: Midgame,
        budget: &mut Budget,
    ) -> Result<BoundedArrivals, TooLarge> {
        let deadline = chain.deadline.as_deref();
        let outcomes = deadline.map_or(chain, |deadline| &deadline.last_step).outcomes();
        let mut flow = Self {
            by_state: vec![Self::NONE; chain.states()],
            by_outcome: vec![Self::NONE; outcomes],
            never: Interval::ZERO,
        };
        flow.by_state[from.state][0] = Interval::ONE;
        match deadline {
            Some(deadline) => flow.run_to_deadline(chain, deadline, from, budget)?,
            None => flow.run_to_the_end(chain, from.state, budget)?,
        }
        let padded = |moments: &Moments<ORDERS>| {
            array::from_fn(|order| moments.get(order).copied().unwrap_or_default())
        };
        let by_outcome = flow.by_outcome.iter().map(padded).collect();
        Ok(BoundedArrivals { by_outcome, orders: ORDERS, never: flow.never })
    }

    fn run_to_the_end(
        &mut self,
        chain: &Graph,
        start: usize,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        let components = chain.components_from(start);
        let mut ranks = vec![0; chain.states()];
        for component in components.iter().rev() {
            let first = component[0] as usize;
            if component.len() == 1 && chain.targets(first).all(|to| to != Target::State(first)) {
                budget.spend(Self::cost(chain, first))?;
                let walks = self.by_state[first];
                chain.transitions(first).for_each(|way| self.carry(walks, way));
            } else {
                self.pass_through(chain, &components, component, &mut ranks, budget)?;
            }
        }
        Ok(())
    }

    /// Carries on what has entered a component with a cycle. `ranks` is room to number its states.
    fn pass_through(
        &mut self,
        chain: &Graph,
        components: &Components,
        component: &[u32],
        ranks: &mut [u32],
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        // In this order most transitions lead to a later state, so one sweep carries walks far.
        let states: Vec<usize> = component.iter().rev().map(|&state| state as usize).collect();
        budget.spend(3.0 * states.iter().map(|&state| Self::cost(chain, state)).sum::<f64>())?;
        for (rank, &state) in states.iter().enumerate() {
            ranks[state] = rank as u32;
        }
        let rank = |target: Target| match target {
            Target::State(next) if components.of(next) == components.of(states[0]) => {
                Some(ranks[next] as usize)
            }
            _ => None,
        };
        let mut cycle = Cycle::default();
        for &state in &states {
            cycle.push_state(chain.transitions(state).map(|way| (rank(way.target), way.chance)));
        }
        if cycle.is_closed() {
            self.never += states.iter().map(|&state| self.by_state[state][0]).sum();
            return Ok(());
        }
        // Each state's moments, summed over all visits to it.
        let mut visits = vec![Self::NONE; states.len()];
        for order in 0..ORDERS {
            let mut entering: Vec<Interval> =
                states.iter().map(|&state| self.by_state[state][order]).collect();
            // This order is still 0, so a step passes on just what its reward makes of the lower.
            for (&state, &walks) in states.iter().zip(&visits).filter(|_| order > 0) {
                for way in chain.transitions(state).filter(|way| way.reward != 0) {
                    if let Some(next) = rank(way.target) {
                        entering[next] += Self::after(walks, way)[order];
                    }
                }
            }
            for (walks, moment) in visits.iter_mut().zip(cycle.visits(&entering, budget)?) {
                walks[order] = moment;
            }
        }
        for (&state, &walks) in states.iter().zip(&visits) {
            for way in chain.transitions(state).filter(|way| rank(way.target).is_none()) {
                self.carry(walks, way);
            }
        }
        Ok(())
    }

    fn run_to_deadline(
        &mut self,
        chain: &Graph,
        Deadline { steps, last_step, .. }: &Deadline,
        from: Midgame,
        budget: &mut Budget,
    ) -> Result<(), TooLarge> {
        let (mut occupied, mut leaving) = (vec![from.state], Vec::new());
        let has_cycle = chain.has_cycle();
        for steps_left in (1..=steps - from.steps).rev() {
            let moves = if steps_left == 1 { last_step } else { chain };
            let cost: f64 = occupied.iter().map(|&state| Self::cost(moves, state)).sum();
            // Walks that can go round will cost no less on the steps to come.
            budget.afford(if has_cycle { cost * steps_left as f64 } else { cost })?;
            budget.spend(cost)?;
            let take = |state: usize| (state, mem::replace(&mut self.by_state[state], Self::NONE));
            leaving.extend(occupied.drain(..).map(take));
            for (state, walks) in leaving.drain(..) {
                for way in moves.transitions(state) {
                    if let Target::State(next) = way.target
                        && self.by_state[next][0] == Interval::ZERO
                    {
                        occupied.push(next);
                    }
                    self.carry(walks, way);
                }
            }
            if occupied.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn cost(chain: &Graph, state: usize) -> f64 {
        CARRYING * (ORDERS * (chain.targets(state).len() + 1)) as f64
    }

    fn carry(&mut self, walks: Moments<ORDERS>, way: Transition) {
        let sums = match way.target {
            Target::State(state) => &mut self.by_state[state],
            Target::Outcome(outcome) => &mut self.by_outcome[outcome],
        };
        for (sum, moment) in sums.iter_mut().zip(Self::after(walks, way)) {
            *sum += moment;
        }
    }

    /// The moments of those walks that take this transition, once they have its reward.
    fn after(mut walks: Moments<ORDERS>, way: Transition) -> Moments<ORDERS> {
        if way.reward != 0 {
            // The binomial theorem, built up like Pascal's triangle.
            for lowest in 1..ORDERS {
                for order in (lowest..ORDERS).rev() {
                    walks[order] += walks[order - 1] * way.reward.into();
                }
            }
        }
        walks.map(|moment| moment * way.chance)
    }
}
