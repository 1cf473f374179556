//! One notion of a game of chance, on which the explorer and the plain simulator both stand.

mod explorer;
mod simulator;
#[cfg(test)]
mod tests;

use std::hash::Hash;

pub use explorer::Explored;
pub use simulator::PlainSimulator;

use super::{Symbol, Urn};
use crate::exact::Target;

/// The rules of a game: what is drawn in each state, and what each draw does.
pub trait Process {
    /// All that matters about the draws so far.
    type State: Clone + Eq + Hash;

    fn start(&self) -> Self::State;

    /// How many ways there are for a step to end the game.
    fn outcomes(&self) -> usize {
        1
    }

    /// What a step draws from. Where nothing is left in it, no step may be played.
    fn urn<'a>(&'a self, state: &'a Self::State) -> Urn<'a>;

    /// How many symbols a step draws, each put back before the next.
    fn draws(&self) -> usize {
        1
    }

    fn step(&self, state: &Self::State, drawn: &[Symbol]) -> Advance<Self::State>;

    /// What one of a step's draws can show, with the weights. One symbol may stand for all those
    /// that act like it, which spares the explorer from trying them in every combination.
    fn choices(&self, state: &Self::State, _draw: usize) -> Vec<(Symbol, u32)> {
        self.urn(state).possible().collect()
    }
}

/// What a step does.
pub struct Advance<State> {
    pub target: Target<State>,
    pub reward: i64,
}
