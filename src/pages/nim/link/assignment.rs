//! The games that the site sets: a level of the ladder, or the puzzle of a day.

use time::{Date, Month};

use super::Mode;
use crate::games::nim::Level;
use crate::link::values::{is_digits, read_whole};
use crate::link::{Key, Parsed, diagnose, quoted, refuse};

pub const LEVEL: Key = Key::new("level", "Level", "");
pub const DAY: Key = Key::new("day", "Day", "");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    Level(Level),
    Day(Date),
}

impl Assignment {
    pub fn mode(self) -> Mode {
        match self {
            Self::Level(_) => Mode::Learn,
            Self::Day(_) => Mode::Daily,
        }
    }
}

pub(super) fn read_level(text: &str) -> Parsed<Assignment> {
    let number = read_whole(text, 1..=Level::ALL.len() as u64)?;
    Ok(Assignment::Level(Level::ALL[number as usize - 1]))
}

/// The year comes first, because `03/04/2027` is two different days.
pub(super) fn read_day(text: &str) -> Parsed<Assignment> {
    let parts: Vec<&str> = text.split(['-', '/', '.']).map(str::trim).collect();
    let (year, month, day) = match parts[..] {
        [year, month, day] if year.len() == 4 && parts.iter().all(|part| is_digits(part)) => {
            (year, month, day)
        }
        _ => refuse!("{} is not a year, month and day, such as 2027-01-31.", quoted(text)),
    };
    let date = || calendar_date(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
    date().map(Assignment::Day).ok_or_else(|| diagnose!("The calendar has no {}.", quoted(text)))
}

/// With months counted from 1.
pub fn calendar_date(year: i32, month: u8, day: u8) -> Option<Date> {
    Date::from_calendar_date(year, Month::try_from(month).ok()?, day).ok()
}

pub fn write_day(date: Date) -> String {
    format!("{:04}-{:02}-{:02}", date.year(), u8::from(date.month()), date.day())
}
