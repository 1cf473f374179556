//! How many rolls give each total, and the arithmetic of such counts.

use std::collections::BTreeMap;
use std::mem;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::End;
use crate::exact::{Budget, Fraction, fraction, repeated_sum};

static NO_WAYS: BigUint = BigUint::ZERO;

/// A value that a die can have, and in how many ways. In a list they differ, and increase.
pub type Face = (i64, BigUint);

/// Puts faces in order, with like ones together.
pub fn tally(faces: impl IntoIterator<Item = Face>) -> Vec<Face> {
    let mut tally = BTreeMap::<i64, BigUint>::new();
    for (face, ways) in faces.into_iter().filter(|(_, ways)| !ways.is_zero()) {
        let so_far = tally.entry(face).or_default();
        *so_far = ways + &*so_far;
    }
    tally.into_iter().collect()
}

pub fn weight(faces: &[Face]) -> BigUint {
    faces.iter().map(|(_, ways)| ways).sum()
}

/// The stretches of consecutive faces that are equally common.
pub fn stretches(faces: &[Face]) -> impl Iterator<Item = &[Face]> {
    faces.chunk_by(|one, next| one.0 + 1 == next.0 && one.1 == next.1)
}

/// How many additions a term of the recurrence costs.
pub const RECURRENCE_STEP: f64 = 3.0;

/// Whether the recurrence adds up so many like dice more quickly than adding them one by one does.
pub fn suits_recurrence(faces: f64, stretches: f64, count: u32) -> bool {
    f64::from(count) / 2.0 * stretches > RECURRENCE_STEP * faces
}

/// The number of equally likely rolls that give each total. Where some rolls throw more dice than
/// others, each stands for as many as makes them so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    lowest: i64,
    ways: Vec<BigUint>,
}

/// The number of rolls that give each total or less.
pub struct Cumulative(Totals);

impl Totals {
    pub(super) fn only(total: i64, ways: BigUint) -> Self {
        Self { lowest: total, ways: vec![ways] }
    }

    pub(super) fn zero() -> Self {
        Self::only(0, BigUint::one())
    }

    pub(super) fn of(faces: impl IntoIterator<Item = Face>) -> Self {
        let mut all = Self::default();
        faces.into_iter().for_each(|(total, ways)| all.merge(Self::only(total, ways)));
        all
    }

    pub(super) fn faces(&self) -> Vec<Face> {
        self.possible().map(|(total, ways)| (total, ways.clone())).collect()
    }

    pub fn lowest(&self) -> i64 {
        self.lowest
    }

    pub fn highest(&self) -> i64 {
        self.lowest + self.ways.len().cast_signed() as i64 - 1
    }

    /// Each total that can come up, in increasing order, with its ways.
    pub fn possible(&self) -> impl Iterator<Item = (i64, &BigUint)> {
        (self.lowest..).zip(&self.ways).filter(|(_, ways)| !ways.is_zero())
    }

    pub fn ways(&self, total: i64) -> &BigUint {
        let place = usize::try_from(total.saturating_sub(self.lowest)).ok();
        place.and_then(|place| self.ways.get(place)).unwrap_or(&NO_WAYS)
    }

    pub fn rolls(&self) -> BigUint {
        self.ways.iter().sum()
    }

    pub fn mean(&self) -> Fraction {
        self.mean_of(|total| total)
    }

    pub fn variance(&self) -> Fraction {
        self.mean_of(|total| total * total) - self.mean().pow(2)
    }

    fn mean_of(&self, worth: fn(i64) -> i64) -> Fraction {
        let terms = self.possible().map(|(total, ways)| BigInt::from(ways.clone()) * worth(total));
        fraction(terms.sum::<BigInt>(), self.rolls())
    }

    pub fn cumulative(&self) -> Cumulative {
        let mut so_far = BigUint::ZERO;
        let running = |ways: &BigUint| {
            so_far += ways;
            so_far.clone()
        };
        Cumulative(Self { lowest: self.lowest, ways: self.ways.iter().map(running).collect() })
    }

    pub(super) fn negated(mut self) -> Self {
        self.lowest = -self.highest();
        self.ways.reverse();
        self
    }

    /// The lowest of some numbers is the highest of their negatives, negated.
    pub(super) fn facing(self, end: End) -> Self {
        if end == End::Highest { self } else { self.negated() }
    }

    pub(super) fn scaled(&self, factor: &BigUint) -> Self {
        Self { lowest: self.lowest, ways: self.ways.iter().map(|ways| ways * factor).collect() }
    }

    /// Adds a die, and leaves out the totals past `limit`. Each new total sums a window of old ones
    /// for each stretch of faces, so the windows slide instead of being added up again.
    pub(super) fn add_die(&self, faces: &[Face], limit: i64) -> Self {
        let (Some((least, _)), Some((most, _))) = (faces.first(), faces.last()) else {
            return Self::default();
        };
        if self.ways.is_empty() {
            return Self::default();
        }
        let window = |stretch: &[Face]| {
            (
                stretch[0].0,
                stretch.len().cast_signed() as i64,
                Some(&stretch[0].1).filter(|sides| !sides.is_one()).cloned(),
            )
        };
        let within = faces.partition_point(|(face, _)| self.lowest + face <= limit);
        let windows: Vec<_> = stretches(&faces[..within]).map(window).collect();
        let mut sum = BigUint::ZERO;
        let slide_to = |total: i64| {
            for (first, width, sides) in &windows {
                let (entering, leaving) =
                    (self.ways(total - first), self.ways(total - first - width));
                if let Some(sides) = sides {
                    sum += entering * sides;
                    sum -= leaving * sides;
                } else {
                    sum += entering;
                    sum -= leaving;
                }
            }
            sum.clone()
        };
        let (lowest, highest) = (self.lowest + least, limit.min(self.highest() + most));
        Self { lowest, ways: (lowest..=highest).map(slide_to).collect() }
    }

    /// Adds so many like dice.
    pub(super) fn add_dice(self, faces: &[Face], count: u32) -> Self {
        match (self.ways.len() == 1).then(|| by_recurrence(faces, count)).flatten() {
            Some(own) => self.add(&own),
            None => (0..count).fold(self, |sum, _| sum.add_die(faces, i64::MAX)),
        }
    }

    /// Divides by `whole` less the polynomial of some positive faces, as a power series up to
    /// `limit`. The ways must be such that no remainder is left.
    pub(super) fn add_series(mut self, faces: &[Face], whole: &BigUint, limit: i64) -> Self {
        if !faces.is_empty() && !self.ways.is_empty() {
            self.ways.resize((limit - self.lowest + 1) as usize, BigUint::ZERO);
        }
        for place in 0..self.ways.len() {
            let earlier =
                |(face, ways): &Face| Some(&self.ways[place.checked_sub(*face as usize)?] * ways);
            self.ways[place] =
                (faces.iter().map_while(earlier).sum::<BigUint>() + &self.ways[place]) / whole;
        }
        self
    }

    /// With `cap` in place of every greater total, and for as many of `rolls` as were left out.
    pub(super) fn capped(mut self, cap: i64, rolls: BigUint) -> Self {
        self.ways.truncate((cap - self.lowest).max(0) as usize);
        let beyond = rolls - self.rolls();
        self.merge(Self::only(cap, beyond));
        self
    }

    /// Without totals at either end that cannot come up.
    pub(super) fn trimmed(mut self) -> Self {
        while self.ways.pop_if(|ways| ways.is_zero()).is_some() {}
        let unused = self.ways.iter().take_while(|ways| ways.is_zero()).count();
        self.ways.drain(..unused);
        self.lowest += unused.cast_signed() as i64;
        self
    }

    /// The product of two separate rolls.
    pub(super) fn multiply(&self, other: &Self) -> Self {
        let with = |(total, own): (i64, &BigUint)| -> Vec<Face> {
            other.possible().map(|(factor, theirs)| (total * factor, own * theirs)).collect()
        };
        Self::of(tally(self.possible().flat_map(with)))
    }

    /// Gives each of these the same number of rolls, and returns that.
    pub(super) fn equalise(all: &mut [Self]) -> BigUint {
        let common = all.iter().fold(BigUint::one(), |common, totals| common.lcm(&totals.rolls()));
        for totals in all {
            *totals = totals.scaled(&(&common / totals.rolls()));
        }
        common
    }

    /// One of several rolls, each of which is chosen in so many ways.
    pub(super) fn mixture(choices: impl Iterator<Item = (BigUint, Self)>) -> Self {
        let (chances, mut each): (Vec<BigUint>, Vec<Self>) = choices.unzip();
        Self::equalise(&mut each);
        let mut all = Self::default();
        chances.iter().zip(each).for_each(|(ways, totals)| all.merge(totals.scaled(ways)));
        all
    }

    /// The sum of two separate rolls.
    pub(super) fn add(&self, other: &Self) -> Self {
        let lowest = self.lowest + other.lowest;
        let mut ways = vec![BigUint::ZERO; self.ways.len() + other.ways.len() - 1];
        for (total, own) in self.possible() {
            for (more, theirs) in other.possible() {
                ways[(total + more - lowest) as usize] += own * theirs;
            }
        }
        Self { lowest, ways }
    }

    /// The higher of two separate rolls, which is at most some total just when both are.
    pub(super) fn higher(&self, other: &Self) -> Self {
        let (own, theirs) = (self.cumulative(), other.cumulative());
        let (lowest, highest) =
            (self.lowest.max(other.lowest), self.highest().max(other.highest()));
        let mut below = BigUint::ZERO;
        let ways = (lowest..=highest).map(|total| {
            let before = mem::replace(&mut below, own.at_most(total) * theirs.at_most(total));
            &below - before
        });
        Self { lowest, ways: ways.collect() }
    }

    /// Takes in the ways of other rolls.
    pub(super) fn merge(&mut self, mut other: Self) {
        if self.ways.is_empty() || other.lowest < self.lowest && !other.ways.is_empty() {
            mem::swap(self, &mut other);
        }
        if other.ways.is_empty() {
            return;
        }
        let start = (other.lowest - self.lowest) as usize;
        self.ways.resize(self.ways.len().max(start + other.ways.len()), BigUint::ZERO);
        for (ways, more) in self.ways[start..].iter_mut().zip(other.ways) {
            *ways = more + mem::take(ways);
        }
    }
}

impl Cumulative {
    pub fn at_most(&self, total: i64) -> &BigUint {
        self.0.ways(total.min(self.0.highest()))
    }

    pub fn at_least(&self, total: i64) -> BigUint {
        self.rolls() - self.at_most(total - 1)
    }

    pub fn rolls(&self) -> &BigUint {
        self.at_most(i64::MAX)
    }
}

/// The sum of many like dice, unless adding them one by one is quicker.
fn by_recurrence(faces: &[Face], count: u32) -> Option<Totals> {
    if !suits_recurrence(faces.len() as f64, stretches(faces).count() as f64, count) {
        return None;
    }
    let small = |(face, ways): &Face| Some((*face, ways.to_u32()?.into()));
    let faces: Vec<(i64, u64)> = faces.iter().map(small).collect::<Option<_>>()?;
    let sums = repeated_sum(&faces, count as usize, &mut Budget::unlimited()).ok()?;
    let ways = sums.map(|(_, ways)| ways.into_parts().1).collect();
    Some(Totals { lowest: faces[0].0 * i64::from(count), ways })
}
