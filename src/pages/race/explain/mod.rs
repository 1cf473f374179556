//! What the coin race has to say.

pub mod bias;
pub mod class;
pub mod endings;
pub mod house;
pub mod length;
pub mod play;
pub mod replies;
pub mod summary;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod why;

use crate::games::race::Race;
use crate::present::document::Span;
use crate::present::words::Vocabulary;

/// What leads from one state of a race to the next.
fn step(race: &Race) -> &'static str {
    if race.is_in_turns() { "round" } else { Vocabulary::of(&race.source).flip.one }
}

fn pattern(race: &Race, player: usize) -> Span {
    Span::pattern(&race.patterns[player], &race.source)
}
