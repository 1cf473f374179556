//! Dice as people write them: `2d6+1`, `d{0,0,4,4}`, `4d6kh3`, `max(d6,d8)`.

mod sampler;
#[cfg(test)]
pub mod tests;
mod throw;
mod totals;

use std::fmt::{self, Display, Formatter};

use serde::{Deserialize, Serialize};

pub use sampler::{DiceSampler, LookupTable};
pub use throw::{Landed, Throw};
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
}

/// One or more like dice, of which all or only some are added up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub count: u32,
    pub die: Die,
    pub keep: Option<Keep>,
}

/// At least one die of a pool, and not all of them.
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
}

impl End {
    pub fn opposite(self) -> Self {
        if self == Self::Highest { Self::Lowest } else { Self::Highest }
    }

    fn pick<T: Ord>(self, one: T, other: T) -> T {
        if self == Self::Highest { one.max(other) } else { one.min(other) }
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

    fn ends(&self) -> [i64; 2] {
        match self {
            Self::Numbered(sides) => [1, i64::from(*sides)],
            Self::Custom(_) => self
                .faces()
                .fold([i64::MAX, i64::MIN], |[low, high], face| [low.min(face), high.max(face)]),
        }
    }
}

impl Pool {
    /// How many of its dice are added up.
    pub fn kept(&self) -> u32 {
        self.keep.map_or(self.count, |keep| keep.count)
    }
}

impl Part {
    fn ends(&self) -> [i64; 2] {
        match self {
            Self::Pool(pool) => pool.die.ends().map(|face| face * i64::from(pool.kept())),
            Self::Extreme(end, rolls) => {
                let pick = |a: [i64; 2], b: [i64; 2]| [end.pick(a[0], b[0]), end.pick(a[1], b[1])];
                rolls.iter().map(Dice::ends).reduce(pick).unwrap_or_default()
            }
        }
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
        Self { constant, ..Pool { count, die: Die::Numbered(sides), keep: None }.into() }
    }

    /// Every pool, in the order in which it is written.
    pub fn pools(&self) -> Vec<&Pool> {
        let mut pools = Vec::new();
        for term in &self.terms {
            match &term.part {
                Part::Pool(pool) => pools.push(pool),
                Part::Extreme(_, rolls) => rolls.iter().for_each(|roll| pools.extend(roll.pools())),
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
        self.terms.iter().all(|term| {
            matches!(term.part, Part::Pool(Pool { die: Die::Numbered(_), keep: None, .. }))
        })
    }

    pub fn each_die(&self) -> impl Iterator<Item = &Die> {
        self.pools().into_iter().flat_map(|pool| (0..pool.count).map(|_| &pool.die))
    }

    pub fn count(&self) -> usize {
        self.pools().iter().map(|pool| pool.count as usize).sum()
    }

    pub fn lowest(&self) -> i64 {
        self.ends()[0]
    }

    pub fn highest(&self) -> i64 {
        self.ends()[1]
    }

    /// How many whole numbers there are from the lowest total to the highest.
    pub fn span(&self) -> usize {
        let [lowest, highest] = self.ends();
        highest.abs_diff(lowest) as usize + 1
    }

    fn ends(&self) -> [i64; 2] {
        self.terms.iter().fold([self.constant; 2], |[low, high], Term { sign, part }| {
            let [one, other] = part.ends().map(|total| sign.factor() * total);
            [low.saturating_add(one.min(other)), high.saturating_add(one.max(other))]
        })
    }
}

impl Display for Dice {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // `10-d6` reads better than `-d6+10`.
        let constant_leads = self.terms.first().is_none_or(|term| term.sign == Sign::Minus);
        if constant_leads {
            write!(f, "{}", self.constant)?;
        }
        for (index, term) in self.terms.iter().enumerate() {
            match term.sign {
                Sign::Minus => f.write_str("-")?,
                Sign::Plus if index > 0 => f.write_str("+")?,
                Sign::Plus => {}
            }
            term.part.fmt(f)?;
        }
        if !constant_leads && self.constant != 0 {
            write!(f, "{:+}", self.constant)?;
        }
        Ok(())
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pool(pool) => pool.fmt(f),
            Self::Extreme(End::Highest, rolls) => write_list(f, "max(", rolls, ")"),
            Self::Extreme(End::Lowest, rolls) => write_list(f, "min(", rolls, ")"),
        }
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.count > 1 {
            write!(f, "{}", self.count)?;
        }
        match &self.die {
            Die::Numbered(sides) => write!(f, "d{sides}")?,
            Die::Custom(faces) => write_list(f, "d{", faces, "}")?,
        }
        self.keep.map_or(Ok(()), |keep| keep.fmt(f))
    }
}

impl Display for Keep {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.end == End::Highest { "kh" } else { "kl" }, self.count)
    }
}

fn write_list(
    f: &mut Formatter<'_>,
    opener: &str,
    items: &[impl Display],
    closer: &str,
) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { opener } else { "," })?;
    }
    f.write_str(closer)
}
