//! What streaks, scores and cards share: each deals a fixed number of symbols and counts matches.

mod deal;
mod endings;
mod lead;
mod limits;
#[cfg(test)]
pub(super) mod testing;

pub use deal::{Dealing, Dealt, Scorer, mean_matches};
pub(super) use endings::Endings;
pub(super) use lead::gain;
pub use lead::{LeadOdds, Leads, TIE, outcome};
pub use limits::{Limit, LimitError};
pub(super) use limits::{check_flips, check_lengths, most_flips};
