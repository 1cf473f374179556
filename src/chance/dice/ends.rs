//! The least and the most that dice can come to, by interval arithmetic.

use std::iter;
use std::ops::{Add, Mul, Neg};

use super::pool::Exploding;
use super::{
    Dice, Die, End, Modifier, Part, Pool, Ranks, Repeat, Rounding, Sign, Test, one_of_each,
};

/// Limits on a whole number, which are infinite where it has none. Floats hold every total exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ends {
    pub low: f64,
    pub high: f64,
}

impl Ends {
    pub const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    pub fn new(low: f64, high: f64) -> Self {
        if low <= high { Self { low, high } } else { Self::EMPTY }
    }

    pub fn only(value: impl Into<i64>) -> Self {
        let value = value.into() as f64;
        Self { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn span(self) -> f64 {
        self.high - self.low + 1.0
    }

    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low)
    }

    pub fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn signed(self, sign: Sign) -> Self {
        if sign == Sign::Plus { self } else { -self }
    }

    pub fn divided(self, divisor: u32, rounding: Rounding) -> Self {
        let round = if rounding == Rounding::Up { f64::ceil } else { f64::floor };
        self.map(|end| round(end / f64::from(divisor)))
    }

    /// Under a function that never falls.
    fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self { low: function(self.low), high: function(self.high) }
    }

    /// Of the sum of some of several numbers, which come with how many there are of each.
    pub fn of_ranks(members: impl Iterator<Item = (Self, u32)>, ranks: Ranks) -> Self {
        let each: Vec<Self> =
            members.flat_map(|(ends, copies)| iter::repeat_n(ends, copies as usize)).collect();
        let sum = |end: fn(&Self) -> f64| {
            let mut sorted: Vec<f64> = each.iter().map(end).collect();
            sorted.sort_by(f64::total_cmp);
            let below = ranks.dropped(End::Lowest, each.len() as u32);
            sorted[below as usize..][..ranks.take as usize].iter().sum()
        };
        Self { low: sum(|ends| ends.low), high: sum(|ends| ends.high) }
    }

    /// Of the values that pass a test, and of those that do not.
    fn split(self, test: Test) -> [Self; 2] {
        let mut passing = Self::only(test.number());
        match test {
            Test::AtLeast(_) => passing.high = f64::INFINITY,
            Test::AtMost(_) => passing.low = f64::NEG_INFINITY,
            Test::Is(_) => {}
        }
        let low = if test.passes(self.low as i64) { passing.high + 1.0 } else { self.low };
        let high = if test.passes(self.high as i64) { passing.low - 1.0 } else { self.high };
        [Self::new(self.low.max(passing.low), self.high.min(passing.high)), Self::new(low, high)]
    }

    /// Of what a die with such a value adds after some modifiers, with any dice that it brings.
    pub fn modified(self, die: &Die, modifiers: &[Modifier]) -> Self {
        let Some((first, rest)) = modifiers.split_first().filter(|_| !self.is_empty()) else {
            return self;
        };
        let count = |test| {
            let [passing, failing] = self.split(test);
            Self { low: f64::from(failing.is_empty()), high: f64::from(!passing.is_empty()) }
        };
        let next = match *first {
            Modifier::Reroll(repeat, test) => match self.split(test) {
                [again, _] if again.is_empty() => self,
                [_, stay] => {
                    stay.hull(die.ends_where(|face| repeat == Repeat::Once || !test.passes(face)))
                }
            },
            Modifier::Explode(explosion, repeat, test) => {
                let exploding = Exploding { earlier: &[], explosion, repeat, test, later: rest };
                let [each, together] = exploding.split_later();
                let [go, stay] = self.split(test).map(|part| part.modified(die, each));
                let [more, last] = exploding.extra_ends(die);
                let run =
                    Self { low: 0.0, high: if more.high > 0.0 { f64::INFINITY } else { 0.0 } };
                return stay.hull(go + run + last).modified(die, together);
            }
            Modifier::AtLeast(least) => self.map(|end| end.max(least.into())),
            Modifier::AtMost(most) => self.map(|end| end.min(most.into())),
            Modifier::Count(success, failure) => {
                count(success) + -failure.map_or(Self::only(0), count)
            }
            Modifier::Keep(_) | Modifier::Drop(..) => self,
        };
        next.modified(die, rest)
    }
}

impl Add for Ends {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }
}

impl Neg for Ends {
    type Output = Self;

    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

impl Mul for Ends {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        // Nothing times however much is nothing.
        let times = |a: f64, b: f64| if a == 0.0 || b == 0.0 { 0.0 } else { a * b };
        let corners = [self.low, self.high]
            .into_iter()
            .flat_map(|a| [times(a, other.low), times(a, other.high)]);
        corners.fold(Self::EMPTY, |ends, corner| ends.hull(Self { low: corner, high: corner }))
    }
}

impl Die {
    pub(super) fn ends(&self) -> Ends {
        match self {
            Self::Numbered(sides) => Ends::new(1.0, (*sides).into()),
            Self::Custom(_) => self.ends_where(|_| true),
        }
    }

    fn ends_where(&self, holds: impl Fn(i64) -> bool) -> Ends {
        self.faces().filter(|&face| holds(face)).map(Ends::only).fold(Ends::EMPTY, Ends::hull)
    }
}

impl Exploding<'_> {
    /// Of what an extra die adds to its chain if it brings another, and if it is the last.
    pub fn extra_ends(self, die: &Die) -> [Ends; 2] {
        [true, false].map(|goes_on| {
            let faces = die.ends_where(|face| self.goes_on(face) == goes_on);
            (faces + Ends::only(-self.explosion.loss())).modified(die, self.split_later()[0])
        })
    }
}

impl Pool {
    /// Of what each die that is kept adds.
    pub(super) fn kept_ends(&self) -> Ends {
        let fresh = self.die.ends();
        match Exploding::among(&self.modifiers).filter(|_| self.grows() && self.selects()) {
            Some(exploding) => {
                let first = fresh
                    .modified(&self.die, exploding.earlier)
                    .modified(&self.die, exploding.later);
                exploding.extra_ends(&self.die).into_iter().fold(first, Ends::hull)
            }
            None => fresh.modified(&self.die, &self.modifiers),
        }
    }

    pub(super) fn ends(&self) -> Ends {
        let (fewest, count) = (f64::from(self.ranks().take), f64::from(self.count));
        let endless = Exploding::among(&self.modifiers)
            .is_some_and(|exploding| exploding.repeat == Repeat::Always);
        let most = match self.stages()[1] {
            _ if !self.grows() || self.count == 0 => fewest,
            [Modifier::Keep(keep)] => keep.count.into(),
            [_] if endless => f64::INFINITY,
            [_] => 2.0 * count,
            _ => fewest,
        };
        self.kept_ends() * Ends::new(fewest, most)
    }
}

impl Part {
    pub(super) fn ends(&self) -> Ends {
        let (members, ranks) = match self {
            Self::Pool(pool) => return pool.ends(),
            Self::Extreme(end, rolls) => (one_of_each(rolls), Ranks::extreme(*end)),
            Self::Group(group) => (group.members(), group.ranks()),
            Self::Product(factors) => {
                return factors.iter().map(Dice::ends).fold(Ends::only(1), Ends::mul);
            }
            Self::Quotient(roll, divisor, rounding) => {
                return roll.ends().divided(*divisor, *rounding);
            }
            Self::Rolled(count, pool) => {
                let each =
                    (count.lowest() as u32..=pool.count).map(|count| pool.with_count(count).ends());
                return each.fold(Ends::EMPTY, Ends::hull);
            }
        };
        Ends::of_ranks(members.iter().map(|(roll, copies)| (roll.ends(), *copies)), ranks)
    }
}

impl Dice {
    /// No total is lower. It is `i64::MIN` where there is no limit.
    pub fn lowest(&self) -> i64 {
        self.ends().low as i64
    }

    /// No total is higher. It is `i64::MAX` where there is no limit.
    pub fn highest(&self) -> i64 {
        self.ends().high as i64
    }

    /// How many whole numbers there are from the lowest total to the highest.
    pub fn span(&self) -> usize {
        self.ends().span() as usize
    }

    pub fn is_bounded(&self) -> bool {
        self.ends().span().is_finite()
    }

    pub(super) fn ends(&self) -> Ends {
        let each = self.terms.iter().map(|term| term.part.ends().signed(term.sign));
        each.fold(Ends::only(self.constant), Ends::add)
    }
}
