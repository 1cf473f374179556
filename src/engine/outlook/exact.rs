//! Figures from an exact solve.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use crate::engine::forward::Arrivals;
use crate::engine::{Graph, Midgame, Payoff, Payoffs, Unsolved, Value};
use crate::exact::{Budget, Interval, TooLarge};

/// The weight of the games that count, and the moments of their scaled payoffs.
#[derive(Default)]
struct Sums {
    counted: BigInt,
    first: BigInt,
    second: BigInt,
}

impl Arrivals {
    /// The cheapest solve that [gives](Self::gives) so many moments of the reward.
    pub(super) fn giving(
        chain: &Graph,
        from: Midgame,
        moments: usize,
        excludes: bool,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        if let Some(deadline) = &chain.deadline {
            return Self::at_deadline(chain, deadline, from, moments > 0, budget);
        }
        let always_ends = || !chain.can_end().contains(&false);
        if moments == 0 && chain.outcomes() == 1 && always_ends() {
            return Ok(Self::of_ways(vec![BigInt::one()]));
        }
        let all_count = moments > 0 && !excludes && always_ends();
        Self::from_state(chain, from.state, if all_count { moments } else { moments + 1 }, budget)
    }

    /// Whether it holds so many moments of the reward, over the games that count. Where all do,
    /// the highest comes without a solve of its own.
    pub(super) fn gives(&self, moments: usize, payoffs: &Payoffs) -> bool {
        moments < self.orders
            || moments == self.orders
                && self.next_moment.is_some()
                && self.weight(|outcome| payoffs.by_outcome[outcome] != Payoff::Excluded)
                    == self.denominator
    }

    pub(super) fn share(
        &self,
        verdict: impl Fn(Option<usize>) -> Option<bool>,
        budget: &mut Budget,
    ) -> Result<Option<Value>, TooLarge> {
        let never = &self.denominator - self.moment(0);
        let [part, rest] = [Some(true), Some(false)].map(|side| {
            let ended = self.weight(|outcome| verdict(Some(outcome)) == side);
            if verdict(None) == side { ended + &never } else { ended }
        });
        let whole = rest + &part;
        if whole.is_zero() {
            return Ok(None);
        }
        quotient(&part, &whole, budget).map(Some)
    }

    /// `earned` is the reward so far.
    pub(super) fn mean(
        &self,
        payoffs: &Payoffs,
        earned: i64,
        budget: &mut Budget,
    ) -> Result<Option<Value>, Unsolved> {
        let Some(Sums { counted, first, .. }) = self.sums(payoffs, budget)? else {
            return Ok(None);
        };
        let whole = first + &counted * &payoffs.scaled_per_reward * earned;
        Ok(Some(quotient(&whole, &(counted * &payoffs.scale), budget)?))
    }

    pub(super) fn variance(
        &self,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<Option<Value>, Unsolved> {
        let Some(Sums { counted, first, second }) = self.sums(payoffs, budget)? else {
            return Ok(None);
        };
        let scale = &counted * &payoffs.scale;
        Ok(Some(quotient(&(second * counted - &first * &first), &(&scale * &scale), budget)?))
    }

    /// The weight of the walks that end in one of these outcomes.
    fn weight(&self, is_wanted: impl Fn(usize) -> bool) -> BigInt {
        let weights = self.by_outcome.iter().map(|moments| &moments[0]).enumerate();
        let wanted = weights.filter(|&(outcome, weight)| !weight.is_zero() && is_wanted(outcome));
        wanted.map(|(_, weight)| weight).sum()
    }

    /// `None` if no game counts. Only the moments that it [gives](Self::gives) are right.
    fn sums(&self, payoffs: &Payoffs, budget: &mut Budget) -> Result<Option<Sums>, Unsolved> {
        let (mut sums, per_reward) = (Sums::default(), &payoffs.scaled_per_reward);
        for (outcome, moments) in self.by_outcome.iter().enumerate() {
            let zero = BigInt::ZERO;
            let [weight, rewards, squares] =
                [0, 1, 2].map(|order| moments.get(order).unwrap_or(&zero));
            if weight.is_zero() {
                continue;
            }
            if payoffs.by_outcome[outcome] == Payoff::NoValue {
                return Err(Unsolved::NoValue);
            }
            let Some(worth) = &payoffs.scaled_by_outcome[outcome] else { continue };
            budget.spend(Budget::products(8, weight.bits(), worth.bits()))?;
            let earned = rewards * per_reward;
            let first = weight * worth + &earned;
            sums.second += (&first + earned) * worth + squares * per_reward.pow(2);
            sums.first += first;
            sums.counted += weight;
        }
        match (self.orders, &self.next_moment) {
            (1, Some(rewards)) => sums.first += rewards * per_reward,
            (2, Some(squares)) => sums.second += squares * per_reward.pow(2),
            _ => {}
        }
        Ok(Some(sums).filter(|sums| sums.counted.is_positive()))
    }
}

/// A fraction, or its first digits if its lowest terms would take too long to find.
fn quotient(part: &BigInt, whole: &BigInt, budget: &mut Budget) -> Result<Value, TooLarge> {
    if part.is_zero() {
        return Ok(Value::Exact(Zero::zero()));
    }
    budget.reduce(part.clone(), whole.clone()).map(Value::Exact).or_else(|refusal| {
        let size = Interval::ratio(part.magnitude(), whole.magnitude());
        let digits = Value::proved(if part.is_negative() { -size } else { size });
        digits.filter(|_| budget.allows_bounds()).ok_or(refusal)
    })
}
