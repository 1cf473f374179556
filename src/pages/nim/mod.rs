pub mod explain;
pub mod jobs;
pub mod link;
pub mod session;
#[cfg(feature = "ui")]
pub mod view;
