//! Counts the walks to a deadline at once, where only the sum of what their steps add matters.

use indexmap::IndexMap;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::Deadline;
use super::{Graph, Midgame, Target};
use crate::exact::{Budget, repeated_sum};

impl Graph {
    /// Offers a guess for a graph with a deadline and no merged moves: that each move adds the
    /// amount at its place, and that a state stands only for the sum. It is checked before it is used.
    pub fn with_amounts(mut self, amounts: Vec<i32>) -> Self {
        if let Some(deadline) = &mut self.deadline {
            deadline.amounts = amounts;
        }
        self
    }
}

impl Deadline {
    /// The weight of the walks to each outcome, unless the amounts do not fit the chain or cost too much.
    pub(super) fn ways_by_sum(
        &self,
        chain: &Graph,
        from: Midgame,
        budget: &mut Budget,
    ) -> Option<Vec<BigInt>> {
        let steps = u16::try_from(self.steps - from.steps).ok()?;
        let amounts = || self.amounts.iter().map(|&amount| i64::from(amount));
        let least = amounts().min()?;
        let unit = amounts().fold(0, |unit, amount| (amount - least).gcd(&unit)).max(1);
        let weights = self.last_step.transitions(from.state).map(|way| way.weight.to_u64());
        let weights: Vec<u64> = weights.collect::<Option<_>>()?;
        let outcomes = self.outcomes_by_sum(chain, from, &weights, budget)?;

        let bits = u64::from(steps) * self.last_step.total(from.state).bits();
        budget.spend(Budget::storing(self.last_step.outcomes(), bits)).ok()?;
        let terms: Vec<_> = amounts().map(|amount| (amount - least) / unit).zip(weights).collect();
        let mut ways = vec![BigInt::ZERO; self.last_step.outcomes()];
        for (units, more) in repeated_sum(&terms, steps.into(), budget).ok()? {
            // A sum that no steps make was never met.
            if let Some(&outcome) = outcomes.get(&(least * i64::from(steps) + units * unit)) {
                ways[outcome] += more;
            }
        }
        Some(ways)
    }

    /// Follows each sum once, and gives up unless all ways to it agree on its state and its outcome.
    fn outcomes_by_sum(
        &self,
        chain: &Graph,
        from: Midgame,
        weights: &[u64],
        budget: &mut Budget,
    ) -> Option<FxHashMap<i64, usize>> {
        /// The rough nanoseconds that it takes to follow one move from one sum.
        const COST: f64 = 60.0;
        const MOST_SUMS: usize = 1 << 21;
        let moves = |graph: &Graph, state: usize| -> Option<Vec<Target>> {
            let theirs = graph.transitions(state).map(|way| way.weight.to_u64());
            let are_alike = theirs.eq(weights.iter().copied().map(Some));
            (are_alike && weights.len() == self.amounts.len())
                .then(|| graph.targets(state).collect())
        };
        // Each sum's state, and the fewest steps that reach it.
        let mut states =
            IndexMap::<_, _, FxBuildHasher>::from_iter([(0, (from.state, from.steps))]);
        let (mut outcomes, mut visited) = (FxHashMap::default(), 0);
        while let Some((&sum, &(state, steps))) = states.get_index(visited) {
            budget.spend(COST * weights.len() as f64).ok()?;
            let sums = || self.amounts.iter().map(|&amount| sum + i64::from(amount));
            for (sum, target) in sums().zip(moves(&self.last_step, state)?) {
                let Target::Outcome(outcome) = target else { return None };
                if *outcomes.entry(sum).or_insert(outcome) != outcome || outcomes.len() > MOST_SUMS
                {
                    return None;
                }
            }
            if steps + 1 < self.steps {
                for (sum, target) in sums().zip(moves(chain, state)?) {
                    let next = target.state()?;
                    if states.entry(sum).or_insert((next, steps + 1)).0 != next {
                        return None;
                    }
                }
            }
            visited += 1;
        }
        Some(outcomes)
    }
}
