use super::{Automaton, Pattern, StateId};
use crate::chance::{Advance, Explored, Process, Source, Symbol, Urn};
use crate::exact::{Counter, Target, Weight};

/// Flips until any of some patterns appears.
pub struct Waiting<'a> {
    automaton: Automaton,
    source: &'a Source,
}

impl<'a> Waiting<'a> {
    pub const APPEARS: usize = 0;
    /// The outcome under which a tally counts a game that is stopped before that.
    pub const ABSENT: usize = 1;

    pub fn new(patterns: &[Pattern], source: &'a Source) -> Self {
        Self { automaton: Automaton::any_of(patterns, source), source }
    }

    pub fn counter<W: Weight>(&self) -> Counter<W> {
        let explored = Explored::new(self, self.automaton.state_count());
        explored.and_then(|explored| Counter::new(&explored.chain)).expect("a source's weights fit")
    }
}

impl Process for Waiting<'_> {
    type State = StateId;

    fn start(&self) -> StateId {
        StateId::START
    }

    fn urn(&self, _: &StateId) -> Urn<'_> {
        self.source.urn()
    }

    fn step(&self, &state: &StateId, drawn: &[Symbol]) -> Advance<StateId> {
        let step = self.automaton.step(state, drawn[0]);
        let target = if step.matches.is_empty() {
            Target::State(step.next)
        } else {
            Target::Outcome(Self::APPEARS)
        };
        Advance { target, reward: 0 }
    }
}
