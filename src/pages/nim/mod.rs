//! Nim, against the computer or a friend.

pub mod explain;
mod jobs;
pub mod link;
mod session;
#[cfg(feature = "ui")]
pub mod view;

pub use jobs::HANDLERS;
pub use link::NimSettings;
