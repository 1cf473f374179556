//! What `scripts/bench` needs from inside the crate.

pub mod paths;
pub mod translate;
