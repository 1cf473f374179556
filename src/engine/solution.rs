//! A game that is solved once, and then asked many things.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::distribution::Distribution;
use super::forward::Arrivals;
use super::graph::Deadline;
use super::{
    Decision, Graph, Midgame, Payoff, Payoffs, Players, Strategy, Unsolved, Value, Values, Walks,
};
use crate::exact::{Budget, Fraction, Powers, TooLarge, Weight};

/// A graph, the best way to play it, and what it is then worth.
///
/// ```
/// # use penney_arcade::internals::*;
/// // HH pays 10 when it comes up, and the wait for it is free.
/// let coin = Source::fair_coin();
/// let two_heads = Pattern::from_iter([Symbol::HEADS; 2]);
/// let graph = Graph::of(&Scorer::new(&[two_heads], &coin, OnMatch::End));
/// let budget = &mut Budget::new(10.0);
/// let payoffs = Payoffs::new(vec![Payoff::Worth(fraction(10, 1))], fraction(0, 1), budget)?;
///
/// let solution = Solution::new(graph, payoffs, budget)?;
/// assert_eq!(solution.values.never, Value::Exact(fraction(0, 1)));
/// assert_eq!(solution.values.mean, Some(Value::Exact(fraction(10, 1))));
/// assert_eq!(solution.variance(budget)?, Some(fraction(0, 1)));
/// # Ok::<(), Unsolved>(())
/// ```
pub struct Solution {
    pub graph: Graph,
    pub payoffs: Payoffs,
    /// `None` if the graph has no choices.
    pub strategy: Option<Strategy>,
    pub values: Values,
    /// The graph as the strategy plays it.
    chain: Graph,
    /// Kept if they hold the second moment, so that the variance needs no second solve.
    sums: Option<Sums>,
}

impl Solution {
    pub fn new(graph: Graph, payoffs: Payoffs, budget: &mut Budget) -> Result<Self, Unsolved> {
        if !graph.has_choices() {
            let sums = Sums::of(&graph, &payoffs, Midgame::default(), budget)?;
            return Self::of_sums(graph, payoffs, sums, budget);
        }
        let strategy = Strategy::exact(&graph, &payoffs, &Players::One, budget)?;
        let values = strategy.values(Midgame::default(), budget)?;
        if values.mean == Some(Value::Infinite) {
            return Err(Unsolved::Unbounded);
        }
        let chain = strategy.stopping_chain(&graph);
        Ok(Self { graph, payoffs, strategy: Some(strategy), values, chain, sums: None })
    }

    /// The mean is the value of the game, with endless play at its worth to the players.
    pub fn with_best_play(
        graph: Graph,
        payoffs: Payoffs,
        players: &Players,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let strategy = Strategy::best(&graph, &payoffs, players, budget)?;
        let values = strategy.values(Midgame::default(), budget)?;
        let chain = graph.played_by(|choice| strategy.option(choice));
        Ok(Self { graph, payoffs, strategy: Some(strategy), values, chain, sums: None })
    }

    /// For a game with no rewards that is sure to end, where the weight of the ways to each
    /// outcome has been found by some quicker means.
    pub fn with_ways(
        graph: Graph,
        payoffs: Payoffs,
        ways: Vec<BigInt>,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let sums = Sums::of_ways(ways, &payoffs, budget)?;
        Self::of_sums(graph, payoffs, sums, budget)
    }

    fn of_sums(
        graph: Graph,
        payoffs: Payoffs,
        sums: Sums,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let values = sums.values(&payoffs, budget)?;
        let has_second = graph.deadline.is_some() || payoffs.per_reward.is_zero();
        let (chain, sums) = (graph.clone(), has_second.then_some(sums));
        Ok(Self { graph, payoffs, strategy: None, values, chain, sums })
    }

    /// The Markov chain that games follow: the graph as the strategy plays it.
    pub fn chain(&self) -> &Graph {
        &self.chain
    }

    /// What is best in one of the graph's [choices](Graph::choices).
    pub fn decision(&self, choice: usize) -> Option<Decision> {
        self.strategy.as_ref()?.decision(&self.graph, choice)
    }

    /// The places of all the options of a choice that are as good as any, if that is certain.
    pub fn best_options(&self, choice: usize) -> Option<Vec<usize>> {
        self.strategy.as_ref()?.best_options(&self.graph, choice)
    }

    /// The values of the whole game, given how it stands.
    pub fn values_from(&self, from: Midgame, budget: &mut Budget) -> Result<Values, Unsolved> {
        if let Some(strategy) = &self.strategy {
            return strategy.values(from, budget);
        }
        let mut sums = Sums::of(&self.graph, &self.payoffs, from, budget)?;
        sums.first += &sums.counted * &self.payoffs.scaled_per_reward * from.reward;
        Ok(sums.values(&self.payoffs, budget)?)
    }

    /// The values if the outcomes had these weights, as in [`Self::with_ways`].
    pub fn values_with(&self, ways: Vec<BigInt>, budget: &mut Budget) -> Result<Values, Unsolved> {
        Ok(Sums::of_ways(ways, &self.payoffs, budget)?.values(&self.payoffs, budget)?)
    }

    /// The variance of the payoff over the games that count, if any do.
    pub fn variance(&self, budget: &mut Budget) -> Result<Option<Fraction>, Unsolved> {
        let Sums { counted, first, second, .. } = match &self.sums {
            Some(sums) => sums,
            None => &Sums::to_the_end(self.chain(), &self.payoffs, 0, 2, budget)?,
        };
        if counted.is_zero() {
            return Ok(None);
        }
        let scale = counted * &self.payoffs.scale;
        Ok(Some(budget.reduce(second * counted - first * first, &scale * &scale)?))
    }

    /// The chance of each payoff, leaving out games so long that they are at most the share
    /// `unseen` of the others. `None` if no game counts, or if the payoffs are spread too widely.
    pub fn distribution(&self, unseen: f64) -> Option<Distribution<'_>> {
        Distribution::new(self.chain(), &self.payoffs, unseen)
    }
}

/// Weights of games out of a whole, and the moments of the scaled payoffs of those that count.
#[derive(Default)]
struct Sums {
    whole: BigInt,
    ended: BigInt,
    counted: BigInt,
    first: BigInt,
    second: BigInt,
}

impl Sums {
    /// The sums that give the mean payoff of what is still to come.
    fn of(
        graph: &Graph,
        payoffs: &Payoffs,
        from: Midgame,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        match &graph.deadline {
            Some(deadline) => Self::to_deadline(graph, deadline, payoffs, from, budget),
            None => Self::to_the_end(graph, payoffs, from.state, 1, budget),
        }
    }

    /// Where there are rewards, only the moments up to this `order` are right.
    fn to_the_end(
        graph: &Graph,
        payoffs: &Payoffs,
        state: usize,
        order: usize,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let is_rewarded = !payoffs.per_reward.is_zero();
        // Where every game counts, the highest moment comes without a further solve.
        let has_shortcut = is_rewarded
            && !payoffs.by_outcome.contains(&Payoff::Excluded)
            && !graph.can_end().contains(&false);
        let orders = match (is_rewarded, has_shortcut) {
            (false, _) => 1,
            (true, true) => order,
            (true, false) => order + 1,
        };
        let ends = Arrivals::from_state(graph, state, orders, budget)?;
        let mut sums = Self { whole: ends.denominator, ..Self::default() };
        for (outcome, moments) in ends.by_outcome.into_iter().enumerate() {
            let mut moments = moments.into_iter();
            let walks = Powers([(); 3].map(|()| moments.next().unwrap_or_default()));
            sums.add(outcome, &walks, payoffs, budget)?;
        }
        if has_shortcut {
            let highest = if order == 1 { &mut sums.first } else { &mut sums.second };
            *highest +=
                ends.next_moment.unwrap_or_default() * payoffs.scaled_per_reward.pow(order as u32);
        }
        Ok(sums)
    }

    fn to_deadline(
        graph: &Graph,
        Deadline { steps, last_step }: &Deadline,
        payoffs: &Payoffs,
        from: Midgame,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let total = last_step.total(0).to_u64().ok_or(TooLarge::Weights)?;
        let products_a_move = products_a_move(graph, payoffs);
        let step_cost = |walks: &Walks<Powers>| {
            step_cost(walks.by_state(), last_step, products_a_move, total.ilog2().into())
        };
        let (mut walks, has_cycle) = (Walks::starting_at(graph, from.state)?, graph.has_cycle());
        let mut sums = Self { whole: 1.into(), ..Self::default() };
        for steps_left in (1..steps - from.steps).rev() {
            let cost = step_cost(&walks);
            // Walks that can go round will cost no less on the steps to come.
            budget.afford(if has_cycle { cost * steps_left as f64 } else { cost })?;
            budget.spend(cost)?;
            walks.step();
            sums.add_step(total, walks.just_ended(), payoffs, budget)?;
            if sums.ended == sums.whole {
                return Ok(sums);
            }
        }
        budget.spend(step_cost(&walks))?;
        sums.add_step(total, &walks.finish(last_step)?, payoffs, budget)?;
        Ok(sums)
    }

    fn of_ways(
        ways: Vec<BigInt>,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let mut sums = Self::default();
        for (outcome, weight) in ways.into_iter().enumerate() {
            sums.add(outcome, &Powers([weight, BigInt::ZERO, BigInt::ZERO]), payoffs, budget)?;
        }
        Ok(Self { whole: sums.ended.clone(), ..sums })
    }

    /// Takes in the walks that a further step, with weights out of `total`, brings to each outcome.
    fn add_step(
        &mut self,
        total: u64,
        ended: &[Powers],
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let Self { whole, ended: so_far, counted, first, second } = self;
        for sum in [whole, so_far, counted, first, second] {
            *sum *= total;
        }
        for (outcome, walks) in ended.iter().enumerate() {
            self.add(outcome, walks, payoffs, budget)?;
        }
        Ok(())
    }

    /// Takes in walks that have met this outcome.
    fn add(
        &mut self,
        outcome: usize,
        walks: &Powers,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        if walks.is_empty() {
            return Ok(());
        }
        if payoffs.by_outcome[outcome] == Payoff::NoValue {
            return Err(Unsolved::NoValue);
        }
        let [weight, rewards, squares] = &walks.0;
        self.ended += weight;
        if let Some(worth) = &payoffs.scaled_by_outcome[outcome] {
            budget.spend(Budget::products(8, weight.bits(), worth.bits()))?;
            let earned = rewards * &payoffs.scaled_per_reward;
            let first = weight * worth + &earned;
            self.second += (&first + earned) * worth + squares * payoffs.scaled_per_reward.pow(2);
            self.first += first;
            self.counted += weight;
        }
        Ok(())
    }

    fn values(&self, payoffs: &Payoffs, budget: &mut Budget) -> Result<Values, TooLarge> {
        let Self { whole, ended, counted, first, .. } = self;
        let mut mean = None;
        if counted.is_positive() {
            mean = Some(budget.reduce(first.clone(), counted * &payoffs.scale)?.into());
        }
        let never = budget.reduce(whole - ended, whole.clone())?;
        Ok(Values {
            never: never.into(),
            counted: budget.reduce(counted.clone(), whole.clone())?.into(),
            mean,
        })
    }
}

/// The work of carrying some walks along one transition, in products of big numbers.
fn products_a_move(graph: &Graph, payoffs: &Payoffs) -> f64 {
    if !payoffs.per_reward.is_zero() {
        return 6.0;
    }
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
