//! Dice: their notation, the words for them, and their limits.

mod foreign;
mod parser;
#[cfg(test)]
mod tests;
mod words;

use std::slice;

use crate::chance::{Dice, Die, Pool};
use crate::link::values::grouped;
use crate::link::{Diagnostic, Parsed, quoted, refuse};
pub use foreign::{dice_warning, is_for_rules, split_comparison};
pub use words::{
    VERSUS, check_one_or_several, in_dice_notation, side_by_side, split_name, with_extremes,
};

const MOST_DICE: u64 = 1_000;
const HIGHEST_TOTAL: i64 = 10_000;
const MOST_FACES: usize = 100;
/// A second or two of a worker's time.
const MOST_STEPS: u64 = 30_000_000;

// The words for each end of a pool.
const HIGHEST: [&str; 8] = ["highest", "higher", "high", "best", "better", "top", "largest", "h"];
const LOWEST: [&str; 7] = ["lowest", "lower", "low", "worst", "worse", "smallest", "l"];

/// Any roll, such as `4d6kh3+1`, after any name. The totals may be negative, and may have no limit.
pub fn read_dice(text: &str) -> Parsed<Dice> {
    let (_, roll) = split_name(text);
    let whole = |fix: &str| text.replacen(roll, fix, 1);
    let dice = parser::parse(roll).map_err(|cause| explained(cause, roll).within(whole))?;
    check_dice(slice::from_ref(&dice))?;
    Ok(dice)
}

/// Finds a better cause, or else carries each reading of a notation on to its later uses.
fn explained(mut cause: Diagnostic, roll: &str) -> Diagnostic {
    const MOST_USES: usize = 5;
    if !cause.is_final {
        return foreign::better_cause(roll).unwrap_or(cause);
    }
    let readings = cause.fixes.len();
    for (rank, fix) in cause.fixes.iter_mut().enumerate() {
        for _ in 1..MOST_USES {
            let is_alike = |next: &Diagnostic| next.is_final && next.fixes.len() == readings;
            let Some(mut next) = parser::parse(&fix.text).err().filter(is_alike) else { break };
            let later = next.fixes.swap_remove(rank);
            if !fix.label.contains(&later.label) {
                fix.label = format!("{}; {}", fix.label, later.label);
            }
            fix.text = later.text;
        }
    }
    cause
}

/// A roll all of whose totals can be listed.
pub fn read_bounded_dice(text: &str) -> Parsed<Dice> {
    let dice = read_dice(text)?;
    if !dice.is_bounded() {
        refuse!(
            "{} has no limit, and here every total must be listed. Set one, as in min(d6!,20), or \
             explode just once, as in d6xo. The dice duel takes it as it is.",
            quoted(&dice.to_string())
        );
    }
    Ok(dice)
}

pub fn names_a_die(text: &str) -> bool {
    let gives_sides = |next: char| next.is_ascii_digit() || "%{[".contains(next);
    let is_fudge = |before: &str, after: &str| {
        let goes_on = |rest: &str| {
            rest.starts_with(|mark: char| mark.is_alphabetic() && !"kK".contains(mark))
        };
        !before.ends_with(char::is_alphabetic)
            && after.strip_prefix(['f', 'F']).is_some_and(|rest| !goes_on(rest))
    };
    let is_german = |three: &[u8]| matches!(three, [b'0'..=b'9', b'w' | b'W', b'0'..=b'9']);
    text.as_bytes().windows(3).any(is_german)
        || text.match_indices(['d', 'D']).any(|(at, _)| {
            let (before, after) = (&text[..at], &text[at + 1..]);
            // The last letter of “and 3” is no die.
            let is_apart = after.starts_with(' ') && before.ends_with(char::is_alphabetic);
            after.trim().starts_with(gives_sides) && !is_apart || is_fudge(before, after)
        })
}

/// The notation for one die with these faces: `d{0,0,4}`.
pub fn die_with(faces: impl IntoIterator<Item = i32>) -> String {
    Pool::new(1, Die::Custom(faces.into_iter().collect())).to_string()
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
    let steps = rolls
        .iter()
        .enumerate()
        .filter(is_work)
        .map(|(_, dice)| dice.forecast().steps)
        .sum::<f64>() as u64;
    if steps == u64::MAX {
        refuse!("Those rolls have too many totals to count. Use fewer dice or smaller numbers.");
    }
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
