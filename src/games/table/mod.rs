//! Every opening of one length against every reply of another.

mod cycles;
mod even;
mod rules;
mod solution;
#[cfg(test)]
mod tests;

pub use rules::{Matchups, TableTooLarge};
pub use solution::{BestOpenings, Row, Solution};
