use num_bigint::BigInt;
use num_traits::Zero;

use super::Bet;
use super::nim_sum::Spectrum;
use crate::chance::Dice;
use crate::engine::Value;
use crate::exact::{Fraction, fraction};
use crate::games::nim::Last;

/// A bet's exact odds under both conventions, whichever its own rules name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BetOdds {
    rolls: BigInt,
    losing_normal: BigInt,
    losing_misere: BigInt,
}

impl BetOdds {
    pub fn of(bet: &Bet) -> Self {
        let Spectrum { entries, small_surplus } = Spectrum::of(bet);
        // The rolls of nim-sum 0 are the mean of the transform: every other roll cancels out.
        let losing_normal = entries.iter().sum::<BigInt>() >> entries.len().ilog2();
        // With no value above 1, misère play loses on nim-sum 1 in place of nim-sum 0.
        let losing_misere = &losing_normal - small_surplus;
        Self { rolls: entries[0].clone(), losing_normal, losing_misere }
    }

    /// The number of equally likely rolls.
    pub fn rolls(&self) -> &BigInt {
        &self.rolls
    }

    /// The number of rolls on which the first player loses.
    pub fn losing(&self, last: Last) -> &BigInt {
        match last {
            Last::Wins => &self.losing_normal,
            Last::Loses => &self.losing_misere,
        }
    }

    fn winning(&self, last: Last) -> BigInt {
        &self.rolls - self.losing(last)
    }

    pub fn first_wins(&self, last: Last) -> Fraction {
        fraction(self.winning(last), self.rolls.clone())
    }

    pub fn second_wins(&self, last: Last) -> Fraction {
        fraction(self.losing(last).clone(), self.rolls.clone())
    }

    /// What the first player must put up against `second_stake` for neither to expect a gain.
    pub fn fair_stake(&self, last: Last, second_stake: &Fraction) -> Value {
        let losing = self.losing(last);
        if losing.is_zero() {
            return Value::Infinite;
        }
        fraction(self.winning(last) * second_stake.numer(), losing * second_stake.denom()).into()
    }

    /// The first player's mean gain per game, when the winner takes both stakes.
    pub fn expected_gain(
        &self,
        last: Last,
        first_stake: &Fraction,
        second_stake: &Fraction,
    ) -> Fraction {
        let gains = self.winning(last) * second_stake.numer() * first_stake.denom();
        let losses = self.losing(last) * first_stake.numer() * second_stake.denom();
        fraction(gains - losses, &self.rolls * first_stake.denom() * second_stake.denom())
    }
}

/// Microseconds in wasm for any operation on big numbers, and for each 32-bit limb that it touches.
const PER_OPERATION: f64 = 0.06;
const PER_LIMB: f64 = 0.002;

/// Roughly how many microseconds [`BetOdds::of`](super::BetOdds::of) and its fractions take in wasm.
pub fn cost(bet: &Bet) -> f64 {
    let largest_value = bet.rules().take.opening(bet.largest()).count();
    let entries = (largest_value + 1).next_power_of_two();
    let (levels, entries) = (f64::from(entries.ilog2()), f64::from(entries));
    let operation = |limbs: f64| PER_OPERATION + PER_LIMB * limbs;

    let mut microseconds = 0.0;
    let mut all_limbs = 0.0;
    for (dice, copies) in bet.kinds() {
        let own_limbs = dice.bits() / 32.0;
        let power_limbs = own_limbs * f64::from(copies);
        let counting = 1.5 * dice.steps() * Dice::STEP_COST;
        let transforming = 1.5 * levels * entries * operation(own_limbs);
        let squarings = 2.0 * f64::from(copies.ilog2());
        let raising = squarings * PER_OPERATION + operation(power_limbs * power_limbs / 2.0);
        let multiplying = operation(all_limbs * power_limbs);
        microseconds += counting + transforming + entries * (raising + multiplying);
        all_limbs += power_limbs;
    }
    // A binary gcd takes a step for each bit, and a page reduces about six fractions.
    microseconds + 6.0 * 32.0 * all_limbs * operation(all_limbs)
}
