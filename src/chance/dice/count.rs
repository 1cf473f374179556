//! The totals of any dice, and the work that it takes to count them.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::totals::{Faces, Totals, stretches};
use super::{Dice, Die, End, Keep, Part, Pool, Sign, Term, keep};
use crate::exact::{Budget, repeated_sum};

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
                sum.add(&facing(*end, keep::highest(&faces, *count, *kept)))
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

fn suits_recurrence(faces: &Faces, count: u32) -> bool {
    f64::from(count) / 2.0 * stretches(faces).count() as f64 > RECURRENCE_STEP * faces.len() as f64
}

/// The sum of many like dice, unless adding them one by one is quicker.
fn by_recurrence(faces: &Faces, count: u32) -> Option<Totals> {
    let faces = suits_recurrence(faces, count).then_some(faces)?;
    let sums = repeated_sum(faces, count as usize, &mut Budget::unlimited()).ok()?;
    let ways = sums.map(|(_, ways)| ways.into_parts().1).collect();
    Some(Totals { lowest: faces[0].0 * i64::from(count), ways })
}

impl Die {
    fn tally(&self) -> Vec<(i64, u64)> {
        let mut tally: Vec<(i64, u64)> = Vec::new();
        for face in self.faces() {
            match tally.binary_search_by_key(&face, |&(known, _)| known) {
                Ok(place) => tally[place].1 += 1,
                Err(place) => tally.insert(place, (face, 1)),
            }
        }
        tally
    }
}
