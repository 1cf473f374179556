//! One roll of some dice, die by die.

use std::cmp::Reverse;

use rand::RngExt;

use super::{Dice, Die, End, Part, Pool, Sign};
use crate::chance::Generator;

/// Dice as they lie on the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw {
    /// In the order of [`Dice::each_die`].
    pub dice: Vec<Landed>,
    pub total: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landed {
    pub face: i64,
    pub is_subtracted: bool,
    /// Whether it counts towards the total.
    pub is_kept: bool,
    /// Whether it is an ordinary die of up to six sides.
    pub has_pips: bool,
}

impl Throw {
    /// The part of the total that no die shows.
    pub fn constant(&self) -> i64 {
        let worth = |die: &Landed| if die.is_subtracted { -die.face } else { die.face };
        self.total - self.dice.iter().filter(|die| die.is_kept).map(worth).sum::<i64>()
    }
}

type Sides<'a> = &'a mut dyn Iterator<Item = u32>;

impl Dice {
    /// A side for each die.
    pub fn roll(&self, generator: &mut Generator) -> Vec<u32> {
        self.each_die().map(|die| generator.random_range(1..=die.sides())).collect()
    }

    /// Whether these are a side for each die.
    pub fn can_show(&self, sides: &[u32]) -> bool {
        let fits = |(die, side): (&Die, &u32)| (1..=die.sides()).contains(side);
        sides.len() == self.count() && self.each_die().zip(sides).all(fits)
    }

    /// What a roll comes to.
    pub fn throw(&self, sides: &[u32]) -> Throw {
        self.land(&mut sides.iter().copied())
    }

    fn land(&self, sides: Sides) -> Throw {
        let mut throw = Throw { dice: Vec::new(), total: self.constant };
        for term in &self.terms {
            let mut own = match &term.part {
                Part::Pool(pool) => pool.land(sides),
                Part::Extreme(end, rolls) => {
                    keep_only(rolls.iter().map(|roll| roll.land(sides)).collect(), *end, 1)
                }
            };
            own.dice.iter_mut().for_each(|die| die.is_subtracted ^= term.sign == Sign::Minus);
            throw.total += term.sign.factor() * own.total;
            throw.dice.append(&mut own.dice);
        }
        throw
    }
}

impl Pool {
    fn land(&self, sides: Sides) -> Throw {
        let has_pips = matches!(self.die, Die::Numbered(..=6));
        let alone = |side| {
            let face = self.die.face(side);
            let die = Landed { face, is_subtracted: false, is_kept: true, has_pips };
            Throw { dice: vec![die], total: face }
        };
        let end = self.keep.map_or(End::Highest, |keep| keep.end);
        keep_only(sides.take(self.count as usize).map(alone).collect(), end, self.kept())
    }
}

/// Adds up the `kept` throws at one end, and drops the dice of the others.
fn keep_only(mut throws: Vec<Throw>, end: End, kept: u32) -> Throw {
    let merit = |throw: &Throw| if end == End::Highest { throw.total } else { -throw.total };
    let mut ranked: Vec<usize> = (0..throws.len()).collect();
    ranked.sort_by_key(|&place| Reverse(merit(&throws[place])));
    for dropped in ranked.split_off(ranked.len().min(kept as usize)) {
        throws[dropped].dice.iter_mut().for_each(|die| die.is_kept = false);
    }
    let total = ranked.iter().map(|&place| throws[place].total).sum();
    Throw { dice: throws.into_iter().flat_map(|throw| throw.dice).collect(), total }
}
