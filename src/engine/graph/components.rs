//! The strongly connected components of a graph, and what else can be read from its shape alone.

use std::ops::Range;

use super::Graph;
use crate::engine::Target;

/// The largest sets of states that all lead to each other. Each leads only to those before it.
///
/// Within one, the states are in the order in which a depth-first search finishes them, so most
/// transitions lead to an earlier state.
pub struct Components {
    states: Vec<u32>,
    /// Where each component begins among the states, and where the last ends.
    starts: Vec<u32>,
    by_state: Vec<u32>,
}

/// A state on the path of the search.
struct Visit {
    state: u32,
    /// The place of its next transition.
    place: u32,
    /// How many states had been found, with this one.
    found: u32,
}

impl Components {
    const NONE: u32 = u32::MAX;

    /// Tarjan's algorithm, in Pearce's form, with a stack of its own in place of recursion.
    ///
    /// `successors` gives the state that each transition of a state leads to, if any, from a place on.
    pub(in crate::engine) fn new<Successors: Iterator<Item = Option<usize>>>(
        states: usize,
        roots: Range<usize>,
        successors: impl Fn(usize, usize) -> Successors,
    ) -> Self {
        let by_state = vec![Self::NONE; states];
        let mut components = Self { states: Vec::new(), starts: vec![0], by_state };
        // For each state that has been found, the earliest find that it is known to lead back to.
        let mut earliest = vec![0; states];
        let (mut path, mut finished, mut found) = (Vec::new(), Vec::new(), 0);
        for root in roots {
            let mut fresh = Some(root).filter(|&root| earliest[root] == 0);
            loop {
                if let Some(state) = fresh.take() {
                    found += 1;
                    earliest[state] = found;
                    path.push(Visit { state: state as u32, place: 0, found });
                }
                let Some(visit) = path.last_mut() else { break };
                let state = visit.state as usize;
                for successor in successors(state, visit.place as usize) {
                    if let Some(next) = successor
                        && components.by_state[next] == Self::NONE
                    {
                        if earliest[next] == 0 {
                            // The same transition is looked at again, once that state is finished.
                            fresh = Some(next);
                            break;
                        }
                        earliest[state] = earliest[state].min(earliest[next]);
                    }
                    visit.place += 1;
                }
                if fresh.is_some() {
                    continue;
                }
                finished.push(visit.state);
                if earliest[state] == visit.found {
                    let is_outside = |&other: &u32| earliest[other as usize] < visit.found;
                    let first = finished.iter().rposition(is_outside).map_or(0, |last| last + 1);
                    components.push(finished.drain(first..));
                }
                path.pop();
            }
        }
        components
    }

    fn push(&mut self, states: impl Iterator<Item = u32>) {
        let number = self.len() as u32;
        for state in states {
            self.by_state[state as usize] = number;
            self.states.push(state);
        }
        self.starts.push(self.states.len() as u32);
    }

    #[allow(clippy::len_without_is_empty, reason = "every graph has a state")]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, number: usize) -> &[u32] {
        &self.states[self.starts[number] as usize..self.starts[number + 1] as usize]
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &[u32]> + ExactSizeIterator + Clone {
        (0..self.len()).map(|number| self.get(number))
    }

    /// The number of a state's component. That of a state which was not reached is beyond them all.
    pub fn of(&self, state: usize) -> usize {
        self.by_state[state] as usize
    }
}

impl Graph {
    pub fn components(&self) -> Components {
        self.components_where(|_, _| true)
    }

    /// The components if only some transitions are kept, each named by its state and its place.
    pub fn components_where(&self, is_kept: impl Fn(usize, usize) -> bool) -> Components {
        self.search(0..self.states(), is_kept)
    }

    /// The components that can be reached from a state.
    pub fn components_from(&self, start: usize) -> Components {
        self.search(start..start + 1, |_, _| true)
    }

    /// The components that can be reached from some states, by the transitions that are kept.
    pub(in crate::engine) fn search(
        &self,
        roots: Range<usize>,
        is_kept: impl Fn(usize, usize) -> bool,
    ) -> Components {
        let is_kept = &is_kept;
        Components::new(self.states(), roots, |state, first| {
            (first..).zip(&self.edges(state)[first..]).map(move |(place, edge)| {
                self.target(state, edge.vertex).state().filter(|_| is_kept(state, place))
            })
        })
    }

    /// For each state, whether the game can still end from there.
    pub fn can_end(&self) -> Vec<bool> {
        self.can_reach(|target| matches!(target, Target::Outcome(_)))
    }

    /// For each state, whether some later step can lead to a goal.
    pub fn can_reach(&self, is_goal: impl Fn(Target) -> bool) -> Vec<bool> {
        let mut can_reach = vec![false; self.states()];
        for component in self.components().iter() {
            let mut targets = component.iter().flat_map(|&state| self.targets(state as usize));
            let is_hopeful = |target| matches!(target, Target::State(next) if can_reach[next]);
            if targets.any(|target| is_goal(target) || is_hopeful(target)) {
                for &state in component {
                    can_reach[state as usize] = true;
                }
            }
        }
        can_reach
    }

    /// Whether play can come back to some state.
    pub fn has_cycle(&self) -> bool {
        self.each_transition().any(|(state, way)| way.target == Target::State(state))
            || self.components().len() < self.states()
    }

    /// The components in levels: each is entered only from earlier levels.
    ///
    /// A component lists its states in the order of elimination. The factors stay sparse if those
    /// with one way in go first, from the start outwards, and then the others from the deepest back.
    pub(in crate::engine) fn levels(&self) -> Vec<Vec<Vec<usize>>> {
        let mut ways_in = vec![0; self.states() + self.outcomes()];
        for (_, way) in self.each_transition() {
            ways_in[self.place(way.target)] += 1;
        }
        let (mut levels, mut depths) = (Vec::new(), vec![0; ways_in.len()]);
        for states in self.components().iter().rev() {
            let mut component: Vec<usize> = states.iter().map(|&state| state as usize).collect();
            let depth = component.iter().map(|&state| depths[state]).max().unwrap_or(0);
            for target in component.iter().flat_map(|&state| self.targets(state)) {
                let next = &mut depths[self.place(target)];
                *next = (depth + 1).max(*next);
            }
            component.sort_unstable_by_key(|&state| {
                if ways_in[state] > 1 { usize::MAX - state } else { state }
            });
            levels.resize(levels.len().max(depth + 1), Vec::new());
            levels[depth].push(component);
        }
        levels
    }
}
