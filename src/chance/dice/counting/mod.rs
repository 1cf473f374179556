//! Counting the totals of any dice, and forecasting what that gives and costs.
//!
//! A pool with no highest total is cut: every total past some cap is counted as the cap. The
//! `precision` says how far out that is, in bits: the pool's mean loses less than `2^-precision`.

mod pool;
mod ranked;

use std::iter;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use self::ranked::{Kind, sum_of_ranks};
use super::ends::Ends;
use super::totals::Totals;
use super::{Dice, Members, Part, Ranks, Sign, Term, one_of_each};
use crate::exact::Budget;

/// What counting some dice will give and cost, which takes next to no work to tell.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// Of the totals as they are counted, and so finite.
    ends: Ends,
    /// A roll is counted as other than it is only if both are at or past the same one of these.
    sure: Ends,
    /// The mean distance between a roll's total and what it is counted as is no more than this. Since
    /// totals are whole numbers, nor is the chance that they differ.
    pub slack: f64,
    /// The length of the number of rolls.
    pub bits: f64,
    /// The work, where a step adds two small numbers.
    pub steps: f64,
}

fn addition(bits: f64) -> f64 {
    1.0 + bits / 1_000.0
}

fn product(bits: f64, other_bits: f64) -> f64 {
    2.0 + bits * other_bits / 40_000.0
}

/// Moves where a count stops being sure, if it does.
fn shifted(sure: Ends, by: Ends) -> Ends {
    let shift = |end: f64, by: f64| if end.is_infinite() { end } else { end + by };
    Ends { low: shift(sure.low, by.high), high: shift(sure.high, by.low) }
}

/// No two totals differ and are both at or past an end of all that there are.
fn widened(sure: Ends, real: Ends) -> Ends {
    Ends {
        low: if sure.low <= real.low { f64::NEG_INFINITY } else { sure.low },
        high: if sure.high >= real.high { f64::INFINITY } else { sure.high },
    }
}

fn both(sure: Ends, other: Ends) -> Ends {
    Ends { low: sure.low.max(other.low), high: sure.high.min(other.high) }
}

impl Forecast {
    /// Memory sets this limit on how many totals are counted.
    const WIDEST: f64 = 100_000.0;

    fn number(value: i64) -> Self {
        Self { ends: Ends::only(value), sure: Ends::ANY, slack: 0.0, bits: 0.0, steps: 0.0 }
    }

    pub fn is_exact(&self) -> bool {
        self.sure == Ends::ANY
    }

    /// Whether every roll is counted on the same side of this number as it really is.
    pub fn settles(&self, total: i64) -> bool {
        self.sure.low < total as f64 && (total as f64) < self.sure.high
    }

    /// Whether the other roll is exact, and this one settles each of its totals.
    pub fn covers(&self, other: &Self) -> bool {
        other.is_exact()
            && self.settles(other.ends.low as i64)
            && self.settles(other.ends.high as i64)
    }

    /// How many totals are counted.
    pub fn span(&self) -> f64 {
        self.ends.span()
    }

    /// The cost to a [`Budget`].
    pub fn cost(&self) -> f64 {
        self.steps * Budget::products(1, 1, 1)
    }

    /// The work of taking each total with each of another roll's.
    fn pairing(&self, other: &Self) -> f64 {
        self.span() * other.span() * product(self.bits, other.bits)
    }

    fn within_memory(self) -> Self {
        Self { steps: if self.span() <= Self::WIDEST { self.steps } else { f64::INFINITY }, ..self }
    }

    fn times(self, other: Self) -> Self {
        // A factor is 0, or leaves a total that is far from 0 at least as far.
        let far = |one: Self, by: Self| {
            let least = if by.is_exact() { by.ends.low.max(-by.ends.high).max(1.0) } else { 1.0 };
            one.sure.high.min(-one.sure.low) * least
        };
        let (far, ends) = (far(self, other).min(far(other, self)), self.ends * other.ends);
        Self {
            ends,
            sure: if far > 0.0 { Ends { low: -far, high: far } } else { Ends::EMPTY },
            slack: self.slack * (other.ends.magnitude() + other.slack)
                + other.slack * self.ends.magnitude(),
            bits: self.bits + other.bits,
            steps: self.steps + other.steps + 2.0 * self.pairing(&other) + ends.span(),
        }
        .within_memory()
    }
}

impl Dice {
    /// Enough for a chart, and for six digits of most chances.
    pub const PRECISION: u32 = 32;

    /// Ever greater precisions to try.
    pub fn precisions(first: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(first), |precision| Some(precision + precision / 2))
            .take_while(|&precision| precision < 1 << 16)
    }

    /// The least precision at which a forecast suits, or else one that is far too much work.
    pub(super) fn precision_for(&self, suits: impl Fn(&Forecast) -> bool) -> u32 {
        let is_last = |&precision: &u32| {
            let forecast = self.forecast_at(precision);
            suits(&forecast) || forecast.steps > 1e9
        };
        Self::precisions(Self::PRECISION).find(is_last).unwrap_or(Self::PRECISION)
    }

    /// Bounded dice such as `min(d6!,500)` are counted to whatever precision makes them exact.
    fn precision(&self, otherwise: u32) -> u32 {
        if self.is_fixed() || !self.is_bounded() {
            otherwise
        } else {
            self.precision_for(Forecast::is_exact)
        }
    }

    /// The totals of bounded dice.
    pub fn totals(&self) -> Totals {
        self.totals_to(Self::PRECISION)
    }

    pub fn totals_to(&self, precision: u32) -> Totals {
        self.totals_at(self.precision(precision))
    }

    /// Of [`Self::totals`].
    pub fn forecast(&self) -> Forecast {
        self.forecast_to(Self::PRECISION)
    }

    /// Of [`Self::totals_to`].
    pub fn forecast_to(&self, precision: u32) -> Forecast {
        let forecast = self.forecast_at(self.precision(precision));
        let is_out_of_reach = !forecast.is_exact() && self.is_bounded() || forecast.steps.is_nan();
        Forecast { steps: if is_out_of_reach { f64::INFINITY } else { forecast.steps }, ..forecast }
    }

    /// Whether a total can come up. Where that is much work to tell, any may.
    pub fn may_total(&self, total: i64) -> bool {
        const MOST_STEPS: f64 = 5_000.0;
        self.forecast().steps > MOST_STEPS || !self.totals().ways(total).is_zero()
    }

    pub(super) fn totals_at(&self, precision: u32) -> Totals {
        let start = Totals::only(self.constant, BigUint::one());
        self.terms.iter().fold(start, |sum, Term { sign, part }| match sign {
            Sign::Plus => part.added_to(sum, precision).trimmed(),
            Sign::Minus => part.added_to(sum.negated(), precision).trimmed().negated(),
        })
    }

    pub(super) fn forecast_at(&self, precision: u32) -> Forecast {
        let (mut sum, mut real) = (Forecast::number(self.constant), Ends::only(self.constant));
        for Term { sign, part } in &self.terms {
            let (own, own_real) = (part.forecast(&sum, precision), part.ends().signed(*sign));
            let own_sure = widened(own.sure.signed(*sign), own_real);
            sum = Forecast {
                ends: sum.ends + own.ends.signed(*sign),
                sure: widened(
                    both(shifted(sum.sure, own_real), shifted(own_sure, real)),
                    real + own_real,
                ),
                slack: sum.slack + own.slack,
                bits: sum.bits + own.bits,
                steps: sum.steps + own.steps,
            }
            .within_memory();
            real = real + own_real;
        }
        Forecast { slack: if sum.is_exact() { 0.0 } else { sum.slack }, ..sum }
    }
}

impl Part {
    fn added_to(&self, sum: Totals, precision: u32) -> Totals {
        let totals = |roll: &Dice| roll.totals_at(precision);
        let own = match self {
            Self::Pool(pool) => return pool.added_to(sum, precision),
            Self::Extreme(end, rolls) => {
                let each = rolls.iter().map(|roll| totals(roll).facing(*end));
                each.reduce(|highest, next| highest.higher(&next)).unwrap_or_default().facing(*end)
            }
            Self::Group(group) => {
                let members = group.members();
                let kinds = members
                    .iter()
                    .map(|(roll, copies)| Kind::exactly(*copies, totals(roll).faces()));
                sum_of_ranks(&kinds.collect::<Vec<_>>(), group.ranks(), &|total| {
                    Totals::only(total, BigUint::one())
                })
            }
            Self::Product(factors) => factors
                .iter()
                .map(totals)
                .reduce(|product, next| product.multiply(&next))
                .unwrap_or_default(),
            Self::Quotient(roll, divisor, rounding) => {
                let divided = |(total, ways)| (rounding.divide(total, *divisor), ways);
                Totals::of(totals(roll).faces().into_iter().map(divided))
            }
            Self::Rolled(count, pool) => {
                Totals::mixture(totals(count).faces().into_iter().map(|(count, ways)| {
                    (ways, pool.with_count(count as u32).added_to(Totals::zero(), precision))
                }))
            }
        };
        sum.add(&own)
    }

    /// Of its own totals, but with the work of [`Self::added_to`].
    fn forecast(&self, sum: &Forecast, precision: u32) -> Forecast {
        let forecast = |roll: &Dice| roll.forecast_at(precision);
        let own = match self {
            Self::Pool(pool) => return pool.forecast(sum, precision),
            Self::Extreme(end, rolls) => {
                let (own, each) = of_ranks(&one_of_each(rolls), Ranks::extreme(*end), precision);
                let comparing = |roll: &Forecast| {
                    roll.span().max(own.span()) * 2.0 * product(own.bits, roll.bits)
                };
                Forecast { steps: own.steps + each.iter().map(comparing).sum::<f64>(), ..own }
            }
            Self::Group(group) => {
                let (members, ranks) = (group.members(), group.ranks());
                let (own, each) = of_ranks(&members, ranks, precision);
                let kinds = each
                    .iter()
                    .zip(&members)
                    .map(|(roll, (_, copies))| (roll.span(), f64::from(*copies)));
                // A state that is not yet finished holds all but one of the totals that are taken.
                let width =
                    each.iter().map(Forecast::span).fold(1.0, f64::max) * f64::from(ranks.take - 1);
                let sweeping = sweeping(&kinds.collect::<Vec<_>>(), ranks, width, own.bits);
                Forecast { steps: own.steps + sweeping, ..own }
            }
            Self::Product(factors) => {
                factors.iter().map(forecast).reduce(Forecast::times).unwrap_or(Forecast::number(1))
            }
            Self::Quotient(roll, divisor, rounding) => {
                let whole = forecast(roll);
                let [ends, sure] =
                    [whole.ends, whole.sure].map(|ends| ends.divided(*divisor, *rounding));
                Forecast { ends, sure, steps: whole.steps + 3.0 * whole.span(), ..whole }
            }
            Self::Rolled(count, pool) => {
                let first = forecast(count);
                let each = (count.lowest() as u32..=pool.count)
                    .map(|count| pool.with_count(count).forecast(&Forecast::number(0), precision));
                each.fold(Forecast { ends: Ends::EMPTY, ..first }, |all, one| Forecast {
                    ends: all.ends.hull(one.ends),
                    sure: both(all.sure, one.sure),
                    slack: all.slack.max(one.slack),
                    bits: all.bits.max(first.bits + one.bits),
                    steps: all.steps
                        + one.steps
                        + (2.0 * one.span() + one.bits) * product(one.bits, one.bits),
                })
            }
        };
        Forecast { steps: own.steps + sum.pairing(&own), ..own }
    }
}

/// Of the sum of some of several rolls, with only the work of counting each; and of each.
fn of_ranks(members: &Members, ranks: Ranks, precision: u32) -> (Forecast, Vec<Forecast>) {
    let each: Vec<Forecast> = members.iter().map(|(roll, _)| roll.forecast_at(precision)).collect();
    let copies = || members.iter().map(|(_, copies)| *copies);
    let sum = |of: fn(&Forecast) -> f64| {
        each.iter().zip(copies()).map(|(roll, copies)| of(roll) * f64::from(copies)).sum()
    };
    let any = members.iter().map(|(roll, _)| roll.ends()).fold(Ends::EMPTY, Ends::hull);
    let sure = each.iter().map(|roll| roll.sure).fold(Ends::ANY, both);
    let all = Forecast {
        ends: Ends::of_ranks(each.iter().map(|roll| roll.ends).zip(copies()), ranks),
        sure: shifted(sure, any * Ends::only(ranks.take - 1)),
        slack: sum(|roll| roll.slack),
        bits: sum(|roll| roll.bits),
        steps: each.iter().map(|roll| roll.steps).sum(),
    };
    (all, each)
}

/// The work of [`sum_of_ranks`], where each kind has so many faces and so many dice, and a state
/// has up to `width` totals.
fn sweeping(kinds: &[(f64, f64)], ranks: Ranks, width: f64, bits: f64) -> f64 {
    let depth = f64::from(ranks.skip) + f64::from(ranks.take);
    let by_kind: f64 = kinds.iter().map(|(_, dice)| depth.min(dice + 1.0)).product();
    let by_depth: f64 = (1..=kinds.len()).map(|kind| (depth - 1.0) / kind as f64 + 1.0).product();
    let moves: f64 = kinds.iter().map(|(faces, dice)| faces * (dice.min(depth / 2.0) + 1.0)).sum();
    by_kind.min(by_depth)
        * moves
        * (width / 4.0 + 3.0 + kinds.len() as f64)
        * product(bits / 2.0, bits / 2.0)
}
