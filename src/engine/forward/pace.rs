//! Foresees that an exact solve cannot finish, while most of its budget is still there for bounds.

use crate::exact::{Budget, TooLarge};

const FORECASTS: f64 = 128.0;
const FEWEST_LEVELS: usize = 4;
/// A forecast may be too high by this factor, and a solve that would finish still goes on.
const MARGIN: f64 = 2.0;

/// What is left of a solve that goes level by level, and how its latest levels went.
pub struct Pace {
    pub states_left: usize,
    levels_left: usize,
    /// The work between two forecasts.
    interval: f64,
    /// What the budget held after the latest level, and the length of the denominator then.
    had: f64,
    bits: u64,
    stretch: Stretch,
}

/// The levels since the latest forecast.
#[derive(Default)]
struct Stretch {
    levels: usize,
    states: usize,
    work: Trimmed,
    bits: Trimmed,
}

/// A sum, with its largest term.
#[derive(Default)]
struct Trimmed {
    sum: f64,
    largest: f64,
}

impl Pace {
    pub fn new(states: usize, levels: usize, budget: &Budget) -> Self {
        let had = budget.left();
        // With nothing to fall back on, it never pays to guess.
        let interval = if budget.allows_bounds() { had / FORECASTS } else { f64::INFINITY };
        let stretch = Stretch::default();
        Self { states_left: states, levels_left: levels, interval, had, bits: 0, stretch }
    }

    /// Notes a level of so many states, after which the denominator has so many bits. Fails if the
    /// states to come are far too many, at the latest cost and as the numbers go on growing.
    pub fn note(&mut self, states: usize, bits: u64, budget: &Budget) -> Result<(), TooLarge> {
        self.states_left -= states;
        self.levels_left -= 1;
        if self.interval.is_infinite() {
            return Ok(());
        }
        let stretch = &mut self.stretch;
        stretch.levels += 1;
        stretch.states += states;
        stretch.work.add(self.had - budget.left());
        stretch.bits.add((bits - self.bits) as f64);
        (self.had, self.bits) = (budget.left(), bits);
        if stretch.work.sum < self.interval || stretch.levels < FEWEST_LEVELS {
            return Ok(());
        }
        let bits_to_come = stretch.bits.usual() / stretch.levels as f64 * self.levels_left as f64;
        let growth = 1.0 + bits_to_come / 2.0 / bits as f64;
        let for_a_state = growth * stretch.work.usual() / stretch.states as f64;
        *stretch = Stretch::default();
        budget.afford(for_a_state * self.states_left as f64 / MARGIN)
    }
}

impl Trimmed {
    fn add(&mut self, term: f64) {
        self.sum += term;
        self.largest = self.largest.max(term);
    }

    /// One large cycle says nothing of the states after it, so the largest term is left out.
    fn usual(&self) -> f64 {
        self.sum - self.largest
    }
}
