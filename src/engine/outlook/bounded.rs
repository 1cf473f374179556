//! Figures from bounds.

use num_bigint::BigInt;
use num_traits::{One, Zero};

use crate::engine::bounds::BoundedArrivals;
use crate::engine::{Payoff, Payoffs, Unsolved, Value};
use crate::exact::{Fraction, Interval, TooLarge};

/// Bounds on how a chain ends. What cannot happen has just 0, which makes some figures exact.
pub struct Figures<'a> {
    /// Without the frontier.
    by_outcome: &'a [[Interval; 3]],
    never: Interval,
    /// What the walks that reach the frontier may add to any chance.
    unknown: Interval,
}

/// The worth of an outcome that counts and can happen, and the moments of the walks to it.
type Counted<'a> = (&'a Fraction, [Interval; 3]);

impl<'a> Figures<'a> {
    pub fn new(ends: &'a BoundedArrivals, frontier: Option<usize>) -> Self {
        let (by_outcome, beyond) =
            ends.by_outcome.split_at(frontier.unwrap_or(ends.by_outcome.len()));
        let unknown = beyond.first().map_or(Interval::ZERO, |walks| walks[0].hull(Interval::ZERO));
        Self { by_outcome, never: ends.never, unknown }
    }

    pub fn share(
        &self,
        verdict: impl Fn(Option<usize>) -> Option<bool>,
    ) -> Result<Option<Value>, TooLarge> {
        // The unknown walks may join either side, or neither.
        let [part, rest] = [Some(true), Some(false)].map(|side| {
            let ended = self.weight(|outcome| verdict(Some(outcome)) == side) + self.unknown;
            if verdict(None) == side { ended + self.never } else { ended }
        });
        Ok(match (part == Interval::ZERO, rest == Interval::ZERO) {
            (true, true) => None,
            (true, false) => Some(Value::Exact(Fraction::zero())),
            (false, true) => Some(Value::Exact(Fraction::one())),
            // Each is used once, so their errors do not count twice.
            (false, false) => Some(proved(Interval::ONE / (Interval::ONE + rest / part))?),
        })
    }

    /// `earned` is the reward so far.
    pub fn mean(&self, payoffs: &Payoffs, earned: i64) -> Result<Option<Value>, Unsolved> {
        let counted = self.counted(payoffs)?;
        if counted.is_empty() {
            return Ok(None);
        }
        let earned = &payoffs.per_reward * BigInt::from(earned);
        if let Some(worth) = sure_worth(&counted, payoffs) {
            return Ok(Some(Value::Exact(worth + earned)));
        }
        let [mean, _] = moments_about(Interval::ZERO, &counted, payoffs);
        Ok(Some(proved(mean + Interval::from(&earned))?))
    }

    pub fn variance(&self, payoffs: &Payoffs) -> Result<Option<Value>, Unsolved> {
        let counted = self.counted(payoffs)?;
        if counted.is_empty() {
            return Ok(None);
        }
        if sure_worth(&counted, payoffs).is_some() {
            return Ok(Some(Value::Exact(Fraction::zero())));
        }
        // Any centre gives the same variance, and one near the mean loses the fewest digits.
        let centre = moments_about(Interval::ZERO, &counted, payoffs)[0].middle();
        let [first, second] = moments_about(Interval::new(centre, centre), &counted, payoffs);
        Ok(Some(proved(second - first * first)?))
    }

    /// The chance of the known walks that end in one of these outcomes.
    fn weight(&self, is_wanted: impl Fn(usize) -> bool) -> Interval {
        let chances = self.by_outcome.iter().map(|walks| walks[0]).enumerate();
        let wanted =
            chances.filter(|&(outcome, chance)| chance != Interval::ZERO && is_wanted(outcome));
        wanted.map(|(_, chance)| chance).sum()
    }

    fn counted<'p>(&self, payoffs: &'p Payoffs) -> Result<Vec<Counted<'p>>, Unsolved> {
        let mut counted = Vec::new();
        for (payoff, &walks) in payoffs.by_outcome.iter().zip(self.by_outcome) {
            match payoff {
                _ if walks[0] == Interval::ZERO => {}
                Payoff::Worth(worth) => counted.push((worth, walks)),
                Payoff::Excluded => {}
                Payoff::NoValue => return Err(Unsolved::NoValue),
            }
        }
        Ok(counted)
    }
}

/// The payoff, if every game that counts is sure to have the same.
fn sure_worth<'a>(counted: &[Counted<'a>], payoffs: &Payoffs) -> Option<&'a Fraction> {
    let earns = |walks: &[Interval; 3]| walks[1] != Interval::ZERO && payoffs.has_rewards();
    let &(first, _) = counted.first()?;
    Some(first).filter(|_| counted.iter().all(|(worth, walks)| *worth == first && !earns(walks)))
}

/// The mean of the payoff less `centre`, and that of its square.
fn moments_about(centre: Interval, counted: &[Counted], payoffs: &Payoffs) -> [Interval; 2] {
    let per_reward = Interval::from(&payoffs.per_reward);
    let [mut whole, mut first, mut second] = [Interval::ZERO; 3];
    for &(worth, [chance, rewards, squares]) in counted {
        let (worth, earned) = (Interval::from(worth) - centre, rewards * per_reward);
        let own = chance * worth + earned;
        whole += chance;
        first += own;
        second += (own + earned) * worth + squares * per_reward * per_reward;
    }
    [first / whole, second / whole]
}

fn proved(bounds: Interval) -> Result<Value, TooLarge> {
    Value::proved(bounds).ok_or(TooLarge::Precision)
}
