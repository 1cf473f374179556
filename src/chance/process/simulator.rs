use super::Process;
use crate::chance::{Generator, Simulator, Symbol, Tally, Urn};
use crate::exact::Target;

/// Draws each symbol and shows it to the rules: slow, but plainly right.
pub struct PlainSimulator<P> {
    process: P,
    most_steps: u64,
    /// The outcome of a game that lasts that long, by its reward.
    judge: fn(i64) -> usize,
}

/// A game that was played to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub outcome: usize,
    pub reward: i64,
}

impl<P: Process> PlainSimulator<P> {
    /// The process must be sure to end.
    pub fn new(process: P) -> Self {
        Self { process, most_steps: u64::MAX, judge: |_| 0 }
    }

    /// A game that lasts `steps` is stopped there, and `judge` gives its outcome by its reward.
    pub fn stopping_after(process: P, steps: usize, judge: fn(i64) -> usize) -> Self {
        Self { process, most_steps: steps as u64, judge }
    }

    pub fn game(&self, generator: &mut Generator) -> Played {
        self.game_of(|urn| urn.draw(generator))
    }

    /// Plays one game with the symbols that `draw` gives.
    pub fn game_of(&self, mut draw: impl FnMut(Urn) -> Symbol) -> Played {
        let (mut state, mut reward) = (self.process.start(), 0);
        let mut drawn = vec![Symbol::new(0); self.process.draws()];
        for _ in 0..self.most_steps {
            drawn.fill_with(|| draw(self.process.urn(&state)));
            let advance = self.process.step(&state, &drawn);
            reward += advance.reward;
            match advance.target {
                Target::State(next) => state = next,
                Target::Outcome(outcome) => return Played { outcome, reward },
            }
        }
        Played { outcome: (self.judge)(reward), reward }
    }
}

impl<P: Process> Simulator for PlainSimulator<P> {
    fn play(&self, games: u32, generator: &mut Generator) -> Tally {
        (0..games).map(|_| self.game(generator).outcome).collect()
    }
}
