//! The engine on games that no page has, against their known answers.

use num_bigint::BigInt;

use super::*;
use crate::chance::Run;
use crate::exact::{ChainTooLarge, Counter, Fraction, Spread, fraction};

/// Draws from a bag without putting back, until the first of its symbols comes out.
struct FirstAce([u64; 2]);

impl Process for FirstAce {
    type State = [u64; 2];

    fn start(&self) -> [u64; 2] {
        self.0
    }

    fn urn<'a>(&self, left: &'a [u64; 2]) -> Urn<'a> {
        Urn::of(left)
    }

    fn step(&self, &[aces, others]: &[u64; 2], drawn: &[Symbol]) -> Advance<[u64; 2]> {
        let is_ace = drawn[0].index() == 0;
        let target = if is_ace { Target::Outcome(0) } else { Target::State([aces, others - 1]) };
        Advance { target, reward: 1 }
    }
}

/// A gambler wins or loses 1 at these odds, until the purse reaches either end of a range.
struct Gambler([u64; 2], [i64; 2]);

impl Process for Gambler {
    type State = i64;

    fn start(&self) -> i64 {
        0
    }

    fn outcomes(&self) -> usize {
        2
    }

    fn urn(&self, _: &i64) -> Urn<'_> {
        Urn::of(&self.0)
    }

    fn step(&self, purse: &i64, drawn: &[Symbol]) -> Advance<i64> {
        let reward = [1, -1][drawn[0].index()];
        let end = self.1.iter().position(|&end| end == purse + reward);
        Advance { target: end.map_or(Target::State(purse + reward), Target::Outcome), reward }
    }
}

#[test]
fn a_bag_has_a_total_for_each_state() {
    let chain = Explored::new(&FirstAce([4, 48]), 49).unwrap().chain;
    assert_eq!(chain.absorption().unwrap().mean_reward, fraction(53, 5).into());
    assert_eq!(chain.moments().unwrap().variance, fraction(1696, 25).into());

    let mut counter = Counter::<BigInt>::new(&chain).unwrap();
    (0..3).for_each(|_| counter.step());
    assert_eq!(counter.just_ended(), [BigInt::from(48 * 47 * 4)]);
}

#[test]
fn rewards_may_be_negative() {
    let chain = Explored::new(&Gambler([11, 14], [10, -10]), 19).unwrap().chain;
    let absorption = chain.absorption().unwrap();
    assert_eq!(absorption.chances[1], fraction(289_254_654_976u64, 315_192_079_577u64));
    let mean: Fraction = (&absorption.chances[0] - &absorption.chances[1]) * fraction(10, 1);
    assert_eq!(absorption.mean_reward, mean.into());
    assert_eq!(chain.moments().unwrap().mean_given, [10, -10].map(|end| Some(fraction(end, 1))));

    let mut counter = Counter::<Spread<u128>>::new(&chain).unwrap();
    (0..2).for_each(|_| counter.step());
    let purses: Vec<_> = counter.under_way().each().map(|(purse, &ways)| (purse, ways)).collect();
    assert_eq!(purses, [(-2, 196), (-1, 0), (0, 308), (1, 0), (2, 121)]);
}

#[test]
fn only_a_cycle_has_a_limit_of_its_own() {
    let length = 20_000;
    let straight = Explored::new(&Gambler([1, 0], [length, -1]), usize::MAX).unwrap().chain;
    assert_eq!(straight.absorption().unwrap().mean_reward, fraction(length, 1).into());

    let ruin = |states: i64| {
        let chain = Explored::new(&Gambler([1, 1], [states, -1]), usize::MAX).unwrap().chain;
        chain.absorption().map(|absorption| absorption.chances[0].clone())
    };
    assert_eq!(ruin(2_000), Ok(fraction(1, 2_001)));
    assert_eq!(ruin(2_048), Err(ChainTooLarge::Cycle { states: 2_048 }));
}

#[test]
fn the_explorer_stops_at_its_limit() {
    let refusal = |ends, limit| Explored::new(&Gambler([1, 1], ends), limit).err();
    assert_eq!(refusal([10, -10], 19), None);
    assert_eq!(refusal([10, -10], 18), Some(ChainTooLarge::States { limit: 18 }));
    assert_eq!(refusal([1, i64::MIN], 1_000), Some(ChainTooLarge::States { limit: 1_000 }));
}

#[test]
fn a_game_that_is_stopped_is_judged_by_its_reward() {
    let judge = |purse| if purse == 4 { 2 } else { 3 };
    let outcomes = |steps| {
        let simulator = PlainSimulator::stopping_after(Gambler([1, 0], [5, -5]), steps, judge);
        let tally = Run { games: 10, seed: 1 }.play(&simulator);
        [0, 1, 2, 3].map(|outcome| tally.count(outcome))
    };
    assert_eq!([3, 4, 5].map(outcomes), [[0, 0, 0, 10], [0, 0, 10, 0], [10, 0, 0, 0]]);
}
