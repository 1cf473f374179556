//! The day of a daily puzzle.

use time::{Date, Month};

use super::is_digits;
use crate::link::{Key, Parsed, diagnose, quoted, refuse};

/// Without it, a page follows the visitor's calendar.
pub const DAY: Key = Key::new("day", "Day", "");

/// A date with its year first, because `03/04/2027` is two different days.
pub fn read_day(text: &str) -> Parsed<Date> {
    let parts: Vec<&str> = text.split(['-', '/', '.']).map(str::trim).collect();
    let (year, month, day) = match parts[..] {
        [year, month, day] if year.len() == 4 && parts.iter().all(|part| is_digits(part)) => {
            (year, month, day)
        }
        _ => refuse!("{} is not a year, month and day, such as 2027-01-31.", quoted(text)),
    };
    let date = || calendar_date(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
    date().ok_or_else(|| diagnose!("The calendar has no {}.", quoted(text)))
}

/// The date, with months counted from 1, if the calendar has it.
pub fn calendar_date(year: i32, month: u8, day: u8) -> Option<Date> {
    Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()
}

pub fn write_day(date: Date) -> String {
    format!("{:04}-{:02}-{:02}", date.year(), u8::from(date.month()), date.day())
}

/// `29 December 2026`.
pub fn name_day(date: Date) -> String {
    format!("{} {} {}", date.day(), date.month(), date.year())
}
