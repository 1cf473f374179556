//! The exact odds of a bet, and the rolls on which the first player loses it.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::Bet;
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
        let bits = bet.heaps().iter().map(|dice| dice.forecast().bits).sum::<f64>() as u64;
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

/// The transformed distribution of the nim-sum.
///
/// That distribution is the XOR convolution of the heaps' Grundy distributions. The Walsh–Hadamard
/// transform turns the convolution into a product, entry by entry.
struct Spectrum {
    /// Entry k sums +1 or −1 over all rolls, by the parity of the bits that k and the nim-sum share.
    entries: Vec<BigInt>,
    /// Among the rolls with no Grundy value above 1, those of nim-sum 0 less those of nim-sum 1.
    small_surplus: BigInt,
}

impl Spectrum {
    fn of(bet: &Bet, budget: &mut Budget) -> Result<Self, TooLarge> {
        let kinds = bet.kinds();
        budget.spend(kinds.iter().map(|(dice, _)| dice.forecast().cost()).sum())?;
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
            let (bits, size) = (dice.forecast().bits as u64, heap.len());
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

/// A few milliseconds of work.
const MOST_STEPS: usize = 12_000;

/// The sizes that some dice can give their heap, with the ways to each, unless that is much work.
fn sizes(dice: &Dice) -> Option<Vec<(u32, BigUint)>> {
    let totals = (dice.forecast().steps <= MOST_STEPS as f64).then(|| dice.totals())?;
    Some(totals.possible().map(|(size, ways)| (size as u32, ways.clone())).collect())
}

/// Heap sizes that lose in whatever order they come up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LosingRoll {
    /// In increasing order.
    pub heaps: Vec<u32>,
    /// The number of rolls of the dice that give these sizes.
    pub ways: BigUint,
}

/// Every losing roll in increasing order, or `None` when they are too many to read or to find
/// within a few milliseconds.
pub fn losing_rolls(bet: &Bet) -> Option<Vec<LosingRoll>> {
    const MOST_LISTED: usize = 64;

    let grundy = bet.grundy();
    let mut steps_left = MOST_STEPS;
    let mut rolls = BTreeMap::new();
    rolls.insert(Vec::new(), BigUint::one());
    for (index, dice) in bet.heaps().iter().enumerate() {
        let sizes = sizes(dice)?;
        steps_left = steps_left.checked_sub((rolls.len() + dice.count()) * sizes.len())?;
        let is_last = index + 1 == bet.heaps().len();
        let mut longer = BTreeMap::new();
        for (heaps, ways) in &rolls {
            for &(size, ref size_ways) in &sizes {
                let (below, above) = heaps.split_at(heaps.partition_point(|&other| other < size));
                let heaps = [below, &[size], above].concat();
                if !is_last || grundy.balance(&heaps).is_lost(bet.rules().last) {
                    *longer.entry(heaps).or_default() += ways * size_ways;
                }
            }
        }
        rolls = longer;
    }
    (rolls.len() <= MOST_LISTED)
        .then(|| rolls.into_iter().map(|(heaps, ways)| LosingRoll { heaps, ways }).collect())
}

/// For three heaps: a grid of the first two, whose cells say what the third must be to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LosingMap {
    /// The sizes of the first heap.
    pub rows: Vec<u32>,
    /// The sizes of the second heap.
    pub columns: Vec<u32>,
    /// By row and then column, each counted from 0: the sizes of the third heap that lose.
    pub cells: Vec<Vec<Vec<u32>>>,
}

impl LosingMap {
    pub const MOST_SIZES: usize = 20;

    /// `None` unless there are three heaps, each with at most [`Self::MOST_SIZES`] possible sizes.
    pub fn of(bet: &Bet) -> Option<Self> {
        let few_sizes = |dice: &Dice| {
            let sizes = sizes(dice).filter(|sizes| sizes.len() <= Self::MOST_SIZES)?;
            Some(sizes.into_iter().map(|(size, _)| size).collect::<Vec<_>>())
        };
        let [first, second, third] = bet.heaps() else { return None };
        let (rows, columns, thirds) = (few_sizes(first)?, few_sizes(second)?, few_sizes(third)?);
        let grundy = bet.grundy();
        let cell = |row, column| {
            let losing_value = grundy.balance(&[row, column]).completion(bet.rules().last);
            thirds.iter().copied().filter(|&size| grundy.value(size) == losing_value).collect()
        };
        let cells_of = |&row| columns.iter().map(|&column| cell(row, column)).collect();
        let cells = rows.iter().map(cells_of).collect();
        Some(Self { rows, columns, cells })
    }
}
