//! Every form of dice against a list of all its rolls.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::generator;
use crate::exact::{approximate, fraction};
use crate::testing::seeded;

fn any_end() -> impl Strategy<Value = End> {
    prop_oneof![Just(End::Highest), Just(End::Lowest)]
}

fn any_pool(most: u32) -> impl Strategy<Value = Pool> {
    let die =
        prop_oneof![(1..5u32).prop_map(Die::Numbered), vec(-3..6, 1..5).prop_map(Die::Custom)];
    (1..=most, die, any_end(), 1..=most).prop_map(|(count, die, end, kept)| Pool {
        count,
        die,
        keep: (kept < count).then_some(Keep { end, count: kept }),
    })
}

fn sum_of(part: impl Strategy<Value = Part>) -> impl Strategy<Value = Dice> {
    let sign = prop_oneof![2 => Just(Sign::Plus), 1 => Just(Sign::Minus)];
    let term = (sign, part).prop_map(|(sign, part)| Term { sign, part });
    (vec(term, 0..3), -3..4i64).prop_map(|(terms, constant)| Dice { terms, constant })
}

/// Dice of every form, nested, in pools of up to `most`.
pub fn any_dice(most: u32) -> impl Strategy<Value = Dice> {
    sum_of(any_pool(most).prop_map(Part::Pool)).prop_recursive(2, 4, 2, move |inner| {
        let extreme =
            (any_end(), vec(inner, 2..4)).prop_map(|(end, rolls)| Part::Extreme(end, rolls));
        sum_of(prop_oneof![any_pool(most).prop_map(Part::Pool), extreme])
    })
}

/// Dice with at most two to the power `bits` rolls.
pub fn few_dice(bits: f64) -> impl Strategy<Value = Dice> {
    any_dice(4).prop_filter("too many rolls", move |dice| dice.bits() <= bits)
}

pub fn every_roll(dice: &Dice) -> Vec<Vec<u32>> {
    dice.each_die().fold(vec![vec![]], |rolls, die| {
        let longer = |roll: &Vec<u32>| {
            (1..=die.sides()).map(|side| [&roll[..], &[side]].concat()).collect::<Vec<_>>()
        };
        rolls.iter().flat_map(longer).collect()
    })
}

/// The total by sorting and adding, with none of the product's code.
fn by_hand(dice: &Dice, sides: &mut dyn Iterator<Item = u32>) -> i64 {
    let worth = |term: &Term| {
        let (mut values, end, kept): (Vec<i64>, _, _) = match &term.part {
            Part::Pool(pool) => {
                let faces = sides.take(pool.count as usize).map(|side| pool.die.face(side));
                (faces.collect(), pool.keep.map(|keep| keep.end), pool.kept() as usize)
            }
            Part::Extreme(end, rolls) => {
                (rolls.iter().map(|roll| by_hand(roll, sides)).collect(), Some(*end), 1)
            }
        };
        values.sort_by_key(|&value| if end == Some(End::Highest) { -value } else { value });
        term.sign.factor() * values[..kept].iter().sum::<i64>()
    };
    dice.constant + dice.terms.iter().map(worth).sum::<i64>()
}

fn check_totals(dice: &Dice) {
    let mut counted = BTreeMap::<i64, BigUint>::new();
    let rolls = every_roll(dice);
    for roll in &rolls {
        let total = by_hand(dice, &mut roll.iter().copied());
        assert_eq!(dice.throw(roll).total, total, "{dice} {roll:?}");
        *counted.entry(total).or_default() += 1u32;
    }
    let totals = dice.totals();
    assert!(totals.possible().eq(counted.iter().map(|(&total, ways)| (total, ways))), "{dice}");
    let ends = [counted.keys().min(), counted.keys().max()].map(|end| *end.unwrap());
    assert_eq!([[dice.lowest(), dice.highest()], [totals.lowest(), totals.highest()]], [ends; 2]);
    let sum: i64 = rolls.iter().map(|roll| dice.throw(roll).total).sum();
    assert_eq!(totals.mean(), fraction(sum, rolls.len()));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_totals_count_every_roll(dice in few_dice(10.0)) {
        check_totals(&dice);
    }

    #[test]
    fn keeping_some_of_a_pool_counts_every_roll(pool in any_pool(6)) {
        check_totals(&pool.into());
    }

    #[test]
    fn the_recurrence_agrees_with_adding_die_by_die(pool in any_pool(1), count in 20..40u32) {
        let one = Dice::from(pool.clone()).totals();
        let by_die = (1..count).fold(one.clone(), |sum, _| sum.add(&one));
        prop_assert_eq!(Dice::from(Pool { count, ..pool }).totals(), by_die);
    }

    #[test]
    fn the_dice_that_are_kept_make_up_the_total(mut dice in any_dice(5), seed: u64) {
        fn clear(dice: &mut Dice) {
            dice.constant = 0;
            for term in &mut dice.terms {
                if let Part::Extreme(_, rolls) = &mut term.part {
                    rolls.iter_mut().for_each(clear);
                }
            }
        }
        clear(&mut dice);
        let roll = dice.roll(&mut generator(seed, 0));
        prop_assert!(dice.can_show(&roll));
        prop_assert_eq!(dice.throw(&roll).constant(), 0);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_sampler_follows_the_totals(dice in any_dice(9), seed: u64) {
        let (totals, mut rolled) = (dice.totals(), vec![0; 4_000]);
        DiceSampler::new(&dice).roll(&mut rolled, &mut generator(seed, 0));
        prop_assert!(rolled.iter().all(|&total| *totals.ways(total.into()) != BigUint::ZERO));
        let mean = f64::from(rolled.iter().sum::<i32>()) / 4_000.0;
        let error = (approximate(&totals.variance()) / 4_000.0).sqrt();
        prop_assert!((mean - approximate(&totals.mean())).abs() <= 4.5 * error + 1e-9, "{dice}");
    }
}
