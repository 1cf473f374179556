//! Nim under its several rules: who wins and how, someone to play against, and positions to solve.

pub mod daily;
mod fibonacci;
mod game;
mod grundy;
mod lessons;
mod opponent;
mod rules;
mod solver;
#[cfg(test)]
pub(super) mod tests;

pub use game::{Ending, NimMatch, Side};
pub(super) use grundy::{Balance, Grundy};
pub use lessons::{Level, puzzle};
pub use opponent::Skill;
pub use rules::{
    Allowed, Amounts, HeapsError, Last, Move, MoveError, Position, Rules, Series, Take, TakeError,
};
pub use solver::{Hint, Mark, Outcome, Reason, Review, Twist};
