use std::iter;
use std::ops::AddAssign;

use num_bigint::BigInt;

use crate::exact::fraction;
use crate::games::fixed_length::{Leads, Odds, outcome};

/// A count of ways, or a chance.
pub trait Weight: Clone + Default + From<u8> + for<'a> AddAssign<&'a Self> {}

impl<W: Clone + Default + From<u8> + for<'a> AddAssign<&'a W>> Weight for W {}

/// A weight for each lead in a range.
#[derive(Clone, Default)]
pub struct Spread<W> {
    lowest: i32,
    weights: Vec<W>,
}

impl<W: Weight> Spread<W> {
    /// Before the first symbol, nobody leads.
    pub fn level() -> Self {
        Self { lowest: 0, weights: vec![W::from(1)] }
    }

    pub fn sum(spreads: &[Self]) -> Self {
        let mut sum = Self::default();
        for spread in spreads {
            sum.add(spread, 0);
        }
        sum
    }

    pub fn weights_mut(&mut self) -> &mut [W] {
        &mut self.weights
    }

    /// [`Self::add`], but it copies nothing into an empty spread.
    pub fn merge(&mut self, other: Self, gain: i32) {
        if self.weights.is_empty() {
            *self = Self { lowest: other.lowest + gain, ..other };
        } else {
            self.add(&other, gain);
        }
    }

    /// Adds in each weight of `other` at a lead that is greater by `gain`.
    pub fn add(&mut self, other: &Self, gain: i32) {
        if other.weights.is_empty() {
            return;
        }
        let lowest = other.lowest + gain;
        if self.weights.is_empty() {
            self.lowest = lowest;
        } else if lowest < self.lowest {
            self.weights.splice(..0, iter::repeat_n(W::default(), (self.lowest - lowest) as usize));
            self.lowest = lowest;
        }
        let start = (lowest - self.lowest) as usize;
        self.weights.resize(self.weights.len().max(start + other.weights.len()), W::default());
        for (sum, weight) in self.weights[start..].iter_mut().zip(&other.weights) {
            *sum += weight;
        }
    }

    /// Pools the leads of `safe` or more, for each player, and calls `settle` on each new sum.
    pub fn pool_beyond(&mut self, safe: i32, settle: impl Fn(&mut W)) {
        let up_to_safe = (safe - self.lowest).max(0) as usize + 1;
        while self.weights.len() > up_to_safe {
            let last = self.weights.len() - 1;
            let highest = self.weights.remove(last);
            self.weights[last - 1] += &highest;
            settle(&mut self.weights[last - 1]);
        }
        while self.weights.len() > 1 && self.lowest < -safe {
            let lowest = self.weights.remove(0);
            self.weights[0] += &lowest;
            settle(&mut self.weights[0]);
            self.lowest += 1;
        }
    }

    /// The odds, if these are the final leads.
    pub fn odds(&self, value: impl Fn(&W) -> BigInt) -> Odds {
        let mut sums = [BigInt::ZERO; 3];
        for (lead, weight) in (self.lowest..).zip(&self.weights) {
            sums[outcome(lead)] += value(weight);
        }
        let total: BigInt = sums.iter().sum();
        let [first, second, tie] = sums.map(|sum| fraction(sum, total.clone()));
        Odds { wins: [first, second], tie }
    }

    pub fn leads(&self, chance: impl Fn(&W) -> f64) -> Leads {
        Leads { lowest: self.lowest, chances: self.weights.iter().map(chance).collect() }
    }
}
