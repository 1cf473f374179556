//! What the tests of streaks, scores and cards share.

use num_traits::Zero;

use super::{LeadOdds, Leads, TIE};
use crate::chance::{Run, Simulator};
use crate::exact::{Fraction, approximate, fraction};

/// Games that were played out one by one: the points of each player, and the game's weight.
pub struct Enumeration(pub Vec<([usize; 2], u64)>);

impl Enumeration {
    fn mean(&self, of: impl Fn([usize; 2]) -> usize) -> Fraction {
        let sum: u64 = self.0.iter().map(|&(points, weight)| of(points) as u64 * weight).sum();
        fraction(sum, self.0.iter().map(|&(_, weight)| weight).sum::<u64>())
    }

    pub fn assert_matches(&self, odds: &LeadOdds, leads: &Leads, expected: &[Fraction; 2]) {
        assert_eq!(odds.wins[0], self.mean(|[a, b]| (a > b).into()));
        assert_eq!(odds.wins[1], self.mean(|[a, b]| (a < b).into()));
        assert_eq!(odds.tie, self.mean(|[a, b]| (a == b).into()));
        assert_eq!(expected, &[self.mean(|[a, _]| a), self.mean(|[_, b]| b)]);
        assert!((leads.chances.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        for (lead, chance) in (leads.lowest..).zip(&leads.chances) {
            let exact =
                self.mean(|[a, b]| (a.checked_signed_diff(b) == Some(lead as isize)).into());
            assert!((chance - approximate(&exact)).abs() < 1e-12);
            assert_eq!(*chance == 0.0, exact.is_zero());
        }
    }
}

impl LeadOdds {
    pub fn by_outcome(self) -> [Fraction; TIE + 1] {
        let [first, second] = self.wins;
        [first, second, self.tie]
    }
}

/// Each outcome must come up within four standard errors of its chance.
pub fn assert_simulates(simulator: &dyn Simulator, chances: &[Fraction]) {
    let run = Run { games: 4_000, seed: 1969 };
    let tally = run.play(simulator);
    assert_eq!(tally.games(), run.games);
    for (outcome, chance) in chances.iter().map(approximate).enumerate() {
        let mean = run.games as f64 * chance;
        assert!((tally.count(outcome) as f64 - mean).abs() <= 4.0 * (mean * (1.0 - chance)).sqrt());
    }
}
