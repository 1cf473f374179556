//! Dice as people write them: `2d6+1`, `d{0,0,4,4}`, `4d6kh3`, `3d6!`, `5d10cs>=8`, `max(d6,d8)`.

mod counting;
mod ends;
mod mean;
mod notation;
mod pool;
mod sampler;
#[cfg(test)]
pub mod tests;
mod throw;
mod totals;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use counting::Forecast;
pub use pool::{Explosion, Modifier, Pool, PoolError, Ranks, Repeat, Test};
pub use sampler::{DiceSampler, LookupTable};
pub use throw::{Landed, Sequel, Throw, Verdict};
pub use totals::{Cumulative, Totals};

/// A sum of terms and a constant, as in `2d6-d4+3`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    pub terms: Vec<Term>,
    pub constant: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub sign: Sign,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Pool(Pool),
    /// The highest or the lowest of two or more separate rolls.
    Extreme(End, Vec<Dice>),
    Group(Group),
    /// Two or more separate rolls, multiplied.
    Product(Vec<Dice>),
    /// A roll divided by a number that is not 0.
    Quotient(Dice, u32, Rounding),
    /// A pool of as many dice as another roll says. Its own count is the most that can be.
    Rolled(Dice, Pool),
}

/// Some of several totals, as in `{2d6,2d8,d12}kh2`, or of one roll's dice: `{4d6+3d8}kh1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// A roll that stands alone only adds up pools that neither grow nor keep.
    pub rolls: Vec<Dice>,
    /// They only keep and drop.
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rounding {
    Down,
    Up,
}

/// So many dice from one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keep {
    pub end: End,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Highest,
    Lowest,
}

/// A die has at least one side. Sides are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Die {
    /// Each side shows its own number.
    Numbered(u32),
    Custom(Vec<i32>),
}

impl Sign {
    pub fn factor(self) -> i64 {
        if self == Self::Plus { 1 } else { -1 }
    }

    pub fn times(self, other: Self) -> Self {
        if self == other { Self::Plus } else { Self::Minus }
    }
}

impl End {
    pub fn opposite(self) -> Self {
        if self == Self::Highest { Self::Lowest } else { Self::Highest }
    }

    fn pick<T: Ord>(self, one: T, other: T) -> T {
        if self == Self::Highest { one.max(other) } else { one.min(other) }
    }
}

impl Rounding {
    fn divide(self, total: i64, divisor: u32) -> i64 {
        let spare = if self == Self::Up { divisor - 1 } else { 0 };
        total.saturating_add(spare.into()).div_euclid(divisor.into())
    }
}

impl Die {
    pub fn sides(&self) -> u32 {
        match self {
            Self::Numbered(sides) => *sides,
            Self::Custom(faces) => faces.len() as u32,
        }
    }

    pub fn face(&self, side: u32) -> i64 {
        match self {
            Self::Numbered(_) => side.into(),
            Self::Custom(faces) => faces[side as usize - 1].into(),
        }
    }

    pub fn faces(&self) -> impl Iterator<Item = i64> {
        (1..=self.sides()).map(|side| self.face(side))
    }

    /// The first side that shows this face.
    pub fn side_with(&self, face: i64) -> Option<u32> {
        (1..=self.sides()).find(|&side| self.face(side) == face)
    }

    pub fn top_face(&self) -> i32 {
        self.ends().high as i32
    }
}

/// Separate rolls that are ranked against each other, each with how many there are of it.
type Members<'a> = Vec<(Cow<'a, Dice>, u32)>;

fn one_of_each(rolls: &[Dice]) -> Members<'_> {
    rolls.iter().map(|roll| (Cow::Borrowed(roll), 1)).collect()
}

impl Group {
    fn members(&self) -> Members<'_> {
        let [only] = &self.rolls[..] else { return one_of_each(&self.rolls) };
        let like = |pool: &Pool| (Cow::Owned(pool.with_count(1).into()), pool.count);
        only.pools().into_iter().map(like).collect()
    }

    /// How many totals or dice there are to choose from.
    pub fn size(&self) -> u32 {
        self.members().iter().map(|(_, copies)| copies).sum()
    }

    pub fn ranks(&self) -> Ranks {
        Ranks::of(self.size(), &self.modifiers)
    }
}

impl Part {
    /// The rolls within it.
    fn rolls(&self) -> &[Dice] {
        match self {
            Self::Pool(_) => &[],
            Self::Extreme(_, rolls) | Self::Group(Group { rolls, .. }) | Self::Product(rolls) => {
                rolls
            }
            Self::Quotient(roll, ..) | Self::Rolled(roll, _) => std::slice::from_ref(roll),
        }
    }
}

impl From<i64> for Dice {
    fn from(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl From<Part> for Dice {
    fn from(part: Part) -> Self {
        Self { terms: vec![Term { sign: Sign::Plus, part }], constant: 0 }
    }
}

impl From<Pool> for Dice {
    fn from(pool: Pool) -> Self {
        Part::Pool(pool).into()
    }
}

impl Dice {
    /// The sum of `count` dice of `sides` sides, and a constant.
    #[cfg(test)]
    pub fn plain(count: u32, sides: u32, constant: i64) -> Self {
        Self { constant, ..Pool::new(count, Die::Numbered(sides)).into() }
    }

    /// Adds or subtracts another roll.
    pub fn add(&mut self, sign: Sign, other: Self) {
        self.constant += sign.factor() * other.constant;
        self.terms.extend(
            other.terms.into_iter().map(|term| Term { sign: sign.times(term.sign), ..term }),
        );
    }

    /// Every pool, in the order in which it is written.
    pub fn pools(&self) -> Vec<&Pool> {
        let mut pools = Vec::new();
        for term in &self.terms {
            pools.extend(term.part.rolls().iter().flat_map(Self::pools));
            if let Part::Pool(pool) | Part::Rolled(_, pool) = &term.part {
                pools.push(pool);
            }
        }
        pools
    }

    /// The pool, if that is all there is.
    pub fn lone_pool(&self) -> Option<&Pool> {
        match &self.terms[..] {
            [Term { sign: Sign::Plus, part: Part::Pool(pool) }] if self.constant == 0 => Some(pool),
            _ => None,
        }
    }

    /// Whether it only adds and subtracts numbered dice. Every total in its range can then come up.
    pub fn is_plain(&self) -> bool {
        let is_plain =
            |term: &Term| matches!(&term.part, Part::Pool(pool) if pool.plain().is_some());
        self.terms.iter().all(is_plain)
    }

    /// Whether it always throws the same dice, so that all of its rolls are equally likely.
    pub fn is_fixed(&self) -> bool {
        self.terms.iter().all(|term| match &term.part {
            Part::Pool(pool) => pool.is_fixed(),
            Part::Rolled(..) => false,
            other => other.rolls().iter().all(Self::is_fixed),
        })
    }

    /// The dice that are thrown before any is rerolled or explodes.
    pub fn each_die(&self) -> impl Iterator<Item = &Die> {
        self.pools().into_iter().flat_map(|pool| (0..pool.count).map(|_| &pool.die))
    }

    /// The length of [`Self::each_die`].
    pub fn count(&self) -> usize {
        self.pools().iter().map(|pool| pool.count as usize).sum()
    }
}
