//! Most points: two patterns score for each of their occurrences.
//!
//! This is the page to copy for a new one. This file says how its link is read, what work it asks
//! for and which sections it has; `explain` writes what it says, and `view` lays that out. The
//! rules and the odds are in `games::score`.

mod explain;
#[cfg(feature = "ui")]
pub mod view;

use crate::exact::Budget;
pub use crate::games::score::Score;
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::link::values::spell_apart;
use crate::link::values::{Listing, SOURCE, read_source, write_patterns};
use crate::link::{Draft, Key, Refusal, Settings, Shelf};
use crate::pages::fixed_length::link::{
    FLIPS, extent, past_limit, read_flip_count, read_pair, write_flips,
};
use crate::pages::library;
use crate::present::document::{Block, Summary, Table, colour_name};
use crate::present::point::Point;
use crate::present::post::Post;

pub const PLAYERS: Key = Key::new("players", "Patterns", "HH,HT");

impl Settings for Score {
    const PATH: &'static str = "score";
    const NAME: &'static str = "Most points";
    const SHELF: Shelf = library::CLASSICS;
    const KEYS: &'static [Key] = &[PLAYERS, FLIPS, SOURCE];
    const VARIED: &'static [Key] = &[FLIPS, SOURCE];

    fn read(draft: &Draft) -> Result<Self, Refusal> {
        let source = draft.read(SOURCE, read_source)?;
        let pair = read_pair(draft, PLAYERS, &source, Self::LONGEST_PATTERN)?;
        Self::new(pair, source, read_flip_count(draft, Self::MOST_FLIPS)?)
            .map_err(|error| past_limit(error, draft, PLAYERS, FLIPS))
    }

    fn write(&self, draft: &mut Draft) {
        draft.set(PLAYERS, &write_patterns(self.patterns(), self.source()));
        write_flips(draft, self.flips(), self.source());
    }

    fn spell_out(&self, draft: &mut Draft) {
        draft.set(PLAYERS, &spell_apart(self.patterns(), self.source()));
    }

    fn subject(&self) -> String {
        let players = Listing::Rivals.in_words(&write_patterns(self.patterns(), self.source()));
        format!("{players} over {}", extent(self.flips(), self.source()))
    }
}

jobs! {
    SUMMARY: Job<Score, Summary> = explain::summary, tried by explain::try_summary,
        estimated by explain::estimate;
    SIMULATION: Stream<Score, Progress> =
        |game, portion, report| portion.play(&game.simulator(), report);
    POST: Job<Score, Post> = explain::post;
    POINT: Job<(Score, f64), Point> = |(game, work)| {
        Point::of(explain::try_summary(game, &mut Budget::new(*work)), &[])
    };
}

sections! {
    for Score;
    WHY = unfolded("why", "Why") => explain::why;
    CHART = folded("chart", "The chart").open_if_wide()
        .subtitled("the chance of each margin, in points") => explain::chart;
    VARY = vary("vary");
    CHECK = simulation();
}

/// What `answers` and the command get, from the same functions as the page.
impl Answered for Score {
    fn summary(&self) -> Summary {
        explain::summary(self)
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.clone(), work)))
    }

    fn picks(&self) -> Vec<String> {
        self.patterns().iter().map(|pattern| self.source().spell(pattern)).collect()
    }

    fn count_keys(&self) -> Vec<String> {
        [0, 1].map(|player| colour_name(player).to_owned()).into()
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
