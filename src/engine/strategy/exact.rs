//! Best play with the exact worth of each state.
//!
//! Outside cycles this is backward induction on whole numbers. In a cycle, floats propose a policy,
//! and policy iteration on exact values checks it, and mends it if need be.

use std::cmp::{Ordering, Reverse};
use std::iter;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::arena::{Arena, Move};
use super::contest::{Component, Contest};
use super::floats::Stakes;
use super::induction::{Findings, Induction, Worths};
use super::ledger::{Entry, Ledger};
use super::policy::{Appraisal, Policy, Tiebreak, Valuation};
use crate::engine::graph::GraphBuilder;
use crate::engine::{Graph, Target, Transition, Turn, Unsolved};
use crate::exact::{Budget, Interval, Shares, TooLarge};

pub struct ExactWorths {
    /// It begins with the outcomes.
    ledger: Ledger,
    /// A choice shares the entry of what it leads to, unless there is a reward on the way.
    by_state: Vec<Entry>,
    per_reward: Entry,
    endless: Entry,
    is_rewarded: bool,
}

impl ExactWorths {
    const UNKNOWN: Entry = Entry::MAX;

    pub fn find(contest: &Contest, budget: &mut Budget) -> Result<(Self, Findings), Unsolved> {
        let mut forecast = Forecast::new(contest, budget)?;
        let (mut worths, mut induction) = (Self::new(contest), Induction::new(contest));
        for states in deepest_first(contest) {
            let bits = worths.ledger.denominator().bits();
            forecast.check(bits, budget)?;
            induction.solve(states, &mut worths, budget)?;
            forecast.note(contest, states, worths.ledger.denominator().bits() - bits);
        }
        Ok((worths, induction.findings))
    }

    /// Whether a target has been given a worth.
    pub fn knows(&self, target: Target) -> bool {
        self.entry(target) != Self::UNKNOWN
    }

    fn new(contest: &Contest) -> Self {
        let (payoffs, endless) = (contest.payoffs, contest.endless());
        let scaled =
            payoffs.scaled_by_outcome.iter().map(|worth| worth.clone().unwrap_or_default());
        let scaled = scaled.chain([payoffs.scaled_per_reward.clone()]);
        let numerators = scaled.map(|worth| worth * endless.denom());
        let numerators = numerators.chain([endless.numer() * &payoffs.scale]).collect();
        let outcomes = payoffs.scaled_by_outcome.len() as Entry;
        Self {
            ledger: Ledger::new(Shares {
                numerators,
                denominator: &payoffs.scale * endless.denom(),
            }),
            by_state: vec![Self::UNKNOWN; contest.graph.states()],
            per_reward: outcomes,
            endless: outcomes + 1,
            is_rewarded: !payoffs.per_reward.is_zero(),
        }
    }

    /// What a target is worth with a reward, as a numerator and a denominator.
    pub fn terms(&self, target: Target, reward: i64) -> (BigInt, &BigInt) {
        let (numerator, denominator) = self.ledger.terms(self.entry(target));
        if reward == 0 {
            return (numerator.clone(), denominator);
        }
        let (per_reward, scale) = self.ledger.terms(self.per_reward);
        (numerator + per_reward * reward * (denominator / scale), denominator)
    }

    /// Whether a transition is worth just as much as the state that it leaves.
    pub fn keeps_value(&self, state: usize, way: Transition) -> bool {
        let (before, whole_before) = self.terms(Target::State(state), 0);
        let (after, whole_after) = self.terms(way.target, way.reward);
        if whole_before == whole_after {
            return before == after;
        }
        // Bounds tell most apart, and spare two long products.
        let size = |part: &BigInt, all: &BigInt| Interval::ratio(part.magnitude(), all.magnitude());
        size(&before, whole_before).overlaps(size(&after, whole_after))
            && before * whole_after == after * whole_before
    }

    fn entry(&self, target: Target) -> Entry {
        match target {
            Target::State(state) => self.by_state[state],
            Target::Outcome(outcome) => outcome as Entry,
        }
    }

    /// An entry with some reward, as a numerator over the ledger's denominator.
    fn sum(&mut self, entry: Entry, reward: i128, budget: &mut Budget) -> Result<BigInt, TooLarge> {
        Ok(self.ledger.numerator(entry, budget)? + self.earned(&reward.into(), budget)?)
    }

    fn earned(&mut self, reward: &BigInt, budget: &mut Budget) -> Result<BigInt, TooLarge> {
        if reward.is_zero() || !self.is_rewarded {
            return Ok(BigInt::ZERO);
        }
        Ok(self.ledger.numerator(self.per_reward, budget)? * reward)
    }

    /// The sum of entries with rewards, each times a weight, over the ledger's denominator.
    fn weighted_sum(
        &mut self,
        terms: &[(Option<Entry>, i128, &BigUint)],
        budget: &mut Budget,
    ) -> Result<BigInt, TooLarge> {
        let rewarded = terms.iter().filter(|&&(_, reward, _)| reward != 0 && self.is_rewarded);
        let reward =
            rewarded.map(|&(_, reward, weight)| BigInt::from(weight.clone()) * reward).sum();
        let entries = terms.iter().filter_map(|&(entry, _, weight)| Some((entry?, weight)));
        Ok(self.ledger.weighted_sum(entries, budget)? + self.earned(&reward, budget)?)
    }

    /// The entry for what another is worth with some reward.
    fn with_reward(
        &mut self,
        entry: Entry,
        reward: i128,
        budget: &mut Budget,
    ) -> Result<Entry, TooLarge> {
        if reward == 0 || !self.is_rewarded {
            return Ok(entry);
        }
        let numerators = vec![self.sum(entry, reward, budget)?];
        self.ledger.enter(Shares { numerators, denominator: BigInt::one() }, budget)
    }

    /// A policy that is most likely the best. It is only a guess, so a failure is no matter.
    fn propose<'a>(
        &self,
        arena: &'a Arena,
        ways: &[Transition],
        budget: &mut Budget,
    ) -> Policy<'a> {
        let per_reward = self.ledger.bounds(self.per_reward);
        let gain = |(way, step): (&Transition, &Move)| {
            let earned = per_reward * way.reward.into();
            match step.to() {
                Some(_) => earned,
                None => earned + self.ledger.bounds(self.entry(way.target)),
            }
        };
        let stakes = Stakes {
            arena,
            chances: ways.iter().map(|way| way.chance).collect(),
            gains: ways.iter().zip(&arena.moves).map(gain).collect(),
            endless: self.ledger.bounds(self.endless),
        };
        stakes.guess(budget).unwrap_or_else(|_| Policy::new(arena))
    }
}

/// Tells early that the worths will not fit in the budget.
struct Forecast {
    allowance: f64,
    throws_left: usize,
    /// How many states of cycles are solved, and how many there are.
    in_cycles: (usize, usize),
    /// What those that are solved have added to the denominator.
    bits_from_cycles: u64,
}

impl Forecast {
    fn new(contest: &Contest, budget: &Budget) -> Result<Self, TooLarge> {
        let components = contest.components.iter();
        let states: usize = components.clone().map(<[_]>::len).sum();
        budget.afford(Budget::products(2 * states, 1, 1))?;
        let in_cycles = components.clone().map(<[_]>::len).filter(|&size| size > 1).sum();
        Ok(Self {
            allowance: budget.left(),
            throws_left: components.map(|states| contest.throws_of(states)).sum(),
            in_cycles: (0, in_cycles),
            bits_from_cycles: 0,
        })
    }

    fn note(&mut self, contest: &Contest, solved: &[u32], more_bits: u64) {
        self.throws_left -= contest.throws_of(solved);
        if solved.len() > 1 {
            self.in_cycles.0 += solved.len();
            self.bits_from_cycles += more_bits;
        }
    }

    /// Each throw to come will take at least as many bits as the last. Once enough has been spent
    /// to judge by, the cycles to come are also taken to add bits at the rate of those so far.
    fn check(&self, bits: u64, budget: &Budget) -> Result<(), TooLarge> {
        const TRIAL: f64 = 1.0 / 32.0;
        let (solved, all) = self.in_cycles;
        let mut to_come = 0;
        if budget.left() < (1.0 - TRIAL) * self.allowance && solved > 0 {
            to_come = self.bits_from_cycles * (all - solved) as u64 / solved as u64;
        }
        budget.afford(Budget::storing(self.throws_left, bits + to_come / 2))
    }
}

/// The components, by the most others that play can pass before it reaches them. The denominator
/// then grows as late as it can.
fn deepest_first<'a>(contest: &'a Contest) -> impl Iterator<Item = &'a [u32]> {
    let components = &contest.components;
    let mut by_depth: Vec<(u32, &[u32])> = components.iter().map(|states| (0, states)).collect();
    for number in (0..by_depth.len()).rev() {
        let (depth, states) = by_depth[number];
        let targets = states.iter().flat_map(|&state| contest.graph.targets(state as usize));
        for next in targets.filter_map(Target::state).map(|state| components.of(state)) {
            if next < number {
                by_depth[next].0 = by_depth[next].0.max(depth + 1);
            }
        }
    }
    by_depth.sort_by_key(|&(depth, _)| Reverse(depth));
    by_depth.into_iter().map(|(_, states)| states)
}

impl Worths for ExactWorths {
    fn solve_state(
        &mut self,
        contest: &Contest,
        state: usize,
        budget: &mut Budget,
    ) -> Result<usize, TooLarge> {
        let Turn::Player(side) = contest.graph.turn(state) else {
            let terms: Vec<_> = (contest.graph.transitions(state))
                .map(|way| (Some(self.entry(way.target)), way.reward.into(), way.weight))
                .collect();
            let numerators = vec![self.weighted_sum(&terms, budget)?];
            let denominator = contest.graph.total(state).clone().into();
            self.by_state[state] = self.ledger.enter(Shares { numerators, denominator }, budget)?;
            return Ok(0);
        };
        let mut best: Option<(BigInt, usize, Transition)> = None;
        for (place, way) in contest.ways(state) {
            let worth = self.sum(self.entry(way.target), way.reward.into(), budget)?;
            if best.as_ref().is_none_or(|(record, ..)| worth.cmp(record) == side.better()) {
                best = Some((worth, place, way));
            }
        }
        let (_, place, way) = best.expect("a choice has an option");
        self.by_state[state] =
            self.with_reward(self.entry(way.target), way.reward.into(), budget)?;
        Ok(place)
    }

    fn solve_cycle<'a>(
        &mut self,
        contest: &Contest,
        cycle: &'a Component,
        budget: &mut Budget,
    ) -> Result<Option<Policy<'a>>, TooLarge> {
        let ways: Vec<Transition> = contest.ways_of(cycle).collect();
        let mut policy = match contest.hints {
            Some(hints) => {
                Policy::taking(&cycle.arena, |rank| hints.options[cycle.states[rank] as usize])
            }
            None => self.propose(&cycle.arena, &ways, budget),
        };
        let mut evaluation = Evaluation {
            worths: self,
            graph: contest.graph,
            cycle,
            ways,
            leads: Vec::new(),
            throws: Shares { numerators: Vec::new(), denominator: BigInt::one() },
        };
        let Some(appraisal) = policy.improve(&mut evaluation, budget)? else {
            return Ok(None);
        };
        if evaluation.has_fair_gamble(&appraisal, budget)? {
            return Ok(None);
        }
        evaluation.enter(budget)?;
        Ok(Some(policy.settled(&appraisal, Tiebreak::FirstListed)))
    }
}

/// The exact values of a cycle's states under a policy.
struct Evaluation<'a> {
    worths: &'a mut ExactWorths,
    graph: &'a Graph,
    cycle: &'a Component<'a>,
    /// The transition of each move.
    ways: Vec<Transition<'a>>,
    /// For each state, where the policy leads before chance moves again.
    leads: Vec<Lead>,
    /// What each throw that can end is worth, times the ledger's denominator.
    throws: Shares,
}

/// Where some choices in a row come to, and the rewards on the way.
#[derive(Clone, Copy)]
struct Lead {
    end: End,
    reward: i128,
}

#[derive(Clone, Copy)]
enum End {
    /// A state of the cycle in which chance moves, by its place among those that can end.
    Throw(usize),
    Known(Entry),
}

impl Evaluation<'_> {
    /// Finds the lead of each state, and gives the throws that can end.
    fn follow(&mut self, policy: &Policy) -> Vec<usize> {
        let arena = &self.cycle.arena;
        let mut leads = vec![None; arena.states()];
        for state in policy.endless_states() {
            leads[state] = Some(Lead { end: End::Known(self.worths.endless), reward: 0 });
        }
        let mut throws: Vec<usize> = (0..arena.states())
            .filter(|&state| arena.is_chance(state) && leads[state].is_none())
            .collect();
        // The solver expects the order in which exploring found them.
        throws.sort_unstable_by_key(|&state| self.cycle.states[state]);
        for (place, &state) in throws.iter().enumerate() {
            leads[state] = Some(Lead { end: End::Throw(place), reward: 0 });
        }
        let mut pending: Vec<usize> = (0..arena.states()).rev().collect();
        while let Some(state) = pending.pop() {
            if leads[state].is_some() {
                continue;
            }
            let way = policy.moves[state];
            leads[state] = self.lead(way, |next| leads[next]);
            if leads[state].is_none() {
                pending.extend(iter::once(state).chain(arena.moves[way].to()));
            }
        }
        self.leads = leads.into_iter().flatten().collect();
        throws
    }

    /// The lead of a move, if that of the state after it is known.
    fn lead(&self, way: usize, known: impl Fn(usize) -> Option<Lead>) -> Option<Lead> {
        let Transition { target, reward, .. } = self.ways[way];
        let after = match self.cycle.arena.moves[way].to() {
            Some(next) => known(next)?,
            None => Lead { end: End::Known(self.worths.entry(target)), reward: 0 },
        };
        Some(Lead { reward: after.reward + i128::from(reward), ..after })
    }

    fn lead_of(&self, way: usize) -> Lead {
        self.lead(way, |next| Some(self.leads[next])).expect("every state has a lead")
    }

    /// As a numerator over the denominators of both the ledger and the throws.
    fn value(
        &mut self,
        Lead { end, reward }: Lead,
        budget: &mut Budget,
    ) -> Result<BigInt, TooLarge> {
        let Shares { numerators, denominator } = &self.throws;
        let bits = self.worths.ledger.denominator().bits();
        budget.spend(Budget::products(1, bits, denominator.bits()))?;
        Ok(match end {
            End::Throw(place) => {
                self.worths.earned(&reward.into(), budget)? * denominator + &numerators[place]
            }
            End::Known(entry) => self.worths.sum(entry, reward, budget)? * denominator,
        })
    }

    /// Whether a lone player can go round for ever at no cost on average, but with ups and downs.
    /// Such a walk is sure to get as far ahead as one likes.
    fn has_fair_gamble(
        &mut self,
        appraisal: &Appraisal,
        budget: &mut Budget,
    ) -> Result<bool, TooLarge> {
        let arena = &self.cycle.arena;
        if !arena.can_last() || !arena.moves.iter().any(|way| way.earns.is_gt()) {
            return Ok(false);
        }
        let is_inner = arena.end_components(|way| appraisal.is_equal[way], budget)?.is_inner;
        for way in (0..arena.moves.len()).filter(|&way| is_inner[way]) {
            let before = self.value(self.leads[arena.moves[way].from()], budget)?;
            if self.worth(way, budget)? != before {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes these values final.
    fn enter(self, budget: &mut Budget) -> Result<(), TooLarge> {
        let Self { worths, cycle, leads, throws, .. } = self;
        let first = worths.ledger.enter(throws, budget)?;
        for (&state, Lead { end, reward }) in cycle.states.iter().zip(leads) {
            let entry = match end {
                End::Throw(place) => first + place as Entry,
                End::Known(entry) => entry,
            };
            worths.by_state[state as usize] = worths.with_reward(entry, reward, budget)?;
        }
        Ok(())
    }
}

impl Valuation for Evaluation<'_> {
    type Worth = BigInt;

    fn most_rounds(&self) -> usize {
        usize::MAX
    }

    fn evaluate(&mut self, policy: &Policy, budget: &mut Budget) -> Result<(), TooLarge> {
        let (mut chain, mut gains) = (GraphBuilder::default(), Vec::new());
        for state in self.follow(policy) {
            let (mut known, mut within) = (Vec::new(), Vec::new());
            for way in self.cycle.arena.moves_of(state) {
                let (Lead { end, reward }, weight) = (self.lead_of(way), self.ways[way].weight);
                match end {
                    End::Throw(place) => {
                        within.push((Target::State(place), weight, 0));
                        known.push((None, reward, weight));
                    }
                    End::Known(entry) => known.push((Some(entry), reward, weight)),
                }
            }
            gains.push(self.worths.weighted_sum(&known, budget)?);
            chain.push_state(within, self.graph.total(self.cycle.states[state] as usize));
        }
        self.throws = chain.finish(0).sums_by_state(gains, budget)?;
        Ok(())
    }

    fn worth(&mut self, way: usize, budget: &mut Budget) -> Result<BigInt, TooLarge> {
        self.value(self.lead_of(way), budget)
    }

    fn endless(&mut self, budget: &mut Budget) -> Result<BigInt, TooLarge> {
        self.value(Lead { end: End::Known(self.worths.endless), reward: 0 }, budget)
    }

    fn compare(&self, one: &BigInt, other: &BigInt) -> Ordering {
        one.cmp(other)
    }
}
