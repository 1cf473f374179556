//! Fills in a table by playing the games of each cell.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::chance::{Run, generator};
use crate::exact::{Extended, approximate};
use crate::games::race::{Ending, Race};
use crate::games::table::Table;
use crate::jobs::{Simulated, Stream};
use crate::pages::table::explain::sample::{MOST_FLIPS, Sample};

/// One worker's share of a table: cell number `worker`, and every `workers`th after it.
#[derive(Debug, Serialize, Deserialize)]
pub struct FillCells {
    pub table: Table,
    /// The games for each cell, and the seed of the whole table.
    pub run: Run,
    pub worker: usize,
    pub workers: usize,
}

impl Simulated for Table {
    type Share = FillCells;
    /// Row by row.
    type Results = Vec<Option<Sample>>;

    fn most_workers(&self, _: Run) -> usize {
        self.no_results().len()
    }

    fn share(&self, run: Run, worker: usize, workers: usize) -> FillCells {
        FillCells { table: self.clone(), run, worker, workers }
    }

    fn no_results(&self) -> Self::Results {
        vec![None; self.openings().len() * self.replies().len()]
    }

    fn add(samples: &mut Self::Results, (cell, sample): (usize, Sample)) {
        samples[cell] = Some(sample);
    }

    fn is_complete(samples: &Self::Results, _: Run) -> bool {
        !samples.contains(&None)
    }
}

impl Stream for FillCells {
    const NAME: &'static str = "table-fill-cells";
    /// A cell's number, counted row by row, and how it came out.
    type Item = (usize, Sample);

    fn run(&self, report: &mut dyn FnMut(Self::Item)) {
        let (openings, replies) = (self.table.openings(), self.table.replies());
        for cell in (self.worker..openings.len() * replies.len()).step_by(self.workers) {
            let race =
                self.table.race(&openings[cell / replies.len()], &replies[cell % replies.len()]);
            // A cell's luck depends on its number alone, and so not on who plays it.
            let seed = generator(self.run.seed, cell as u64).next_u64();
            report((cell, sample(&race, Run { seed, ..self.run })));
        }
    }
}

fn sample(race: &Race, run: Run) -> Sample {
    const REPLIER_WINS: Ending = Ending::Win(1);
    let Ok(odds) = race.odds() else { return Sample::TooLong };
    match &odds.length {
        Extended::Infinite => Sample::MayNeverEnd,
        Extended::Finite(flips) if approximate(flips) > MOST_FLIPS.into() => Sample::TooLong,
        Extended::Finite(_) => Sample::Played {
            wins: run.play(&*race.simulator()).count(race.outcome(REPLIER_WINS)),
            games: run.games,
            chance: approximate(odds.chance(REPLIER_WINS)),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::link::{Draft, Settings};
    use crate::pages::table::link::TableSettings;

    fn fill(query: &str, workers: usize) -> Vec<Option<Sample>> {
        let table = TableSettings::read(&Draft::parse(&format!("#/table?{query}"))).unwrap().0;
        let mut samples = vec![None; table.openings().len() * table.replies().len()];
        for worker in 0..workers {
            let share = FillCells {
                table: table.clone(),
                run: Run { games: 2_000, seed: 7 },
                worker,
                workers,
            };
            share.run(&mut |(cell, sample)| samples[cell] = Some(sample));
        }
        samples
    }

    #[test]
    fn counts_match_the_chances_with_any_number_of_workers() {
        let samples = fill("length=2", 1);
        assert_eq!(fill("length=2", 3), samples);
        for sample in samples {
            let Some(Sample::Played { wins, games, chance }) = sample else { panic!() };
            assert!((wins as f64 / games as f64 - chance).abs() < 0.05);
        }
    }

    #[test]
    fn endless_and_overlong_games_are_not_played() {
        assert_eq!(fill("length=1&source=coin:1", 1)[3], Some(Sample::MayNeverEnd));
        assert_eq!(fill("length=1&source=coin:0.99999", 1)[3], Some(Sample::TooLong));
    }
}
