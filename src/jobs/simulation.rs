//! A simulation, shared out among workers and put together again.

use serde::{Deserialize, Serialize};

use super::{Simulated, Stream};
use crate::chance::{Run, Simulator, Tally};
use crate::games::cards::Cards;
use crate::games::dice_nim::{Bet, FastSimulator};
use crate::games::race::Race;
use crate::games::score::Score;
use crate::games::streak::Streak;

/// A game that can be simulated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Experiment {
    Race(Race),
    DiceNim(Bet),
    Streak(Streak),
    Score(Score),
    Cards(Cards),
}

impl Experiment {
    pub fn simulator(&self) -> Box<dyn Simulator + '_> {
        match self {
            Self::Race(race) => race.simulator(),
            Self::DiceNim(bet) => Box::new(FastSimulator::new(bet)),
            Self::Streak(streak) => Box::new(streak.simulator()),
            Self::Score(score) => Box::new(score.simulator()),
            Self::Cards(cards) => Box::new(cards.simulator()),
        }
    }
}

impl Simulated for Experiment {
    type Share = Simulate;
    type Results = Progress;

    fn most_workers(&self, run: Run) -> usize {
        /// Fewer games than this are usually over before another worker has started.
        const GAMES_PER_WORKER: u64 = 250_000;
        run.games.div_ceil(GAMES_PER_WORKER) as usize
    }

    fn share(&self, run: Run, worker: usize, workers: usize) -> Simulate {
        Simulate { experiment: self.clone(), run, worker, workers }
    }

    fn no_results(&self) -> Progress {
        Progress::default()
    }

    fn add(progress: &mut Progress, batch: (u32, Tally)) {
        progress.add(batch);
    }

    fn is_complete(progress: &Progress, run: Run) -> bool {
        progress.games() == run.games
    }
}

/// One worker's share of a run: batch number `worker`, and every `workers`th after it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Simulate {
    pub experiment: Experiment,
    pub run: Run,
    pub worker: usize,
    pub workers: usize,
}

impl Stream for Simulate {
    const NAME: &'static str = "simulate";
    /// A batch's number and its counts.
    type Item = (u32, Tally);

    fn run(&self, report: &mut dyn FnMut(Self::Item)) {
        let simulator = self.experiment.simulator();
        for batch in self.run.batches().skip(self.worker).step_by(self.workers) {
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

impl Progress {
    pub fn add(&mut self, batch: (u32, Tally)) {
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
    use crate::link::{Draft, Settings};
    use crate::pages::race::link::RaceSettings;

    #[test]
    fn the_number_of_workers_changes_nothing() {
        let experiment = Experiment::Race(RaceSettings::read(&Draft::default()).unwrap().race);
        let run = Run { games: 20_000, seed: 7 };
        let shared_among = |workers| {
            let mut progress = Progress::default();
            for worker in (0..workers).rev() {
                let share = Simulate { experiment: experiment.clone(), run, worker, workers };
                share.run(&mut |batch| progress.add(batch));
            }
            progress
        };
        let alone = shared_among(1);
        assert_eq!(alone.history().last(), Some(&run.play(&*experiment.simulator())));
        assert_eq!(shared_among(3), alone);
    }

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
