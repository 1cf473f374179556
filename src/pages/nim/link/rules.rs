//! The rules of Nim, as both of its pages take them.

use std::ops::RangeInclusive;

use crate::games::nim::{Amounts, Last, Position, Rules, Take, TakeError};
use crate::link::values::is_digits;
use crate::link::values::{choices, grouped, items, join_items};
use crate::link::{Draft, InputError, Key, Mistake, quoted, refuse};

pub const LAST: Key = Key::new("last", "Last counter", "wins");
pub const TAKE: Key = Key::new("take", "Amounts to take", "any");

choices!(Last { Wins => "wins", Loses => "loses" });

pub fn read_rules(draft: &Draft) -> Result<Rules, InputError> {
    Ok(Rules { last: draft.choice(LAST)?, take: draft.read(TAKE, read_take)? })
}

pub fn write_rules(draft: &mut Draft, rules: &Rules) {
    draft.set_choice(LAST, rules.last);
    draft.set(TAKE, &write_take(&rules.take));
}

/// `any`, or amounts and ranges of them: `1-3`, `1,3,4`.
pub fn read_take(text: &str) -> Result<Take, Mistake> {
    if text.eq_ignore_ascii_case(TAKE.default) {
        return Ok(Take::Any);
    }
    let mut ranges = Vec::new();
    for item in items(text) {
        if item.contains('-') {
            ranges.push(read_range(item.trim())?);
        } else {
            for amount in item.split_whitespace() {
                ranges.push(read_range(amount)?);
            }
        }
    }
    Take::from_ranges(&ranges).map_err(|error| {
        Mistake(match error {
            TakeError::Empty => "No amount is allowed. Type some, such as 1-3 or 1,3,4.".to_owned(),
            TakeError::Zero => "A move must take at least one counter. Leave out 0.".to_owned(),
            TakeError::TooLarge { limit, asked } => {
                let (asked, shown) = (grouped(asked), grouped(limit));
                let when = if limit == Amounts::LARGEST { " in a set with gaps" } else { "" };
                format!("An amount of {asked} is past the limit of {shown}{when}.")
            }
        })
    })
}

fn read_range(item: &str) -> Result<RangeInclusive<u64>, Mistake> {
    let (least, most) = item.split_once('-').unwrap_or((item, item));
    let (least, most) = (read_amount(least.trim(), item)?, read_amount(most.trim(), item)?);
    if least > most {
        refuse!("{} runs backwards. Write {most}-{least}.", quoted(item));
    }
    Ok(least..=most)
}

fn read_amount(digits: &str, item: &str) -> Result<u64, Mistake> {
    if !is_digits(digits) {
        refuse!("{} is not an amount or a range. Use any, 1-3 or 1,3,4.", quoted(item));
    }
    check_not_thousands(digits)?;
    let Ok(amount) = digits.parse() else {
        refuse!("{} is past the limit of {}.", quoted(digits), grouped(Position::LARGEST_HEAP));
    };
    Ok(amount)
}

/// In a list, `000` is more likely the end of `1,000` than a number of its own.
pub(super) fn check_not_thousands(item: &str) -> Result<(), Mistake> {
    if item.len() == 3 && item.starts_with('0') && is_digits(item) {
        refuse!(
            "{} reads two ways: a number of its own, or the end of the one before. Write 1000, not 1,000.",
            quoted(item)
        );
    }
    Ok(())
}

pub fn write_take(take: &Take) -> String {
    match take {
        Take::Any => TAKE.default.to_owned(),
        Take::UpTo(1) => "1".to_owned(),
        Take::UpTo(most) => format!("1-{most}"),
        Take::Only(amounts) => {
            let runs = amounts.as_slice().chunk_by(|&amount, &next| next == amount + 1);
            let write_run = |run: &[u32]| match run {
                [least, _, .., most] => format!("{least}-{most}"),
                [least, most] => format!("{least},{most}"),
                _ => run[0].to_string(),
            };
            join_items(&runs.map(write_run).collect::<Vec<_>>())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_amounts_in_any_order_and_writes_them_tidily() {
        for (typed, tidy) in [
            ("ANY", "any"),
            ("3, 2, 1,", "1-3"),
            ("1 - 3", "1-3"),
            ("4 1 3", "1,3,4"),
            ("9;2-4,5", "2-5,9"),
            ("1", "1"),
            ("2,1000", "2,1000"),
            ("1-1000000000", "1-1000000000"),
        ] {
            let take = read_take(typed).unwrap();
            assert_eq!(write_take(&take), tidy);
            assert_eq!(read_take(tidy), Ok(take));
        }
    }

    #[test]
    fn refuses_amounts_that_make_no_rule() {
        for typed in
            ["", "0", "0-3", "3-1", "-1", "1-2-3", "2,1001", "1-1000000001", "1-2,050", "x"]
        {
            assert!(read_take(typed).is_err(), "{typed}");
        }
    }
}
