//! Best play with bounds on what each state is worth, for games whose fractions are too long.

use super::contest::{Component, Contest};
use super::floats::Stakes;
use super::induction::{Findings, Induction, Worths};
use super::policy::Policy;
use crate::engine::{Payoff, Side, Target, Transition, Turn, Unsolved};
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

    /// Whether an option may be worth as much as its choice.
    pub fn may_be_best(&self, choice: usize, way: Transition) -> bool {
        self.worth(way).overlaps(self.by_state[choice])
    }

    /// The places of the best of these options of a choice, if the bounds tell which they are.
    pub fn best_options<'a>(
        &self,
        choice: usize,
        options: impl Iterator<Item = (usize, Transition<'a>)>,
    ) -> Option<Vec<usize>> {
        let rivals: Vec<_> = options.filter(|&(_, way)| self.may_be_best(choice, way)).collect();
        let (_, first) = *rivals.first()?;
        let is_equal = |way: Transition| {
            (way.target, way.reward) == (first.target, first.reward)
                || [self.worth(way), self.worth(first)] == [Interval::ZERO; 2]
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
        self.by_state[state] = self.best(side, ways.clone().map(|(_, way)| way));
        Ok(ways.find(|&(_, way)| self.may_be_best(state, way)).map_or(0, |(place, _)| place))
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
        let (policy, values) = stakes.solve(budget)?;
        for (&state, value) in cycle.states.iter().zip(values) {
            self.by_state[state as usize] = value;
        }
        Ok(Some(policy))
    }
}
