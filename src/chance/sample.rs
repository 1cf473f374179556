//! The mean and spread of a value over simulated games.

use serde::{Deserialize, Serialize};

use super::Counts;

/// What some games came to. It is stored as a score, so its fields are a format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub games: u64,
    /// The games that could never end, or were given up.
    pub unended: u64,
    /// The games that ended, met what is given, and had a value.
    pub counted: u64,
    /// The games that lacked only the value.
    pub without_value: u64,
    /// The sum of the values of the games that counted.
    pub sum: f64,
    /// The sum of their squared distances from their mean. Squares of the values themselves would
    /// lose a small spread among large values to rounding.
    pub squares: f64,
}

impl Sample {
    /// Takes in more values by their count, sum and squares, by Chan’s parallel algorithm.
    pub fn add_values(&mut self, counted: u64, sum: f64, squares: f64) {
        if self.counted > 0 && counted > 0 {
            let (own, other) = (self.counted as f64, counted as f64);
            let gap = other * self.sum - own * sum;
            self.squares += gap * gap / (own * other * (own + other));
        }
        self.counted += counted;
        self.sum += sum;
        self.squares += squares;
    }

    /// The games that ended and did not count.
    pub fn left_out(&self) -> u64 {
        self.games - self.counted - self.unended
    }

    pub fn mean(&self) -> Option<f64> {
        Some(self.sum / self.counted as f64).filter(|mean| mean.is_finite())
    }

    /// The standard deviation of the values.
    pub fn deviation(&self) -> Option<f64> {
        let variance = self.squares / (self.counted as f64 - 1.0);
        (self.counted > 1 && variance.is_finite()).then(|| variance.sqrt())
    }
}

impl Counts for Sample {
    fn games(&self) -> u64 {
        self.games
    }

    fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.unended += other.unended;
        self.without_value += other.without_value;
        self.add_values(other.counted, other.sum, other.squares);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_spread_among_large_values_is_kept() {
        let mut total = Sample::default();
        for _ in 0..100 {
            let mut batch = Sample::default();
            for roll in 0..600 {
                batch.add_values(1, 1e9 + f64::from(roll % 6), 0.0);
            }
            total.merge(&batch);
        }
        assert!((total.deviation().unwrap() - (35.0f64 / 12.0).sqrt()).abs() < 1e-4);
    }
}
