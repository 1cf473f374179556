//! Two players score a point for each occurrence of their patterns, overlaps included.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::fixed_length::{
    Dealing, Endings, LeadOdds, Leads, LimitError, Scorer, check_flips, check_lengths,
    mean_matches, outcome,
};
use crate::chance::{Simulator, Source};
use crate::engine::{Graph, PlainSimulator, Walks};
use crate::exact::{Budget, Count, Fraction, Spread, TooLarge};
use crate::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    patterns: [Pattern; 2],
    source: Source,
    flips: usize,
}

impl Score {
    pub const MOST_FLIPS: usize = 1_000;
    pub const LONGEST_PATTERN: usize = 10;
    const MOST_BITS: u32 = 10_000;

    /// Neither pattern may be empty.
    pub fn new(patterns: [Pattern; 2], source: Source, flips: u64) -> Result<Self, LimitError> {
        check_lengths(&patterns, Self::LONGEST_PATTERN)?;
        let flips = check_flips(flips, &source, Self::MOST_FLIPS, Self::MOST_BITS)?;
        Ok(Self { patterns, source, flips })
    }

    pub fn patterns(&self) -> &[Pattern; 2] {
        &self.patterns
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn flips(&self) -> usize {
        self.flips
    }

    /// The rules for playing a game symbol by symbol.
    pub fn dealing(&self) -> Dealing {
        Dealing {
            scorer: Scorer::overlapping(&self.patterns, &self.source),
            patterns: self.patterns.to_vec(),
            length: self.flips,
            deck: None,
            ends_at_match: false,
        }
    }

    pub fn simulator(&self) -> impl Simulator {
        PlainSimulator::stopping_after(self.scorer(), self.flips, outcome)
    }

    pub fn scorer(&self) -> Scorer {
        Scorer::overlapping(&self.patterns, &self.source)
    }

    pub fn odds(&self) -> LeadOdds {
        Budget::without_limit(|budget| self.odds_within(budget))
    }

    pub fn odds_within(&self, budget: &mut Budget) -> Result<LeadOdds, TooLarge> {
        let mut endings = Endings::<Spread<Count>>::scoring(&self.patterns, &self.source);
        // On average a count is spread over half as many leads as there are flips, and half as long
        // as it is at the end.
        let bits = (self.flips as f64 * self.source.bits()) as u64;
        let products = endings.products() * self.flips.pow(2) / 2;
        budget.spend(Budget::products(products, bits / 2, 1) + Budget::reductions(3, bits))?;
        for remaining in (0..self.flips() as u16).rev() {
            endings.flip();
            // A lead that the remaining flips cannot undo is as good as any greater one.
            endings.for_each(|leads, radix| leads.pool_beyond(i64::from(remaining) + 1, radix));
        }
        let (leads, radix) = endings.all();
        Ok(LeadOdds::of(leads, |count| count.value(radix)))
    }

    pub fn leads(&self) -> Leads {
        let mut walks =
            Walks::<Spread<f64>>::new(&Graph::of(&self.scorer())).expect("floats hold any weight");
        (0..self.flips()).for_each(|_| walks.step());
        Leads::of(&walks.under_way(), |&chance| chance)
    }

    /// Each player's mean points.
    pub fn expected_points(&self) -> [Fraction; 2] {
        self.patterns().each_ref().map(|pattern| mean_matches(pattern, self.source(), self.flips()))
    }
}
