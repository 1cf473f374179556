//! Does any of some patterns appear within so many flips?

mod odds;
mod rules;
#[cfg(test)]
mod tests;

pub use rules::Streak;
