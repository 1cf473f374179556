//! What a game is worth: when it ends, and on average.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, Zero};
use serde::{Deserialize, Serialize};

use crate::exact::{Budget, Fraction, Interval, Rounded, TooLarge, approximate, least_multiple};

/// A figure that has been worked out, with what kind of figure it is.
///
/// ```
/// # use penney_arcade::internals::*;
/// let wait = Value::from(fraction(6, 1));
/// assert_eq!(wait.exact(), Some(&fraction(6, 1)));
/// assert!(wait < Value::Infinite);
///
/// let chance = Value::proved(Interval::new(0.530_592_7, 0.530_592_8));
/// assert_eq!(chance.map(|chance| chance.approximate()), Some(0.530_593));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Exact(Fraction),
    /// Its first digits, from bounds that are sound under rounding.
    Proved(Rounded),
    /// Such as the mean length of a game that need not end.
    Infinite,
}

impl Value {
    /// `None` unless the bounds pin down six digits, or leave only zero.
    pub fn proved(bounds: Interval) -> Option<Self> {
        if bounds == Interval::ZERO {
            return Some(Self::Exact(Fraction::zero()));
        }
        Rounded::within(bounds).map(Self::Proved)
    }

    /// An infinite value has no sign, and stays as it is.
    pub fn negated(&self) -> Self {
        match self {
            Self::Exact(value) => Self::Exact(-value),
            Self::Proved(digits) => Self::Proved(digits.negated()),
            Self::Infinite => Self::Infinite,
        }
    }

    /// The nearest float, for drawing and statistics.
    pub fn approximate(&self) -> f64 {
        match self {
            Self::Exact(value) => approximate(value),
            Self::Proved(digits) => approximate(&digits.fraction()),
            Self::Infinite => f64::INFINITY,
        }
    }

    pub fn exact(&self) -> Option<&Fraction> {
        match self {
            Self::Exact(value) => Some(value),
            Self::Proved(_) | Self::Infinite => None,
        }
    }
}

/// By the figure that is shown, and then by its precision.
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |value: &Self| match value {
            Self::Exact(value) => (false, value.clone(), None),
            Self::Proved(digits) => (false, digits.fraction(), Some(digits.digits())),
            Self::Infinite => (true, Fraction::zero(), None),
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<Fraction> for Value {
    fn from(value: Fraction) -> Self {
        Self::Exact(value)
    }
}

/// What can be expected of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Values {
    /// The chance that it never ends.
    pub never: Value,
    /// The chance that it ends, and is not excluded.
    pub counted: Value,
    /// The mean payoff of the games that count, if any do.
    pub mean: Option<Value>,
}

impl Values {
    /// The values of a game that cannot end.
    pub fn endless() -> Self {
        Self { never: Fraction::one().into(), counted: Fraction::zero().into(), mean: None }
    }

    pub fn exact_mean(&self) -> Option<&Fraction> {
        self.mean.as_ref()?.exact()
    }
}

/// How a game under way stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Midgame {
    /// With a strategy it may be a choice, and otherwise chance moves in it.
    pub state: usize,
    /// How many steps it has taken. Any deadline must still be ahead.
    pub steps: usize,
    /// What it has earned so far.
    pub reward: i64,
}

/// Why a game has no values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unsolved {
    TooLarge(TooLarge),
    /// An outcome with [`Payoff::NoValue`] can happen.
    NoValue,
    /// No strategy of a lone player is sure to end the game.
    NeverEnds,
    /// No strategy is best, since each is bettered by another.
    NoBestPlay,
    /// Every game fails a condition that is given.
    NoGames,
    /// Rare games reach such vast numbers that no sample would tell the mean.
    HeavyTail,
    /// Two players could go on for ever after a reward, which they would then forfeit.
    EndlessRewards,
}

impl From<TooLarge> for Unsolved {
    fn from(error: TooLarge) -> Self {
        Self::TooLarge(error)
    }
}

/// What an outcome is worth, apart from the rewards on the way to it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Payoff<Number = Fraction> {
    Worth(Number),
    /// Games that end so do not count.
    Excluded,
    /// What is asked means nothing in a game that ends so, as when it divides by zero.
    NoValue,
}

/// What each outcome of a graph and each unit of reward is worth.
pub struct Payoffs {
    pub(super) by_outcome: Vec<Payoff>,
    pub(super) per_reward: Fraction,
    /// Loops work in whole numbers, which are the worths times this.
    pub scale: BigInt,
    pub(super) scaled_by_outcome: Vec<Option<BigInt>>,
    pub(super) scaled_per_reward: BigInt,
}

impl Payoffs {
    pub fn new(
        by_outcome: Vec<Payoff>,
        per_reward: Fraction,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let worths = by_outcome.iter().map(|payoff| match payoff {
            Payoff::Worth(worth) => Some(worth),
            Payoff::Excluded | Payoff::NoValue => None,
        });
        let denominators = worths.clone().flatten().chain([&per_reward]).map(Fraction::denom);
        let scale = least_multiple(denominators, budget)?;
        budget.spend(Budget::storing(by_outcome.len(), scale.bits()))?;
        let scaled = |worth: &Fraction| worth.numer() * (&scale / worth.denom());
        let scaled_by_outcome = worths.map(|worth| worth.map(scaled)).collect();
        let scaled_per_reward = scaled(&per_reward);
        Ok(Self { by_outcome, per_reward, scale, scaled_by_outcome, scaled_per_reward })
    }

    pub fn has_rewards(&self) -> bool {
        !self.per_reward.is_zero()
    }

    /// What this much reward is worth.
    pub fn earned(&self, reward: i64) -> Fraction {
        &self.per_reward * BigInt::from(reward)
    }

    /// What a game with this outcome and reward is worth, times the scale.
    pub fn scaled(&self, outcome: usize, reward: i64) -> Option<BigInt> {
        Some(self.scaled_by_outcome[outcome].as_ref()? + &self.scaled_per_reward * reward)
    }
}
