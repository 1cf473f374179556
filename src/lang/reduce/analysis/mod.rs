//! What the reductions know of a script. Each analysis holds for every game that it can play.

mod facts;
mod need;
mod needs;
mod number_range;
mod possible;

pub use facts::Facts;
pub use need::Need;
pub use needs::Needs;
pub use number_range::{Extended, MOST_BITS, NumberRange};
pub use possible::Possible;
