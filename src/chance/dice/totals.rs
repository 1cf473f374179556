//! How many rolls give each total, and the ways to combine such counts.

use std::mem;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;

use crate::exact::{Fraction, fraction};

static NO_WAYS: BigUint = BigUint::ZERO;

/// The different faces of a die in increasing order, each with the number of sides that show it.
pub(super) type Faces = [(i64, u64)];

/// The stretches of consecutive faces that are equally common.
pub(super) fn stretches(faces: &Faces) -> impl Iterator<Item = &Faces> {
    faces.chunk_by(|&(face, sides), &next| (face + 1, sides) == next)
}

/// The number of equally likely rolls that give each total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    pub(super) lowest: i64,
    pub(super) ways: Vec<BigUint>,
}

/// The number of rolls that give each total or less.
pub struct Cumulative(Totals);

impl Totals {
    pub(super) fn only(total: i64, ways: BigUint) -> Self {
        Self { lowest: total, ways: vec![ways] }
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
        let place = usize::try_from(total - self.lowest).ok();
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

    /// Each new total sums a window of old ones for each stretch of faces, so the windows slide
    /// instead of being added up again.
    pub(super) fn add_die(&self, faces: &Faces) -> Self {
        let stretches: Vec<&Faces> = stretches(faces).collect();
        let lowest = self.lowest + faces[0].0;
        let mut windows = BigUint::ZERO;
        let slide_to = |total: i64| {
            for stretch in &stretches {
                let ((first, sides), (last, _)) = (stretch[0], stretch[stretch.len() - 1]);
                let (entering, leaving) = (self.ways(total - first), self.ways(total - last - 1));
                if sides == 1 {
                    windows += entering;
                    windows -= leaving;
                } else {
                    windows += entering * sides;
                    windows -= leaving * sides;
                }
            }
            windows.clone()
        };
        let highest = self.highest() + faces[faces.len() - 1].0;
        Self { lowest, ways: (lowest..=highest).map(slide_to).collect() }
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

    /// Takes in the ways of other rolls, none of whose totals is below this lowest.
    pub(super) fn merge(&mut self, other: Self) {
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
