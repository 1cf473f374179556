//! Where an answer passes a level. Between two points of a continuous number, bisection closes in.

use std::cmp::Ordering;
use std::iter;

use num_traits::{One, Signed, Zero};

use super::{Series, Study};
use crate::exact::{Fraction, Interval, Rounded, approximate, fraction};
use crate::link::sweep::Focus;
use crate::present::document::{Answer, AnswerValue};

/// No more than these are closed in on, or named.
pub(super) const MOST_CROSSINGS: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Crossing {
    /// The answer is exactly the level there.
    At(Fraction),
    /// It is on one side of the level just before, and on the other just after.
    Near(Rounded),
    Between(Fraction, Fraction),
    /// It is well to one side at this point, and on the other however near to it.
    Jump(Fraction),
}

impl Crossing {
    pub fn position(&self) -> f64 {
        match self {
            Self::At(value) | Self::Jump(value) => approximate(value),
            Self::Near(digits) => approximate(&digits.fraction()),
            Self::Between(low, high) => approximate(low).midpoint(approximate(high)),
        }
    }
}

impl Series<'_> {
    /// A half or 0, unless the focus has another.
    pub(super) fn level(&self, focus: &Focus) -> Fraction {
        let usual = || if self.about.is_chance { fraction(1, 2) } else { Fraction::zero() };
        focus.level.clone().unwrap_or_else(usual)
    }
}

/// How an answer compares with a level, unless it has too few digits to tell.
pub(super) fn side(answer: &Answer, level: &Fraction) -> Option<Ordering> {
    match &answer.value {
        AnswerValue::Number(number) => Some(compare(number, level)),
        AnswerValue::Proved(digits) => {
            let value = digits.fraction();
            ((&value - level).abs() > digits.unit()).then(|| value.cmp(level))
        }
        AnswerValue::Infinite | AnswerValue::Words(_) => None,
    }
}

/// The library's own comparison recurses once for each term that two continued fractions share,
/// and long answers can share thousands.
pub(super) fn compare(one: &Fraction, other: &Fraction) -> Ordering {
    (one.numer() * other.denom()).cmp(&(other.numer() * one.denom()))
}

impl Study {
    pub(super) fn probes_wanted(&self, focus: &Focus) -> Vec<Fraction> {
        let crossings = self.followed(focus).map(|series| self.search(&series, focus));
        crossings.into_iter().flatten().filter_map(|(_, probe)| probe).collect()
    }

    /// Each crossing along a lone axis, as closely as it is known. None is sought across a gap.
    pub(super) fn crossings(&self, series: &Series, focus: &Focus) -> Vec<Crossing> {
        self.search(series, focus).into_iter().map(|(crossing, _)| crossing).collect()
    }

    /// With each crossing, the probe that would place it better.
    fn search(&self, series: &Series, focus: &Focus) -> Vec<(Crossing, Option<Fraction>)> {
        let [axis] = &self.sweep.axes[..] else { return Vec::new() };
        let (level, mut found, mut last) = (series.level(focus), Vec::new(), None);
        for (place, answer) in iter::zip(&self.places, &series.answers) {
            let Some(answer) = answer.filter(|answer| answer.value != AnswerValue::Infinite) else {
                last = None;
                continue;
            };
            let (here, Some(side)) = (&place[0], side(answer, &level)) else { continue };
            match last.replace((here, answer, side)) {
                _ if side.is_eq() => found.push((Crossing::At(here.clone()), None)),
                Some((before, earlier, other)) if other == side.reverse() => {
                    let ends = [(before, earlier), (here, answer)];
                    found.push(if axis.range.is_whole() || found.len() >= MOST_CROSSINGS {
                        (Crossing::Between(before.clone(), here.clone()), None)
                    } else {
                        self.bisect(ends, other, &series.about.name, &level)
                    });
                }
                _ => {}
            }
        }
        found
    }

    /// Follows the probes that are known. The answer is on the `first` side at the lower end.
    fn bisect(
        &self,
        ends: [(&Fraction, &Answer); 2],
        first: Ordering,
        name: &str,
        level: &Fraction,
    ) -> (Crossing, Option<Fraction>) {
        const MOST_PROBES: usize = 48;
        const SLIVER: f64 = 1e-6;
        const LEAST_JUMP: f64 = 1e-3;
        // Two more digits than are shown, so that the last is nearly always the nearest.
        let tolerance = fraction(1, 100_000_000);
        let [mut low, mut high] = ends.map(|(value, _)| value.clone());
        for _ in 0..MOST_PROBES {
            if &high - &low <= low.abs() * &tolerance {
                break;
            }
            let middle = round_number_between(&low, &high);
            let Some(probe) = self.probes.get(&middle) else {
                return (Crossing::Between(low, high), Some(middle));
            };
            match probe.answer(name).and_then(|answer| side(answer, level)) {
                None => break,
                Some(Ordering::Equal) => return (Crossing::At(middle), None),
                Some(side) if side == first => low = middle,
                Some(_) => high = middle,
            }
        }
        let is_sliver = approximate(&((&high - &low) / (ends[1].0 - ends[0].0))) < SLIVER;
        let is_jump = |(end, answer): &(&Fraction, &Answer)| {
            [&low, &high].contains(end) && (answer.float() - approximate(level)).abs() > LEAST_JUMP
        };
        if let Some((end, _)) = ends.into_iter().find(is_jump).filter(|_| is_sliver) {
            return (Crossing::Jump(end.clone()), None);
        }
        let digits = Rounded::within(bounds(&low).hull(bounds(&high)));
        (digits.map_or(Crossing::Between(low, high), Crossing::Near), None)
    }
}

fn bounds(value: &Fraction) -> Interval {
    let size = Interval::ratio(value.numer().magnitude(), value.denom().magnitude());
    if value.is_negative() { Interval::new(-size.high(), -size.low()) } else { size }
}

/// The shortest decimal near the middle. Short ones are quicker to solve, and find a round
/// crossing exactly.
fn round_number_between(low: &Fraction, high: &Fraction) -> Fraction {
    let (middle, leeway) = ((low + high) / fraction(2, 1), (high - low) / fraction(4, 1));
    let units = iter::successors(Some(Fraction::one()), |unit| Some(unit / fraction(10, 1)));
    let mut rounded = units.map(|unit| (&middle / &unit).round() * unit);
    rounded.find(|near| (near - &middle).abs() <= leeway).unwrap_or_else(|| low.clone())
}
