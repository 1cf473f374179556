use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use super::{Bet, Roll};
use crate::chance::{
    Dice, Die, End, Generator, Keep, Modifier, Pool, Run, Sign, Simulator, Tally, Term, few_dice,
    generator,
};
use crate::engine;
use crate::exact::{approximate, fraction};
use crate::games::nim::tests::{Search, only, rules_with_values};
use crate::games::nim::{Grundy, HeapsError, Last, Rules, Take};
use crate::testing::{or_skip, seeded};

fn alike(heaps: usize, dice: Dice, last: Last, take: Take) -> Bet {
    Bet::new(vec![dice; heaps], Rules { last, take }).unwrap()
}

/// Up to four heaps, each of up to two groups of up to `count` dice of up to `sides` sides.
pub fn any_bet(count: u32, sides: u32) -> impl Strategy<Value = Bet> {
    let sign = prop_oneof![Just(Sign::Plus), Just(Sign::Minus)];
    let group = (sign, 1..=count, 1..=sides).prop_map(|(sign, count, sides)| Term {
        sign,
        ..Dice::plain(count, sides, 0).terms.remove(0)
    });
    bet_of(vec(group, 0..3).prop_map(|terms| Dice { terms, constant: 0 }))
}

/// The same with dice of every form.
fn varied_bet() -> impl Strategy<Value = Bet> {
    bet_of(few_dice(4.0).prop_filter("too many sizes", |dice| {
        dice.totals().possible().count() < 8 && dice.span() < 10
    }))
}

fn bet_of(dice: impl Strategy<Value = Dice>) -> impl Strategy<Value = Bet> {
    let heap = (dice, 0..3i64).prop_map(|(dice, lowest)| Dice {
        constant: dice.constant + lowest - dice.lowest(),
        ..dice
    });
    (vec(heap, 1..4), any::<bool>(), rules_with_values()).prop_map(|(mut heaps, repeat, rules)| {
        if repeat {
            heaps.push(heaps[0].clone());
        }
        Bet::new(heaps, rules).unwrap()
    })
}

/// Every list of heap sizes that can come up, with the number of rolls that give it.
fn every_roll(bet: &Bet) -> Vec<(Vec<u32>, BigUint)> {
    bet.heaps().iter().fold(vec![(vec![], 1u32.into())], |rolls, dice| {
        let mut longer = Vec::new();
        for (size, size_ways) in dice.totals().possible() {
            for (heaps, ways) in &rolls {
                longer.push(([heaps.as_slice(), &[size as u32]].concat(), ways * size_ways));
            }
        }
        longer
    })
}

/// Rolls one die at a time, and asks who wins the heaps.
pub struct DieByDie {
    bet: Bet,
    grundy: Grundy,
}

impl DieByDie {
    pub fn new(bet: &Bet) -> Self {
        Self { bet: bet.clone(), grundy: bet.grundy() }
    }

    pub fn outcome(&self, roll: &Roll) -> usize {
        self.grundy.balance(roll.heaps()).is_lost(self.bet.rules().last).into()
    }
}

impl Simulator for DieByDie {
    fn play(&self, games: u32, generator: &mut Generator) -> Tally {
        (0..games).map(|_| self.outcome(&Roll::random(&self.bet, generator))).collect()
    }
}

#[test]
fn the_fair_stake_leaves_no_gain() {
    let odds = |heaps, dice| BetOdds::of(&alike(heaps, dice, Last::Wins, Take::Any));
    let (three_d6, nickel) = (odds(3, Dice::plain(1, 6, 0)), fraction(1, 20));
    assert_eq!(three_d6.fair_stake(Last::Wins, &nickel), fraction(2, 5).into());
    assert_eq!(three_d6.fair_stake(Last::Loses, &nickel), fraction(191, 500).into());
    assert!(three_d6.expected_gain(Last::Wins, &fraction(2, 5), &nickel).is_zero());
    assert_eq!(three_d6.expected_gain(Last::Wins, &fraction(1, 4), &nickel), fraction(1, 60));
    assert_eq!(
        odds(1, Dice::plain(3, 6, 0)).fair_stake(Last::Wins, &nickel),
        engine::Value::Infinite
    );
    assert_eq!(
        odds(2, Dice::plain(4, 1, 0)).fair_stake(Last::Wins, &nickel),
        fraction(0, 1).into()
    );
}

#[test]
fn losing_rolls_are_listed_only_where_they_are_few() {
    let listed = |heaps, dice| losing_rolls(&alike(heaps, dice, Last::Wins, Take::Any));
    let six_ways = |heaps: [u32; 3]| LosingRoll { heaps: heaps.to_vec(), ways: 6u32.into() };
    let expected = [[1, 2, 3], [1, 4, 5], [2, 4, 6], [3, 5, 6]].map(six_ways);
    assert_eq!(listed(3, Dice::plain(1, 6, 0)), Some(expected.to_vec()));
    assert_eq!(listed(2, Dice::plain(1, 65, 0)), None);
    assert_eq!(listed(100, Dice::plain(10, 1_000, 0)), None);
}

#[test]
fn bets_past_a_limit_are_refused() {
    let error = |heaps| Bet::new(heaps, Rules::default()).err();
    let too_large = |asked| Some(HeapsError::TooLarge { heap: 0, limit: 10_000, asked }.into());
    assert_eq!(error(vec![Dice::plain(1_000, 10, 0)]), None);
    assert_eq!(error(vec![]), Some(HeapsError::Empty.into()));
    assert_eq!(error(vec![Dice::plain(1_000, 10, 1)]), too_large(10_001));
    assert_eq!(
        error(vec![Dice::plain(1, 6, -3)]),
        Some(BetError::Negative { heap: 0, lowest: -2 })
    );
    let too_many = BetError::TooManyDice { limit: 1_000, asked: 1_001 };
    assert_eq!(error(vec![Dice::plain(143, 2, 0); 7]), Some(too_many));
    assert!(error(vec![Dice::plain(1, 6, i64::MAX)]).is_some());
}

#[test]
fn a_written_roll_must_fit_the_dice() {
    let bet = alike(2, Dice::plain(2, 6, 1), Last::Wins, Take::Any);
    let read = |faces: &[&[i64]]| {
        Roll::from_faces(&bet, &faces.iter().map(|f| f.to_vec()).collect::<Vec<_>>())
    };
    assert_eq!(read(&[&[3, 4], &[1, 1]]).unwrap().heaps(), [8, 3]);
    assert_eq!(read(&[&[3, 4]]), Err(RollError::HeapCount { expected: 2, given: 1 }));
    assert_eq!(
        read(&[&[3, 4], &[1]]),
        Err(RollError::DiceCount { heap: 1, expected: 2, given: 1 })
    );
    assert_eq!(read(&[&[3, 7], &[1, 1]]), Err(RollError::NoSuchFace { heap: 0, face: 7 }));
}

#[test]
fn both_simulators_come_close_to_the_exact_odds() {
    let keep = Modifier::Keep(Keep { end: End::Highest, count: 3 });
    let best_of = |count| Pool::new(count, Die::Numbered(6)).with(keep).into();
    for bet in [
        alike(3, Dice::plain(1, 6, 0), Last::Wins, Take::Any),
        alike(5, Dice::plain(1, 4, -1), Last::Loses, only(&[2, 3])),
        alike(2, Dice::plain(5, 8, 0), Last::Loses, Take::Any),
        alike(3, best_of(4), Last::Wins, Take::Any),
        alike(3, best_of(9), Last::Wins, Take::Any),
    ] {
        let exact = approximate(&BetOdds::of(&bet).first_wins(bet.rules().last));
        let simulators: [(&dyn Simulator, u64); 2] =
            [(&DieByDie::new(&bet), 5_000), (&FastSimulator::new(&bet), 100_000)];
        for (simulator, games) in simulators {
            let tally = Run { games, seed: 1 }.play(simulator);
            let deviation = (exact * (1.0 - exact) / games as f64).sqrt();
            assert_eq!(tally.games(), games);
            assert!((tally.count(0) as f64 / games as f64 - exact).abs() < 4.0 * deviation);
        }
    }
}

#[test]
fn a_seed_gives_the_count_that_it_gives_in_wasm() {
    let simulator = FastSimulator::new(&alike(3, Dice::plain(1, 6, 0), Last::Wins, Take::Any));
    assert_eq!(Run { games: 1_000_000, seed: 1 }.play(&simulator).count(0), 888_623);
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn odds_and_losing_rolls_agree_with_the_search(bet in prop_oneof![any_bet(1, 5), varied_bet()]) {
        let (odds, rolls) = (BetOdds::of(&bet), every_roll(&bet));
        for last in [Last::Wins, Last::Loses] {
            let bet = Bet::new(bet.heaps().to_vec(), Rules { last, ..bet.rules().clone() }).unwrap();
            let mut search = Search::new(bet.rules());
            let mut losing = BTreeMap::<_, BigUint>::new();
            for (mut heaps, ways) in rolls.clone() {
                heaps.sort_unstable();
                if !search.mover_wins(&heaps) {
                    *losing.entry(heaps).or_default() += ways;
                }
            }
            prop_assert_eq!(odds.losing(last), &BigInt::from(losing.values().sum::<BigUint>()));
            prop_assert_eq!(odds.rolls(), &BigInt::from(rolls.iter().map(|(_, ways)| ways).sum::<BigUint>()));
            prop_assert_eq!(odds.first_wins(last) + odds.second_wins(last), fraction(1, 1));
            let listed = losing.into_iter().map(|(heaps, ways)| LosingRoll { heaps, ways });
            prop_assert_eq!(losing_rolls(&bet), (listed.len() <= 64).then(|| listed.collect()));
        }
    }

    #[test]
    fn the_map_shows_just_the_losing_rolls(bet in prop_oneof![any_bet(1, 5), varied_bet()]) {
        let map = LosingMap::of(&bet);
        prop_assert_eq!(map.is_some(), bet.heaps().len() == 3);
        let LosingMap { rows, columns, cells } = or_skip(map)?;
        let mut search = Search::new(bet.rules());
        for (heaps, _) in every_roll(&bet) {
            let row = &cells[rows.binary_search(&heaps[0]).unwrap()];
            let cell = &row[columns.binary_search(&heaps[1]).unwrap()];
            prop_assert_ne!(cell.contains(&heaps[2]), search.mover_wins(&heaps));
        }
    }

    #[test]
    fn a_random_roll_can_be_read_back(bet in prop_oneof![any_bet(3, 20), varied_bet()], seed: u64) {
        let roll = Roll::random(&bet, &mut generator(seed, 0));
        let faces = roll.throws().iter().map(|throw| throw.dice.iter().map(|die| die.face).collect());
        prop_assert_eq!(Roll::from_faces(&bet, &faces.collect::<Vec<_>>()), Ok(roll));
    }
}
