//! What the pages of streaks, scores and cards share. It is no page itself.

pub mod explain;
pub mod link;
pub mod session;
#[cfg(feature = "ui")]
pub mod view;
