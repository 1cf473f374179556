//! One roll of some dice, die by die.

use std::iter::Chain;
use std::mem;
use std::ops::Range;

use rand::RngExt;

use super::{Dice, Die, End, Explosion, Keep, Modifier, Part, Pool, Repeat, Sign, one_of_each};
use crate::chance::Generator;

/// Dice as they lie on the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    /// In the order in which they fell.
    pub dice: Vec<Landed>,
    pub total: i64,
    /// Whether nothing was multiplied or divided.
    pub is_sum: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landed {
    pub face: i64,
    /// What it adds if it is kept. Where dice have been compounded and then changed, the first of
    /// them has all of the worth.
    pub worth: i64,
    pub is_subtracted: bool,
    /// Whether it counts towards the total, being neither dropped nor rerolled.
    pub is_kept: bool,
    /// Whether it is an ordinary die of up to six sides.
    pub has_pips: bool,
    pub sequel: Option<Sequel>,
    pub verdict: Option<Verdict>,
}

/// How a die led to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sequel {
    Rerolled,
    Exploded,
    /// It said how many to throw, and adds nothing itself.
    SetsCount,
}

/// How a die did, where successes are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Success,
    Failure,
    Neither,
}

impl Throw {
    /// The part of a sum that no die shows.
    pub fn constant(&self) -> i64 {
        let worth = |die: &Landed| if die.is_subtracted { -die.worth } else { die.worth };
        let shown: i64 = self.dice.iter().filter(|die| die.is_kept).map(worth).sum();
        if self.is_sum { self.total - shown } else { 0 }
    }
}

impl Dice {
    /// The side of each die that falls.
    pub fn roll(&self, generator: &mut Generator) -> Vec<u32> {
        let mut sides = Vec::new();
        self.throw_with(&mut |die| {
            sides.push(generator.random_range(1..=die.sides()));
            sides.last().copied()
        });
        sides
    }

    pub fn random_throw(&self, generator: &mut Generator) -> Throw {
        self.throw_with(&mut |die| Some(generator.random_range(1..=die.sides())))
            .expect("every die gets a side")
    }

    /// What a roll comes to, if these sides are one whole roll.
    pub fn throw(&self, sides: &[u32]) -> Option<Throw> {
        let mut sides = sides.iter().copied();
        let throw = self
            .throw_with(&mut |die| sides.next().filter(|side| (1..=die.sides()).contains(side)));
        throw.filter(|_| sides.len() == 0)
    }

    /// Asks for the side of each die as it falls, and gives up if there is none.
    pub fn throw_with(&self, side_of: &mut dyn FnMut(&Die) -> Option<u32>) -> Option<Throw> {
        let mut table = Table { side_of, dice: Vec::new(), is_sum: true };
        let total = table.sum(self)?.value;
        Some(Throw { dice: table.dice, total, is_sum: table.is_sum })
    }
}

/// A roll under way.
struct Table<'a> {
    side_of: &'a mut dyn FnMut(&Die) -> Option<u32>,
    dice: Vec<Landed>,
    is_sum: bool,
}

/// A value that is kept or dropped as one, with the places on the table of the dice that make it.
struct Held {
    value: i64,
    dice: Range<usize>,
    /// Dice that were compounded into it.
    extras: Range<usize>,
}

impl Held {
    fn places(&self) -> Chain<Range<usize>, Range<usize>> {
        self.dice.clone().chain(self.extras.clone())
    }
}

fn total(held: &[Held]) -> i64 {
    held.iter().fold(0, |total, next| total.saturating_add(next.value))
}

impl Table<'_> {
    fn sum(&mut self, dice: &Dice) -> Option<Held> {
        let (first, mut value) = (self.dice.len(), dice.constant);
        for term in &dice.terms {
            let start = self.dice.len();
            value = value.saturating_add(self.part(&term.part)?.saturating_mul(term.sign.factor()));
            self.dice[start..]
                .iter_mut()
                .for_each(|die| die.is_subtracted ^= term.sign == Sign::Minus);
        }
        Some(Held { value, dice: first..self.dice.len(), extras: 0..0 })
    }

    fn part(&mut self, part: &Part) -> Option<i64> {
        let (members, selection) = match part {
            Part::Pool(pool) => return self.pool(pool, pool.count.into()),
            Part::Extreme(end, rolls) => {
                (one_of_each(rolls), &[Modifier::Keep(Keep { end: *end, count: 1 })][..])
            }
            Part::Group(group) => (group.members(), &group.modifiers[..]),
            Part::Product(factors) => {
                self.is_sum = false;
                let times =
                    |product: i64, factor| Some(product.saturating_mul(self.sum(factor)?.value));
                return factors.iter().try_fold(1, times);
            }
            Part::Quotient(roll, divisor, rounding) => {
                self.is_sum = false;
                return Some(rounding.divide(self.sum(roll)?.value, *divisor));
            }
            Part::Rolled(count, pool) => {
                let count = self.sum(count)?;
                for die in &mut self.dice[count.dice] {
                    (die.worth, die.sequel) = (0, die.sequel.or(Some(Sequel::SetsCount)));
                }
                return self.pool(pool, count.value);
            }
        };
        let mut held = Vec::new();
        for (roll, copies) in members {
            for _ in 0..copies {
                held.push(self.sum(&roll)?);
            }
        }
        self.select(&mut held, selection);
        Some(total(&held))
    }

    fn pool(&mut self, pool: &Pool, count: i64) -> Option<i64> {
        let [before, selection, after] = pool.stages();
        let mut held = Vec::with_capacity(count as usize);
        for _ in 0..count {
            let first = self.roll(&pool.die)?;
            self.modify(&pool.die, first, before, &mut held)?;
        }
        self.select(&mut held, selection);
        if !after.is_empty() {
            for kept in mem::take(&mut held) {
                self.modify(&pool.die, kept, after, &mut held)?;
            }
        }
        Some(total(&held))
    }

    fn roll(&mut self, die: &Die) -> Option<Held> {
        let (face, place) = (die.face((self.side_of)(die)?), self.dice.len());
        self.dice.push(Landed {
            face,
            worth: face,
            is_subtracted: false,
            is_kept: true,
            has_pips: matches!(die, Die::Numbered(..=6)),
            sequel: None,
            verdict: None,
        });
        Some(Held { value: face, dice: place..place + 1, extras: 0..0 })
    }

    /// Puts one die through some modifiers, and adds it to the pool with any that it leads to.
    fn modify(
        &mut self,
        die: &Die,
        mut held: Held,
        modifiers: &[Modifier],
        pool: &mut Vec<Held>,
    ) -> Option<()> {
        for (place, &modifier) in modifiers.iter().enumerate() {
            match modifier {
                Modifier::Reroll(repeat, test) => {
                    let mut is_due = test.passes(held.value);
                    while is_due {
                        self.discard(&held);
                        self.dice[held.places().last()?].sequel = Some(Sequel::Rerolled);
                        held = self.roll(die)?;
                        is_due = repeat == Repeat::Always && test.passes(held.value);
                    }
                }
                Modifier::Explode(explosion, repeat, test) => {
                    let (mut is_due, start) = (test.passes(held.value), self.dice.len());
                    while is_due {
                        self.dice[held.places().last()?].sequel = Some(Sequel::Exploded);
                        let mut extra = self.roll(die)?;
                        is_due = repeat == Repeat::Always && test.passes(extra.value);
                        if explosion == Explosion::Compounding {
                            held.value += extra.value;
                            held.extras = start..extra.dice.end;
                        } else {
                            self.revalue(extra.value - explosion.loss(), &mut extra);
                            self.modify(
                                die,
                                mem::replace(&mut held, extra),
                                &modifiers[place + 1..],
                                pool,
                            )?;
                        }
                    }
                }
                Modifier::Count(..) => {
                    self.revalue(modifier.worth(held.value)?, &mut held);
                    self.dice[held.dice.start].verdict = Some(match held.value {
                        1 => Verdict::Success,
                        0 => Verdict::Neither,
                        _ => Verdict::Failure,
                    });
                }
                _ => self.revalue(modifier.worth(held.value)?, &mut held),
            }
        }
        pool.push(held);
        Some(())
    }

    fn revalue(&mut self, value: i64, held: &mut Held) {
        if mem::replace(&mut held.value, value) != value {
            held.places().for_each(|place| self.dice[place].worth = 0);
            self.dice[held.dice.start].worth = value;
        }
    }

    /// Of like values, the earlier are kept.
    fn select(&mut self, held: &mut Vec<Held>, selection: &[Modifier]) {
        for modifier in selection {
            let Some(Keep { end, count }) = modifier.keeps(held.len() as u32) else { continue };
            held.sort_by_key(|one| {
                if end == End::Highest { one.value.saturating_neg() } else { one.value }
            });
            held.drain(count as usize..).for_each(|dropped| self.discard(&dropped));
            held.sort_by_key(|one| one.dice.start);
        }
    }

    fn discard(&mut self, held: &Held) {
        held.places().for_each(|place| self.dice[place].is_kept = false);
    }
}
