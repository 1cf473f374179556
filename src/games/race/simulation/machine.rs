use std::array;

use num_bigint::BigUint;
use rand::RngExt;

use super::sampler::{Branch, Node, Sampler};
use crate::chance::Generator;
use crate::engine::{Explorer, Game, Step, Target, Transition};
use crate::exact::Budget;
use crate::games::race::{Flip, Position, Race, Referee};
use crate::pattern::{AutomatonStep, Matches};

/// What one bit does.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub next: usize,
    /// How the game ended, if it did. The next state is then the start of another.
    pub outcome: Option<usize>,
}

/// An endless series of games, as a finite automaton over fair bits.
#[derive(Clone, Debug)]
pub struct Machine {
    jumps: Vec<[Jump; 2]>,
    outcomes: usize,
}

impl Machine {
    pub const START: usize = 0;
    /// As many as can be explored in a few milliseconds.
    pub const MOST_STATES: usize = 1 << 13;

    /// The machine for a race, unless it needs more than [`Self::MOST_STATES`].
    pub fn new(race: &Race) -> Option<Self> {
        let bitwise = Bitwise { race, referee: Referee::new(race), sampler: Sampler::new(race) };
        let explorer = Explorer::new(&bitwise, bitwise.start()).most_states(Self::MOST_STATES);
        let graph = explorer.explore(&mut Budget::unlimited()).ok()?.graph;
        let jump = |way: Transition| match way.target {
            Target::State(next) => Jump { next, outcome: None },
            Target::Outcome(outcome) => Jump { next: Self::START, outcome: Some(outcome) },
        };
        // Bits that do the same share a transition.
        let jumps = (0..graph.states()).map(|state| {
            let mut jumps = graph.transitions(state).map(jump);
            let on_zero = jumps.next()?;
            Some([on_zero, jumps.next().unwrap_or(on_zero)])
        });
        Some(Self { jumps: jumps.collect::<Option<_>>()?, outcomes: graph.outcomes() })
    }

    /// For each state, what a 0 and a 1 do.
    pub fn jumps(&self) -> &[[Jump; 2]] {
        &self.jumps
    }

    pub fn outcomes(&self) -> usize {
        self.outcomes
    }
}

/// A race whose flips are drawn one fair bit at a time.
struct Bitwise<'a> {
    race: &'a Race,
    referee: Referee<'a>,
    sampler: Sampler,
}

/// A game between two bits, which may be in the middle of a flip.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct MidFlip {
    /// The lane whose symbol is being drawn, and how far that draw has come.
    lane: usize,
    node: Node,
    /// The steps that earlier lanes took on this flip, and where the others stand.
    steps: [AutomatonStep; Matches::CAPACITY],
}

impl MidFlip {
    fn at(position: Position) -> Self {
        let steps = array::from_fn(|lane| AutomatonStep {
            next: position.lane(lane),
            matches: Matches::NONE,
        });
        Self { lane: 0, node: Node::ROOT, steps }
    }
}

impl Game for Bitwise<'_> {
    type State = MidFlip;
    type Label = bool;
    type Outcome = usize;

    fn start(&self) -> MidFlip {
        MidFlip::at(Position::START)
    }

    fn outcomes(&self) -> Vec<usize> {
        self.referee.outcomes()
    }

    fn moves(&self, _: &MidFlip) -> impl Iterator<Item = (bool, BigUint)> {
        [false, true].into_iter().map(|bit| (bit, 1u32.into()))
    }

    fn draw(&self, _: &MidFlip, generator: &mut Generator) -> bool {
        generator.random()
    }

    fn play(
        &self,
        &MidFlip { lane, node, mut steps }: &MidFlip,
        bit: bool,
    ) -> Step<MidFlip, usize> {
        let lanes = self.referee.lanes();
        let next = match self.sampler.branch(node, bit) {
            Branch::Undecided(node) => Target::State(MidFlip { lane, node, steps }),
            Branch::Shows(symbol) => {
                steps[lane] = lanes[lane].step(steps[lane].next, symbol);
                match (lane + 1 == lanes.len())
                    .then(|| self.referee.judge(steps[..=lane].iter().copied()))
                {
                    None => Target::State(MidFlip { lane: lane + 1, node: Node::ROOT, steps }),
                    Some(Flip::Continues(position)) => Target::State(MidFlip::at(position)),
                    Some(Flip::Ends(ending)) => Target::Outcome(self.race.outcome(ending)),
                }
            }
        };
        Step { next, reward: 0 }
    }
}
