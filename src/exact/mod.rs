//! Exact arithmetic that knows no game.

mod budget;
mod equations;
mod euclid;
mod fraction;
mod lifting;
mod modular;
mod polynomial;
mod proportion;
mod repeated_sum;
mod roots;
mod weight;

pub use budget::{Budget, TooLarge, least_multiple};
pub use equations::{Equations, Shares};
pub use fraction::{Fraction, approximate, fraction};
pub use lifting::{LeftSide, LinearSum, RightSide};
#[cfg(test)]
pub use modular::primes;
pub(crate) use polynomial::Polynomial;
pub use proportion::Proportion;
pub use repeated_sum::repeated_sum;
pub use roots::Root;
pub use weight::{Count, Factor, Powers, Radix, Spread, Weight, Wide};
