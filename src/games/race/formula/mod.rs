//! A race on one shared coin, as a function of the chance `p` of heads.
//!
//! Everything here is for `0 < p < 1`, where the same things can happen whatever `p` is.

mod algebra;
mod curve;
mod graph;
#[cfg(test)]
mod tests;

pub use algebra::{Even, FormulaError, Ratio};
pub use curve::CurvePoint;
pub use graph::CoinRace;
