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
use crate::present::document::{Span, Text};
use crate::present::names::Names;
use crate::present::words::Vocabulary;

/// What leads from one state of a race to the next.
fn step(race: &Race) -> &'static str {
    if race.is_in_turns() { "round" } else { Vocabulary::of(&race.source).flip.one }
}

pub fn names(race: &Race) -> Names {
    Names::of_patterns(&race.patterns, &race.source)
}

/// A player's name, for a sentence.
pub fn name(race: &Race, player: usize) -> Span {
    names(race).strong(player)
}

/// A player's name, with their pattern if that is not it.
fn name_and_pattern(race: &Race, player: usize) -> Text {
    names(race).with_pick(player, &race.source.spell(&race.patterns[player]))
}

/// A player's pattern, for a sentence. It has their colour where it names them among rivals.
fn pattern(race: &Race, player: usize) -> Span {
    let (names, spelled) = (names(race), race.source.spell(&race.patterns[player]));
    let is_name = race.players() > 1 && names.spells(player, &spelled);
    if is_name { names.strong(player) } else { Span::Pattern(spelled) }
}

/// The first of the players whose `chance` is best.
fn favourite<T: Ord>(race: &Race, chance: impl Fn(usize) -> T) -> usize {
    (0..race.players()).rev().max_by_key(|&player| chance(player)).unwrap_or(0)
}
