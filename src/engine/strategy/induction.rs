//! Backward induction over the components of a graph, on numbers of any kind.

use std::cmp::Ordering;

use num_traits::Zero;

use super::arena::Arena;
use super::contest::{Component, Contest};
use super::policy::Policy;
use crate::engine::{Target, Transition, Unsolved};
use crate::exact::{Budget, TooLarge};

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
    /// No play that is looked at comes there.
    Unreached,
}

/// What induction finds out about each state, apart from its worth.
pub struct Findings {
    pub options: Vec<u32>,
    pub prospects: Vec<Prospect>,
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
