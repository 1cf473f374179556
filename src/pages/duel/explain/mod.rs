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

use super::DuelSettings;
use crate::exact::{Fraction, approximate};
use crate::games::duel::Duel;
use crate::link::Settings;
use crate::present::document::Span;

/// A lone player's name, or their dice, or `otherwise` if those are too long for a headline.
fn lone_name(duel: &Duel, otherwise: &str) -> String {
    const LONGEST: usize = 24;
    let dice = Some(duel.players[0].to_string()).filter(|dice| dice.len() <= LONGEST);
    duel.names[0].clone().or(dice).unwrap_or_else(|| otherwise.to_owned())
}

fn link_to(duel: Duel, label: String) -> Span {
    Span::Link { label, link: DuelSettings::from(duel).link() }
}

/// As a float, without the cost of lowest terms.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    approximate(&Fraction::new_raw(part.clone().into(), whole.clone().into()))
}
