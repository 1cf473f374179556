//! Fills in a table by playing the games of each cell.

use rand::Rng;

use crate::chance::{Run, generator};
use crate::exact::{Extended, approximate};
use crate::games::race::{Ending, Race};
use crate::games::table::Matchups;
use crate::jobs::{Portion, Results, Stream};
use crate::pages::table::explain::sample::{MOST_FLIPS, Sample};

/// Row by row.
pub type Samples = Vec<Option<Sample>>;

impl Results for Samples {
    /// A cell's number, and how it came out.
    type Piece = (usize, Sample);

    fn most_workers(&self, _: Run) -> usize {
        self.len()
    }

    fn add(&mut self, (cell, sample): (usize, Sample)) {
        self[cell] = Some(sample);
    }

    fn is_complete(&self, _: Run) -> bool {
        !self.contains(&None)
    }
}

/// The run gives the games for each cell, and the seed of the whole table.
impl Stream for Matchups {
    type Results = Samples;

    fn no_results(&self) -> Samples {
        vec![None; self.openings().len() * self.replies().len()]
    }

    fn play(&self, portion: Portion, report: &mut dyn FnMut((usize, Sample))) {
        let (openings, replies) = (self.openings(), self.replies());
        for cell in portion.of(0..openings.len() * replies.len()) {
            let race = self.race(&openings[cell / replies.len()], &replies[cell % replies.len()]);
            // A cell's luck depends on its number alone, and so not on who plays it.
            let seed = generator(portion.run.seed, cell as u64).next_u64();
            report((cell, sample(&race, Run { seed, ..portion.run })));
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

    fn fill(query: &str, workers: usize) -> Vec<Option<Sample>> {
        let table = Matchups::read(&Draft::parse(&format!("#/table?{query}"))).unwrap();
        let (mut samples, run) = (table.no_results(), Run { games: 2_000, seed: 7 });
        for worker in 0..workers {
            table.play(Portion { run, worker, workers }, &mut |piece| samples.add(piece));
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
