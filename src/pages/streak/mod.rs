//! Streaks: does any of some patterns appear within so many flips?

mod explain;
#[cfg(feature = "ui")]
pub mod view;

pub use crate::games::streak::Streak;
use crate::jobs::{Answered, INLINE_COST, Progress, jobs};
use crate::link::values::{SOURCE, read_patterns, read_source, write_patterns};
use crate::link::{Draft, InputError, Key, Settings};
use crate::pages::fixed_length::link::{
    FLIPS, extent, joined, past_limit, read_flip_count, write_flips,
};
use crate::pattern::{Matches, Pattern};
use crate::present::document::{Answer, Block, Verdict};

jobs! {
    VERDICT: Job<Streak, Verdict> = explain::verdict, if |game| game.cost() < INLINE_COST;
    WHY: Job<Streak, Vec<Block>> = explain::why;
    SIMULATION: Stream<Streak, Progress> =
        |game, portion, report| portion.play(&game.simulator(), report);
}

impl Answered for Streak {
    fn answers(&self) -> Vec<Answer> {
        explain::verdict(self).answers()
    }
}

pub const PATTERNS: Key = Key::new("patterns", "Patterns", "HHHHH");

impl Settings for Streak {
    const PATH: &'static str = "streak";
    const NAME: &'static str = "Streaks";
    const KEYS: &'static [Key] = &[PATTERNS, FLIPS, SOURCE];

    fn read(draft: &Draft) -> Result<Self, InputError> {
        let source = draft.read(SOURCE, read_source)?;
        let patterns = draft.read(PATTERNS, |text| {
            read_patterns(text, &source, 1..=Matches::CAPACITY, Pattern::LONGEST)
        })?;
        Self::new(patterns, source, read_flip_count(draft, Self::MOST_FLIPS)?)
            .map_err(|error| past_limit(error, PATTERNS, FLIPS))
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(PATTERNS, &write_patterns(self.patterns(), self.source()));
        write_flips(draft, self.flips(), self.source());
    }

    fn subject(&self) -> String {
        let patterns = joined(self.patterns(), self.source(), " or ");
        format!("{patterns} in {}", extent(self.flips(), self.source()))
    }
}
