use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Something that really plays games, with random flips, and counts how they end.
pub trait Simulator {
    fn play(&self, games: u32, generator: &mut Generator) -> Tally;
}

/// A simulation, cut into batches that anyone may play in any order with the same total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub games: u64,
    pub seed: u64,
}

/// A part of a [`Run`] with a random stream of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub number: u32,
    pub games: u32,
    seed: u64,
}

impl Run {
    pub const MOST_GAMES: u64 = 1_000_000_000;
    pub const LARGEST_BATCH: u64 = 1 << 21;

    /// Each batch adds a sixteenth to the games before it, which spaces the results evenly along
    /// a logarithmic chart and lets a slow game report early.
    pub fn batches(self) -> impl Iterator<Item = Batch> {
        let mut played = 0;
        (0..).map_while(move |number| {
            let games = (played / 16).clamp(1, Self::LARGEST_BATCH).min(self.games - played);
            played += games;
            (games > 0).then_some(Batch { number, games: games as u32, seed: self.seed })
        })
    }

    /// Plays the whole run here and now.
    pub fn play(self, simulator: &dyn Simulator) -> Tally {
        let mut total = Tally::default();
        for batch in self.batches() {
            total.merge(&batch.play(simulator));
        }
        total
    }
}

impl Batch {
    pub fn generator(self) -> Generator {
        generator(self.seed, self.number.into())
    }

    pub fn play(self, simulator: &dyn Simulator) -> Tally {
        simulator.play(self.games, &mut self.generator())
    }
}

/// What is kept of some games, to be added to what is kept of others.
pub trait Counts:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    fn games(&self) -> u64;
    fn merge(&mut self, other: &Self);
}

/// How many games ended in each way. Each game numbers its own outcomes from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    counts: Vec<u64>,
}

impl Tally {
    pub fn record(&mut self, outcome: usize, games: u64) {
        // Equal tallies must compare equal, however they were counted.
        if games == 0 {
            return;
        }
        if self.counts.len() <= outcome {
            self.counts.resize(outcome + 1, 0);
        }
        self.counts[outcome] += games;
    }

    /// Takes back one game with this outcome, if there is one.
    pub fn take_back(&mut self, outcome: usize) {
        if let Some(games) = self.counts.get_mut(outcome) {
            *games = games.saturating_sub(1);
        }
        while self.counts.pop_if(|games| *games == 0).is_some() {}
    }

    pub fn merge(&mut self, other: &Self) {
        for (outcome, &games) in other.counts.iter().enumerate() {
            self.record(outcome, games);
        }
    }

    pub fn count(&self, outcome: usize) -> u64 {
        self.counts.get(outcome).copied().unwrap_or(0)
    }

    pub fn games(&self) -> u64 {
        self.counts.iter().sum()
    }
}

impl Counts for Tally {
    fn games(&self) -> u64 {
        self.games()
    }

    fn merge(&mut self, other: &Self) {
        self.merge(other);
    }
}

impl FromIterator<usize> for Tally {
    fn from_iter<I: IntoIterator<Item = usize>>(outcomes: I) -> Self {
        let mut tally = Self::default();
        for outcome in outcomes {
            tally.record(outcome, 1);
        }
        tally
    }
}

/// The one random generator. It is named, unlike `StdRng` and `SmallRng`, so that a seed gives the
/// same games natively and in wasm. For the same reason, never draw a `usize` from it.
pub type Generator = Xoshiro256PlusPlus;

/// The generator for one of the many unrelated streams that belong to `seed`.
pub fn generator(seed: u64, stream: u64) -> Generator {
    // Hashing the seed first keeps the streams of neighbouring seeds apart.
    let hashed_seed = Generator::seed_from_u64(seed).next_u64();
    Generator::seed_from_u64(hashed_seed ^ stream)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_add_up_to_the_run() {
        for games in [0, 1, 17, 1_000, 123_457, Run::MOST_GAMES] {
            let batches = Run { games, seed: 1 }.batches();
            assert_eq!(batches.map(|batch| u64::from(batch.games)).sum::<u64>(), games);
        }
    }
}
