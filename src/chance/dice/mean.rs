//! The exact mean of dice that have no highest total.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint};
use num_integer::{Integer, binomial};
use num_traits::{One, Zero};

use super::pool::Exploding;
use super::{
    Dice, End, Explosion, Keep, Members, Modifier, Part, Pool, Ranks, Repeat, Sign, Term,
    one_of_each,
};
use crate::exact::{Fraction, fraction};

impl Dice {
    /// `None` where an unbounded roll is divided, limited or ranked in a way that has no formula here.
    pub fn exact_mean(&self) -> Option<Fraction> {
        let means = self
            .terms
            .iter()
            .map(|term| Some(term.part.mean()? * BigInt::from(term.sign.factor())));
        Some(means.sum::<Option<Fraction>>()? + BigInt::from(self.constant))
    }
}

impl Part {
    fn mean(&self) -> Option<Fraction> {
        let alone = Dice::from(self.clone());
        if alone.forecast_at(Dice::PRECISION).is_exact() {
            return Some(alone.totals_at(Dice::PRECISION).mean());
        }
        match self {
            Self::Pool(pool) => pool.mean(),
            Self::Extreme(end, rolls) => mean_of_ranks(&one_of_each(rolls), Ranks::extreme(*end)),
            Self::Group(group) => mean_of_ranks(&group.members(), group.ranks()),
            Self::Product(factors) => factors.iter().map(Dice::exact_mean).product(),
            Self::Quotient(..) => None,
            Self::Rolled(count, pool) => {
                let counts = count.totals();
                let share = |(count, ways): (i64, &BigUint)| {
                    Some(
                        Self::Pool(pool.with_count(count as u32)).mean()?
                            * BigInt::from(ways.clone()),
                    )
                };
                Some(
                    counts.possible().map(share).sum::<Option<Fraction>>()?
                        / BigInt::from(counts.rolls()),
                )
            }
        }
    }
}

impl Pool {
    fn mean(&self) -> Option<Fraction> {
        let exploding @ Exploding { earlier, explosion, test, later, .. } =
            Exploding::among(&self.modifiers)?;
        let mean_with = |stages: [&[Modifier]; 3]| {
            Part::Pool(Self { modifiers: stages.concat(), ..self.clone() }).mean()
        };
        match self.stages() {
            [before, &[Modifier::Drop(end, count)], after] if self.grows() => {
                let dropped = mean_with([before, &[Modifier::Keep(Keep { end, count })], after])?;
                Some(mean_with([before, &[], after])? - dropped)
            }
            _ if exploding.split_later()[1].is_empty() => {
                // Each first extra die stands for a chain, of as many dice as it takes to end one.
                let explosion =
                    if explosion == Explosion::Compounding { Explosion::Adding } else { explosion };
                let none = mean_with([earlier, &[], later])?;
                let once = mean_with([
                    earlier,
                    &[Modifier::Explode(explosion, Repeat::Once, test)],
                    later,
                ])?;
                let stops = self.die.faces().filter(|&face| !test.passes(face)).count();
                Some((once - &none) * fraction(self.die.sides(), stops) + none)
            }
            [before, [_, ..], []] => {
                let die = Self { count: 1, die: self.die.clone(), modifiers: before.to_vec() };
                mean_of_ranks(&vec![(Cow::Owned(die.into()), self.count)], self.ranks())
            }
            _ => None,
        }
    }
}

/// From some total on, the chance to roll more shrinks by the same ratio in every period.
struct Tail {
    start: i64,
    period: i64,
    ratio: Fraction,
}

impl Tail {
    /// Of bounded dice, or of one die that explodes on one face.
    fn of(roll: &Dice) -> Option<Self> {
        if roll.forecast_at(Dice::PRECISION).is_exact() {
            return Some(Self { start: roll.highest(), period: 1, ratio: Fraction::zero() });
        }
        let [Term { sign: Sign::Plus, part: Part::Pool(pool @ Pool { count: 1, die, .. }) }] =
            &roll.terms[..]
        else {
            return None;
        };
        let exploding = Exploding::among(&pool.modifiers)
            .filter(|exploding| exploding.later.is_empty() && !pool.selects())?;
        let [more, _] = exploding.extra_ends(die);
        let going = die.faces().filter(|&face| exploding.goes_on(face)).count();
        let start = die.ends().modified(die, exploding.earlier).high + die.ends().magnitude();
        (more.span() < 2.0).then(|| Self {
            start: roll.constant + start as i64,
            period: more.low as i64,
            ratio: fraction(going, die.sides()),
        })
    }
}

/// The mean sum of some of several rolls.
///
/// That is the sum over all totals of how many kept rolls are greater. By inclusion and exclusion it
/// is made of the chances that all of some set of rolls are, and those end in geometric series.
fn mean_of_ranks(members: &Members, ranks: Ranks) -> Option<Fraction> {
    const MOST_SETS: u32 = 50;
    const MOST_TOTALS: i64 = 1_000;
    let sets = members
        .iter()
        .try_fold(1, |sets: u32, (_, copies)| sets.checked_mul(copies + 1))
        .filter(|&sets| sets <= MOST_SETS)?;
    let tails: Vec<Tail> = members.iter().map(|(roll, _)| Tail::of(roll)).collect::<Option<_>>()?;
    let lowest = members.iter().map(|(roll, _)| roll.lowest()).min()?;
    let start = tails.iter().map(|tail| tail.start).max()?;
    let period = tails.iter().try_fold(1, |period: i64, tail| {
        Some(period.lcm(&tail.period)).filter(|&period| period <= MOST_TOTALS)
    })?;
    if start + period - lowest > MOST_TOTALS {
        return None;
    }
    let counted = |roll: &Dice| {
        roll.totals_at(roll.precision_for(|forecast| forecast.settles(start + period))).cumulative()
    };
    let cumulatives: Vec<_> = members.iter().map(|(roll, _)| counted(roll)).collect();
    let passed_over = ranks.dropped(End::Highest, members.iter().map(|(_, copies)| copies).sum());
    let choose = |all: u32, some: u32| BigInt::from(binomial(u64::from(all), some.into()));
    let mut mean = fraction(lowest * i64::from(ranks.take), 1);
    for mut set in 1..sets {
        // The set has so many copies of each member.
        let digit = |(_, copies): &(_, u32)| {
            let some = set % (copies + 1);
            set /= copies + 1;
            some
        };
        let chosen: Vec<u32> = members.iter().map(digit).collect();
        let size = chosen.iter().sum();
        let term = |greater: u32| {
            let kept = greater.saturating_sub(passed_over).min(ranks.take);
            choose(size, greater) * kept * if (size - greater).is_multiple_of(2) { 1 } else { -1 }
        };
        let like_sets: BigInt =
            members.iter().zip(&chosen).map(|((_, copies), &some)| choose(*copies, some)).product();
        let all_over = |total: i64| -> BigUint {
            cumulatives
                .iter()
                .zip(&chosen)
                .map(|(rolls, &some)| rolls.at_least(total + 1).pow(some))
                .product()
        };
        let sum = |from: i64, to: i64| {
            fraction((from..to).map(all_over).sum::<BigUint>(), all_over(lowest - 1))
        };
        let ratios = tails
            .iter()
            .zip(&chosen)
            .map(|(tail, &some)| tail.ratio.pow((i64::from(some) * period / tail.period) as i32));
        let series = sum(lowest, start)
            + sum(start, start + period) / (Fraction::one() - ratios.product::<Fraction>());
        mean += series * (like_sets * (1..=size).map(term).sum::<BigInt>());
    }
    Some(mean)
}
