//! The one job that simulates any game.

use super::{Portion, Results, Served, Stream};
use crate::chance::{Run, Simulator, Tally};

pub trait Simulable: Served {
    fn simulator(&self) -> Box<dyn Simulator + '_>;
}

impl<G: Simulable> Stream for G {
    type Results = Progress;

    fn no_results(&self) -> Progress {
        Progress::default()
    }

    fn play(&self, portion: Portion, report: &mut dyn FnMut((u32, Tally))) {
        let simulator = self.simulator();
        for batch in portion.of(portion.run.batches()) {
            report((batch.number, batch.play(&*simulator)));
        }
    }
}

/// Adds up batches in their own order, whatever the order in which they arrive. So every point of
/// the chart, and not just the last, is the same with any number of workers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    batches: u32,
    history: Vec<Tally>,
    early: Vec<(u32, Tally)>,
}

impl Results for Progress {
    /// A batch's number and its counts.
    type Piece = (u32, Tally);

    fn most_workers(&self, run: Run) -> usize {
        /// Fewer games than this are usually over before another worker has started.
        const GAMES_PER_WORKER: u64 = 250_000;
        run.games.div_ceil(GAMES_PER_WORKER) as usize
    }

    fn is_complete(&self, run: Run) -> bool {
        self.games() == run.games
    }

    fn add(&mut self, batch: (u32, Tally)) {
        self.early.push(batch);
        while let Some(next) = self.early.iter().position(|&(number, _)| number == self.batches) {
            let (_, mut total) = self.early.swap_remove(next);
            if let Some(before) = self.history.last() {
                total.merge(before);
            }
            // A logarithmic chart cannot tell close totals apart, so a long run keeps few of them.
            if let [.., before, last] = &self.history[..]
                && last.games() - before.games() < before.games() / 16
            {
                self.history.pop();
            }
            self.history.push(total);
            self.batches += 1;
        }
    }
}

impl Progress {
    /// Running totals, each about a sixteenth larger than the one before, and last the latest.
    pub fn history(&self) -> &[Tally] {
        &self.history
    }

    pub fn games(&self) -> u64 {
        self.history.last().map_or(0, Tally::games)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_run_keeps_a_short_history() {
        let mut progress = Progress::default();
        for batch in (Run { games: Run::MOST_GAMES, seed: 0 }).batches() {
            let mut tally = Tally::default();
            tally.record(0, batch.games.into());
            progress.add((batch.number, tally));
        }
        assert_eq!(progress.games(), Run::MOST_GAMES);
        assert!((250..350).contains(&progress.history().len()));
    }
}
