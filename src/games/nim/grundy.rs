//! Grundy values, and who wins by them.

use std::iter::{Sum, successors};
use std::ops::{Add, Sub};

use super::{Allowed, Last, Series, Take};

/// The Grundy value of each heap: the least value that no move from it reaches.
pub struct Grundy {
    take: Take,
    values: ValueRule,
}

enum ValueRule {
    /// Under "any" a heap's value is its size.
    Size,
    /// Under "1 to k" it is the size modulo k + 1.
    Modulo(u32),
    /// Under "half" a heap of 2n has the value n, and one of 2n + 1 has the value of a heap of n.
    Halved,
    Table(Vec<u16>),
}

impl Grundy {
    /// The values of heaps of up to `largest` counters. A rule that looks back at the last move
    /// gives its heaps none.
    pub fn new(take: &Take, largest: u32) -> Option<Self> {
        let values = match (take, take.opening(largest)) {
            (Take::Double, _) => return None,
            (Take::Half, _) => ValueRule::Halved,
            // No power of two is a multiple of 3, and 1 and 2 are among them.
            (Take::Series(Series::Powers), _) => ValueRule::Modulo(3),
            (&Take::UpTo(most), _) if most < u32::MAX => ValueRule::Modulo(most + 1),
            (_, Allowed::UpTo(_)) => ValueRule::Size,
            (_, Allowed::Listed(amounts)) => ValueRule::Table(sieve(amounts, largest as usize + 1)),
        };
        Some(Self { take: take.clone(), values })
    }

    pub fn value(&self, size: u32) -> u32 {
        match &self.values {
            ValueRule::Size => size,
            ValueRule::Modulo(period) => size % period,
            ValueRule::Halved => size.unbounded_shr(size.trailing_ones() + 1),
            ValueRule::Table(values) => values[size as usize].into(),
        }
    }

    pub fn balance(&self, heaps: &[u32]) -> Balance {
        heaps.iter().map(|&size| Balance::of(self.value(size))).sum()
    }

    /// The allowed amounts, in increasing order, that bring a heap to the value `target`.
    pub(super) fn amounts_to(&self, size: u32, target: u32) -> impl Iterator<Item = u32> {
        let allowed = self.take.opening(size);
        // A closed form leaves one candidate, however large the heap.
        let (solved, listed) = match (allowed, &self.values) {
            (Allowed::Listed(amounts), _) => (None, amounts),
            (_, ValueRule::Modulo(period)) => {
                (size.checked_sub(target).map(|gap| gap % period), &[][..])
            }
            (_, ValueRule::Halved) => (halving_to(size, target), &[][..]),
            _ => (size.checked_sub(target), &[][..]),
        };
        let candidates = solved.filter(|&amount| allowed.contains(amount));
        let candidates = candidates.into_iter().chain(listed.iter().copied());
        candidates.filter(move |&amount| self.value(size - amount) == target)
    }
}

/// The least cut that leaves one of the heaps of value `target` under "half": 2t, 4t + 1, 8t + 3…
fn halving_to(size: u32, target: u32) -> Option<u32> {
    let heaps = successors(target.checked_mul(2), |heap| Some(heap.checked_mul(2)? + 1));
    heaps.take_while(|&heap| heap < size).last().map(|heap| size - heap)
}

const WORD: usize = u64::BITS as usize;

/// The values of the first `sizes` heaps, handed out one value at a time, as primes are sieved.
///
/// The smallest heap still open takes the value and strikes out every heap that can move to it,
/// 64 heaps to a word. So each heap costs a few words, where the definition tries every amount.
fn sieve(amounts: &[u32], sizes: usize) -> Vec<u16> {
    let strikes: Vec<_> = (0..WORD.min(sizes)).map(|bit| strike_mask(amounts, bit)).collect();
    let words = sizes.div_ceil(WORD);
    let mut unvalued = vec![u64::MAX; words];
    unvalued[words - 1] >>= words * WORD - sizes;
    let mut values = vec![0; sizes];
    let mut value = 0;
    while unvalued.iter().any(|&word| word != 0) {
        let mut open = unvalued.clone();
        for word in 0..words {
            while open[word] != 0 {
                let bit = open[word].trailing_zeros() as usize;
                values[word * WORD + bit] = value;
                unvalued[word] &= !(1 << bit);
                for (heaps, struck) in open[word..].iter_mut().zip(&strikes[bit]) {
                    *heaps &= !struck;
                }
            }
        }
        value += 1;
    }
    values
}

/// The heap at `bit`, and the heaps that can move to it.
fn strike_mask(amounts: &[u32], bit: usize) -> Vec<u64> {
    let reach = amounts.last().map_or(0, |&amount| amount as usize);
    let mut mask = vec![0; (bit + reach) / WORD + 1];
    mask[0] = 1 << bit;
    for &amount in amounts {
        let heap = bit + amount as usize;
        mask[heap / WORD] |= 1 << (heap % WORD);
    }
    mask
}

/// All that matters about some heaps for who wins. Adding two sets their heaps side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Balance {
    /// The XOR of the Grundy values.
    pub nim_sum: u32,
    /// How many of the Grundy values are above 1.
    pub large: u32,
}

impl Balance {
    /// A single heap with this Grundy value.
    pub fn of(value: u32) -> Self {
        Self { nim_sum: value, large: (value > 1).into() }
    }

    /// Whether the player to move loses against best play.
    ///
    /// Bouton's misère rule carries over because a heap of value 0 that has a move at all has one
    /// to value 1: under a set of amounts by Ferguson's pairing property, and under "half" because
    /// such a heap is 2ᵏ − 1, which can be cut to 3 · 2ᵏ⁻² − 1.
    pub fn is_lost(self, last: Last) -> bool {
        self.completion(last) == 0
    }

    /// The one Grundy value that a further heap must have to make the whole a lost position.
    pub fn completion(self, last: Last) -> u32 {
        self.nim_sum ^ u32::from(last == Last::Loses && self.large == 0)
    }
}

impl Add for Balance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { nim_sum: self.nim_sum ^ other.nim_sum, large: self.large + other.large }
    }
}

impl Sub for Balance {
    type Output = Self;

    fn sub(self, part: Self) -> Self {
        Self { nim_sum: self.nim_sum ^ part.nim_sum, large: self.large - part.large }
    }
}

impl Sum for Balance {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
