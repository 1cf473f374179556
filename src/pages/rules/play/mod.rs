//! A game that is played from its rules alone.

pub mod link;

use serde::{Deserialize, Serialize};

/// The choice that a visitor faces, as the solved game knows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Whereabouts {
    /// The byte at which its `choose` begins.
    pub choice: usize,
    /// Each name that is remembered there, with its value.
    pub readings: Vec<(String, String)>,
}
