//! The table of every matchup.

mod explain;
mod fill;
mod link;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::heat::{HeatMap, readout};
use self::explain::{Solved, arguments, files, replies, verdict};
use self::fill::Samples;
use crate::games::race::Race;
pub use crate::games::table::Matchups;
use crate::jobs::{Answered, INLINE_COST, jobs};
use crate::present::document::{Answer, Block, Verdict};

jobs! {
    VERDICT: Job<Matchups, Verdict> = verdict::verdict,
        if |table| table.cost().is_ok_and(|cost| cost < INLINE_COST);
    HEAT_MAP: Job<Matchups, Option<HeatMap>> = |table| Solved::of(table).as_ref().map(HeatMap::of);
    /// The cell under the pointer.
    READ_CELL: Job<Race, Vec<Block>> = readout, if |race| race.cost() < INLINE_COST;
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
    fn answers(&self) -> Vec<Answer> {
        verdict::verdict(self).answers()
    }
}
