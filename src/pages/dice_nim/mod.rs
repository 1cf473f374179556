//! The bet on Nim with heaps set by dice.

mod explain;
pub mod jobs;
mod link;
#[cfg(feature = "ui")]
pub mod view;

pub use jobs::HANDLERS;
pub use link::DiceNimSettings;
