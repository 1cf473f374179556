//! Nim and its subtraction games: the rules, who wins and how, and someone to play against.

mod balance;
mod game;
mod grundy;
mod hint;
mod opponent;
mod position;
mod practice;
mod review;
mod rules;
mod solver;
#[cfg(test)]
pub(super) mod tests;

pub(super) use balance::Balance;
pub use game::{Ending, Game, Side};
pub(super) use grundy::Grundy;
pub use hint::{Hint, Twist};
pub use opponent::Skill;
pub(crate) use position::HeapsError;
pub use position::{Move, MoveError, Position};
pub use practice::puzzle;
pub use review::{Mark, Review};
pub use rules::{Amounts, Last, Rules, Take, TakeError};
pub use solver::Outcome;
