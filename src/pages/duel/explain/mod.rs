//! What the duel's page says.

pub mod house;
pub mod pairs;
pub mod play;
pub mod post;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod totals;
pub mod why;

use num_bigint::BigUint;

use super::{DuelSettings, names};
use crate::exact::{Fraction, approximate};
use crate::games::duel::Duel;
use crate::link::Settings;
use crate::present::document::Span;

/// A lone player's name, or their dice, or `otherwise` if those are too long for a headline.
fn lone_name(duel: &Duel, otherwise: &str) -> String {
    names::own_or_dice(duel, 0).unwrap_or_else(|| otherwise.to_owned())
}

fn link_to(duel: Duel, label: String) -> Span {
    Span::Link { label, link: DuelSettings::from(duel).link() }
}

/// As a float, without the cost of lowest terms.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    approximate(&Fraction::new_raw(part.clone().into(), whole.clone().into()))
}
