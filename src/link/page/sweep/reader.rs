//! The text of `vary`: `heaps.2:2..12`, or two such with a comma between.

use num_traits::{One, Signed};

use super::Number;
use crate::exact::{Fraction, Progression, fraction};
use crate::link::values::{either, grouped, read_signed, write_amount};
use crate::link::{Diagnostic, Parsed, diagnose, quoted, refuse};

pub const MOST_AXES: usize = 2;
pub const MOST_POINTS: usize = 2_500;

pub fn read_ranges(text: &str, numbers: &[Number]) -> Parsed<Vec<(Number, Progression)>> {
    let parts: Vec<&str> =
        text.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()).collect();
    if parts.len() > MOST_AXES {
        refuse!("Only two numbers can be varied at once. Write a decimal with a point, as in 0.5.");
    }
    let mut ranges: Vec<(Number, Progression)> = Vec::new();
    for part in parts {
        let in_whole = |fix: &str| text.replacen(part, fix, 1);
        let (number, range) = read_axis(part, numbers).map_err(|error| error.within(in_whole))?;
        if ranges.iter().any(|(earlier, _)| *earlier == number) {
            refuse!("{} is varied twice. Keep just one range for it.", number.address);
        }
        ranges.push((number, range));
    }
    check_points(ranges.iter().map(|(_, range)| range))?;
    Ok(ranges)
}

pub fn check_points<'a>(ranges: impl Iterator<Item = &'a Progression>) -> Parsed<()> {
    if ranges.map(Progression::count).fold(1, usize::saturating_mul) > MOST_POINTS {
        refuse!(
            "That is more than {} points in all. Shorten a range, or take longer steps.",
            grouped(MOST_POINTS)
        );
    }
    Ok(())
}

fn read_axis(text: &str, numbers: &[Number]) -> Parsed<(Number, Progression)> {
    let (address, range) = text.split_once([':', '=']).unwrap_or((text, ""));
    let number = find_number(&address.trim().to_lowercase(), numbers)
        .map_err(|error| error.within(|address| format!("{address}:{range}")))?;
    let with_address = |range: &str| format!("{}:{range}", number.address);
    let range = read_range(range, number).map_err(|error| error.within(with_address))?;
    Ok((number.clone(), range))
}

/// A key that has just one number needs no place after it.
fn find_number<'a>(address: &str, numbers: &'a [Number]) -> Parsed<&'a Number> {
    const MOST_NAMED: usize = 6;
    if let Some(number) = numbers.iter().find(|number| number.address == address) {
        return Ok(number);
    }
    let key = address.trim_end_matches(|last: char| last.is_ascii_digit()).strip_suffix('.');
    let is_own =
        |number: &&Number| number.key.name == key.unwrap_or(address) && !number.span.is_empty();
    let mut near: Vec<&Number> = numbers.iter().filter(is_own).collect();
    let cause = match near[..] {
        [only] if key.is_none() => return Ok(only),
        [] if numbers.is_empty() => refuse!("This game has no number that can be varied."),
        [first, _, ..] if key.is_none() => {
            format!("{} has several numbers", quoted(&first.key.text))
        }
        _ => format!("This game has no number {}", quoted(address)),
    };
    if near.is_empty() {
        near = numbers.iter().collect();
    }
    near.truncate(MOST_NAMED);
    let described = |number: &&Number| format!("{} (the {})", number.address, number.written());
    let names: Vec<String> = near.iter().map(described).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let unknown = diagnose!("{cause}. Try {}.", either(&names));
    Err(near.iter().fold(unknown, |error, number| error.suggest(&number.address)))
}

/// `2..12` or `0.1..0.9:0.1`, and the same with `to`, a dash or `by`.
fn read_range(text: &str, number: &Number) -> Parsed<Progression> {
    let text = text.to_lowercase();
    let split = |text: &str, joints: &[&str]| {
        let (before, after) = joints.iter().find_map(|&joint| text.split_once(joint))?;
        Some((before.trim().to_owned(), after.trim().to_owned()))
    };
    let (ends, step) = split(&text, &[":", "by", "step"]).unzip();
    let ends = ends.unwrap_or(text);
    let ends = split(ends.trim().trim_start_matches("from"), &["...", "..", "…", "to", "-"]);
    let Some((from, to)) = ends.filter(|(from, to)| !from.is_empty() && !to.is_empty()) else {
        let missing = diagnose!("Give a range, as in 2..12, and any step, as in 0.1..0.9:0.1.");
        return Err(missing.suggest(&write_range(&number.usual_range(20), number)));
    };
    range_between([&from, &to, &step.unwrap_or_default()], number)
}

/// The step may be blank.
pub fn range_between([from, to, step]: [&str; 3], number: &Number) -> Parsed<Progression> {
    let read = |text| read_signed(text).map_err(Diagnostic::without_fixes);
    let (from, to) = (read(from)?, read(to)?);
    let step = if step.trim().is_empty() { usual_step(&from, &to, number) } else { read(step)? };
    if !step.is_positive() {
        refuse!("A step must be more than 0.");
    }
    if from > to {
        let turned = Progression { from: to, to: from, step };
        return Err(
            diagnose!("A range goes from low to high.").suggest(&write_range(&turned, number))
        );
    }
    Ok(Progression { from, to, step })
}

/// One unit of the ends' last decimal place, and at most a tenth for a number that is not whole.
fn usual_step(from: &Fraction, to: &Fraction, number: &Number) -> Fraction {
    const MOST_PLACES: u32 = 19;
    let fewest = u32::from(number.is_bias() || !number.value.is_integer());
    let mut units = (fewest..=MOST_PLACES).map(|places| fraction(1, 10u64.pow(places)));
    let fits = |unit: &Fraction| (from / unit).is_integer() && (to / unit).is_integer();
    units
        .find(fits)
        .unwrap_or_else(|| fraction(1, num_integer::lcm(from.denom().clone(), to.denom().clone())))
}

pub fn write_ranges(ranges: &[(Number, Progression)]) -> String {
    let write = |(number, range): &(Number, Progression)| {
        format!("{}:{}", number.address, write_range(range, number))
    };
    ranges.iter().map(write).collect::<Vec<_>>().join(",")
}

fn write_range(Progression { from, to, step }: &Progression, number: &Number) -> String {
    let ends = format!("{}..{}", write_signed(from), write_signed(to));
    if step.is_one() && usual_step(from, to, number).is_one() {
        ends
    } else {
        format!("{ends}:{}", write_signed(step))
    }
}

/// A decimal if one is exact, and otherwise a fraction.
pub fn write_signed(value: &Fraction) -> String {
    let sign = if value.is_negative() { "-" } else { "" };
    format!("{sign}{}", write_amount(&value.abs()))
}
