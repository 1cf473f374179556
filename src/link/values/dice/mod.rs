//! Dice: their notation, the words for them, and their limits.

mod keeping;
mod lists;
mod parser;
#[cfg(test)]
mod tests;
mod tokens;
mod unread;
mod warning;
mod words;

use std::slice;

use super::grouped;
use crate::chance::Dice;
use crate::link::{Diagnostic, refuse};
pub use lists::{VERSUS, check_one_or_several, dice_items, side_by_side};
pub use warning::dice_warning;
pub use words::{in_dice_notation, names_a_die};

pub const MOST_DICE: u64 = 1_000;
pub const HIGHEST_TOTAL: i64 = 10_000;
pub const MOST_FACES: usize = 100;
/// A second or two of a worker's time.
const MOST_STEPS: u64 = 30_000_000;

/// One die that shows each number from `low` to `high`, such as `d21-11`.
pub fn die_from_to(low: i32, high: i32) -> String {
    let shift = i64::from(low) - 1;
    let sides = i64::from(high) - shift;
    if shift == 0 { format!("d{sides}") } else { format!("d{sides}{shift:+}") }
}

/// Offers the dice that `3-18` may stand for.
pub fn offer_range(diagnostic: Diagnostic, low: i32, high: i32) -> Diagnostic {
    let die = die_from_to(low, high);
    let even = diagnostic.offer(&format!("{low} to {high}, all equally likely: {die}"), &die);
    if low < 2 || high % low != 0 {
        return even;
    }
    let sum = format!("{low}d{}", high / low);
    even.offer(&format!("The sum of {low} dice: {sum}"), &sum)
}

/// Dice and whole numbers, added and subtracted, such as `4d6kh3+1`. The totals may be negative.
pub fn read_dice(text: &str) -> Result<Dice, Diagnostic> {
    let dice = parser::parse(text)?;
    check_dice(slice::from_ref(&dice))?;
    Ok(dice)
}

/// The limits on all the dice of one game.
pub fn check_dice(rolls: &[Dice]) -> Result<(), Diagnostic> {
    check_dice_count(rolls.iter().map(|dice| dice.count() as u64).sum())?;
    check_steps(rolls, MOST_STEPS)
}

fn check_dice_count(count: u64) -> Result<(), Diagnostic> {
    if count > MOST_DICE {
        refuse!("That is {} dice, and the limit is {} in all.", grouped(count), grouped(MOST_DICE));
    }
    Ok(())
}

/// Like rolls are counted once, and the other limits already hold the work of plain sums down.
pub(super) fn check_steps(rolls: &[Dice], most: u64) -> Result<(), Diagnostic> {
    let is_work =
        |&(place, dice): &(usize, &Dice)| !dice.is_plain() && !rolls[..place].contains(dice);
    let steps =
        rolls.iter().enumerate().filter(is_work).map(|(_, dice)| dice.steps()).sum::<f64>() as u64;
    if steps > most {
        refuse!(
            "Counting those rolls would take {} steps, and the limit is {}. Use fewer dice or \
             fewer faces.",
            grouped(steps),
            grouped(most)
        );
    }
    Ok(())
}
