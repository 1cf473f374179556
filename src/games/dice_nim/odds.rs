use num_bigint::BigInt;
use num_traits::Zero;

use super::Bet;
use super::nim_sum::Spectrum;
use crate::chance::Dice;
use crate::engine::Value;
use crate::exact::{Budget, Fraction, TooLarge, fraction};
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
        Budget::without_limit(|budget| Self::within(bet, budget))
    }

    /// The budget also pays for the few fractions that are then asked for.
    pub fn within(bet: &Bet, budget: &mut Budget) -> Result<Self, TooLarge> {
        const FRACTIONS: usize = 6;
        let bits = bet.heaps().iter().map(Dice::bits).sum::<f64>() as u64;
        budget.spend(Budget::reductions(FRACTIONS, bits))?;
        let Spectrum { entries, small_surplus } = Spectrum::of(bet, budget)?;
        // The rolls of nim-sum 0 are the mean of the transform: every other roll cancels out.
        let losing_normal = entries.iter().sum::<BigInt>() >> entries.len().ilog2();
        // With no value above 1, misère play loses on nim-sum 1 in place of nim-sum 0.
        let losing_misere = &losing_normal - small_surplus;
        Ok(Self { rolls: entries[0].clone(), losing_normal, losing_misere })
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
