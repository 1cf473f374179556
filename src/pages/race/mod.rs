//! The coin race.

mod explain;
pub mod jobs;
pub mod link;
mod session;
mod tally;
#[cfg(feature = "ui")]
pub mod view;

pub use jobs::HANDLERS;
pub use link::RaceSettings;
