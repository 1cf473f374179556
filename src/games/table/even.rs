//! Conway's formula in machine words, for equally likely symbols on a shared stream.

use crate::exact::Proportion;
use crate::games::race::Matchup;
use crate::pattern::Pattern;

/// A pattern's first and last 1, 2, … symbols read as numbers, so that one comparison tests an
/// overlap. A side of a table is short enough for them all to be small.
pub struct Ends {
    symbols: u32,
    prefixes: Vec<u32>,
    suffixes: Vec<u32>,
    on_itself: u32,
}

impl Ends {
    pub fn new(pattern: &Pattern, symbols: u32) -> Self {
        let number = |from: usize, to: usize| {
            pattern[from..to].iter().fold(0, |high, low| high * symbols + low.index() as u32)
        };
        let length = pattern.len();
        let prefixes = (1..=length).map(|k| number(0, k)).collect();
        let suffixes = (1..=length).map(|k| number(length - k, length)).collect();
        let mut this = Self { symbols, prefixes, suffixes, on_itself: 0 };
        this.on_itself = this.leading_number(&this);
        this
    }

    /// Neither pattern may be inside the other.
    pub fn matchup(&self, replier: &Self) -> Matchup {
        let on_replier = self.on_itself - self.leading_number(replier);
        let on_opener = replier.on_itself - replier.leading_number(self);
        Matchup {
            opener: Proportion::Small(on_opener, on_opener + on_replier),
            replier: Proportion::Small(on_replier, on_opener + on_replier),
        }
    }

    fn leading_number(&self, lower: &Self) -> u32 {
        let (mut number, mut weight) = (0, 1);
        for (suffix, prefix) in self.suffixes.iter().zip(&lower.prefixes) {
            number += weight * u32::from(suffix == prefix);
            weight *= self.symbols;
        }
        number
    }
}
