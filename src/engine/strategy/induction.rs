//! Backward induction over the components of a graph, on numbers of any kind.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::Zero;

use super::Players;
use super::arena::Arena;
use super::policy::Policy;
use crate::engine::Components;
use crate::engine::{Graph, Payoff, Payoffs, Target, Transition, Unsolved};
use crate::exact::{Budget, Fraction, TooLarge};

/// A game to be played as well as it can be, less what a lone player must keep out of.
pub struct Contest<'a> {
    pub graph: &'a Graph,
    pub payoffs: &'a Payoffs,
    pub players: &'a Players,
    /// For each state, whether a lone player cannot be sure to end the game. Empty if none is so.
    is_doomed: Vec<bool>,
    pub components: Components,
}

/// States that all lead to each other. Each has its place in the list as its number in the arena.
pub struct Component<'a> {
    pub states: &'a [u32],
    pub arena: Arena,
}

/// What the states that have been solved are worth.
pub trait Worths {
    /// Solves a state that leads only to solved ones, and gives the place of the option to take.
    fn solve_state(
        &mut self,
        contest: &Contest,
        state: usize,
        budget: &mut Budget,
    ) -> Result<usize, TooLarge>;

    /// Solves a cycle whose exits lead only to solved states. `None` if its values are infinite.
    fn solve_cycle<'a>(
        &mut self,
        contest: &Contest,
        cycle: &'a Component,
        budget: &mut Budget,
    ) -> Result<Option<Policy<'a>>, TooLarge>;
}

/// What can come of a state. Endless play and endless gain are passed on to the states before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Finite,
    /// Two players could go on for ever.
    MayLast,
    /// A lone player can gain without limit.
    Infinite,
    /// A lone player cannot be sure to end the game.
    Doomed,
    /// The mirror image of a state, which no play reaches.
    Unreached,
}

/// What induction finds out about each state, apart from its worth.
pub struct Findings {
    pub options: Vec<u32>,
    pub prospects: Vec<Prospect>,
}

impl<'a> Contest<'a> {
    pub fn new(
        graph: &'a Graph,
        payoffs: &'a Payoffs,
        players: &'a Players,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let components = graph.components_from(0);
        let mut contest = Self { graph, payoffs, players, is_doomed: Vec::new(), components };
        if contest.can_reach_no_value() {
            return Err(Unsolved::NoValue);
        }
        if contest.must_end() && contest.has_trap() {
            let states: Vec<u32> = (0..graph.states() as u32).collect();
            contest.is_doomed = contest.arena(&states, Some).doomed(budget)?;
            if contest.is_doomed[0] {
                return Err(Unsolved::NeverEnds);
            }
            contest.components = graph.components_where(|state, place| {
                !contest.is_doomed(graph.transition(state, place).target)
            });
        }
        Ok(contest)
    }

    fn must_end(&self) -> bool {
        *self.players == Players::One
    }

    /// What endless play is worth, or 0 where it is not allowed.
    pub fn endless(&self) -> Fraction {
        match self.players {
            Players::One => Fraction::zero(),
            Players::Two { endless } => endless.clone(),
        }
    }

    /// What every state and its mirror image are worth together, if the two have the same stakes.
    pub fn mirrored_sum(&self) -> Option<Fraction> {
        let Payoffs { by_outcome, per_reward, .. } = self.payoffs;
        let sum = self.endless() * BigInt::from(2);
        let adds_up = |(outcome, payoff): (usize, &Payoff)| match (
            payoff,
            &by_outcome[self.graph.mirrored_outcome(outcome)],
        ) {
            (Payoff::Worth(one), Payoff::Worth(other)) => one + other == sum,
            _ => false,
        };
        let is_even = self.graph.is_mirrored()
            && !self.must_end()
            && per_reward.is_zero()
            && by_outcome.iter().enumerate().all(adds_up);
        is_even.then_some(sum)
    }

    fn can_reach_no_value(&self) -> bool {
        let worths = &self.payoffs.scaled_by_outcome;
        let states = self.components.iter().flatten();
        let mut targets = states.flat_map(|&state| self.graph.targets(state as usize));
        worths.contains(&None)
            && targets.any(|target| matches!(target, Target::Outcome(met) if worths[met].is_none()))
    }

    /// Whether some component has no way out.
    fn has_trap(&self) -> bool {
        self.components.iter().enumerate().any(|(number, states)| {
            let mut targets = states.iter().flat_map(|&state| self.graph.targets(state as usize));
            targets
                .all(|target| target.state().is_some_and(|next| self.components.of(next) == number))
        })
    }

    fn is_doomed(&self, target: Target) -> bool {
        target.state().is_some_and(|state| self.is_doomed.get(state) == Some(&true))
    }

    /// The transitions that may be taken from a state, each with its place.
    pub fn ways(&self, state: usize) -> impl Iterator<Item = (usize, Transition<'a>)> + Clone {
        self.graph.transitions(state).enumerate().filter(|(_, way)| !self.is_doomed(way.target))
    }

    /// The transition of each move of a cycle's arena.
    pub fn ways_of(&self, cycle: &Component) -> impl Iterator<Item = Transition<'a>> {
        cycle.states.iter().flat_map(|&state| self.ways(state as usize)).map(|(_, way)| way)
    }

    /// `rank` gives the place of a state among these, if it is one of them.
    fn arena(&self, states: &[u32], rank: impl Fn(usize) -> Option<usize>) -> Arena {
        let mut arena = Arena::new(self.must_end(), states.len(), self.moves_of(states));
        let sign = self.payoffs.per_reward.cmp(&Fraction::zero()) as i64;
        for &state in states {
            for (place, Transition { target, reward, .. }) in self.ways(state as usize) {
                let earns = (sign * reward.signum()).cmp(&0);
                arena.push_move(target.state().and_then(&rank), place, earns);
            }
            arena.end_state(self.graph.turn(state as usize));
        }
        arena
    }

    pub fn moves_of(&self, states: &[u32]) -> usize {
        states.iter().map(|&state| self.graph.transitions(state as usize).len()).sum()
    }
}

/// Solves one component after another, each after all that it leads to.
pub struct Induction<'a> {
    contest: &'a Contest<'a>,
    pub findings: Findings,
    /// For each state of a cycle that has been met, its place there.
    ranks: Vec<u32>,
    /// Whether every state so far is [`Prospect::Finite`], which spares looking.
    is_all_finite: bool,
}

impl<'a> Induction<'a> {
    pub fn new(contest: &'a Contest<'a>) -> Self {
        let states = contest.graph.states();
        let is_reached = |state| contest.components.of(state) < contest.components.len();
        let prospect =
            |state| if is_reached(state) { Prospect::Finite } else { Prospect::Unreached };
        let findings =
            Findings { options: vec![0; states], prospects: (0..states).map(prospect).collect() };
        Self { contest, findings, ranks: vec![0; states], is_all_finite: true }
    }

    pub fn solve(
        &mut self,
        states: &[u32],
        worths: &mut impl Worths,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let (contest, first) = (self.contest, states[0] as usize);
        let mut prospect = self.inherited(states);
        let loops = || contest.graph.targets(first).any(|target| target == Target::State(first));
        if prospect >= Prospect::Infinite {
            // No option is better than another.
        } else if states.len() == 1 && !loops() {
            self.findings.options[first] = worths.solve_state(contest, first, budget)? as u32;
        } else {
            prospect = prospect.max(self.solve_cycle(states, worths, budget)?);
        }
        self.note(states, prospect)
    }

    /// Plays these states as their mirror images are played, which must have been solved.
    pub fn mirror(&mut self, states: &[u32]) {
        let Findings { options, prospects } = &mut self.findings;
        for state in states.iter().map(|&state| state as usize) {
            (options[state], prospects[state]) = (options[state ^ 1], prospects[state ^ 1]);
        }
    }

    fn inherited(&self, states: &[u32]) -> Prospect {
        if self.contest.is_doomed(Target::State(states[0] as usize)) {
            return Prospect::Doomed;
        }
        if self.is_all_finite {
            return Prospect::Finite;
        }
        let ways = states.iter().flat_map(|&state| self.contest.ways(state as usize));
        ways.map(|(_, way)| self.prospect(way.target)).fold(Prospect::Finite, Prospect::max)
    }

    fn prospect(&self, target: Target) -> Prospect {
        target.state().map_or(Prospect::Finite, |state| self.findings.prospects[state])
    }

    fn solve_cycle(
        &mut self,
        states: &[u32],
        worths: &mut impl Worths,
        budget: &mut Budget,
    ) -> Result<Prospect, Unsolved> {
        /// Roughly what is kept of each move while its cycle is solved, less what is soon freed.
        const BITS_A_MOVE: u64 = 128;
        let (contest, components) = (self.contest, &self.contest.components);
        budget.afford(Budget::storing(contest.moves_of(states), BITS_A_MOVE))?;
        for (rank, &state) in states.iter().enumerate() {
            self.ranks[state as usize] = rank as u32;
        }
        let number = components.of(states[0] as usize);
        let rank = |state| (components.of(state) == number).then(|| self.ranks[state] as usize);
        let cycle = Component { states, arena: contest.arena(states, rank) };
        let arena = &cycle.arena;
        arena.spend(6, budget)?;
        let may_last = !arena.must_end && arena.can_last();
        if may_last {
            self.note(states, Prospect::MayLast)?;
        } else if arena.can_last() && gains_for_nothing(arena, budget)? {
            return Ok(Prospect::Infinite);
        }
        let Some(policy) = worths.solve_cycle(contest, &cycle, budget)? else {
            return Ok(Prospect::Infinite);
        };
        for (rank, _) in arena.choices() {
            self.findings.options[states[rank] as usize] = arena.moves[policy.moves[rank]].place;
        }
        Ok(if may_last { Prospect::MayLast } else { Prospect::Finite })
    }

    /// Endless play forfeits all rewards, so where it can follow one, the states say too little.
    fn note(&mut self, states: &[u32], prospect: Prospect) -> Result<(), Unsolved> {
        if prospect == Prospect::Finite {
            return Ok(());
        }
        self.is_all_finite = false;
        for &state in states {
            self.findings.prospects[state as usize] = prospect;
        }
        let mut ways = states.iter().flat_map(|&state| self.contest.ways(state as usize));
        let is_at_risk =
            |way: Transition| way.reward != 0 && self.prospect(way.target) == Prospect::MayLast;
        if !self.contest.payoffs.per_reward.is_zero() && ways.any(|(_, way)| is_at_risk(way)) {
            return Err(Unsolved::EndlessRewards);
        }
        Ok(())
    }
}

/// Whether play can go round for ever by moves of which some gain and none loses.
fn gains_for_nothing(arena: &Arena, budget: &mut Budget) -> Result<bool, TooLarge> {
    let gains = |way: usize| arena.moves[way].earns == Ordering::Greater;
    if !(0..arena.moves.len()).any(gains) {
        return Ok(false);
    }
    let is_inner = arena.end_components(|way| arena.moves[way].earns.is_ge(), budget)?.is_inner;
    Ok((0..arena.moves.len()).any(|way| is_inner[way] && gains(way)))
}
