//! Counting the totals of one pool.

use num_bigint::BigUint;
use num_integer::binomial;
use num_traits::{One, Zero};

use super::ranked::{Kind, end_of_pool, sum_of_ranks};
use super::{Forecast, addition, product, sweeping};
use crate::chance::dice::ends::Ends;
use crate::chance::dice::pool::Exploding;
use crate::chance::dice::totals::{
    Face, RECURRENCE_STEP, Totals, stretches, suits_recurrence, tally, weight,
};
use crate::chance::dice::{Die, End, Explosion, Keep, Modifier, Pool, Ranks, Repeat, Test};

/// A pool, with where it is cut and how it is to be counted.
struct Plan<'a> {
    pool: &'a Pool,
    /// No total is counted as more than this.
    cap: f64,
    /// Nor is any one die, with all that it brings.
    die_cap: f64,
    method: Method<'a>,
}

#[derive(Clone, Copy)]
enum Method<'a> {
    /// Adding up like dice.
    Sum,
    /// Adding up chains of exploding dice, without listing the totals of one.
    Chains(Exploding<'a>),
    /// Adding up the dice at one end.
    End(Keep),
    /// Adding up what any ranks of dice are worth, in a pool that may grow by this explosion.
    Sweep(Ranks, Option<Exploding<'a>>),
}

/// What a die and the extra dice that it brings can each be worth.
struct Chain {
    /// The first die, if it does not explode.
    stay: Vec<Face>,
    /// The first die, if it does.
    go: Vec<Face>,
    /// An extra die that brings another.
    more: Vec<Face>,
    /// An extra die that does not.
    last: Vec<Face>,
}

impl Pool {
    pub(super) fn added_to(&self, sum: Totals, precision: u32) -> Totals {
        if self.count == 0 || self.ranks().take == 0 && !self.grows() {
            return sum;
        }
        let plan = Plan::new(self, precision);
        if matches!(plan.method, Method::Sum) && self.ends().high.is_finite() {
            return sum.add_dice(&plan.modified(self.die.tally(), &self.modifiers), self.count);
        }
        let own = plan.totals();
        let rolls = own.rolls();
        sum.add(&own.capped(plan.cap as i64, rolls))
    }

    /// Of its own totals, but with the work of [`Self::added_to`].
    pub(super) fn forecast(&self, sum: &Forecast, precision: u32) -> Forecast {
        let (plan, real) = (Plan::new(self, precision), self.ends());
        let mut own = Forecast {
            ends: Ends { high: plan.cap, ..real },
            bits: plan.bits(),
            ..Forecast::number(0)
        };
        if real.high.is_infinite() {
            own.sure.high = plan.cap;
            own.slack = libm::exp2(-f64::from(precision)).max(f64::MIN_POSITIVE);
        }
        Forecast { steps: plan.steps(&own, sum), ..own }.within_memory()
    }

    /// The greatest of the faces, and of the numbers that the modifiers give to a die or test it by.
    fn greatest(&self, with_tests: bool) -> f64 {
        let named = |modifier: &Modifier| match *modifier {
            Modifier::AtLeast(number) => number,
            Modifier::AtMost(number) if with_tests => number,
            Modifier::Reroll(_, test) | Modifier::Explode(.., test) if with_tests => test.number(),
            Modifier::Count(success, failure) if with_tests => {
                success.number().max(failure.unwrap_or(success).number())
            }
            _ => 1,
        };
        self.modifiers
            .iter()
            .map(named)
            .map(f64::from)
            .fold(self.die.ends().high.max(1.0), f64::max)
    }

    /// Where to cut a pool that has no highest total.
    ///
    /// At least `k` dice explode in `n` chains only if `k` of their first `n + k − 1` do, which has a
    /// chance of at most `C(n + k − 1, k)·pᵏ`. These bounds fall faster than a geometric series.
    fn cut(&self, exploding: Exploding, precision: u32) -> f64 {
        let going = self.die.faces().filter(|&face| exploding.goes_on(face)).count();
        let (chance, chains) = (going as f64 / f64::from(self.die.sides()), f64::from(self.count));
        let is_counted = matches!(self.modifiers.last(), Some(Modifier::Count(..)));
        let each = if is_counted { 1.0 } else { self.greatest(false) };
        let (mut extra, mut log_bound) = (0.0, libm::log2(each * chains * chance));
        // One bit is to spare, for rounding.
        loop {
            let ratio = (chains + extra + 1.0) / (extra + 2.0) * chance;
            if ratio < 1.0 && log_bound - libm::log2(1.0 - ratio) < -f64::from(precision + 1) {
                break;
            }
            (extra, log_bound) = (extra + 1.0, log_bound + libm::log2(ratio));
        }
        // After other modifiers, the first die of a chain may explode more often than the rest.
        let firsts = if exploding.earlier.is_empty() { 1.0 } else { 2.0 };
        let kept = if self.grows() { chains } else { self.ranks().take.into() };
        each * (firsts * kept + extra)
    }
}

impl Die {
    fn tally(&self) -> Vec<Face> {
        tally(self.faces().map(|face| (face, BigUint::one())))
    }
}

impl<'a> Plan<'a> {
    fn new(pool: &'a Pool, precision: u32) -> Self {
        let ([before, selection, after], ranks) = (pool.stages(), pool.ranks());
        let (exploding, mut cap) = (Exploding::among(&pool.modifiers), pool.ends().high);
        let mut die_cap = 2.0 * pool.greatest(true) + 1.0;
        if let Some(exploding) = exploding.filter(|_| cap.is_infinite()) {
            cap = pool.cut(exploding, precision);
            let others = pool.kept_ends().low.min(0.0) * f64::from(ranks.take.saturating_sub(1));
            die_cap = die_cap.max(cap - others);
        }
        let method = match (selection, exploding) {
            ([], Some(exploding)) if exploding.split_later()[1].is_empty() => {
                Method::Chains(exploding)
            }
            ([], _) => Method::Sum,
            ([Modifier::Keep(keep)], _) if pool.grows() => Method::Sweep(
                Ranks { from: keep.end, skip: 0, take: keep.count },
                Exploding::among(before),
            ),
            ([Modifier::Drop(from, skip)], Some(exploding)) if pool.grows() => {
                // All but two dice of a chain explode, so this many are sure to reach the cap.
                let enough = 2.0 * f64::from(pool.count)
                    + (cap / exploding.extra_ends(&pool.die)[0].low).ceil();
                let take = enough.min(Forecast::WIDEST) as u32;
                Method::Sweep(Ranks { from: *from, skip: *skip, take }, Exploding::among(before))
            }
            _ if ranks.skip == 0 && after.is_empty() => {
                Method::End(Keep { end: ranks.from, count: ranks.take })
            }
            _ => Method::Sweep(ranks, None),
        };
        Self { pool, cap, die_cap, method }
    }

    /// Right as far as the cap.
    fn totals(&self) -> Totals {
        let (count, [before, _, after]) = (self.pool.count, self.pool.stages());
        let fresh = self.pool.die.tally();
        let worth = |face| Totals::of(self.modified(vec![(face, BigUint::one())], after));
        match self.method {
            Method::Sum => Totals::zero().add_dice(&self.modified(fresh, before), count),
            Method::Chains(exploding) => self.chain(fresh, exploding).sum(count, self.cap as i64),
            Method::End(keep) => {
                end_of_pool(self.modified(fresh, before), count, keep, self.cap as i64)
            }
            Method::Sweep(ranks, None) => {
                sum_of_ranks(&[Kind::exactly(count, self.modified(fresh, before))], ranks, &worth)
            }
            Method::Sweep(ranks, Some(exploding)) => {
                let Chain { stay, go, more, last } = self.chain(fresh, exploding);
                let extras = |chains| {
                    vec![
                        Kind::exactly(chains, last.clone()),
                        Kind::exploding(chains, more.clone(), &last),
                    ]
                };
                if exploding.is_uniform() {
                    return sum_of_ranks(&extras(count), ranks, &worth);
                }
                let ways = |chains| {
                    binomial(BigUint::from(count), BigUint::from(chains))
                        * weight(&go).pow(chains)
                        * weight(&stay).pow(count - chains)
                };
                let possible = (0..=count)
                    .map(|chains| (chains, ways(chains)))
                    .filter(|(_, ways)| !ways.is_zero());
                Totals::mixture(possible.map(|(chains, ways)| {
                    let mut kinds = extras(chains);
                    kinds.extend([
                        Kind::exactly(chains, go.clone()),
                        Kind::exactly(count - chains, stay.clone()),
                    ]);
                    (ways, sum_of_ranks(&kinds, ranks, &worth))
                }))
            }
        }
    }

    /// What a die with these faces adds after some modifiers. Short of an explosion, the weight of all
    /// faces grows by a factor that does not depend on them.
    fn modified(&self, faces: Vec<Face>, modifiers: &[Modifier]) -> Vec<Face> {
        if let Some(exploding) = Exploding::among(modifiers) {
            let together = self.chain(faces, exploding).sum(1, self.die_cap as i64).faces();
            return self.modified(together, exploding.split_later()[1]);
        }
        modifiers.iter().fold(faces, |faces, &modifier| {
            let Modifier::Reroll(repeat, test) = modifier else {
                return tally(
                    faces
                        .into_iter()
                        .map(|(face, ways)| (modifier.worth(face).unwrap_or(face), ways)),
                );
            };
            let mut fresh = self.pool.die.tally();
            fresh.retain(|&(face, _)| repeat == Repeat::Once || !test.passes(face));
            let (again, stay): (Vec<Face>, Vec<Face>) =
                faces.into_iter().partition(|&(face, _)| test.passes(face));
            let scaled = |faces: Vec<Face>, by: BigUint| {
                faces.into_iter().map(move |(face, ways)| (face, ways * &by))
            };
            tally(scaled(stay, weight(&fresh)).chain(scaled(fresh, weight(&again))))
        })
    }

    fn chain(&self, faces: Vec<Face>, exploding: Exploding) -> Chain {
        let first = self.modified(faces, exploding.earlier).into_iter();
        let (go, stay) = first.partition(|&(face, _)| exploding.test.passes(face));
        let loss = exploding.explosion.loss();
        let extras = self.pool.die.tally().into_iter().map(|(face, ways)| (face - loss, ways));
        let (more, last) = extras.partition(|&(value, _)| exploding.goes_on(value + loss));
        let [stay, go, more, last] =
            [stay, go, more, last].map(|faces| self.modified(faces, exploding.split_later()[0]));
        Chain { stay, go, more, last }
    }

    /// How many extra dice the longest chain that is counted has.
    fn longest_chain(&self, cap: f64) -> f64 {
        let Some(exploding) = Exploding::among(&self.pool.modifiers) else { return 0.0 };
        let width = cap - self.pool.ends().low.min(0.0);
        1.0 + width / exploding.extra_ends(&self.pool.die)[0].low.max(1.0)
    }

    fn bits(&self) -> f64 {
        let rerolls =
            self.pool.modifiers.iter().filter(|modifier| matches!(modifier, Modifier::Reroll(..)));
        let die = f64::from(self.pool.die.sides()).log2() * (1 + rerolls.count()) as f64;
        let count = f64::from(self.pool.count);
        die * match self.method {
            Method::Chains(_) => 2.0 * count + self.longest_chain(self.cap),
            Method::Sweep(ranks, Some(exploding)) => {
                (2.0 * count + f64::from(ranks.skip) + f64::from(ranks.take))
                    * (1.0 + self.faces_going_on(exploding))
            }
            _ => count * (1.0 + self.longest_chain(self.die_cap)),
        }
    }

    fn faces_going_on(&self, exploding: Exploding) -> f64 {
        self.pool.die.faces().filter(|&face| exploding.goes_on(face)).count() as f64
    }

    /// How many values a die can have after some modifiers, and in how many stretches, at most.
    fn shape(&self, modifiers: &[Modifier]) -> (f64, f64) {
        let die = &self.pool.die;
        let (mut faces, mut windows) = match die {
            Die::Numbered(sides) => (f64::from(*sides), 1.0),
            Die::Custom(_) => (die.tally().len() as f64, stretches(&die.tally()).count() as f64),
        };
        let ends = die.ends().modified(die, modifiers);
        let span = Ends { high: ends.high.min(self.die_cap), ..ends }.span();
        if let Some(exploding) = Exploding::among(modifiers) {
            let is_regular = self.faces_going_on(exploding) <= 1.0;
            (faces, windows) =
                (span, if is_regular { windows * self.longest_chain(self.die_cap) } else { span });
        }
        let added = 2.0 * modifiers.len() as f64;
        ((faces + added).min(span), (windows + added).min(span))
    }

    /// The work of adding the pool, whose totals are `own`, to a sum.
    fn steps(&self, own: &Forecast, sum: &Forecast) -> f64 {
        let (pool, [before, _, after]) = (self.pool, self.pool.stages());
        let (count, (faces, windows)) = (f64::from(pool.count), self.shape(before));
        let (sides, raw_windows) = self.shape(&[]);
        let exploding = Exploding::among(&pool.modifiers);
        let more = exploding.map_or(0.0, |exploding| self.faces_going_on(exploding));
        let link =
            (3.0 * (raw_windows + pool.modifiers.len() as f64) + more + 4.0) * addition(own.bits);
        // Dice that have exploded weigh their faces by long numbers.
        let weighing = |bits: f64| {
            if exploding.is_some() {
                product(bits, own.bits / count.max(1.0))
            } else {
                addition(bits)
            }
        };
        let modifying = |modifiers: &[Modifier]| match Exploding::among(modifiers) {
            Some(_) => self.die_cap * link,
            None if modifiers.iter().all(|modifier| modifier.worth(0).is_some()) => 0.0,
            None => 4.0 * sides * modifiers.len() as f64,
        };
        let counting = match self.method {
            Method::Chains(_) => count * own.span() * link,
            Method::Sum if exploding.is_some() => {
                count * windows * count * faces / 2.0 * weighing(own.bits)
            }
            Method::Sum
                if sum.span() < 2.0
                    && suits_recurrence(faces, windows, pool.count)
                    && own.bits < 32.0 * count =>
            {
                RECURRENCE_STEP * faces * own.span() * addition(own.bits)
            }
            Method::Sum => {
                let halfway = (sum.span() + own.span() / 2.0) * addition(sum.bits + own.bits / 2.0);
                return modifying(before) + count * windows * halfway;
            }
            Method::End(Keep { end, count: kept }) => {
                let kept = f64::from(kept);
                let (pivots, span) = match (own.is_exact(), end) {
                    (true, _) => (faces, own.span()),
                    (false, End::Highest) => (faces / kept.max(1.0), own.span()),
                    (false, End::Lowest) => (faces, faces * kept),
                };
                let horner =
                    (kept - 1.0).max(0.0) * (span / 4.0 + 3.0) * windows * weighing(own.bits);
                pivots * (horner + (2.0 + kept) * product(own.bits, own.bits / 2.0))
            }
            Method::Sweep(ranks, Some(exploding)) => self.sweeping_growing(ranks, exploding, own),
            Method::Sweep(ranks, None) => {
                let each = pool.kept_ends();
                let span = each.high.min(self.die_cap) - each.low + 1.0;
                let width = f64::from(ranks.take.saturating_sub(1)) * span;
                sweeping(&[(faces, count)], ranks, (width + 4.0) * self.worths(), own.bits)
            }
        };
        modifying(before) + faces * modifying(after) + counting + sum.pairing(own)
    }

    /// How many values a die can come to once it is kept.
    fn worths(&self) -> f64 {
        let after = self.pool.stages()[2];
        if after.iter().all(|modifier| modifier.worth(0).is_some()) {
            1.0
        } else {
            self.shape(after).0
        }
    }

    /// The work of sweeping through a pool that grows.
    fn sweeping_growing(&self, ranks: Ranks, exploding: Exploding, own: &Forecast) -> f64 {
        let (count, sides) = (f64::from(self.pool.count), self.shape(&[]).0);
        let more = self.faces_going_on(exploding);
        let sweep =
            |kinds: &[(f64, f64)]| sweeping(kinds, ranks, own.span() * self.worths(), own.bits);
        if !exploding.is_uniform() {
            let half = count / 2.0;
            return (count + 1.0)
                * sweep(&[
                    (sides, half),
                    (sides, half),
                    (more.max(1.0), half),
                    (more, f64::INFINITY),
                ]);
        }
        // One face that explodes and is swept last adds moves, but no states.
        if ranks.from == End::Lowest && exploding.test == Test::Is(self.pool.die.top_face()) {
            return sweep(&[(sides + f64::from(ranks.take), count)]);
        }
        sweep(&[((sides - more).max(1.0), count), (more, f64::INFINITY)])
    }
}

impl Exploding<'_> {
    /// Whether the first die of a chain is like all the others.
    fn is_uniform(self) -> bool {
        self.earlier.is_empty()
            && self.explosion == Explosion::Adding
            && self.repeat == Repeat::Always
    }
}

impl Chain {
    /// The sum of so many chains, up to a cap.
    ///
    /// As polynomials, a chain is `stay + go·last / (whole − more)`. Dividing takes one pass over the
    /// totals, and each pass or extra die within the cap brings one factor of `whole`.
    fn sum(mut self, count: u32, cap: i64) -> Totals {
        self.more.retain(|&(worth, _)| worth > 0);
        let whole = weight(&self.more) + weight(&self.last);
        let exploded = self.go.first().map(|(first, _)| first + self.last[0].0);
        let least = self
            .stay
            .first()
            .map(|(first, _)| *first)
            .into_iter()
            .chain(exploded)
            .min()
            .unwrap_or(0);
        let width = (cap - least * i64::from(count)).max(0);
        let extras = self.more.first().map_or(0, |(worth, _)| width / worth);
        let scale = whole.pow(count + extras as u32);
        let mut sum = Totals::only(0, scale.clone());
        for added in 1..=i64::from(count) {
            let limit = added * least + width;
            let exploded = sum.add_die(&self.go, limit - self.last[0].0).add_die(&self.last, limit);
            sum = sum.add_die(&self.stay, limit);
            sum.merge(exploded.add_series(&self.more, &whole, limit));
        }
        sum.capped(cap, scale * (weight(&self.stay) + weight(&self.go)).pow(count))
    }
}
