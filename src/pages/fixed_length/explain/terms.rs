use super::Contest;
use crate::chance::{Generator, Source};
use crate::games::fixed_length::Deal;
use crate::pattern::Pattern;
use crate::present::words::{Noun, Vocabulary};

/// A game that can be put on the felt.
pub trait Playable: Send + Sync {
    fn terms(&self) -> Terms;
    fn fresh_deal(&self, generator: &mut Generator) -> Deal;
}

/// What the felt must know of a game's rules.
pub struct Terms {
    pub source: Source,
    pub patterns: Vec<Pattern>,
    pub goal: Goal,
    /// One symbol, and the act of showing it: a `card`, and `deal`.
    pub noun: Noun,
    pub verb: &'static str,
}

impl Terms {
    /// For a game that draws each symbol afresh from its source.
    pub fn flipped(source: &Source, patterns: &[Pattern], goal: Goal) -> Self {
        let flip = Vocabulary::of(source).flip;
        Self {
            source: source.clone(),
            patterns: patterns.to_vec(),
            goal,
            noun: flip,
            verb: flip.one,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// The first match of any pattern ends the game.
    AnyMatch,
    MostMatches(Contest),
}
