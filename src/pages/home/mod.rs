pub mod link;
pub mod puzzles;
#[cfg(feature = "ui")]
pub mod view;
