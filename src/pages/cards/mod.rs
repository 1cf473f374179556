pub mod explain;
pub mod link;
#[cfg(feature = "ui")]
pub mod view;
