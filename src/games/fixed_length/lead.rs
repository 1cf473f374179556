//! The lead is the first player's points less the second's.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::exact::{Fraction, Spread, Weight, fraction};
use crate::pattern::Matches;

/// The outcome under which a tally counts a tie, after the players 0 and 1.
pub const TIE: usize = 2;

/// How a game for points between two players ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeadOdds {
    pub wins: [Fraction; 2],
    pub tie: Fraction,
}

impl LeadOdds {
    /// The odds, if these are the final leads.
    pub fn of<W: Weight>(leads: &Spread<W>, value: impl Fn(&W) -> BigInt) -> Self {
        let mut sums = [BigInt::ZERO; 3];
        for (lead, weight) in leads.each() {
            sums[outcome(lead)] += value(weight);
        }
        let total: BigInt = sums.iter().sum();
        let [first, second, tie] = sums.map(|sum| fraction(sum, total.clone()));
        Self { wins: [first, second], tie }
    }
}

/// The distribution of the final lead, for drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Leads {
    /// The lead whose chance comes first. Each later chance is for a lead of one more.
    pub lowest: i64,
    pub chances: Vec<f64>,
}

impl Leads {
    pub fn of<W: Weight>(leads: &Spread<W>, chance: impl Fn(&W) -> f64) -> Self {
        let lowest = leads.each().next().map_or(0, |(lead, _)| lead);
        Self { lowest, chances: leads.each().map(|(_, weight)| chance(weight)).collect() }
    }

    /// Each lead with its chance.
    pub fn each(&self) -> impl Iterator<Item = (i64, f64)> {
        (self.lowest..).zip(self.chances.iter().copied())
    }

    /// A player's chance to win, and the mean margin of those wins, if there are any.
    pub fn wins(&self, player: usize) -> Option<(f64, f64)> {
        let wins = || self.each().filter(|&(lead, _)| outcome(lead) == player);
        let chance: f64 = wins().map(|(_, chance)| chance).sum();
        let margins: f64 = wins().map(|(lead, chance)| lead.abs() as f64 * chance).sum();
        chance.is_normal().then(|| (chance, margins / chance))
    }
}

/// What one symbol adds to the lead.
pub fn gain(scored: Matches) -> i64 {
    i64::from(scored.contains(0)) - i64::from(scored.contains(1))
}

/// The player who wins with this final lead, or [`TIE`].
pub fn outcome(lead: i64) -> usize {
    match lead.cmp(&0) {
        Ordering::Greater => 0,
        Ordering::Less => 1,
        Ordering::Equal => TIE,
    }
}
