//! Solves a Markov chain exactly, by following chance forwards until every walk has ended.
//!
//! The strongly connected components are solved in order, so only a cycle has equations. The
//! moments of the reward go along with the chance: that of order `k` is the sum over walks of
//! chance × rewardᵏ, and a step with reward `r` passes on `(reward + r)ᵏ` by the binomial theorem.

mod pace;

use std::{iter, mem};

use num_bigint::{BigInt, BigUint};
use num_integer::binomial;
use num_traits::{One, Zero};

use super::graph::GraphBuilder;
use super::{Graph, Target, Transition, Value};
use crate::exact::{
    Budget, Equations, Fraction, LeftSide, LinearSum, RightSide, Shares, TooLarge, fraction,
    least_multiple,
};
use pace::Pace;

/// How the walks of a Markov chain end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Absorption {
    /// The chance of each outcome.
    pub chances: Vec<Fraction>,
    pub never: Fraction,
    /// Taken to be infinite if the walk may never end.
    pub mean_reward: Value,
}

/// More about the total reward than its mean.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moments {
    pub variance: Value,
    /// The mean given each outcome; `None` for an outcome that cannot happen.
    pub mean_given: Vec<Option<Fraction>>,
}

/// What can be asked of a graph with no choices and no deadline.
impl Graph {
    pub fn absorption(&self, budget: &mut Budget) -> Result<Absorption, TooLarge> {
        let ends = Arrivals::from_state(self, 0, 1, budget)?;
        let never = &ends.denominator - ends.moment(0);
        let mut share = |part: &BigInt| budget.reduce(part.clone(), ends.denominator.clone());
        let chances = ends.by_outcome.iter().map(|moments| share(&moments[0]));
        Ok(Absorption {
            chances: chances.collect::<Result<_, _>>()?,
            mean_reward: if never.is_zero() {
                share(&ends.next_moment.clone().unwrap_or_default())?.into()
            } else {
                Value::Infinite
            },
            never: share(&never)?,
        })
    }

    pub fn moments(&self) -> Result<Moments, TooLarge> {
        let ends = Arrivals::from_state(self, 0, 2, &mut Budget::unlimited())?;
        let mean_given = ends.by_outcome.iter().map(|moments| {
            (!moments[0].is_zero()).then(|| fraction(moments[1].clone(), moments[0].clone()))
        });
        let (whole, mean) = (&ends.denominator, ends.moment(1));
        let variance = if ends.moment(0) == *whole {
            fraction(
                ends.next_moment.clone().unwrap_or_default() * whole - &mean * &mean,
                whole * whole,
            )
            .into()
        } else {
            Value::Infinite
        };
        Ok(Moments { variance, mean_given: mean_given.collect() })
    }

    /// For each state, the chance of each outcome.
    pub fn chances_by_state(&self) -> Result<Vec<Vec<Fraction>>, TooLarge> {
        let mut chances = vec![Vec::new(); self.states()];
        for outcome in (0..self.outcomes()).map(Target::Outcome) {
            let column = self.means_by_state(|way| {
                if way.target == outcome { Fraction::one() } else { Fraction::zero() }
            })?;
            chances.iter_mut().zip(column).for_each(|(row, chance)| row.push(chance));
        }
        Ok(chances)
    }

    /// From each state, the mean of all that a walk gains on its transitions. Once it can no
    /// longer end, it gains nothing.
    pub fn means_by_state(
        &self,
        gain: impl Fn(Transition) -> Fraction,
    ) -> Result<Vec<Fraction>, TooLarge> {
        let (can_end, budget) = (self.can_end(), &mut Budget::unlimited());
        let mut gains = vec![Fraction::zero(); self.states()];
        for (state, way) in self.each_transition().filter(|&(state, _)| can_end[state]) {
            let gain = gain(way);
            if !gain.is_zero() {
                gains[state] += gain * BigInt::from(way.weight.clone());
            }
        }
        let unit = least_multiple(gains.iter().map(Fraction::denom), budget)?;
        let in_units = gains.iter().map(|gain| gain.numer() * (&unit / gain.denom())).collect();
        let Shares { numerators, denominator } = self.sums_by_state(in_units, budget)?;
        let denominator = denominator * unit;
        Ok(numerators.into_iter().map(|sum| fraction(sum, denominator.clone())).collect())
    }

    /// From each state, the mean of all that a walk gains, where each visit to a state gains its
    /// entry of `gains` divided by its total. A walk that goes on for ever must gain nothing.
    ///
    /// These obey the equations of a forward solve along the reversed transitions, which begins
    /// with the gains. An exit is added to each state, to read off what passes through it.
    pub(super) fn sums_by_state(
        &self,
        gains: Vec<BigInt>,
        budget: &mut Budget,
    ) -> Result<Shares, TooLarge> {
        let one = BigUint::one();
        let exit = |state: usize| vec![(Target::Outcome(state), &one, 0)];
        let mut rows: Vec<_> = (0..self.states()).map(exit).collect();
        for (state, Transition { target, weight, .. }) in self.each_transition() {
            if let Target::State(next) = target {
                rows[next].push((Target::State(state), weight, 0));
            }
        }
        let mut reversed = GraphBuilder::default();
        for (state, row) in rows.into_iter().enumerate() {
            reversed.push_state(row, self.total(state));
        }
        let entries = gains.into_iter().enumerate().filter(|(_, gain)| !gain.is_zero());
        let ends = Arrivals::new(&reversed.finish(self.states()), entries, 1, budget)?;
        let numerators = ends.by_outcome.into_iter().flatten().collect();
        Ok(Shares { numerators, denominator: ends.denominator })
    }
}

/// All that arrives at the outcomes of a chain, as numerators over one denominator.
pub(super) struct Arrivals {
    /// For each outcome, the moments of the walks that end there, from order 0: their chance.
    pub by_outcome: Vec<Vec<BigInt>>,
    /// How many of those were worked out.
    pub orders: usize,
    /// The moment of the next order over all walks, which is right if all end. `None` if the
    /// way that they were found does not give it.
    pub next_moment: Option<BigInt>,
    pub denominator: BigInt,
}

impl Arrivals {
    /// Finds the reward's moments, up to the given order, for the walks that start in this state.
    pub fn from_state(
        graph: &Graph,
        state: usize,
        orders: usize,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        Self::new(graph, [(state, BigInt::one())], orders, budget)
    }

    /// Walks that all end, whatever their rewards, by the weight of those that meet each outcome.
    pub fn of_ways(ways: Vec<BigInt>) -> Self {
        let denominator = ways.iter().sum();
        let by_outcome = ways.into_iter().map(|weight| vec![weight]).collect();
        Self { by_outcome, orders: 1, next_moment: None, denominator }
    }

    /// Each of the `entries` is a state, with the weight of the walks that start there.
    fn new(
        graph: &Graph,
        entries: impl IntoIterator<Item = (usize, BigInt)>,
        orders: usize,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let mut pending = Pending::new(graph, orders);
        for (state, amount) in entries {
            pending.at(state)[0] += amount;
        }
        let (mut next_moment, mut denominator) = (BigInt::ZERO, BigInt::one());
        let mut roles = vec![Role::None; graph.states() + graph.outcomes()];
        let levels = graph.levels();
        let mut pace = Pace::new(graph.states(), levels.len(), budget);
        // The components of a level are independent, so they share one step up in the denominator.
        for level in levels {
            // The numbers only grow, so the states to come will cost at least as much each.
            budget.afford(Budget::products(pace.states_left * orders, denominator.bits(), 1))?;
            let (states, mut solved) = (level.iter().map(Vec::len).sum(), Vec::new());
            for component in level {
                solved.extend(solve(graph, &component, &mut roles, &mut pending, budget)?);
            }
            let denominators = solved.iter().map(|(_, shares)| &shares.denominator);
            let common = least_multiple(denominators, budget)?;
            let exits: usize = solved.iter().map(|(places, _)| places.len()).sum();
            let products = (pending.in_use.len() + 4 * exits) * orders;
            budget.spend(Budget::products(products, denominator.bits(), common.bits()))?;
            pending.scale(&common);
            next_moment *= &common;
            for (places, Shares { mut numerators, denominator }) in solved {
                let scale = &common / denominator;
                next_moment += numerators.pop().unwrap_or_default() * &scale;
                for (place, moments) in places.into_iter().zip(numerators.chunks(orders)) {
                    for (sum, moment) in pending.at(place).iter_mut().zip(moments) {
                        *sum += moment * &scale;
                    }
                }
            }
            denominator *= common;
            pace.note(states, denominator.bits(), budget)?;
        }
        let outcomes = graph.states()..graph.states() + graph.outcomes();
        let by_outcome = outcomes.map(|place| mem::take(pending.at(place))).collect();
        Ok(Self { by_outcome, orders, next_moment: Some(next_moment), denominator })
    }

    /// The moment of this order over all the walks that end.
    pub fn moment(&self, order: usize) -> BigInt {
        self.by_outcome.iter().map(|moments| &moments[order]).sum()
    }
}

/// What a place is to the component that is being solved.
#[derive(Clone, Copy)]
enum Role {
    None,
    /// One of its states, by rank.
    Member(u32),
    /// One of the places that it leads to, by the order in which they are found.
    Exit(u32),
}

/// The moments of the walks that have reached each place, and not yet left it.
struct Pending {
    orders: usize,
    /// Empty for a place where nothing waits.
    moments: Vec<Vec<BigInt>>,
    in_use: Vec<usize>,
}

impl Pending {
    fn new(graph: &Graph, orders: usize) -> Self {
        let moments = vec![Vec::new(); graph.states() + graph.outcomes()];
        Self { orders, moments, in_use: Vec::new() }
    }

    fn at(&mut self, place: usize) -> &mut Vec<BigInt> {
        if self.moments[place].is_empty() {
            self.moments[place].resize(self.orders, BigInt::ZERO);
            self.in_use.push(place);
        }
        &mut self.moments[place]
    }

    fn scale(&mut self, factor: &BigInt) {
        self.in_use.retain(|&place| !self.moments[place].is_empty());
        for &place in &self.in_use {
            for moment in &mut self.moments[place] {
                *moment *= factor;
            }
        }
    }
}

/// Takes what waits in a component, and gives the places that it goes on to. The shares are the
/// moments for each of those in turn, and last what the component's steps add to the next moment.
///
/// The unknowns are each state's moments, summed over all visits to it and divided by its total.
/// `roles` is room to note what each place is to the component.
fn solve(
    graph: &Graph,
    component: &[usize],
    roles: &mut [Role],
    pending: &mut Pending,
    budget: &mut Budget,
) -> Result<Option<(Vec<usize>, Shares)>, TooLarge> {
    if component.iter().all(|&state| pending.moments[state].is_empty()) {
        return Ok(None);
    }
    budget.allow_cycle(component.len())?;
    for (rank, &state) in component.iter().enumerate() {
        roles[state] = Role::Member(rank as u32);
    }
    let mut places = Vec::new();
    for target in component.iter().flat_map(|&state| graph.targets(state)) {
        if let role @ Role::None = &mut roles[graph.place(target)] {
            *role = Role::Exit(places.len() as u32);
            places.push(graph.place(target));
        }
    }
    // What enters a component with no way out is lost: those walks never end.
    if places.is_empty() {
        for &state in component {
            (roles[state], pending.moments[state]) = (Role::None, Vec::new());
        }
        return Ok(None);
    }
    Equations::allow(component.len())?;
    let orders = pending.orders;
    let mut rights = vec![vec![RightSide::default(); component.len()]; orders];
    let mut lefts = Vec::new();
    for (rank, &state) in component.iter().enumerate() {
        lefts.push(LeftSide { diagonal: graph.total(state).clone(), others: Vec::new() });
        for (sides, moment) in rights.iter_mut().zip(mem::take(&mut pending.moments[state])) {
            sides[rank].constant = moment;
        }
    }
    let mut wanted = vec![LinearSum::default(); places.len() * orders];
    let mut added = LinearSum::default();
    for (rank, &state) in component.iter().enumerate() {
        for transition @ Transition { target, weight, reward, .. } in graph.transitions(state) {
            let pass_on = |sum: &mut LinearSum, order: usize, lower_orders: usize| {
                for lower in (0..lower_orders).filter(|&lower| lower == order || reward != 0) {
                    sum.add(lower, rank, factor(transition, order, lower));
                }
            };
            pass_on(&mut added, orders, orders);
            match roles[graph.place(target)] {
                Role::Member(next) => {
                    let next = next as usize;
                    if next == rank {
                        lefts[rank].diagonal -= weight;
                    } else {
                        lefts[next].others.push((rank, weight));
                    }
                    for (order, sides) in rights.iter_mut().enumerate().skip(1) {
                        pass_on(&mut sides[next].earlier, order, order);
                    }
                }
                Role::Exit(exit) => {
                    let sums = &mut wanted[exit as usize * orders..][..orders];
                    for (order, sum) in sums.iter_mut().enumerate() {
                        pass_on(sum, order, order + 1);
                    }
                }
                Role::None => unreachable!("each target has been given a role"),
            }
        }
    }
    for &place in component.iter().chain(&places) {
        roles[place] = Role::None;
    }
    wanted.push(added);
    Ok(Some((places, Equations { lefts, rights, wanted }.solve(budget)?)))
}

/// How much of a `lower` moment a transition passes on to the moment of this `order`.
fn factor(transition: Transition, order: usize, lower: usize) -> BigInt {
    let ways = i64::from(binomial(order as u32, lower as u32));
    let rewards = iter::repeat_n(transition.reward, order - lower);
    let factors = rewards.chain([ways]).filter(|&factor| factor != 1);
    factors.fold(transition.weight.clone().into(), |product, factor| product * factor)
}
