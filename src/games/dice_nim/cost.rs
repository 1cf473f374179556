use super::Bet;
use super::bet::sizes;
use crate::chance::Dice;
use crate::games::nim::Take;

/// Microseconds in wasm for any operation on big numbers, and for each 32-bit limb that it touches.
const PER_OPERATION: f64 = 0.06;
const PER_LIMB: f64 = 0.002;

/// Roughly how many microseconds [`BetOdds::of`](super::BetOdds::of) and its fractions take in wasm.
/// [`NimSums::of`](super::NimSums::of) takes up to about twice as long.
pub fn cost(bet: &Bet) -> f64 {
    let largest_value = match &bet.rules().take {
        Take::Any => bet.largest(),
        take => take.choices(bet.largest()),
    };
    let entries = (largest_value + 1).next_power_of_two();
    let (levels, entries) = (f64::from(entries.ilog2()), f64::from(entries));
    let operation = |limbs: f64| PER_OPERATION + PER_LIMB * limbs;

    let mut microseconds = 0.0;
    let mut all_limbs = 0.0;
    for (dice, copies) in bet.kinds() {
        let own_limbs = limbs(dice);
        let power_limbs = own_limbs * f64::from(copies);
        let spread = f64::from(sizes(dice).end() - sizes(dice).start() + 1);
        let counting = 1.5 * dice.count() as f64 * spread * operation(own_limbs / 2.0);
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

/// At most how many limbs the number of rolls has.
fn limbs(dice: &Dice) -> f64 {
    let bits: u32 = dice.each_die().map(|(_, sides)| sides.next_power_of_two().ilog2()).sum();
    f64::from(bits) / 32.0
}
