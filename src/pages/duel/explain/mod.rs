//! What the duel's page says.

pub mod chart;
pub mod house;
pub mod pairs;
pub mod play;
pub mod post;
pub mod summary;
#[cfg(test)]
mod tests;
pub mod why;

use num_bigint::BigUint;

use super::DuelSettings;
use crate::chance::Dice;
use crate::exact::{Fraction, approximate};
use crate::games::duel::Duel;
use crate::link::Settings;
use crate::present::document::Span;

/// Dice as they are written, or `otherwise` if that is too long for a headline.
fn notation(dice: &Dice, otherwise: &str) -> String {
    const LONGEST: usize = 24;
    let written = dice.to_string();
    if written.len() > LONGEST { otherwise.to_owned() } else { written }
}

fn link_to(duel: Duel, label: String) -> Span {
    Span::Link { label, link: DuelSettings::from(duel).link() }
}

/// As a float, without the cost of lowest terms.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    approximate(&Fraction::new_raw(part.clone().into(), whole.clone().into()))
}
