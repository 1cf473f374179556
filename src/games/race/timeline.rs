use super::{Position, Race, RaceTooLarge};
use crate::exact::Counter;

/// When a race ends, in floats, for drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// For each [`Race::outcome`], the chance that the game ends so on flip 1, 2, …
    pub by_outcome: Vec<Vec<f64>>,
    /// The chance that after the last of those flips the game is going on and can still end.
    pub beyond: f64,
}

impl Timeline {
    pub const MOST_FLIPS: usize = 10_000;
    /// The share of the games that end which may be left beyond the last flip.
    const TAIL: f64 = 0.005;
    /// The most transitions to follow, over all flips.
    const MOST_WORK: usize = 100_000_000;

    pub fn flips(&self) -> usize {
        self.by_outcome[0].len()
    }
}

impl Race {
    pub fn timeline(&self) -> Result<Timeline, RaceTooLarge> {
        let chain = self.explore(Position::START)?.chain;
        let (mut counter, can_end) = (Counter::<f64>::new(&chain)?, chain.can_end());
        let horizon =
            Timeline::MOST_FLIPS.min(Timeline::MOST_WORK / chain.each_transition().count());
        let mut by_outcome = vec![Vec::new(); chain.outcomes];
        let (mut ended, mut beyond) = (0.0, f64::from(can_end[0]));
        while beyond > Timeline::TAIL * ended && by_outcome[0].len() < horizon {
            counter.step();
            for (series, &chance) in by_outcome.iter_mut().zip(counter.just_ended()) {
                series.push(chance);
                ended += chance;
            }
            let states = counter.by_state().iter().zip(&can_end);
            beyond = states.map(|(chance, &can_end)| chance * f64::from(can_end)).sum();
        }
        Ok(Timeline { by_outcome, beyond })
    }
}
