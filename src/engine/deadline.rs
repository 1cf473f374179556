//! Solves a Markov chain with a deadline exactly, by counting its walks step by step.

use num_bigint::BigInt;
use num_traits::{One, Pow, ToPrimitive};

use super::forward::Arrivals;
use super::graph::Deadline;
use super::{Graph, Midgame, Walks};
use crate::exact::{Budget, Powers, TooLarge, Weight};

/// The walks that have met each outcome, where each step's weights are out of the same total.
struct Ended {
    total: BigInt,
    steps: usize,
    /// With the number of steps that their weights are out of, which is raised only when needed.
    by_outcome: Vec<(Powers, usize)>,
}

impl Arrivals {
    /// With `has_rewards` it finds three orders of moment, and else only the chances.
    pub(super) fn at_deadline(
        chain: &Graph,
        deadline: &Deadline,
        from: Midgame,
        has_rewards: bool,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        if !has_rewards && let Some(ways) = deadline.ways_by_sum(chain, from, budget) {
            return Ok(Self::of_ways(ways));
        }
        let kept = |reward| if has_rewards { reward } else { 0 };
        let (chain, last_step) = (&chain.map_rewards(kept), &deadline.last_step.map_rewards(kept));
        let total = last_step.total(0).to_u64().ok_or(TooLarge::Weights)?;
        let products_a_move = if has_rewards { 6.0 } else { products_a_move(chain) };
        let step_cost = |walks: &Walks<Powers>| {
            step_cost(walks.by_state(), last_step, products_a_move, total.ilog2().into())
        };
        let (mut walks, has_cycle) = (Walks::starting_at(chain, from.state)?, chain.has_cycle());
        let by_outcome = vec![(Powers::default(), 0); last_step.outcomes()];
        let mut ended = Ended { total: total.into(), steps: 0, by_outcome };
        for steps_left in (1..deadline.steps - from.steps).rev() {
            let cost = step_cost(&walks);
            // Walks that can go round will cost no less on the steps to come.
            budget.afford(if has_cycle { cost * steps_left as f64 } else { cost })?;
            budget.spend(cost)?;
            walks.step();
            ended.add_step(walks.just_ended(), budget)?;
            if walks.by_state().iter().all(Powers::is_empty) {
                return ended.finish(has_rewards, budget);
            }
        }
        budget.spend(step_cost(&walks))?;
        ended.add_step(&walks.finish(last_step)?, budget)?;
        ended.finish(has_rewards, budget)
    }
}

impl Ended {
    /// Takes in the walks that a further step brings to each outcome.
    fn add_step(&mut self, arriving: &[Powers], budget: &mut Budget) -> Result<(), TooLarge> {
        self.steps += 1;
        for (outcome, walks) in arriving.iter().enumerate().filter(|(_, walks)| !walks.is_empty()) {
            self.bring_up_to_date(outcome, budget)?;
            for (sum, moment) in self.by_outcome[outcome].0.0.iter_mut().zip(&walks.0) {
                *sum += moment;
            }
        }
        Ok(())
    }

    fn bring_up_to_date(&mut self, outcome: usize, budget: &mut Budget) -> Result<(), TooLarge> {
        let (walks, steps) = &mut self.by_outcome[outcome];
        let missed = self.steps - *steps;
        if missed > 0 && !walks.is_empty() {
            let factor = Pow::pow(&self.total, missed);
            budget.spend(Budget::products(
                3,
                walks.0[0].bits() + factor.bits() / 8,
                factor.bits(),
            ))?;
            walks.0.iter_mut().for_each(|moment| *moment *= &factor);
        }
        *steps = self.steps;
        Ok(())
    }

    fn finish(mut self, has_rewards: bool, budget: &mut Budget) -> Result<Arrivals, TooLarge> {
        for outcome in 0..self.by_outcome.len() {
            self.bring_up_to_date(outcome, budget)?;
        }
        Ok(Arrivals {
            by_outcome: self.by_outcome.into_iter().map(|(walks, _)| walks.0.into()).collect(),
            orders: if has_rewards { 3 } else { 1 },
            next_moment: None,
            denominator: Pow::pow(self.total, self.steps),
        })
    }
}

/// The work of carrying walks with no rewards along one transition, in products of big numbers.
fn products_a_move(graph: &Graph) -> f64 {
    // A weight of 1 needs only an addition.
    let weighted = graph.each_transition().filter(|(_, way)| !way.weight.is_one()).count();
    if 4 * weighted < graph.each_transition().count() { 0.875 } else { 1.125 }
}

/// What it costs to carry these walks one step on, by weights of so many bits.
fn step_cost(
    by_state: &[Powers],
    last_step: &Graph,
    products_a_move: f64,
    weight_bits: u64,
) -> f64 {
    const IDLE_STATE: f64 = 8.0;
    let (mut moves, mut bits) = (0, 0);
    for (state, walks) in by_state.iter().enumerate().filter(|(_, walks)| !walks.is_empty()) {
        let ways = last_step.transitions(state).len();
        moves += ways;
        bits += walks.0[0].bits() * ways as u64;
    }
    let (products, mean_bits) = (moves as f64 * products_a_move, bits / moves.max(1) as u64);
    IDLE_STATE * by_state.len() as f64 + Budget::products(products as usize, mean_bits, weight_bits)
}
