//! Exact arithmetic that knows no game.

mod chain;
pub mod equations;
mod fraction;
mod modular;
mod polynomial;
mod proportion;
mod roots;
pub mod weight;

pub use chain::{Absorption, Chain, Moments, Target, Transition};
pub use fraction::{Extended, Fraction, approximate, fraction};
pub use polynomial::Polynomial;
pub use proportion::Proportion;
pub use roots::Root;
