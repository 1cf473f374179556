//! The one solver: chance is poured into a chain, and followed until it has all run out.
//!
//! The strongly connected parts are drained in order, so only a cycle has equations to solve. The
//! moments of the reward flow along with the chance: that of order `k` is the sum over walks of
//! chance × rewardᵏ, and a step with reward `r` passes on `(reward + r)ᵏ` by the binomial theorem.

use std::{iter, mem};

use num_bigint::{BigInt, BigUint};
use num_integer::{Integer, binomial};
use num_traits::One;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Chain, ChainTooLarge, Target, Transition};
use crate::exact::equations::{Equation, Equations, Shares, Side, Sum};

/// All that ran out of a chain, as numerators over one denominator.
pub struct Flow {
    /// For each outcome, the moments of the walks that end there, from order 0: their chance.
    pub by_outcome: Vec<Vec<BigInt>>,
    /// The moment of the next order over all walks, if all end. It takes no further solve.
    pub next_moment: BigInt,
    pub denominator: BigInt,
}

impl Flow {
    pub fn from_start(chain: &Chain, orders: usize) -> Result<Self, ChainTooLarge> {
        Self::new(chain, vec![(0, BigUint::one())], orders)
    }

    /// Pours these amounts into these states, and follows so many orders of moment.
    pub fn new(
        chain: &Chain,
        entries: Vec<(usize, BigUint)>,
        orders: usize,
    ) -> Result<Self, ChainTooLarge> {
        let mut pending = Pending::new(chain, orders);
        for (state, amount) in entries {
            pending.at(state)[0] += BigInt::from(amount);
        }
        let (mut next_moment, mut denominator) = (BigInt::ZERO, BigInt::one());
        let mut ranks = vec![None; chain.states()];
        // The parts of a level are independent, so they can share one step up in the denominator.
        for level in levels(chain) {
            let mut outflows = Vec::new();
            for part in level {
                outflows.extend(drain(chain, &part, &mut ranks, &mut pending)?);
            }
            let common = outflows.iter().fold(BigInt::one(), |common, (_, shares)| {
                if common.is_one() {
                    shares.denominator.clone()
                } else {
                    common.lcm(&shares.denominator)
                }
            });
            pending.scale(&common);
            next_moment *= &common;
            for (places, Shares { mut numerators, denominator }) in outflows {
                let scale = &common / denominator;
                next_moment += numerators.pop().unwrap_or_default() * &scale;
                for (place, moments) in places.into_iter().zip(numerators.chunks(orders)) {
                    for (sum, moment) in pending.at(place).iter_mut().zip(moments) {
                        *sum += moment * &scale;
                    }
                }
            }
            denominator *= common;
        }
        let outcomes = chain.states()..chain.states() + chain.outcomes;
        let by_outcome = outcomes.map(|place| mem::take(pending.at(place))).collect();
        Ok(Self { by_outcome, next_moment, denominator })
    }

    /// The moment of this order over all the walks that end.
    pub fn ended(&self, order: usize) -> BigInt {
        self.by_outcome.iter().map(|moments| &moments[order]).sum()
    }
}

/// What has flowed into each place and not yet out of it.
struct Pending {
    orders: usize,
    /// Empty for a place where nothing waits.
    moments: Vec<Vec<BigInt>>,
    in_use: Vec<usize>,
}

impl Pending {
    fn new(chain: &Chain, orders: usize) -> Self {
        Self {
            orders,
            moments: vec![Vec::new(); chain.states() + chain.outcomes],
            in_use: Vec::new(),
        }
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

/// The strongly connected parts, grouped so that each is entered only from earlier groups.
///
/// A part lists its states in the order of elimination. The factors stay sparse if those with one
/// way in go first, from the start outwards, and then the others from the deepest back.
fn levels(chain: &Chain) -> Vec<Vec<Vec<usize>>> {
    let mut graph = DiGraph::<(), ()>::with_capacity(chain.states(), 4 * chain.states());
    let nodes: Vec<NodeIndex> = (0..chain.states()).map(|_| graph.add_node(())).collect();
    let mut ways_in = vec![0; chain.states()];
    for (state, transition) in chain.each_transition() {
        if let Target::State(next) = transition.target {
            graph.add_edge(nodes[state], nodes[next], ());
            ways_in[next] += 1;
        }
    }
    let (mut levels, mut depths) = (Vec::new(), vec![0; chain.states()]);
    for part in kosaraju_scc(&graph).into_iter().rev() {
        let depth = part.iter().map(|node| depths[node.index()]).max().unwrap_or(0);
        for next in part.iter().flat_map(|&node| graph.neighbors(node)) {
            depths[next.index()] = depths[next.index()].max(depth + 1);
        }
        let mut states: Vec<usize> = part.into_iter().map(NodeIndex::index).collect();
        states.sort_unstable_by_key(
            |&state| if ways_in[state] > 1 { usize::MAX - state } else { state },
        );
        levels.resize(levels.len().max(depth + 1), Vec::new());
        levels[depth].push(states);
    }
    levels
}

/// Takes what waits in a part, and gives the places that it flows on to. The shares are the moments
/// for each of those in turn, and last what the part's steps add to the next moment.
///
/// The unknowns are each state's moments, summed over all visits to it and divided by its total.
/// `ranks` is room to note where each state stands in its part.
fn drain(
    chain: &Chain,
    part: &[usize],
    ranks: &mut [Option<usize>],
    pending: &mut Pending,
) -> Result<Option<(Vec<usize>, Shares)>, ChainTooLarge> {
    if part.iter().all(|&state| pending.moments[state].is_empty()) {
        return Ok(None);
    }
    let orders = pending.orders;
    let mut rights = vec![vec![Side::default(); part.len()]; orders];
    let mut lefts = Vec::new();
    for (rank, &state) in part.iter().enumerate() {
        ranks[state] = Some(rank);
        lefts.push(Equation { diagonal: chain.totals[state].clone(), others: Vec::new() });
        for (sides, moment) in rights.iter_mut().zip(mem::take(&mut pending.moments[state])) {
            sides[rank].constant = moment;
        }
    }
    let (mut places, mut wanted, mut added) = (Vec::new(), Vec::new(), Sum::default());
    for (rank, &state) in part.iter().enumerate() {
        for transition @ Transition { target, weight, reward } in &chain.transitions[state] {
            let pass_on = |sum: &mut Sum, order: usize, lower_orders: usize| {
                for lower in (0..lower_orders).filter(|&lower| lower == order || *reward != 0) {
                    sum.add(lower, rank, factor(transition, order, lower));
                }
            };
            pass_on(&mut added, orders, orders);
            let place = chain.place(*target);
            if let Some(&Some(next)) = ranks.get(place) {
                if next == rank {
                    lefts[rank].diagonal -= weight;
                } else {
                    lefts[next].others.push((rank, weight));
                }
                (1..orders)
                    .for_each(|order| pass_on(&mut rights[order][next].earlier, order, order));
                continue;
            }
            let exit = places.iter().position(|&known| known == place).unwrap_or_else(|| {
                places.push(place);
                wanted.resize(places.len() * orders, Sum::default());
                places.len() - 1
            });
            (0..orders)
                .for_each(|order| pass_on(&mut wanted[exit * orders + order], order, order + 1));
        }
    }
    for &state in part {
        ranks[state] = None;
    }
    // What enters a part with no way out is lost: those walks never end.
    if places.is_empty() {
        return Ok(None);
    }
    wanted.push(added);
    let shares = Equations { lefts, rights, wanted }.solve();
    Ok(Some((places, shares.ok_or(ChainTooLarge::Cycle { states: part.len() })?)))
}

/// How much of a `lower` moment a transition passes on to the moment of this `order`.
fn factor(transition: &Transition, order: usize, lower: usize) -> BigInt {
    let ways = i64::from(binomial(order as u32, lower as u32));
    let rewards = iter::repeat_n(transition.reward, order - lower);
    let factors = rewards.chain([ways]).filter(|&factor| factor != 1);
    factors.fold(transition.weight.clone().into(), |product, factor| product * factor)
}
