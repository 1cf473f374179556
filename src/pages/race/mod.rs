pub mod explain;
pub mod jobs;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;
