//! The distribution of the nim-sum is the XOR convolution of the heaps' Grundy distributions.
//! The Walsh–Hadamard transform turns that convolution into a product, entry by entry.

use num_bigint::BigInt;
use num_traits::One;

use super::Bet;
use crate::exact::{Budget, TooLarge};

/// The transformed distribution of the nim-sum.
pub struct Spectrum {
    /// Entry k sums +1 or −1 over all rolls, by the parity of the bits that k and the nim-sum share.
    pub entries: Vec<BigInt>,
    /// Among the rolls with no Grundy value above 1, those of nim-sum 0 less those of nim-sum 1.
    pub small_surplus: BigInt,
}

impl Spectrum {
    pub fn of(bet: &Bet, budget: &mut Budget) -> Result<Self, TooLarge> {
        let kinds = bet.kinds();
        budget.spend(kinds.iter().map(|(dice, _)| dice.counting_cost()).sum())?;
        let grundy = bet.grundy();
        let mut entries = vec![BigInt::one()];
        let mut small_surplus = BigInt::one();
        for (kinds_done, &(dice, copies)) in kinds.iter().enumerate() {
            let sizes = dice.totals();
            let values = || sizes.possible().map(|(size, ways)| (grundy.value(size as u32), ways));
            let largest_value = values().map(|(value, _)| value).fold(1, u32::max);
            let mut heap = vec![BigInt::ZERO; (largest_value as usize + 1).next_power_of_two()];
            for (value, ways) in values() {
                heap[value as usize] += BigInt::from(ways.clone());
            }
            let (bits, size) = (dice.bits() as u64, heap.len());
            let raised = bits * u64::from(copies);
            let cost = Budget::products(size * size.ilog2() as usize * 3 / 2, bits, 1)
                + Budget::products(size * copies.ilog2() as usize, raised / 2, raised / 4)
                + Budget::products(size.max(entries.len()), entries[0].bits(), raised);
            // The numbers only grow, so the heaps to come are likely to cost as much each.
            budget.afford(cost * (kinds.len() - kinds_done) as f64)?;
            budget.spend(cost)?;
            small_surplus *= (&heap[0] - &heap[1]).pow(copies);
            transform(&mut heap);
            if copies > 1 {
                for entry in &mut heap {
                    *entry = entry.pow(copies);
                }
            }
            entries = multiply(entries, heap);
        }
        Ok(Self { entries, small_surplus })
    }
}

/// The product of two transforms. Padding a distribution with zeros only repeats its transform.
fn multiply(a: Vec<BigInt>, b: Vec<BigInt>) -> Vec<BigInt> {
    let (mut long, short) = if a.len() >= b.len() { (a, b) } else { (b, a) };
    for (entry, factor) in long.iter_mut().zip(short.iter().cycle()) {
        *entry *= factor;
    }
    long
}

/// The Walsh–Hadamard transform of a power-of-two number of entries.
fn transform(entries: &mut [BigInt]) {
    for level in 0..entries.len().ilog2() {
        for block in entries.chunks_exact_mut(2 << level) {
            let (low, high) = block.split_at_mut(1 << level);
            for (a, b) in low.iter_mut().zip(high) {
                // (a, b) becomes (a + b, a − b), with no new number to allocate.
                *a += &*b;
                *b *= -2;
                *b += &*a;
            }
        }
    }
}
