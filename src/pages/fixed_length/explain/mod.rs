//! What the pages of streaks, scores and cards say alike.

mod contest;
mod leads;
mod terms;

pub use contest::Contest;
pub use terms::{Goal, Playable, Terms};
