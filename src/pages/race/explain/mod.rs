//! What the coin race has to say.

pub mod class;
pub mod formula;
pub mod house;
pub mod length;
pub mod play;
pub mod replies;
pub mod summary;
#[cfg(test)]
pub mod tests;
pub mod why;

use crate::games::race::Race;
use crate::present::document::Span;
use crate::present::words::Vocabulary;

/// What leads from one state of a race to the next.
fn step(race: &Race) -> &'static str {
    if race.is_in_turns() { "round" } else { Vocabulary::of(&race.source).flip.one }
}

/// A player's pattern, for a sentence.
fn pattern(race: &Race, player: usize) -> Span {
    Span::pattern(&race.patterns[player], &race.source)
}

/// The first of the players whose `chance` is best.
fn favourite<T: Ord>(race: &Race, chance: impl Fn(usize) -> T) -> usize {
    (0..race.players()).rev().max_by_key(|&player| chance(player)).unwrap_or(0)
}
