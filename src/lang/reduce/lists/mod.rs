//! The passes that make lists small, or do without them.

mod code;
mod measure;
mod names;
mod order;
mod plan;
mod reading;
#[cfg(test)]
mod tests;
mod throws;
mod track;
mod view;

pub use order::sort_handfuls;
pub use track::track_lists;
