//! The table of every matchup.

mod explain;
mod fill;
mod link;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::heat::{HeatMap, has_figures, readout};
use self::explain::{Solved, arguments, grid, has_arguments, heat, replies, summary};
use self::fill::CellResults;
use crate::exact::Budget;
use crate::games::race::Race;
pub use crate::games::table::Matchups;
use crate::jobs::Request;
use crate::jobs::{Answered, Simulated, Threads, jobs, sections};
use crate::present::chart::Figure;
use crate::present::document::{Block, Summary, Table};
use crate::present::point::Point;
use crate::present::post::Post;

jobs! {
    SUMMARY: Job<Matchups, Summary> = summary::summary, tried by summary::try_summary;
    HEAT_MAP: Job<Matchups, Option<HeatMap>> = |table| Solved::of(table).as_ref().map(HeatMap::of);
    /// The cell under the pointer.
    READ_CELL: Job<Race, Vec<Block>> =
        |race| readout(race, &mut Budget::unlimited()).unwrap_or_default(), tried by readout;
    CSV: Job<Matchups, String> = |table| solved(table, heat::cells).csv();
    FIGURE: Job<Matchups, Option<Figure>> = |table| Solved::of(table).as_ref().map(heat::poster);
    FILL: Stream<Matchups, CellResults> = fill::fill;
    POST: Job<Matchups, Post> = |table| solved(table, explain::post);
    POINT: Job<(Matchups, f64), Point> = |(game, work)| {
        Point::of(summary::try_summary(game, &mut Budget::new(*work)), &[("opening", "Best opening")])
    };
}

sections! {
    for Matchups;
    CHECK = simulation().subtitled("in every cell").aside().only_if(has_figures);
    WHY = folded("why", "Why").subtitled("three short arguments cover all eight")
        .only_if(has_arguments) => |table| solved(table, arguments);
    VARY = vary("vary");
    BEST_REPLIES = folded("replies", "Best replies").subtitled("to each opening, with the odds")
        => |table| solved(table, replies::list);
    CYCLES = folded("circles", "Round in circles").subtitled("where best replies lead")
        .only_if(|table| table.length == table.against).page_only()
        => |table| solved(table, replies::cycles);
}

fn solved<T: Default>(table: &Matchups, explain: fn(&Solved) -> T) -> T {
    Solved::of(table).as_ref().map(explain).unwrap_or_default()
}

impl Answered for Matchups {
    fn summary(&self) -> Summary {
        summary::summary(self)
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.clone(), work)))
    }

    fn data(&self) -> Vec<Table> {
        [vec![solved(self, heat::cells)], tables(self)].concat()
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        [solved(self, grid), working(self)].concat()
    }

    fn play_out(&self, _: &Summary, threads: &Threads) -> Result<Simulated, String> {
        if !has_figures(self) {
            return Err("This table has too many cells to simulate.".to_owned());
        }
        let samples = threads.play(&FILL.of(self).starting_from(fill::no_results(self)));
        Ok(fill::counts(self, &samples, threads.run))
    }
}
