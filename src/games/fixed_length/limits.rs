use thiserror::Error;

use crate::chance::Source;
use crate::pattern::Pattern;

/// What there can be too many of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Patterns,
    /// The symbols of one pattern.
    PatternLength,
    /// The symbols of all patterns together.
    Symbols,
    /// Flips, of any source.
    Flips,
    /// Flips of this source, whose weights are so large that it is allowed fewer than a fair coin.
    FlipsOfSource,
    Cards,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{asked} is more than the limit of {limit}")]
pub struct LimitError {
    pub of: Limit,
    pub asked: u128,
    pub limit: usize,
}

impl Limit {
    /// `asked`, if it is within `limit`.
    pub(in crate::games) fn check(self, asked: u128, limit: usize) -> Result<usize, LimitError> {
        let within = usize::try_from(asked).ok().filter(|&asked| asked <= limit);
        within.ok_or(LimitError { of: self, asked, limit })
    }
}

pub fn check_lengths(patterns: &[Pattern], longest: usize) -> Result<(), LimitError> {
    let asked = patterns.iter().map(|pattern| pattern.len()).max().unwrap_or(0);
    Limit::PatternLength.check(asked as u128, longest).map(drop)
}

/// The most flips, up to `flips`, whose exact denominator fits in `bits`.
pub fn most_flips(source: &Source, flips: usize, bits: u32) -> usize {
    // A source with one sure symbol has no bits, and the infinite quotient saturates.
    flips.min((f64::from(bits) / source.bits()) as usize)
}

/// `asked`, if it is within [`most_flips`].
pub fn check_flips(
    asked: u64,
    source: &Source,
    flips: usize,
    bits: u32,
) -> Result<usize, LimitError> {
    let limit = most_flips(source, flips, bits);
    let of = if limit < flips { Limit::FlipsOfSource } else { Limit::Flips };
    of.check(asked.into(), limit)
}
