//! The table of every matchup.

mod explain;
mod fill;
mod link;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::heat::{HeatMap, has_figures, readout};
use self::explain::{Solved, arguments, files, grid, replies, summary};
use self::fill::Samples;
use crate::games::race::Race;
pub use crate::games::table::Matchups;
use crate::jobs::{Answered, Simulated, Threads, jobs};
use crate::present::document::{Block, Summary};

jobs! {
    SUMMARY: Job<Matchups, Summary> = summary::summary, tried by summary::try_summary;
    HEAT_MAP: Job<Matchups, Option<HeatMap>> = |table| Solved::of(table).as_ref().map(HeatMap::of);
    /// The cell under the pointer.
    READ_CELL: Job<Race, Vec<Block>> = readout,
        tried by |race, budget| budget.afford(1e3 * race.cost()).ok().map(|()| readout(race));
    BEST_REPLIES: Job<Matchups, Vec<Block>> = |table| solved(table, replies::list);
    CYCLES: Job<Matchups, Vec<Block>> = |table| solved(table, replies::cycles);
    ARGUMENTS: Job<Matchups, Vec<Block>> = |table| solved(table, arguments);
    CSV: Job<Matchups, String> = |table| solved(table, files::csv);
    SVG: Job<Matchups, String> = |table| solved(table, files::svg);
    FILL: Stream<Matchups, Samples> = fill::fill;
}

fn solved<T: Default>(table: &Matchups, explain: fn(&Solved) -> T) -> T {
    Solved::of(table).as_ref().map(explain).unwrap_or_default()
}

impl Answered for Matchups {
    fn summary(&self) -> Summary {
        summary::summary(self)
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        solved(self, |solved| [grid(solved), arguments(solved), replies::list(solved)].concat())
    }

    fn play_out(&self, _: &Summary, threads: &Threads) -> Result<Simulated, String> {
        if !has_figures(self) {
            return Err("This table has too many cells to simulate.".to_owned());
        }
        let samples = threads.play(&FILL.of(self).starting_from(fill::no_samples(self)));
        Ok(fill::counts(self, &samples, threads.run))
    }
}
