//! Does any of some patterns appear within so many flips?

use std::iter;

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use super::fixed_length::{
    Dealing, Endings, Limit, LimitError, OnMatch, Scorer, check_flips, check_lengths, most_flips,
};
use crate::chance::{Simulator, Source};
use crate::engine::{Graph, PlainSimulator, Walks};
use crate::exact::{Budget, Count, Fraction, TooLarge, fraction};
use crate::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    patterns: Vec<Pattern>,
    source: Source,
    flips: usize,
}

impl Streak {
    pub const MOST_FLIPS: usize = 10_000;
    /// Enough for any range of a source's symbols, such as “51 or more”.
    pub const MOST_PATTERNS: usize = 100;
    pub const MOST_SYMBOLS: usize = 200;
    const MOST_BITS: u32 = 100_000;

    /// No pattern may be empty.
    pub fn new(patterns: Vec<Pattern>, source: Source, flips: u64) -> Result<Self, LimitError> {
        Limit::Patterns.check(patterns.len() as u128, Self::MOST_PATTERNS)?;
        check_lengths(&patterns, Pattern::LONGEST)?;
        let symbols = patterns.iter().map(|pattern| pattern.len() as u128).sum();
        Limit::Symbols.check(symbols, Self::MOST_SYMBOLS)?;
        let flips = check_flips(flips, &source, Self::MOST_FLIPS, Self::MOST_BITS)?;
        Ok(Self { patterns, source, flips })
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn flips(&self) -> usize {
        self.flips
    }

    /// The most flips that may be asked of this source.
    pub fn most_flips(&self) -> usize {
        most_flips(&self.source, Self::MOST_FLIPS, Self::MOST_BITS)
    }

    /// The rules for playing a game symbol by symbol.
    pub fn dealing(&self) -> Dealing {
        Dealing {
            scorer: self.scorer(),
            patterns: self.patterns.clone(),
            length: self.flips,
            deck: None,
        }
    }

    pub fn simulator(&self) -> impl Simulator {
        PlainSimulator::stopping_after(self.scorer(), self.flips, |_| Scorer::UNMATCHED)
    }

    fn scorer(&self) -> Scorer {
        Scorer::new(&self.patterns, &self.source, OnMatch::End)
    }

    /// The chance that some pattern appears.
    pub fn appears(&self) -> Fraction {
        Budget::without_limit(|budget| self.appears_within(budget))
    }

    pub fn appears_within(&self, budget: &mut Budget) -> Result<Fraction, TooLarge> {
        let mut endings = Endings::avoiding(self.patterns(), self.source());
        // On average a count is half as long as it is at the end.
        let bits = (self.flips as f64 * self.source.bits()) as u64;
        let counting = Budget::products(endings.products() * self.flips, bits / 2, 1);
        budget.spend(counting + Budget::reductions(1, bits))?;
        (0..self.flips()).for_each(|_| endings.flip());
        let (misses, all) = self.misses(&endings, self.flips());
        Ok(fraction(&all - misses, all))
    }

    /// The chance that some pattern appears within 0, 1, … and at last `flips` flips.
    pub fn curve(&self, flips: usize) -> Vec<f64> {
        self.chances().take(flips + 1).collect()
    }

    /// The fewest flips at which the chance is more than one half, unless that is beyond
    /// [`Self::most_flips`]. Where floats leave any doubt, whole numbers decide.
    pub fn passes_half(&self) -> Option<usize> {
        let mut chances = self.chances().take(self.most_flips() + 1).enumerate();
        let (earliest, chance) = chances.find(|&(_, chance)| chance > 0.5 - ROUNDING)?;
        if chance > 0.5 + ROUNDING {
            return Some(earliest);
        }
        let mut endings = Endings::avoiding(self.patterns(), self.source());
        (1..=self.most_flips()).find(|&flips| {
            endings.flip();
            let misses = (flips >= earliest).then(|| self.misses(&endings, flips));
            misses.is_some_and(|(misses, all)| misses * 2u32 < all)
        })
    }

    /// The weight of the sequences that have no match after so many flips, and of all sequences.
    fn misses(&self, endings: &Endings<Count>, flips: usize) -> (BigInt, BigInt) {
        let (misses, radix) = endings.all();
        (misses.value(radix), BigInt::from(self.source().total()).pow(flips as u32))
    }

    fn chances(&self) -> impl Iterator<Item = f64> {
        let mut walks =
            Walks::<f64>::new(&Graph::of(&self.scorer())).expect("floats hold any weight");
        iter::successors(Some(0.0), move |appeared: &f64| {
            walks.step();
            Some((appeared + walks.just_ended()[Scorer::MATCHED]).min(1.0))
        })
    }
}

/// More than the error in any of the floats below. Nothing is subtracted, so each flip adds
/// under 2,000 roundings of 2⁻⁵³, and 10,000 flips less than 3 × 10⁻⁹.
const ROUNDING: f64 = 1e-8;

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::generator;
    use crate::engine::Match;
    use crate::exact::approximate;
    use crate::games::fixed_length::testing::assert_simulates;
    use crate::testing::{any_pattern, every_sequence, pattern, seeded, small_source, weighted};

    fn checked(source: &Source, patterns: &str, flips: u64) -> Result<Streak, LimitError> {
        Streak::new(
            patterns.split(',').map(|text| pattern(source, text)).collect(),
            source.clone(),
            flips,
        )
    }

    fn on_coin(patterns: &str, flips: u64) -> Streak {
        checked(&Source::fair_coin(), patterns, flips).unwrap()
    }

    fn small_streak() -> impl Strategy<Value = Streak> {
        small_source()
            .prop_flat_map(|source| (vec(any_pattern(&source, 4), 1..=4), Just(source), 0..=6u64))
            .prop_map(|(patterns, source, flips)| Streak::new(patterns, source, flips).unwrap())
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn agrees_with_enumeration(streak in small_streak()) {
            let (mut hits, mut total) = (0, 0);
            for (sequence, weight) in every_sequence(streak.source(), streak.flips()) {
                let appears = streak.patterns().iter().any(|p| sequence.windows(p.len()).any(|w| w == &p[..]));
                hits += u64::from(appears) * weight;
                total += weight;
            }
            prop_assert_eq!(streak.appears(), fraction(hits, total));
            let curve = streak.curve(streak.flips());
            prop_assert_eq!(curve.len(), streak.flips() + 1);
            prop_assert!((curve[streak.flips()] - approximate(&fraction(hits, total))).abs() < 1e-12);
        }

        #[test]
        fn passes_half_where_the_exact_chance_does(streak in small_streak()) {
            prop_assume!(streak.patterns().iter().any(|p| p.is_possible(streak.source())));
            let flips = streak.passes_half().unwrap() as u64;
            let within = |flips| Streak::new(streak.patterns().to_vec(), streak.source().clone(), flips).unwrap().appears();
            prop_assert!(within(flips - 1) <= fraction(1, 2) && within(flips) > fraction(1, 2));
        }
    }

    #[test]
    fn the_longest_game_on_an_ordinary_coin_agrees_with_a_closed_form() {
        // To avoid AB is to show some Bs and then only As, and those games sum as a geometric series.
        let power = |weight: u32| BigInt::from(weight).pow(10_001);
        let (misses, all): (BigInt, BigInt) = ((power(51) - power(49)) / 2, power(100) / 100);
        let appears = checked(&weighted(&[51, 49]), "AB", 10_000).unwrap().appears();
        assert_eq!(appears.numer() * &all, appears.denom() * (all - misses));
    }

    #[test]
    fn the_heaviest_weights_carry_rightly() {
        let streak = checked(
            &weighted(&[499_999_999_999, 400_000_000_000, 100_000_000_001]),
            "AAAAAA,ABCAB,BBCA",
            60,
        )
        .unwrap();
        assert!((approximate(&streak.appears()) - streak.curve(60)[60]).abs() < 1e-12);
    }

    #[test]
    fn to_reach_one_half_is_not_to_pass_it() {
        assert_eq!(on_coin("HH", 4).appears(), fraction(1, 2));
        assert_eq!(on_coin("HH", 4).passes_half(), Some(5));
    }

    #[test]
    fn rare_and_impossible_patterns_never_pass_one_half() {
        assert_eq!(on_coin(&"H".repeat(14), 1).passes_half(), None);
        assert_eq!(checked(&weighted(&[1, 0]), "AB", 1).unwrap().passes_half(), None);
    }

    #[test]
    fn refuses_what_is_past_a_limit() {
        let refusal = |source: &Source, patterns: &str, flips| {
            checked(source, patterns, flips).err().map(|error| (error.of, error.asked, error.limit))
        };
        let coin = Source::fair_coin();
        assert_eq!(refusal(&coin, "H", 10_000), None);
        assert_eq!(refusal(&coin, "H", 10_001), Some((Limit::Flips, 10_001, 10_000)));
        assert_eq!(refusal(&weighted(&[1, 1023]), "A", 10_000), None);
        assert_eq!(
            refusal(&weighted(&[1, (1 << 20) - 1]), "A", 5_001),
            Some((Limit::FlipsOfSource, 5_001, 5_000))
        );
        assert_eq!(refusal(&coin, &["H"; 101].join(","), 1), Some((Limit::Patterns, 101, 100)));
        assert_eq!(refusal(&coin, &"H".repeat(101), 1), Some((Limit::PatternLength, 101, 100)));
        assert_eq!(
            refusal(&coin, &vec!["H".repeat(67); 3].join(","), 1),
            Some((Limit::Symbols, 201, 200))
        );
    }

    #[test]
    fn a_deal_ends_at_its_first_match_or_its_last_flip() {
        let streak = on_coin("HHH,THT", 6);
        for seed in 0..50 {
            let mut game = Match::begin(streak.dealing());
            let flips = game.play_on(usize::MAX, &mut generator(seed, 0));
            let ends = |flips| {
                streak.patterns().iter().any(|found| game.moves()[..flips].ends_with(found))
            };
            assert!(!(0..flips).any(ends) && (ends(flips) || flips == 6));
            assert_eq!(game.outcome() == Some(Scorer::MATCHED), ends(flips));
        }
    }

    #[test]
    fn simulation_agrees_with_the_exact_chance() {
        let streak = checked(&weighted(&[2, 1, 1]), "AAAA,BCB", 15).unwrap();
        assert_simulates(
            &streak.simulator(),
            &[streak.appears(), fraction(1, 1) - streak.appears()],
        );
    }
}
