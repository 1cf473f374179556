//! The passes that make lists small, or do without them.

mod code;
mod known;
mod measure;
mod names;
mod order;
mod plan;
mod reading;
mod shuffles;
mod sums;
#[cfg(test)]
mod tests;
mod throws;
mod track;
mod view;

pub use order::sort_handfuls;
pub use shuffles::shuffle_lazily;
pub use sums::add_up_throws;
pub use track::track_lists;
