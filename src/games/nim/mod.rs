//! Nim and its subtraction games: the rules, who wins and how, and someone to play against.

mod game;
mod grundy;
mod hint;
mod opponent;
mod practice;
mod rules;
mod solver;
#[cfg(test)]
pub(super) mod tests;

pub use game::{Ending, Game, Side};
pub(super) use grundy::{Balance, Grundy};
pub use hint::{Hint, Mark, Review, Twist};
pub use opponent::Skill;
pub use practice::puzzle;
pub(crate) use rules::HeapsError;
pub use rules::{Amounts, Last, Move, MoveError, Position, Rules, Take, TakeError};
pub use solver::Outcome;
