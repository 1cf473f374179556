//! The rolls on which the first player loses, under the bet's own convention.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::One;

use super::Bet;
use super::bet::sizes;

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
    const MOST_STEPS: usize = 12_000;

    let grundy = bet.grundy();
    let mut steps_left = MOST_STEPS;
    let mut rolls = BTreeMap::new();
    rolls.insert(Vec::new(), BigUint::one());
    for (index, dice) in bet.heaps().iter().enumerate() {
        steps_left = steps_left.checked_sub((rolls.len() + dice.count()) * sizes(dice).count())?;
        let is_last = index + 1 == bet.heaps().len();
        let size_ways = dice.ways();
        let mut longer = BTreeMap::new();
        for (heaps, ways) in &rolls {
            for (size, size_ways) in sizes(dice).zip(&size_ways) {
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
    pub rows: RangeInclusive<u32>,
    /// The sizes of the second heap.
    pub columns: RangeInclusive<u32>,
    /// By row and then column, each counted from 0: the sizes of the third heap that lose.
    pub cells: Vec<Vec<Vec<u32>>>,
}

impl LosingMap {
    pub const MOST_SIZES: usize = 20;

    /// `None` unless there are three heaps, each with at most [`Self::MOST_SIZES`] possible sizes.
    pub fn of(bet: &Bet) -> Option<Self> {
        let [first, second, third] = bet.heaps() else { return None };
        if bet.heaps().iter().any(|dice| sizes(dice).count() > Self::MOST_SIZES) {
            return None;
        }
        let grundy = bet.grundy();
        let (rows, columns, thirds) = (sizes(first), sizes(second), sizes(third));
        let cell = |row, column| {
            let losing_value = grundy.balance(&[row, column]).completion(bet.rules().last);
            thirds.clone().filter(|&size| grundy.value(size) == losing_value).collect()
        };
        let cells_of = |row| columns.clone().map(|column| cell(row, column)).collect();
        let cells = rows.clone().map(cells_of).collect();
        Some(Self { rows, columns, cells })
    }
}
