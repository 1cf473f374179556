//! Exact arithmetic that knows no game.

mod budget;
mod equations;
mod euclid;
mod fraction;
mod interval;
mod lifting;
mod modular;
mod polynomial;
mod progression;
mod rational_function;
mod repeated_sum;
mod rounded;
mod weight;

pub use budget::{Budget, TooLarge, least_multiple};
pub use equations::{Equations, Shares};
pub use fraction::{Fraction, Proportion, approximate, complement, fraction};
pub use interval::Interval;
pub use lifting::{LeftSide, LinearSum, RightSide};
#[cfg(test)]
pub use modular::primes;
pub(crate) use polynomial::Polynomial;
pub use polynomial::Root;
pub use progression::Progression;
pub(crate) use rational_function::RationalFunction;
pub use repeated_sum::repeated_sum;
pub use rounded::Rounded;
pub use weight::{Count, Factor, Powers, Radix, Spread, Weight, Wide};
