//! How many rolls of some dice give each total, and the work that it takes to count them.

use std::collections::BTreeMap;
use std::mem;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::{Dice, Die, End, Keep, Part, Pool, Sign, Term};
use crate::exact::{Budget, Fraction, fraction, repeated_sum};

static NO_WAYS: BigUint = BigUint::ZERO;

/// The different faces of a die in increasing order, each with the number of sides that show it.
type FaceCounts = [(i64, u64)];

/// The stretches of consecutive faces that are equally common.
fn stretches(faces: &FaceCounts) -> impl Iterator<Item = &FaceCounts> {
    faces.chunk_by(|&(face, sides), &next| (face + 1, sides) == next)
}

/// The number of equally likely rolls that give each total.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Totals {
    lowest: i64,
    ways: Vec<BigUint>,
}

/// The number of rolls that give each total or less.
pub struct Cumulative(Totals);

impl Totals {
    fn only(total: i64, ways: BigUint) -> Self {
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

    fn negated(mut self) -> Self {
        self.lowest = -self.highest();
        self.ways.reverse();
        self
    }

    /// Each new total sums a window of old ones for each stretch of faces, so the windows slide
    /// instead of being added up again.
    fn add_die(&self, faces: &FaceCounts) -> Self {
        let stretches: Vec<&FaceCounts> = stretches(faces).collect();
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
    fn higher(&self, other: &Self) -> Self {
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
    fn merge(&mut self, other: Self) {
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

impl Dice {
    pub fn totals(&self) -> Totals {
        let start = Totals::only(self.constant, BigUint::one());
        self.terms.iter().fold(start, |sum, Term { sign, part }| match sign {
            Sign::Plus => part.added_to(sum),
            Sign::Minus => part.added_to(sum.negated()).negated(),
        })
    }

    /// The cost of [`Self::totals`] to a [`Budget`].
    pub fn counting_cost(&self) -> f64 {
        self.steps() * Budget::products(1, 1, 1)
    }

    /// The work of [`Self::totals`], where a step adds two small numbers.
    pub fn steps(&self) -> f64 {
        let (mut steps, mut so_far) = (0.0, Size { span: 1.0, bits: 0.0 });
        for Term { part, .. } in &self.terms {
            let own = Size::of(&part.clone().into());
            steps += part.steps(own, so_far);
            so_far = Size { span: so_far.span + own.span - 1.0, bits: so_far.bits + own.bits };
        }
        steps
    }

    /// Whether a total can come up. Where that is much work to tell, any may.
    pub fn may_total(&self, total: i64) -> bool {
        const MOST_STEPS: f64 = 5_000.0;
        self.steps() > MOST_STEPS || !self.totals().ways(total).is_zero()
    }

    /// The length of the number of rolls.
    pub fn bits(&self) -> f64 {
        let bits = |pool: &&Pool| f64::from(pool.count) * f64::from(pool.die.sides()).log2();
        self.pools().iter().map(bits).sum()
    }
}

/// How many numbers some totals hold, and how long those are.
#[derive(Clone, Copy)]
struct Size {
    span: f64,
    bits: f64,
}

impl Size {
    fn of(dice: &Dice) -> Self {
        Self { span: dice.span() as f64, bits: dice.bits() }
    }
}

fn addition(bits: f64) -> f64 {
    1.0 + bits / 1_000.0
}

fn product(bits: f64, other_bits: f64) -> f64 {
    2.0 + bits * other_bits / 40_000.0
}

impl Part {
    fn added_to(&self, sum: Totals) -> Totals {
        match self {
            Self::Pool(Pool { count, die, keep: None }) => {
                let faces = die.tally();
                match (sum.ways.len() == 1).then(|| by_recurrence(&faces, *count)).flatten() {
                    Some(own) => sum.add(&own),
                    None => (0..*count).fold(sum, |sum, _| sum.add_die(&faces)),
                }
            }
            Self::Pool(Pool { count, die, keep: Some(Keep { end, count: kept }) }) => {
                let mut faces = die.tally();
                if *end == End::Lowest {
                    faces = faces.iter().rev().map(|&(face, sides)| (-face, sides)).collect();
                }
                sum.add(&facing(*end, highest_of_pool(&faces, *count, *kept)))
            }
            Self::Extreme(end, rolls) => {
                let each = rolls.iter().map(|roll| facing(*end, roll.totals()));
                let highest = each.reduce(|highest, next| highest.higher(&next));
                highest.into_iter().fold(sum, |sum, own| sum.add(&facing(*end, own)))
            }
        }
    }

    /// The work of [`Self::added_to`].
    fn steps(&self, own: Size, sum: Size) -> f64 {
        let adding = sum.span * own.span * product(sum.bits, own.bits);
        match self {
            Self::Pool(pool) => {
                let faces = pool.die.tally();
                let (different, windows) = (faces.len() as f64, stretches(&faces).count() as f64);
                let kept = f64::from(pool.kept());
                if pool.keep.is_some() {
                    let horner =
                        (kept - 1.0) * (own.span / 4.0 + 3.0) * windows * addition(own.bits);
                    adding + different * (horner + (2.0 + kept) * product(own.bits, own.bits / 2.0))
                } else if sum.span < 2.0 && suits_recurrence(&faces, pool.count) {
                    adding + RECURRENCE_STEP * different * own.span * addition(own.bits)
                } else {
                    let halfway = (sum.span + own.span / 2.0) * addition(sum.bits + own.bits / 2.0);
                    kept * windows * halfway
                }
            }
            Self::Extreme(_, rolls) => {
                let compared = |roll: &Dice| {
                    let size = Size::of(roll);
                    roll.steps() + size.span.max(own.span) * 2.0 * product(own.bits, size.bits)
                };
                adding + rolls.iter().map(compared).sum::<f64>()
            }
        }
    }
}

/// The lowest of some numbers is the highest of their negatives, negated.
fn facing(end: End, totals: Totals) -> Totals {
    if end == End::Highest { totals } else { totals.negated() }
}

/// How many additions a term of the recurrence costs.
const RECURRENCE_STEP: f64 = 3.0;

fn suits_recurrence(faces: &FaceCounts, count: u32) -> bool {
    f64::from(count) / 2.0 * stretches(faces).count() as f64 > RECURRENCE_STEP * faces.len() as f64
}

/// The sum of many like dice, unless adding them one by one is quicker.
fn by_recurrence(faces: &FaceCounts, count: u32) -> Option<Totals> {
    if !suits_recurrence(faces, count) {
        return None;
    }
    let sums = repeated_sum(faces, count as usize, &mut Budget::unlimited()).ok()?;
    let ways = sums.map(|(_, ways)| ways.into_parts().1).collect();
    Some(Totals { lowest: faces[0].0 * i64::from(count), ways })
}

impl Die {
    fn tally(&self) -> Vec<(i64, u64)> {
        let mut tally = BTreeMap::new();
        for face in self.faces() {
            *tally.entry(face).or_default() += 1;
        }
        tally.into_iter().collect()
    }
}

/// The sum of the highest few of many dice, counted without going through their rolls.
///
/// Call the lowest face that is kept the pivot. Fewer than `kept` dice lie above it, and they are
/// free to show any face there. The other kept dice show the pivot itself, and the dropped ones
/// show no more than that. So each pivot gives a polynomial in the faces above it, which Horner's
/// rule works out a die at a time.
fn highest_of_pool(faces: &FaceCounts, count: u32, kept: u32) -> Totals {
    let mut all = Totals::only(faces[0].0 * i64::from(kept), BigUint::ZERO);
    let (choices, mut below) = (choices(count, kept), 0);
    for (place, &(pivot, sides)) in faces.iter().enumerate() {
        let above = &faces[place + 1..];
        let mut sum: Option<Totals> = None;
        let fillings = fillings(count - kept, sides, below);
        for ((on_pivot, choices), filling) in (1..).zip(choices.iter().rev()).zip(fillings) {
            let mut next = Totals::only(pivot * on_pivot, choices * filling);
            if let Some(sum) = sum.filter(|_| !above.is_empty()) {
                next.merge(sum.add_die(above));
            }
            sum = Some(next);
        }
        if let Some(sum) = sum {
            all.merge(sum);
        }
        below += sides;
    }
    all
}

/// The ways to choose 0, 1, … `kept − 1` of the dice to lie above the pivot.
fn choices(count: u32, kept: u32) -> Vec<BigUint> {
    let mut choices = vec![BigUint::one()];
    for chosen in 1..kept {
        choices.push(&choices[chosen as usize - 1] * (count - chosen + 1) / chosen);
    }
    choices
}

/// For 1, 2, … more dice than are dropped: their rolls that show nothing above the pivot, and
/// have no more than the dropped ones below it.
fn fillings(dropped: u32, on: u64, below: u64) -> impl Iterator<Item = BigUint> {
    let mut rolls = BigUint::from(on + below).pow(dropped);
    // The rolls in which the latest die is one too many below the pivot.
    let mut spoilt = BigUint::from(below).pow(dropped + 1);
    (1..=u64::MAX).map(move |more| {
        rolls = &rolls * (on + below) - &spoilt;
        spoilt = &spoilt * (on * (u64::from(dropped) + more)) / more;
        rolls.clone()
    })
}
