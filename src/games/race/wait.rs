//! One pattern on its own.

use std::slice;

use num_bigint::BigUint;
use num_traits::Zero;

use super::bets::Bets;
use crate::chance::Source;
use crate::exact::{Count, Extended, Fraction, fraction};
use crate::pattern::{Pattern, Waiting};

/// The mean number of flips until `pattern` appears. The bets are fair, so that is what the
/// gamblers hold when it does.
pub fn mean_wait(pattern: &Pattern, source: &Source) -> Extended {
    let bets = Bets::new(pattern, source);
    if bets.weight.is_zero() {
        return Extended::Infinite;
    }
    fraction(bets.held_at_end, bets.weight).into()
}

/// The chance that `pattern` first appears on flip 1, 2, … `flips`.
pub fn first_finishes(pattern: &Pattern, source: &Source, flips: usize) -> Vec<Fraction> {
    let mut counter = Waiting::new(slice::from_ref(pattern), source).counter::<Count>();
    let finishes = (1..=flips as u32).map(|flip| {
        counter.step();
        let finished = counter.value(&counter.just_ended()[Waiting::APPEARS]);
        fraction(finished, BigUint::from(source.total()).pow(flip))
    });
    finishes.collect()
}
