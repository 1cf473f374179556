//! Rolling the dice many times. Outcome 0 is a win for the first player, and 1 for the second.

mod fast;
mod wheel;

pub use fast::FastSimulator;
