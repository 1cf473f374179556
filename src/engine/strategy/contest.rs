//! A game to be played as well as it can be, and the moves that are worth looking at.

use num_bigint::BigInt;
use num_traits::Zero;

use super::Players;
use super::arena::Arena;
use crate::engine::{Components, Graph, Payoff, Payoffs, Target, Transition, Turn, Unsolved};
use crate::exact::{Budget, Fraction};

pub struct Contest<'a> {
    pub graph: &'a Graph,
    pub payoffs: &'a Payoffs,
    pub players: &'a Players,
    /// For each state, whether a lone player cannot be sure to end the game. Empty if none is so.
    is_doomed: Vec<bool>,
    pub hints: Option<Hints<'a>>,
    /// Those of the states that are to be solved, by the moves that may be taken.
    pub components: Components,
}

/// What an earlier, rougher solution tells of each choice.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    pub may_be_best: &'a dyn Fn(usize, Transition) -> bool,
    /// The place of the option that looked best.
    pub options: &'a [u32],
}

/// States that all lead to each other. Each has its place in the list as its number in the arena.
pub struct Component<'a> {
    pub states: &'a [u32],
    pub arena: Arena,
}

impl<'a> Contest<'a> {
    pub fn new(
        graph: &'a Graph,
        payoffs: &'a Payoffs,
        players: &'a Players,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let components = graph.components_from(0);
        let mut contest =
            Self { graph, payoffs, players, is_doomed: Vec::new(), hints: None, components };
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

    /// The same game from its start, with only the options that may be best. Its values are the same.
    pub fn narrowed(&self, hints: Hints<'a>) -> Self {
        let components = self.graph.search(0..1, |state, place| {
            self.graph.turn(state) == Turn::Chance
                || self.allows(Some(hints), state, self.graph.transition(state, place))
        });
        Self { is_doomed: self.is_doomed.clone(), hints: Some(hints), components, ..*self }
    }

    fn allows(&self, hints: Option<Hints>, state: usize, way: Transition) -> bool {
        let may_be_best = |hints: Hints| {
            self.graph.turn(state) == Turn::Chance || (hints.may_be_best)(state, way)
        };
        !self.is_doomed(way.target) && hints.is_none_or(may_be_best)
    }

    pub fn must_end(&self) -> bool {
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
        let adds_up = |outcome: usize| {
            let pair = [outcome, self.graph.mirrored_outcome(outcome)].map(|one| &by_outcome[one]);
            matches!(pair, [Payoff::Worth(one), Payoff::Worth(other)] if one + other == sum)
        };
        let is_even = self.graph.is_mirrored()
            && !self.must_end()
            && per_reward.is_zero()
            && (0..by_outcome.len()).all(adds_up);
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

    pub fn is_doomed(&self, target: Target) -> bool {
        target.state().is_some_and(|state| self.is_doomed.get(state) == Some(&true))
    }

    /// The transitions that may be taken from a state, each with its place.
    pub fn ways(&self, state: usize) -> impl Iterator<Item = (usize, Transition<'a>)> + Clone {
        let ways = self.graph.transitions(state).enumerate();
        ways.filter(move |&(_, way)| self.allows(self.hints, state, way))
    }

    /// The transition of each move of a cycle's arena.
    pub fn ways_of(&self, cycle: &Component) -> impl Iterator<Item = Transition<'a>> {
        cycle.states.iter().flat_map(|&state| self.ways(state as usize)).map(|(_, way)| way)
    }

    /// `rank` gives the place of a state among these, if it is one of them.
    pub fn arena(&self, states: &[u32], rank: impl Fn(usize) -> Option<usize>) -> Arena {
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

    /// How many of these states are those of chance.
    pub fn throws_of(&self, states: &[u32]) -> usize {
        states.iter().filter(|&&state| self.graph.turn(state as usize) == Turn::Chance).count()
    }

    pub fn moves_of(&self, states: &[u32]) -> usize {
        states.iter().map(|&state| self.graph.transitions(state as usize).len()).sum()
    }
}
