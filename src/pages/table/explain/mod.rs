//! What the matchup table's page says.

mod arguments;
pub mod files;
mod graph;
pub mod heat;
pub mod readout;
pub mod replies;
mod solved;
#[cfg(test)]
mod tests;
pub mod verdict;

use crate::present::document::Ink;
pub use arguments::{arguments, has_arguments};
pub use solved::{Solved, race_link};

const OPENER: Ink = Ink::Player(0);
const REPLIER: Ink = Ink::Player(1);
