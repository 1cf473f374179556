//! What the dice bet's page says.

pub mod dice;
pub mod gain;
mod map;
mod nim_sums;
#[cfg(test)]
mod tests;
pub mod verdict;
pub mod why;

use crate::present::document::Ink;

const FIRST: Ink = Ink::Player(0);
const SECOND: Ink = Ink::Player(1);
