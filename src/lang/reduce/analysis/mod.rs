//! What the reductions know of a script. Each analysis holds for every game that it can play.

mod facts;
mod interval;
mod need;
mod needs;
mod possible;

pub use facts::Facts;
pub use interval::{Extended, Interval, MOST_BITS};
pub use need::Need;
pub use needs::Needs;
pub use possible::Possible;
