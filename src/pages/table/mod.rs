//! The table of every matchup.

mod explain;
mod jobs;
mod link;
#[cfg(feature = "ui")]
pub mod view;

pub use jobs::HANDLERS;

pub use crate::games::table::Matchups;
