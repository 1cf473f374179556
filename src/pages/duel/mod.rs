//! The dice duel: whose roll is highest, and dice that beat each other in a circle.

mod as_rules;
mod explain;
mod link;
pub mod names;
mod rows;
mod session;
pub mod sets;
#[cfg(feature = "ui")]
pub mod view;

use self::explain::{house, pairs, summary, totals, why};
use self::link::Mode;
use crate::exact::Budget;
use crate::games::duel::Duel;
use crate::jobs::Request;
use crate::jobs::{Answered, Progress, Simulated, Threads, jobs, sections};
use crate::present::document::{Block, Summary, Table, text};
use crate::present::point::Point;
use crate::present::post::Post;
use crate::present::tails::Tails;
pub use link::DuelSettings;

jobs! {
    SUMMARY: Job<Duel, Summary> = summary::summary, tried by summary::try_summary,
        estimated by summary::estimate;
    TOTALS_CHART: Job<Duel, Option<Tails>> = |duel| Some(totals::totals(duel));
    MARGIN_CHART: Job<Duel, Option<Tails>> = totals::margin;
    SIMULATION: Stream<Duel, Progress> =
        |duel, portion, report| portion.play(&duel.simulator(), report);

    /// The house's reply to each player.
    HOUSE_REPLIES: Job<Duel, Vec<usize>> = house::replies, tried by house::try_replies;
    HOUSE_TRICK: Job<(Duel, usize), Summary> = |(duel, pick)| house::reveal(duel, *pick);
    POST: Job<Duel, Post> = explain::post::post;
    POINT: Job<(Duel, f64), Point> = |(game, work)| {
        Point::of(summary::try_summary(&names::numbered(game), &mut Budget::new(*work)), &[("mean", "Mean total")])
    };
}

sections! {
    for Duel;
    // For one player the chart is most of the answer, and so comes first.
    LONE_TOTALS = unfolded("chart", "The totals").only_if(|duel| duel.players.len() == 1);
    WHY = unfolded("why", "Why") => why::why;
    PAIRS = folded("pairs", "One against one").subtitled("who beats whom, in every pair")
        .only_if(|duel| duel.players.len() > 2) => pairs::table;
    TOTALS = folded("chart", "The totals").subtitled("exactly, at least and at most")
        .open_if_wide().only_if(|duel| duel.players.len() > 1);
    MARGIN = folded("margin", "The margin").subtitled("by how much, and net hits")
        .only_if(|duel| totals::margins(duel).is_some());
    VARY = vary("vary");
    CHECK = simulation();
}

impl Answered for DuelSettings {
    fn summary(&self) -> Summary {
        match (self.mode, self.pick) {
            (Mode::Explore, _) => summary::summary(&self.duel),
            (Mode::House, Some(pick)) => house::reveal(&self.on_the_play_area(), pick),
            (Mode::House, None) => Summary::unsolved(
                text!("The house waits for you to pick a die"),
                text!("Add pick=1 for the first."),
            ),
        }
    }

    fn point(&self, work: f64) -> Option<Request<Point>> {
        Some(POINT.of((self.duel.clone(), work)))
    }

    fn picks(&self) -> Vec<String> {
        let players = self.duel.players.iter().filter(|_| self.mode == Mode::Explore);
        players.map(ToString::to_string).collect()
    }

    fn count_keys(&self) -> Vec<String> {
        // A lone roll's outcomes are its totals.
        if self.duel.players.len() == 1 { Vec::new() } else { names::keys(&self.duel) }
    }

    fn data(&self) -> Vec<Table> {
        let totals = totals::totals(&self.duel).chart.data.named("distribution");
        let margin = totals::margin(&self.duel).map(|margin| margin.chart.data.named("margin"));
        [totals].into_iter().chain(margin).chain(tables(&self.duel)).collect()
    }

    fn explanation(&self, _: &Summary) -> Vec<Block> {
        match self.mode {
            Mode::Explore => {
                let margin = totals::margin(&self.duel).map(|margin| margin.chart.caption);
                working(&self.duel).into_iter().chain(margin.map(Block::Paragraph)).collect()
            }
            Mode::House => Vec::new(),
        }
    }

    fn play_out(&self, summary: &Summary, threads: &Threads) -> Result<Simulated, String> {
        match self.mode {
            Mode::Explore => threads.count_outcomes(&SIMULATION.of(&self.duel), summary),
            Mode::House => Err("A duel against the house is played, and not simulated.".to_owned()),
        }
    }
}
