//! Two players score a point for each occurrence of their patterns, overlaps included.

use serde::{Deserialize, Serialize};

use super::fixed_length::{
    Dealing, Endings, LeadOdds, Leads, LimitError, OnMatch, Scorer, check_flips, check_lengths,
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
            scorer: Scorer::new(&self.patterns, &self.source, OnMatch::Score),
            patterns: self.patterns.to_vec(),
            length: self.flips,
            deck: None,
        }
    }

    pub fn simulator(&self) -> impl Simulator {
        PlainSimulator::stopping_after(self.scorer(), self.flips, outcome)
    }

    pub fn scorer(&self) -> Scorer {
        Scorer::new(&self.patterns, &self.source, OnMatch::Score)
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

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use proptest::array::uniform2;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::{Symbol, generator};
    use crate::engine::Match;
    use crate::exact::approximate;
    use crate::games::fixed_length::Limit;
    use crate::games::fixed_length::testing::{Enumeration, assert_simulates};
    use crate::testing::{any_pattern, every_sequence, pattern, seeded, small_source, weighted};

    fn checked(source: &Source, patterns: [&str; 2], flips: u64) -> Result<Score, LimitError> {
        Score::new(patterns.map(|text| pattern(source, text)), source.clone(), flips)
    }

    fn points(score: &Score, sequence: &[Symbol]) -> [usize; 2] {
        score
            .patterns()
            .each_ref()
            .map(|p| sequence.windows(p.len()).filter(|&w| w == &p[..]).count())
    }

    fn small_score() -> impl Strategy<Value = Score> {
        small_source()
            .prop_flat_map(|source| (uniform2(any_pattern(&source, 3)), Just(source), 0..=6u64))
            .prop_map(|(patterns, source, flips)| Score::new(patterns, source, flips).unwrap())
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn agrees_with_enumeration(score in small_score()) {
            let games = every_sequence(score.source(), score.flips())
                .into_iter()
                .map(|(sequence, weight)| (points(&score, &sequence), weight));
            Enumeration(games.collect()).assert_matches(&score.odds(), &score.leads(), &score.expected_points());
        }

        #[test]
        fn a_deal_counts_every_occurrence(score in small_score(), seed: u64) {
            let (mut game, mut generator) = (Match::begin(score.dealing()), generator(seed, 0));
            while game.play_on(1, &mut generator) > 0 {
                prop_assert_eq!(game.state().points(), points(&score, game.moves()));
            }
            prop_assert_eq!(game.moves().len(), score.flips());
        }
    }

    #[test]
    fn the_heaviest_weights_carry_rightly() {
        let source = weighted(&[499_999_999_999, 400_000_000_000, 100_000_000_001]);
        let score = checked(&source, ["AAA", "BB"], 40).unwrap();
        let (tie, leads) = (score.odds().tie, score.leads());
        assert!((approximate(&tie) - leads.chances[-leads.lowest as usize]).abs() < 1e-12);
        assert_eq!(BigInt::from(source.total()).pow(40) % tie.denom(), BigInt::ZERO);
    }

    #[test]
    fn refuses_what_is_past_a_limit() {
        let refusal = |weights, patterns, flips| {
            checked(&weighted(weights), patterns, flips)
                .err()
                .map(|error| (error.of, error.asked, error.limit))
        };
        assert_eq!(refusal(&[1, 1023], ["A", "BBBBBBBBBB"], 1_000), None);
        assert_eq!(refusal(&[1, 1], ["A", "B"], 1_001), Some((Limit::Flips, 1_001, 1_000)));
        assert_eq!(
            refusal(&[1, 1024], ["A", "B"], 1_000),
            Some((Limit::FlipsOfSource, 1_000, 999))
        );
        assert_eq!(refusal(&[1, 1], ["A", "BBBBBBBBBBB"], 1), Some((Limit::PatternLength, 11, 10)));
    }

    #[test]
    fn simulation_agrees_with_the_exact_odds() {
        let score = checked(&weighted(&[3, 2]), ["AA", "AB"], 20).unwrap();
        assert_simulates(&score.simulator(), &score.odds().by_outcome());
    }
}
