//! An explored game in compressed rows.

mod builder;
mod components;

use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::{Side, Target, Turn};
use crate::exact::{Fraction, Interval, fraction};
pub(super) use builder::GraphBuilder;
pub use components::Components;

/// The states of a game and the transitions between them. Play starts in state 0, and the others
/// are numbered outwards from it. A graph with no choices is a Markov chain.
///
/// Where a state [stands for its mirror image](super::Game::mirrored), it is stored once and has
/// two numbers, `2i` and `2i + 1`, so that a solver sees a plain graph. Play may not reach both.
///
/// A copy shares the rows of the original, and so costs little.
///
/// ```
/// # use penney_arcade::internals::*;
/// let coin = Source::fair_coin();
/// let two_heads = Pattern::from_iter([Symbol::HEADS; 2]);
/// let graph = Graph::of(&Scorer::new(&[two_heads], &coin, OnMatch::End));
///
/// // No head yet, or one. A tail leads back to the start.
/// assert_eq!(graph.states(), 2);
/// assert_eq!(graph.chance(1, Target::State(0)), fraction(1, 2));
///
/// let flips_to_come = graph.means_by_state(|_| fraction(1, 1))?;
/// assert_eq!(flips_to_come, [fraction(6, 1), fraction(4, 1)]);
/// # Ok::<(), TooLarge>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    table: Arc<Table>,
    /// The reward of each of the table's effects.
    rewards: Arc<[i64]>,
    /// For each state, the place of the option that is taken, if it is a choice.
    played: Option<Arc<[u32]>>,
    pub(super) deadline: Option<Box<Deadline>>,
}

/// A limit on the length of a game, which its states therefore need not count.
#[derive(Clone, Debug)]
pub(super) struct Deadline {
    pub steps: usize,
    /// The same states, with an outcome for each move that is made as the last.
    pub last_step: Graph,
    /// What each move is [guessed to add](Graph::with_amounts) to a sum, if there is a guess.
    pub amounts: Vec<i32>,
}

/// A way out of a state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transition<'a> {
    pub target: Target,
    /// Out of its state's total, and not zero. An option of a choice has 1 out of 1.
    pub weight: &'a BigUint,
    pub chance: Interval,
    pub reward: i64,
}

#[derive(Debug)]
struct Table {
    rows: Vec<StateRow>,
    edges: Vec<Edge>,
    /// Each different effect and weight once, since few games have many.
    effects: Vec<Effect>,
    weights: Vec<BigUint>,
    outcomes: usize,
    mirror: Option<Mirror>,
    has_choices: bool,
    has_frontier: bool,
}

#[derive(Clone, Debug)]
struct StateRow {
    edges: Range<u32>,
    /// The place of the state's total among the weights.
    total: u32,
    turn: Turn,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    vertex: Vertex,
    /// Its place among the effects.
    effect: u32,
}

/// How likely some edges are. They have the same reward, too.
#[derive(Clone, Copy, Debug)]
struct Effect {
    /// Its place among the weights.
    weight: u32,
    chance: Interval,
}

/// How a row is read for the mirror image of its state.
#[derive(Debug)]
pub(super) struct Mirror {
    /// The image of each outcome.
    pub outcomes: Vec<usize>,
    /// Whether the start is the image of its row, as all the even states then are.
    pub starts_as_image: bool,
}

/// A target as it is stored: an outcome, or a row and whether its mirror image is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Vertex(u32);

impl Vertex {
    const OUTCOME: u32 = 1 << 31;

    pub fn row(row: usize, is_image: bool) -> Self {
        Self((row as u32) << 1 | u32::from(is_image))
    }

    pub fn outcome(outcome: usize) -> Self {
        Self(outcome as u32 | Self::OUTCOME)
    }

    /// Where it leads, with rows for states.
    pub fn target(self) -> Target {
        if self.0 < Self::OUTCOME {
            Target::State(self.0 as usize >> 1)
        } else {
            Target::Outcome((self.0 - Self::OUTCOME) as usize)
        }
    }
}

impl From<Target> for Vertex {
    fn from(target: Target) -> Self {
        match target {
            Target::State(state) => Self::row(state, false),
            Target::Outcome(outcome) => Self::outcome(outcome),
        }
    }
}

impl Graph {
    pub fn states(&self) -> usize {
        self.table.rows.len() << u32::from(self.is_mirrored())
    }

    pub fn outcomes(&self) -> usize {
        self.table.outcomes
    }

    /// In a graph that is explored only in part, the last outcome. Each state that is not explored
    /// leads straight to it, so it stands for anything that might follow.
    pub fn frontier(&self) -> Option<usize> {
        self.table.has_frontier.then(|| self.outcomes() - 1)
    }

    /// Whether each state's mirror image is `state ^ 1`.
    pub fn is_mirrored(&self) -> bool {
        self.table.mirror.is_some()
    }

    /// The same outcome, with the two players exchanged.
    pub fn mirrored_outcome(&self, outcome: usize) -> usize {
        let images = self.table.mirror.as_ref().map(|mirror| &mirror.outcomes);
        images.and_then(|images| images.get(outcome).copied()).unwrap_or(outcome)
    }

    pub fn has_deadline(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn has_choices(&self) -> bool {
        self.table.has_choices && self.played.is_none()
    }

    /// Whether it is a graph with choices, as some strategy [plays](Self::played_by) it.
    pub(super) fn is_played(&self) -> bool {
        self.played.is_some()
    }

    pub fn turn(&self, state: usize) -> Turn {
        match self.row(state).turn {
            _ if self.played.is_some() => Turn::Chance,
            Turn::Player(Side::First) if self.is_image(state) => Turn::Player(Side::Second),
            Turn::Player(Side::Second) if self.is_image(state) => Turn::Player(Side::First),
            turn => turn,
        }
    }

    /// In the order of the moves that first take them. A choice has one for each move.
    #[inline]
    pub fn transitions(
        &self,
        state: usize,
    ) -> impl ExactSizeIterator<Item = Transition<'_>> + Clone {
        self.edges(state).iter().map(move |&edge| self.read(state, edge))
    }

    /// One of a state's [transitions](Self::transitions), by its place among them.
    #[inline]
    pub fn transition(&self, state: usize, place: usize) -> Transition<'_> {
        self.read(state, self.edges(state)[place])
    }

    /// Where each of a state's transitions leads.
    #[inline]
    pub fn targets(&self, state: usize) -> impl ExactSizeIterator<Item = Target> + Clone {
        self.edges(state).iter().map(move |edge| self.target(state, edge.vertex))
    }

    /// Every transition, with the state that it leaves.
    pub fn each_transition(&self) -> impl Iterator<Item = (usize, Transition<'_>)> {
        (0..self.states())
            .flat_map(|state| self.transitions(state).map(move |transition| (state, transition)))
    }

    /// What the weights of a state's transitions are out of.
    pub fn total(&self, state: usize) -> &BigUint {
        &self.table.weights[self.row(state).total as usize]
    }

    /// The chance that one step from a state leads to this target.
    pub fn chance(&self, state: usize, target: Target) -> Fraction {
        let ways = self.transitions(state).filter(|way| way.target == target);
        ways.map(|way| fraction(way.weight.clone(), self.total(state).clone())).sum()
    }

    /// The same graph with other rewards.
    pub fn map_rewards(&self, reward: impl Fn(i64) -> i64) -> Self {
        let mut mapped = self.clone();
        let last_step = mapped.deadline.as_mut().map(|deadline| &mut deadline.last_step.rewards);
        for rewards in last_step.into_iter().chain([&mut mapped.rewards]) {
            *rewards = rewards.iter().copied().map(&reward).collect();
        }
        mapped
    }

    /// The Markov chain in which each choice is sure to take the option at the place that `chosen`
    /// gives. Its states have the same numbers.
    pub fn played_by(&self, chosen: impl Fn(usize) -> usize) -> Self {
        if !self.has_choices() {
            return self.clone();
        }
        let option =
            |state| if self.turn(state) == Turn::Chance { 0 } else { chosen(state) as u32 };
        Self { played: Some((0..self.states()).map(option).collect()), ..self.clone() }
    }

    /// The part of a chain that can follow `start`, numbered afresh, with the old number of each
    /// state. A move of chance runs on through the [played](Self::played_by) choices that follow
    /// it, and their rewards are added to its own.
    pub fn contracted(&self, start: usize) -> (Self, Vec<usize>) {
        let mut kept = IndexSet::<usize, FxBuildHasher>::from_iter([start]);
        let mut builder = GraphBuilder::default();
        while let Some(&state) = kept.get_index(builder.rows()) {
            let ways = self.transitions(state).map(|way| {
                let Transition { target, weight, reward, .. } = self.past_choices(way);
                let target = match target {
                    Target::State(next) => Target::State(kept.insert_full(next).0),
                    outcome @ Target::Outcome(_) => outcome,
                };
                (target, weight, reward)
            });
            builder.push_state(ways, self.total(state));
        }
        let has_frontier = self.table.has_frontier;
        (builder.into_graph(self.outcomes(), None, has_frontier), kept.into_iter().collect())
    }

    fn past_choices<'a>(&'a self, mut way: Transition<'a>) -> Transition<'a> {
        /// A choice after so many others is kept, since they may lead round for ever.
        const MOST_SKIPPED: usize = 64;
        for _ in 0..MOST_SKIPPED {
            let Target::State(next) = way.target else { break };
            if self.row(next).turn == Turn::Chance {
                break;
            }
            let option = self.transition(next, 0);
            let Some(reward) = way.reward.checked_add(option.reward) else { break };
            way = Transition { target: option.target, reward, ..way };
        }
        way
    }

    /// A target's place in a list of the states followed by the outcomes.
    pub(super) fn place(&self, target: Target) -> usize {
        match target {
            Target::State(state) => state,
            Target::Outcome(outcome) => self.states() + outcome,
        }
    }

    /// The number of a row's state, or of its mirror image.
    pub(super) fn state_of_row(&self, row: usize, is_image: bool) -> Option<usize> {
        match &self.table.mirror {
            Some(mirror) => Some(2 * row + usize::from(is_image != mirror.starts_as_image)),
            None => (!is_image).then_some(row),
        }
    }

    #[inline]
    pub(super) fn row_of_state(&self, state: usize) -> usize {
        state >> u32::from(self.is_mirrored())
    }

    #[inline]
    fn row(&self, state: usize) -> &StateRow {
        &self.table.rows[self.row_of_state(state)]
    }

    #[inline]
    fn is_image(&self, state: usize) -> bool {
        self.table.mirror.as_ref().is_some_and(|mirror| (state % 2 == 1) != mirror.starts_as_image)
    }

    #[inline]
    fn edges(&self, state: usize) -> &[Edge] {
        let StateRow { edges, turn, .. } = self.row(state);
        let all = &self.table.edges[edges.start as usize..edges.end as usize];
        match (&self.played, turn) {
            (Some(played), Turn::Player(_)) => &all[played[state] as usize..][..1],
            _ => all,
        }
    }

    #[inline]
    fn read(&self, state: usize, Edge { vertex, effect }: Edge) -> Transition<'_> {
        let Effect { weight, chance } = self.table.effects[effect as usize];
        Transition {
            target: self.target(state, vertex),
            weight: &self.table.weights[weight as usize],
            chance,
            reward: self.rewards[effect as usize],
        }
    }

    #[inline]
    fn target(&self, state: usize, vertex: Vertex) -> Target {
        match vertex.target() {
            Target::State(_) if self.is_mirrored() => {
                Target::State(vertex.0 as usize ^ (state % 2))
            }
            Target::Outcome(outcome) if self.is_image(state) => {
                Target::Outcome(self.mirrored_outcome(outcome))
            }
            target => target,
        }
    }
}
