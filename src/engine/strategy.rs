//! When to stop: backward induction, with policy iteration where states lead round to each other.

use std::hash::Hash;
use std::ops::Range;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, Zero};

use super::graph::{GraphBuilder, Vertex};
use super::{Explored, Graph, Midgame, Payoffs, Target, Transition, Turn, Unsolved, Values};
use crate::exact::{Budget, Fraction, Shares, TooLarge, least_multiple};

/// The choices that make the mean payoff greatest. Where both options are as good, it stops.
///
/// It is found for games of optimal stopping: each move of chance ends the game or leads to a
/// choice of two options with no reward, of which the first ends it and the second goes on.
pub struct Strategy {
    /// The graph as this strategy plays it.
    pub(super) chain: Graph,
    /// For each state of the graph, whether it is a choice in which to go on.
    goes_on: Vec<bool>,
    worths: Worths,
}

/// A choice, and what the best strategy does there.
#[derive(Clone, Copy, Debug)]
pub struct Decision {
    /// What stopping comes to.
    pub outcome: usize,
    /// The state that going on leads to.
    pub next: usize,
    pub goes_on: bool,
}

/// The scaled payoff that is still to be expected, in the states that are solved so far.
struct Worths {
    /// A numerator, and the place of its denominator.
    by_state: Vec<(BigInt, usize)>,
    /// One for each level of components. Each divides the next.
    denominators: Vec<BigInt>,
}

/// A move of chance, with what can follow it.
#[derive(Clone, Copy)]
struct Offer<'a> {
    weight: &'a BigUint,
    reward: i64,
    /// What the game comes to if it ends here.
    outcome: usize,
    /// The choice, and the state that going on leads to, unless the game must end.
    onward: Option<(usize, usize)>,
}

/// One state, under the choices that have been made so far.
struct Evaluation<'a> {
    /// What its moves bring for certain, times its total.
    gain: BigInt,
    /// The moves that go on within its component: the rank of the next state, and the weight.
    within: Vec<(u32, &'a BigUint)>,
}

struct Induction<'a> {
    graph: &'a Graph,
    payoffs: &'a Payoffs,
    goes_on: Vec<bool>,
    worths: Worths,
}

impl Strategy {
    pub(super) fn best(
        graph: &Graph,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        if payoffs.scaled_by_outcome.contains(&None) {
            return Err(Unsolved::NoValue);
        }
        let by_state = vec![(BigInt::ZERO, 0); graph.choices().start];
        let worths = Worths { by_state, denominators: vec![BigInt::one()] };
        let goes_on = vec![false; graph.states()];
        let mut induction = Induction { graph, payoffs, goes_on, worths };
        for level in chain(graph, |_| true).levels().into_iter().rev() {
            induction.solve_level(level, budget)?;
        }
        let Induction { goes_on, worths, .. } = induction;
        Ok(Self { chain: chain(graph, |choice| goes_on[choice]), goes_on, worths })
    }

    pub(super) fn decision(&self, graph: &Graph, choice: usize) -> Decision {
        let (outcome, next) = options(graph, choice);
        Decision { outcome, next, goes_on: self.goes_on[choice] }
    }

    /// The best strategy is sure to end, and excludes no game.
    pub(super) fn values(
        &self,
        from: Midgame,
        payoffs: &Payoffs,
        budget: &mut Budget,
    ) -> Result<Values, TooLarge> {
        let (to_come, level) = &self.worths.by_state[from.state];
        let unit = &self.worths.denominators[*level];
        let earned = &payoffs.scaled_per_reward * from.reward * unit;
        let mean = budget.reduce(earned + to_come, unit * &payoffs.scale)?;
        Ok(Values {
            never: Fraction::zero().into(),
            counted: Fraction::one().into(),
            mean: Some(mean.into()),
        })
    }
}

impl<State: Clone + Eq + Hash, Outcome> Explored<State, Outcome> {
    /// Numbers the states of chance first, as a [`Strategy`] needs, and keeps only those.
    pub fn with_choices_last(self) -> Self {
        let graph = &self.graph;
        let (mut order, choices): (Vec<usize>, Vec<usize>) =
            (0..graph.states()).partition(|&state| graph.turn(state) == Turn::Chance);
        let states = order.iter().map(|&state| self.states[state].clone()).collect();
        order.extend(choices);
        let mut numbers = vec![0; order.len()];
        for (number, &state) in order.iter().enumerate() {
            numbers[state] = number;
        }
        let mut builder = GraphBuilder::default();
        for (number, &state) in order.iter().enumerate() {
            let ways = graph.transitions(state).map(|way| match way.target {
                Target::State(next) => (Vertex::row(numbers[next], false), way.weight, way.reward),
                Target::Outcome(outcome) => (Vertex::outcome(outcome), way.weight, way.reward),
            });
            builder.open(graph.turn(state));
            builder.fill(number, ways, graph.total(state));
        }
        Self { graph: builder.finish(graph.outcomes()), states, outcomes: self.outcomes }
    }
}

impl Graph {
    /// The states in which the player moves, once they are [last](Explored::with_choices_last).
    pub fn choices(&self) -> Range<usize> {
        let first = (0..self.states()).find(|&state| self.turn(state) != Turn::Chance);
        first.unwrap_or(self.states())..self.states()
    }
}

/// The states of chance, when the player goes on at just these choices.
fn chain(graph: &Graph, goes_on: impl Fn(usize) -> bool) -> Graph {
    let mut builder = GraphBuilder::default();
    for state in 0..graph.choices().start {
        let ways = offers(graph, state).map(|offer| match offer.onward {
            Some((choice, next)) if goes_on(choice) => {
                (Target::State(next), offer.weight, offer.reward)
            }
            _ => (Target::Outcome(offer.outcome), offer.weight, offer.reward),
        });
        builder.push_state(ways, graph.total(state));
    }
    builder.finish(graph.outcomes())
}

/// The outcome of stopping at a choice, and the state that going on leads to.
fn options(graph: &Graph, choice: usize) -> (usize, usize) {
    match [0, 1].map(|place| graph.transition(choice, place).target) {
        [Target::Outcome(outcome), Target::State(next)] => (outcome, next),
        _ => unreachable!("a choice is between stopping and going on"),
    }
}

fn offers(graph: &Graph, state: usize) -> impl ExactSizeIterator<Item = Offer<'_>> + Clone {
    graph.transitions(state).map(|Transition { target, weight, reward, .. }| match target {
        Target::Outcome(outcome) => Offer { weight, reward, outcome, onward: None },
        Target::State(choice) => {
            let (outcome, next) = options(graph, choice);
            Offer { weight, reward, outcome, onward: Some((choice, next)) }
        }
    })
}

impl Worths {
    /// The common denominator of all the states solved so far.
    fn denominator(&self) -> &BigInt {
        &self.denominators[self.denominators.len() - 1]
    }

    /// A solved state's worth, as a numerator over [`Self::denominator`].
    fn of(&self, state: usize, budget: &mut Budget) -> Result<BigInt, TooLarge> {
        let (numerator, level) = &self.by_state[state];
        let own = &self.denominators[*level];
        budget.spend(Budget::products(2, own.bits(), self.denominator().bits() - own.bits()))?;
        Ok(numerator * (self.denominator() / own))
    }
}

impl<'a> Induction<'a> {
    /// What an outcome is worth, over the latest denominator.
    fn payoff(&self, outcome: usize) -> BigInt {
        let worth = self.payoffs.scaled_by_outcome[outcome].as_ref();
        worth.map_or(BigInt::ZERO, |worth| worth * self.worths.denominator())
    }

    fn solve_level(&mut self, level: Vec<Vec<usize>>, budget: &mut Budget) -> Result<(), Unsolved> {
        let mut solved = Vec::new();
        for mut component in level {
            component.sort_unstable();
            solved.push((self.solve_component(&component, budget)?, component));
        }
        let common = least_multiple(solved.iter().map(|(own, _)| &own.denominator), budget)?;
        let worths = &mut self.worths;
        worths.denominators.push(worths.denominator() * &common);
        for (Shares { numerators, denominator }, component) in solved {
            budget.spend(Budget::storing(component.len() + 1, worths.denominator().bits()))?;
            let (scale, level) = (&common / denominator, worths.denominators.len() - 1);
            for (state, numerator) in component.into_iter().zip(numerators) {
                worths.by_state[state] = (numerator * &scale, level);
            }
        }
        Ok(())
    }

    /// Whether going on for ever among these states cannot pay without limit: no move adds to what
    /// is held, or each costs something on average.
    fn is_bounded(&self, component: &[usize]) -> bool {
        let earned = |offer: Offer| {
            &self.payoffs.scaled_per_reward * offer.reward * BigInt::from(offer.weight.clone())
        };
        let mut rows = component.iter().map(|&state| offers(self.graph, state).map(earned));
        !rows.clone().flatten().any(|earned| earned.is_positive())
            || rows.all(|row| row.sum::<BigInt>().is_negative())
    }

    /// Each state's worth, times the latest denominator.
    fn solve_component(
        &mut self,
        component: &[usize],
        budget: &mut Budget,
    ) -> Result<Shares, Unsolved> {
        let graph = self.graph;
        let stays = |offer: Offer| {
            offer.onward.is_some_and(|(_, next)| component.binary_search(&next).is_ok())
        };
        let mut all = component.iter().flat_map(|&state| offers(graph, state));
        if all.clone().all(stays) && !self.is_bounded(component) {
            return Err(Unsolved::Unbounded);
        }
        if !all.any(stays) {
            let Evaluation { gain, .. } = self.evaluate(component[0], component, budget)?;
            let denominator = graph.total(component[0]).clone().into();
            return Ok(Shares { numerators: vec![gain], denominator });
        }
        // From “always stop”, each round goes on wherever that has proved better.
        loop {
            let (mut chain, mut gains) = (GraphBuilder::default(), Vec::new());
            for &state in component {
                let Evaluation { gain, within } = self.evaluate(state, component, budget)?;
                let ways = within
                    .into_iter()
                    .map(|(rank, weight)| (Target::State(rank as usize), weight, 0));
                chain.push_state(ways, graph.total(state));
                gains.push(gain);
            }
            let worths = chain.finish(0).sums_by_state(gains, budget)?;
            if !self.improve(component, &worths, budget)? {
                return Ok(worths);
            }
        }
    }

    /// Goes on within the component wherever that is worth more, and says whether anything changed.
    fn improve(
        &mut self,
        component: &[usize],
        Shares { numerators, denominator }: &Shares,
        budget: &mut Budget,
    ) -> Result<bool, TooLarge> {
        let mut has_changed = false;
        for &state in component {
            let (offers, bits) = (offers(self.graph, state), self.worths.denominator().bits());
            budget.spend(Budget::products(offers.len(), bits, denominator.bits()))?;
            for offer in offers {
                if let Some((choice, next)) = offer.onward
                    && !self.goes_on[choice]
                    && let Ok(rank) = component.binary_search(&next)
                    && numerators[rank] > self.payoff(offer.outcome) * denominator
                {
                    (self.goes_on[choice], has_changed) = (true, true);
                }
            }
        }
        Ok(has_changed)
    }

    /// A choice that leads out of the component is decided here, since what follows it is known.
    fn evaluate(
        &mut self,
        state: usize,
        component: &[usize],
        budget: &mut Budget,
    ) -> Result<Evaluation<'a>, TooLarge> {
        let (offers, bits) = (offers(self.graph, state), self.worths.denominator().bits());
        budget.spend(Budget::products(6 * offers.len(), bits, self.payoffs.scale.bits()))?;
        let (mut gain, mut within) = (BigInt::ZERO, Vec::new());
        for offer in offers {
            let mut then = self.payoff(offer.outcome);
            if let Some((choice, next)) = offer.onward {
                match component.binary_search(&next) {
                    Ok(rank) if self.goes_on[choice] => {
                        within.push((rank as u32, offer.weight));
                        then = BigInt::ZERO;
                    }
                    Ok(_) => {}
                    Err(_) => {
                        let going_on = self.worths.of(next, budget)?;
                        self.goes_on[choice] = going_on > then;
                        then = then.max(going_on);
                    }
                }
            }
            if offer.reward != 0 {
                then += &self.payoffs.scaled_per_reward * offer.reward * self.worths.denominator();
            }
            gain += if offer.weight.is_one() {
                then
            } else {
                then * BigInt::from(offer.weight.clone())
            };
        }
        Ok(Evaluation { gain, within })
    }
}
