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
mod tallies;
#[cfg(test)]
mod tests;
mod throws;
mod track;
mod view;

pub use order::sort_handfuls;
pub use shuffles::shuffle_lazily;
pub use sums::{add_up_throws, list_totals};
pub use tallies::sum_tallies;
pub use track::track_lists;
