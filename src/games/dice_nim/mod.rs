//! The bet on a game of Nim whose heaps are set by dice and then played perfectly.

mod bet;
mod losing;
mod nim_sum;
mod odds;
mod simulation;
#[cfg(test)]
mod tests;

pub use bet::{Bet, BetError, Roll, RollError};
pub use losing::{LosingMap, LosingRoll, losing_rolls};
pub use odds::BetOdds;
pub use simulation::FastSimulator;
