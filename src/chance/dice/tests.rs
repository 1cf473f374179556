//! Every form of dice against throwing it in every way.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::chance::generator;
use crate::exact::{Fraction, approximate, fraction};
use crate::testing::{run_with_floor, seeded};

fn any_end() -> impl Strategy<Value = End> {
    prop_oneof![Just(End::Highest), Just(End::Lowest)]
}

fn any_die() -> impl Strategy<Value = Die> {
    prop_oneof![(1..5u32).prop_map(Die::Numbered), vec(-3..6, 1..5).prop_map(Die::Custom)]
}

fn any_pool(most: u32) -> impl Strategy<Value = Pool> {
    (1..=most, any_die(), any_end(), 1..=most).prop_map(|(count, die, end, kept)| {
        let pool = Pool::new(count, die);
        if kept < count { pool.with(Modifier::Keep(Keep { end, count: kept })) } else { pool }
    })
}

fn sum_of(part: impl Strategy<Value = Part>) -> impl Strategy<Value = Dice> {
    let sign = prop_oneof![2 => Just(Sign::Plus), 1 => Just(Sign::Minus)];
    let term = (sign, part).prop_map(|(sign, part)| Term { sign, part });
    (vec(term, 0..3), -3..4i64).prop_map(|(terms, constant)| Dice { terms, constant })
}

/// Dice that are added, kept and compared, in pools of up to `most`.
pub fn any_dice(most: u32) -> impl Strategy<Value = Dice> {
    sum_of(any_pool(most).prop_map(Part::Pool)).prop_recursive(2, 4, 2, move |inner| {
        let extreme =
            (any_end(), vec(inner, 2..4)).prop_map(|(end, rolls)| Part::Extreme(end, rolls));
        sum_of(prop_oneof![any_pool(most).prop_map(Part::Pool), extreme])
    })
}

/// The same with at most two to the power `bits` rolls.
pub fn few_dice(bits: f64) -> impl Strategy<Value = Dice> {
    any_dice(4).prop_filter("too many rolls", move |dice| dice.forecast().bits <= bits)
}

fn any_selection() -> impl Strategy<Value = Modifier> {
    (any_end(), 1..3u32, any::<bool>()).prop_map(|(end, count, keeps)| {
        if keeps { Modifier::Keep(Keep { end, count }) } else { Modifier::Drop(end, count) }
    })
}

fn any_modifier() -> impl Strategy<Value = Modifier> {
    use Explosion::{Adding, Compounding, Penetrating};
    let test = || {
        prop_oneof![
            (0..5).prop_map(Test::Is),
            (3..6).prop_map(Test::AtLeast),
            (-1..2).prop_map(Test::AtMost)
        ]
    };
    let repeat = prop_oneof![Just(Repeat::Once), Just(Repeat::Always)];
    let explosions = [
        (Adding, Repeat::Once),
        (Adding, Repeat::Always),
        (Compounding, Repeat::Always),
        (Penetrating, Repeat::Always),
    ];
    prop_oneof![
        2 => (repeat, test()).prop_map(|(repeat, test)| Modifier::Reroll(repeat, test)),
        6 => (0..4usize, prop_oneof![Just(Test::Is(3)), test()]).prop_map(move |(kind, test)| Modifier::Explode(explosions[kind].0, explosions[kind].1, test)),
        1 => (0..4).prop_map(Modifier::AtLeast),
        1 => (2..7).prop_map(Modifier::AtMost),
        4 => any_selection(),
        1 => (test(), proptest::option::of(test())).prop_map(|(success, failure)| Modifier::Count(success, failure)),
    ]
}

fn modified_pool(most: u32) -> impl Strategy<Value = Pool> {
    let die = prop_oneof![3 => (3..5u32).prop_map(Die::Numbered), 1 => any_die()];
    // Those that the pool cannot take are left out.
    (1..=most, die, vec(any_modifier(), 0..5)).prop_map(|(count, die, modifiers)| {
        modifiers.into_iter().fold(Pool::new(count, die), |pool, modifier| {
            Some(pool.clone().with(modifier))
                .filter(|longer| longer.check().is_ok())
                .unwrap_or(pool)
        })
    })
}

/// A few dice of every form.
pub fn varied_dice() -> impl Strategy<Value = Dice> {
    let roll = || {
        let signed = |(pool, constant, is_negated): (Pool, i64, bool)| {
            let mut dice = Dice::from(constant);
            dice.add(if is_negated { Sign::Minus } else { Sign::Plus }, pool.into());
            dice
        };
        (modified_pool(1), -2..3i64, proptest::bool::weighted(0.2)).prop_map(signed)
    };
    let group = |(rolls, selection)| Part::Group(Group { rolls, modifiers: vec![selection] });
    let unlike = vec(
        modified_pool(2).prop_filter("grows or keeps", |pool| !pool.grows() && !pool.selects()),
        2,
    )
    .prop_map(|pools| {
        vec![Dice {
            terms: pools.into_iter().flat_map(|pool| Dice::from(pool).terms).collect(),
            constant: 0,
        }]
    });
    let rounding = prop_oneof![Just(Rounding::Down), Just(Rounding::Up)];
    let part = prop_oneof![
        modified_pool(2).prop_map(Part::Pool),
        (any_end(), vec(roll(), 2)).prop_map(|(end, rolls)| Part::Extreme(end, rolls)),
        (prop_oneof![vec(roll(), 3), unlike], any_selection()).prop_map(group),
        vec(roll(), 2).prop_map(Part::Product),
        (roll(), 2..4u32, rounding)
            .prop_map(|(roll, divisor, rounding)| Part::Quotient(roll, divisor, rounding)),
        modified_pool(1).prop_map(|pool| Part::Rolled(Dice::plain(1, 3, -1), pool.with_count(2))),
    ];
    let keeps_some = |part: &Part| !matches!(part, Part::Group(group) if group.ranks().take == 0);
    (part.prop_filter("keeps none", keeps_some), proptest::option::weighted(0.3, roll())).prop_map(
        |(part, other)| {
            let mut dice = other.unwrap_or_default();
            dice.add(Sign::Plus, part.into());
            dice
        },
    )
}

/// Of dice that always throw the same number.
pub fn every_roll(dice: &Dice) -> Vec<Vec<u32>> {
    dice.each_die().fold(vec![vec![]], |rolls, die| {
        let longer = |roll: &Vec<u32>| {
            (1..=die.sides()).map(|side| [&roll[..], &[side]].concat()).collect::<Vec<_>>()
        };
        rolls.iter().flat_map(longer).collect()
    })
}

/// The chance of each total, from throwing the shortest sequences of sides; and the chance that is
/// left for the longer ones.
fn by_throwing(dice: &Dice, most_throws: usize) -> (BTreeMap<i64, f64>, f64) {
    let mut chances = BTreeMap::new();
    let mut begun = std::collections::VecDeque::from([(Vec::new(), 1.0)]);
    for _ in 0..most_throws {
        let Some((sides, chance)) = begun.pop_front() else { break };
        let (mut given, mut next) = (sides.iter().copied(), 0);
        let throw = dice.throw_with(&mut |die| {
            next = die.sides();
            given.next()
        });
        match throw {
            Some(throw) => *chances.entry(throw.total).or_default() += chance,
            None => begun.extend(
                (1..=next).map(|side| ([&sides[..], &[side]].concat(), chance / f64::from(next))),
            ),
        }
    }
    (chances, begun.iter().map(|(_, chance)| chance).sum())
}

fn share(ways: &BigUint, totals: &Totals) -> Fraction {
    Fraction::new_raw(ways.clone().into(), totals.rolls().into())
}

/// Whether the dice were few enough to check closely.
fn check_by_throwing(dice: &Dice) -> Result<bool, TestCaseError> {
    if dice.forecast().steps > 50_000.0 {
        return Ok(false);
    }
    let ((thrown, left), totals) = (by_throwing(dice, 600), dice.totals());
    prop_assert!((totals.highest() - totals.lowest()) as f64 <= dice.forecast().span(), "{dice}");
    // Since both add up to 1, this leaves the counts no more to spare than what was not thrown.
    for (&total, chance) in &thrown {
        prop_assert!((dice.lowest()..=dice.highest()).contains(&total), "{dice}");
        prop_assert!(
            approximate(&share(totals.ways(total), &totals)) > chance - 1e-9,
            "{dice} {total}"
        );
    }
    Ok(left < 0.01)
}

/// A deeper cut must bear out all that a shallow one claims.
fn check_cut(dice: &Dice) -> Result<bool, TestCaseError> {
    let (forecast, deep) = (dice.forecast_at(4), dice.forecast_at(14));
    if forecast.is_exact() || deep.steps > 50_000.0 {
        return Ok(false);
    }
    let [shallow, totals] = [4, 14].map(|precision| dice.totals_at(precision));
    for total in (totals.lowest()..=totals.highest()).filter(|&total| forecast.settles(total)) {
        prop_assert_eq!(
            shallow.ways(total) * totals.rolls(),
            totals.ways(total) * shallow.rolls(),
            "{} {}",
            dice,
            total
        );
    }
    let distance = |mean: Fraction| approximate(&(mean - totals.mean()).abs());
    prop_assert!(distance(shallow.mean()) <= forecast.slack + deep.slack, "{dice}");
    prop_assert!(dice.exact_mean().is_none_or(|mean| distance(mean) <= deep.slack), "{dice}");
    Ok(true)
}

#[test]
fn modified_pools_come_to_what_they_throw() {
    run_with_floor(200, 90, &modified_pool(3), |pool| check_by_throwing(&pool.into()));
}

#[test]
fn every_form_comes_to_what_it_throws() {
    run_with_floor(100, 30, &varied_dice(), |dice| check_by_throwing(&dice));
}

#[test]
fn a_cut_changes_no_more_than_it_says() {
    run_with_floor(200, 15, &modified_pool(3), |pool| check_cut(&pool.into()));
    run_with_floor(150, 10, &varied_dice(), |dice| check_cut(&dice));
}

#[test]
fn a_throw_says_what_became_of_each_die() {
    let modifiers = vec![
        Modifier::Reroll(Repeat::Once, Test::Is(1)),
        Modifier::Explode(Explosion::Penetrating, Repeat::Always, Test::Is(6)),
        Modifier::Keep(Keep { end: End::Highest, count: 2 }),
        Modifier::AtLeast(5),
    ];
    let throw = Dice::from(Pool { count: 2, die: Die::Numbered(6), modifiers })
        .throw(&[1, 6, 4, 2])
        .unwrap();
    let fates: Vec<_> =
        throw.dice.iter().map(|die| (die.is_kept.then_some(die.worth), die.sequel)).collect();
    assert_eq!(
        fates,
        [
            (None, Some(Sequel::Rerolled)),
            (Some(6), Some(Sequel::Exploded)),
            (Some(5), None),
            (None, None)
        ]
    );
}

/// The total by sorting and adding, with none of the product's code.
fn by_hand(dice: &Dice, sides: &mut dyn Iterator<Item = u32>) -> i64 {
    let worth = |term: &Term| {
        let (mut values, keep): (Vec<i64>, _) = match &term.part {
            Part::Pool(pool) => (
                sides.take(pool.count as usize).map(|side| pool.die.face(side)).collect(),
                pool.keep(),
            ),
            Part::Extreme(end, rolls) => (
                rolls.iter().map(|roll| by_hand(roll, sides)).collect(),
                Some(Keep { end: *end, count: 1 }),
            ),
            _ => unreachable!("these dice are only added, kept and compared"),
        };
        if let Some(Keep { end, count }) = keep {
            values.sort_by_key(|&value| if end == End::Highest { -value } else { value });
            values.truncate(count as usize);
        }
        term.sign.factor() * values.iter().sum::<i64>()
    };
    dice.constant + dice.terms.iter().map(worth).sum::<i64>()
}

fn check_totals(dice: &Dice) {
    let mut counted = BTreeMap::<i64, BigUint>::new();
    let (rolls, mut sum) = (every_roll(dice), BigInt::zero());
    for roll in &rolls {
        let total = by_hand(dice, &mut roll.iter().copied());
        assert_eq!(dice.throw(roll).unwrap().total, total, "{dice} {roll:?}");
        *counted.entry(total).or_default() += BigUint::one();
        sum += total;
    }
    let totals = dice.totals();
    assert!(totals.possible().eq(counted.iter().map(|(&total, ways)| (total, ways))), "{dice}");
    let ends = [counted.keys().min(), counted.keys().max()].map(|end| *end.unwrap());
    assert_eq!([[dice.lowest(), dice.highest()], [totals.lowest(), totals.highest()]], [ends; 2]);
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
        prop_assert_eq!(Dice::from(pool.with_count(count)).totals(), by_die);
    }

    #[test]
    fn the_dice_that_are_kept_make_up_the_total(pool in modified_pool(5), other in modified_pool(2), seed: u64) {
        let mut dice = Dice::from(pool);
        dice.add(Sign::Minus, Part::Extreme(End::Lowest, vec![other.into(), Dice::plain(1, 6, 0)]).into());
        let roll = dice.roll(&mut generator(seed, 0));
        prop_assert_eq!(dice.throw(&roll).unwrap().constant(), 0);
        prop_assert!(dice.throw(&roll[..roll.len() - 1]).is_none() && dice.throw(&[roll, vec![1]].concat()).is_none());
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn the_sampler_follows_the_totals(dice in prop_oneof![any_dice(9), modified_pool(3).prop_map(Dice::from)], seed: u64) {
        prop_assume!(dice.forecast().steps < 100_000.0);
        let (totals, mut rolled) = (dice.totals(), vec![0; 2_000]);
        DiceSampler::new(&dice).roll(&mut rolled, &mut generator(seed, 0));
        prop_assert!(rolled.iter().all(|&total| *totals.ways(total.into()) != BigUint::ZERO));
        let mean = f64::from(rolled.iter().sum::<i32>()) / 2_000.0;
        let error = (approximate(&totals.variance()) / 2_000.0).sqrt();
        prop_assert!((mean - approximate(&totals.mean())).abs() <= 4.5 * error + 1e-9, "{dice}");
    }
}
