//! Nim under its several rules: who wins and how, someone to play against, and positions to solve.

pub mod daily;
mod fibonacci;
mod game;
mod grundy;
mod hint;
mod ladder;
mod opponent;
mod position;
mod practice;
mod rules;
mod series;
mod solver;
mod take;
#[cfg(test)]
pub(super) mod tests;

pub use game::{Ending, Game, Side};
pub(super) use grundy::{Balance, Grundy};
pub use hint::{Hint, Mark, Reason, Review, Twist};
pub use ladder::Level;
pub use opponent::Skill;
pub use position::{HeapsError, Move, MoveError, Position};
pub use practice::puzzle;
pub use rules::{Last, Rules};
pub use series::Series;
pub use solver::Outcome;
pub use take::{Allowed, Amounts, Take, TakeError};
