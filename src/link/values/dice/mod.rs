//! Dice: their notation, the words for them, and their limits.

mod foreign;
mod parser;
#[cfg(test)]
mod tests;
mod words;

use std::slice;

use crate::chance::{Dice, Die, Pool};
use crate::link::values::grouped;
use crate::link::{Diagnostic, Parsed, refuse};
pub use foreign::{dice_warning, split_comparison};
pub use words::{VERSUS, check_one_or_several, in_dice_notation, names_a_die, side_by_side};

const MOST_DICE: u64 = 1_000;
const HIGHEST_TOTAL: i64 = 10_000;
const MOST_FACES: usize = 100;
/// A second or two of a worker's time.
const MOST_STEPS: u64 = 30_000_000;

// The words for each end of a pool.
const HIGHEST: [&str; 8] = ["highest", "higher", "high", "best", "better", "top", "largest", "h"];
const LOWEST: [&str; 7] = ["lowest", "lower", "low", "worst", "worse", "smallest", "l"];

/// Dice and whole numbers, added and subtracted, such as `4d6kh3+1`. The totals may be negative.
pub fn read_dice(text: &str) -> Parsed<Dice> {
    let dice = parser::parse(text).map_err(|cause| foreign::better_cause(text).unwrap_or(cause))?;
    check_dice(slice::from_ref(&dice))?;
    Ok(dice)
}

/// The notation for one die with these faces: `d{0,0,4}`.
pub fn die_with(faces: impl IntoIterator<Item = i32>) -> String {
    Pool { count: 1, die: Die::Custom(faces.into_iter().collect()), keep: None }.to_string()
}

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

/// The limits on all the dice of one game.
pub fn check_dice(rolls: &[Dice]) -> Parsed<()> {
    check_dice_count(rolls.iter().map(|dice| dice.count() as u64).sum())?;
    check_steps(rolls, MOST_STEPS)
}

fn check_dice_count(count: u64) -> Parsed<()> {
    if count > MOST_DICE {
        refuse!("That is {} dice, and the limit is {} in all.", grouped(count), grouped(MOST_DICE));
    }
    Ok(())
}

/// Like rolls are counted once, and the other limits already hold the work of plain sums down.
pub(super) fn check_steps(rolls: &[Dice], most: u64) -> Parsed<()> {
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
