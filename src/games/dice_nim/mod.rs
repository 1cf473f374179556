//! The bet on a game of Nim whose heaps are set by dice and then played perfectly.

mod bet;
mod cost;
mod losing;
mod nim_sum;
mod odds;
mod roll;
mod simulation;
#[cfg(test)]
mod tests;

pub use bet::{Bet, BetError};
pub use cost::cost;
pub use losing::{LosingMap, LosingRoll, losing_rolls};
pub use nim_sum::NimSums;
pub use odds::BetOdds;
pub use roll::{Roll, RollError};
pub use simulation::FastSimulator;
