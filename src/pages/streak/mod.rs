//! Streaks: does any of some patterns appear within so many flips?

mod explain;
#[cfg(feature = "ui")]
pub mod view;

use crate::exact::Budget;
pub use crate::games::streak::Streak;
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::link::values::spell_apart;
use crate::link::values::{Listing, SOURCE, has_twins, items, read_source, write_patterns};
use crate::link::{Draft, Key, PatternList, Refusal, Settings, Shelf, diagnose, quoted};
use crate::pages::fixed_length::link::{FLIPS, extent, past_limit, read_flip_count, write_flips};
use crate::pages::library;
use crate::pattern::Pattern;
use crate::present::document::{Block, Summary, Table};
use crate::present::point::Point;
use crate::present::post::Post;
use crate::present::words::Vocabulary;

jobs! {
    SUMMARY: Job<Streak, Summary> = explain::summary, tried by explain::try_summary,
        estimated by explain::estimate;
    SIMULATION: Stream<Streak, Progress> =
        |game, portion, report| portion.play(&game.simulator(), report);
    POST: Job<Streak, Post> = explain::post;
    POINT: Job<(Streak, f64), Point> = |(game, work)| {
        Point::of(explain::try_summary(game, &mut Budget::new(*work)), &[])
    };
}

sections! {
    for Streak;
    WHY = unfolded("why", "Why") => explain::why;
    CHART = folded("chart", "The chart").open_if_wide()
        .written_early_if(|_| true) => explain::chart;
    VARY = vary("vary");
    CHECK = simulation();
}

impl Answered for Streak {
    fn summary(&self) -> Summary {
        explain::summary(self)
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.clone(), work)))
    }

    fn data(&self) -> Vec<Table> {
        tables(self)
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        working(self)
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        threads.count_outcomes(&SIMULATION.of(self), summary)
    }
}

pub const PATTERNS: Key = Key::new("patterns", "Patterns", "HHHHH");

const LIST: PatternList = PatternList {
    key: PATTERNS,
    listing: Listing::Alternatives,
    how_many: 1..=Streak::MOST_PATTERNS,
    longest: Pattern::LONGEST,
};

impl Settings for Streak {
    const PATH: &'static str = "streak";
    const NAME: &'static str = "Streaks";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[PATTERNS, FLIPS, SOURCE];
    const VARIED: &'static [Key] = &[FLIPS, SOURCE];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let source = draft.read(SOURCE, read_source)?;
        let patterns = LIST.read(draft, &source)?;
        Self::new(patterns, source, read_flip_count(draft, Self::MOST_FLIPS)?)
            .map_err(|error| past_limit(error, draft, PATTERNS, FLIPS))
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(PATTERNS, &write_patterns(self.patterns(), self.source()));
        write_flips(draft, self.flips(), self.source());
    }

    fn spell_out(&self, draft: &mut Draft) {
        draft.set(PATTERNS, &spell_apart(self.patterns(), self.source()));
    }

    fn subject(&self) -> String {
        let patterns =
            Listing::Alternatives.in_words(&write_patterns(self.patterns(), self.source()));
        format!("{patterns} in {}", extent(self.flips(), self.source()))
    }

    /// `7-11` in one roll was meant as 7 or 11, and `2-9` as 2 to 9.
    fn warning(&self, draft: &Draft) -> Option<Refusal> {
        let source = self.source();
        let index = self.patterns().iter().position(|pattern| pattern.len() > self.flips())?;
        let (pattern, flip) = (&self.patterns()[index], Vocabulary::of(source).flip);
        let mut warning = diagnose!(
            "{} is longer than the game: it takes {} in a row, and there {} only {}.",
            quoted(&source.spell(pattern)),
            flip.counted(pattern.len() as u64),
            if self.flips() == 1 { "is" } else { "are" },
            self.flips()
        );
        let names: Vec<&str> = pattern.iter().map(|&symbol| source.name(symbol)).collect();
        let is_range = matches!(pattern[..], [low, high] if low.index() + 1 < high.index());
        for (joint, is_apt) in [(" or ", !has_twins(&names) && names.len() > 1), (" to ", is_range)]
        {
            let (mut rows, meant) = (items(draft.text(PATTERNS)), names.join(joint));
            rows[index] = &meant;
            if let (true, Ok(list)) =
                (is_apt, LIST.read(&draft.with(PATTERNS, &rows.join(",")), source))
            {
                warning = warning.offer(&meant, &write_patterns(&list, source));
            }
        }
        Some(warning.in_field(PATTERNS, draft))
    }
}
