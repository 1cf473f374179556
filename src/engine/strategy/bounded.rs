//! Best play with bounds on what each state is worth, for games whose fractions are too long.

use super::floats::Stakes;
use super::induction::{Component, Contest, Findings, Induction, Worths};
use super::policy::Policy;
use crate::engine::{Graph, Payoff, Side, Target, Transition, Turn, Unsolved};
use crate::exact::{Budget, Interval, TooLarge};

pub struct BoundedWorths {
    by_state: Vec<Interval>,
    by_outcome: Vec<Interval>,
    per_reward: Interval,
    endless: Interval,
}

impl BoundedWorths {
    /// The rough nanoseconds that a move takes outside a cycle.
    const A_MOVE: f64 = 20.0;

    /// About the most that it takes to find them, unless play takes very long to leave a cycle.
    pub fn cost(contest: &Contest) -> f64 {
        const A_MOVE_IN_A_CYCLE: f64 = 400.0;
        let moves: usize = contest.components.iter().map(|states| contest.moves_of(states)).sum();
        A_MOVE_IN_A_CYCLE * moves as f64
    }

    pub fn find(contest: &Contest, budget: &mut Budget) -> Result<(Self, Findings), Unsolved> {
        let bounds = |payoff: &Payoff| match payoff {
            Payoff::Worth(worth) => worth.into(),
            Payoff::Excluded | Payoff::NoValue => Interval::ZERO,
        };
        let mut worths = Self {
            by_state: vec![Interval::ZERO; contest.graph.states()],
            by_outcome: contest.payoffs.by_outcome.iter().map(bounds).collect(),
            per_reward: (&contest.payoffs.per_reward).into(),
            endless: (&contest.endless()).into(),
        };
        let mut induction = Induction::new(contest);
        let pair_sum = contest.mirrored_sum().as_ref().map(Interval::from);
        for (number, states) in contest.components.iter().enumerate() {
            if let Some(sum) = pair_sum
                && contest.components.of(states[0] as usize ^ 1) < number
                && worths.mirror(states, sum)
            {
                induction.mirror(states);
            } else {
                induction.solve(states, &mut worths, budget)?;
            }
        }
        Ok((worths, induction.findings))
    }

    /// Takes the worths of states from their mirror images, with which they add up to `sum`, unless
    /// the subtraction would leave too few digits. Says whether it did.
    fn mirror(&mut self, states: &[u32], sum: Interval) -> bool {
        const WIDEST: f64 = 1e-9;
        let is_close = |worth: Interval| worth.high() - worth.low() <= WIDEST * worth.magnitude();
        if !states.iter().all(|&state| is_close(sum - self.by_state[state as usize ^ 1])) {
            return false;
        }
        for &state in states {
            self.by_state[state as usize] = sum - self.by_state[state as usize ^ 1];
        }
        true
    }

    /// The best of these options of a choice, if the bounds tell which they are.
    pub fn best_options<'a>(
        &self,
        side: Side,
        options: impl Iterator<Item = (usize, Transition<'a>)> + Clone,
    ) -> Option<Vec<usize>> {
        let best = self.best(side, options.clone().map(|(_, way)| way));
        let may_be_best = |way| self.worth(way).overlaps(best);
        let rivals: Vec<_> = options.filter(|&(_, way)| may_be_best(way)).collect();
        let (_, first) = *rivals.first()?;
        let is_equal = |way: Transition| {
            (way.target, way.reward) == (first.target, first.reward)
                || (best.low() >= best.high()
                    && [way, first].map(|way| self.worth(way)) == [best; 2])
        };
        let is_certain = rivals.iter().all(|&(_, way)| is_equal(way));
        is_certain.then(|| rivals.into_iter().map(|(place, _)| place).collect())
    }

    fn best<'a>(&self, side: Side, options: impl Iterator<Item = Transition<'a>>) -> Interval {
        let better = match side {
            Side::First => f64::max,
            Side::Second => f64::min,
        };
        let best = options.map(|way| self.worth(way)).reduce(|one, other| {
            Interval::new(better(one.low(), other.low()), better(one.high(), other.high()))
        });
        best.expect("a choice has an option")
    }

    fn worth(&self, way: Transition) -> Interval {
        self.of(way.target, way.reward)
    }

    /// What a target is worth with a reward.
    pub fn of(&self, target: Target, reward: i64) -> Interval {
        let then = match target {
            Target::State(state) => self.by_state[state],
            Target::Outcome(outcome) => self.by_outcome[outcome],
        };
        if reward == 0 { then } else { then + self.per_reward * reward.into() }
    }
}

impl Worths for BoundedWorths {
    fn solve_state(
        &mut self,
        contest: &Contest,
        state: usize,
        budget: &mut Budget,
    ) -> Result<usize, TooLarge> {
        budget.spend(Self::A_MOVE * contest.graph.transitions(state).len() as f64)?;
        let mut ways = contest.ways(state);
        let Turn::Player(side) = contest.graph.turn(state) else {
            self.by_state[state] = ways.map(|(_, way)| self.worth(way) * way.chance).sum();
            return Ok(0);
        };
        let best = self.best(side, ways.clone().map(|(_, way)| way));
        self.by_state[state] = best;
        Ok(ways.find(|&(_, way)| self.worth(way).overlaps(best)).map_or(0, |(place, _)| place))
    }

    fn solve_cycle<'a>(
        &mut self,
        contest: &Contest,
        cycle: &'a Component,
        budget: &mut Budget,
    ) -> Result<Option<Policy<'a>>, TooLarge> {
        // The cycle's own states are still at 0, so each move's worth is just its gain.
        let (chances, gains) =
            contest.ways_of(cycle).map(|way| (way.chance, self.worth(way))).unzip();
        let stakes = Stakes { arena: &cycle.arena, chances, gains, endless: self.endless };
        let (policy, mut estimate) = stakes.estimate(budget)?;
        let highs = stakes.best_reply(Side::First, &policy, &mut estimate, budget)?;
        let lows = stakes.best_reply(Side::Second, &policy, &mut estimate, budget)?;
        for ((&state, low), high) in cycle.states.iter().zip(lows).zip(highs) {
            self.by_state[state as usize] = Interval::new(low, high);
        }
        Ok(Some(policy))
    }
}
