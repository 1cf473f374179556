//! A class's results, as they are typed, pasted from a spreadsheet or kept in a link.

mod columns;
mod pad;
mod reading;
mod rows;
mod rules;
mod sheet;
#[cfg(test)]
mod tests;

pub use pad::Pad;
pub use reading::{Choice, Line, Question, Reading, Role};
pub use rules::{ClassTally, can_draw, expected, outcomes};
