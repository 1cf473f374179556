//! The ways to weigh walks that are counted step by step.

use std::iter;

use num_bigint::BigInt;
use num_traits::Zero;

/// What one step does to the walks that take it.
#[derive(Clone, Copy)]
pub struct Factor {
    pub weight: u64,
    pub chance: f64,
    pub reward: i64,
}

impl Factor {
    pub const ONE: Self = Self { weight: 1, chance: 1.0, reward: 0 };
}

/// The weight of some walks. The default is that of none.
pub trait Weight: Clone + Default {
    /// Whether it goes by a step's weight, and not by its chance.
    const IS_WHOLE: bool = true;

    /// The walk that has taken no step.
    fn one() -> Self;

    fn is_empty(&self) -> bool;

    /// Takes in `other`, one step on.
    fn add(&mut self, other: &Self, factor: Factor);

    fn clear(&mut self) {
        *self = Self::default();
    }

    /// Makes room for more additions.
    fn carry(&mut self, _: Radix) {}
}

/// A weight in wide digits, which may go without a carry and even be negative for a while.
pub trait Wide: Weight {
    /// Becomes `other`, one step on, and `more`, which together are not negative. It takes one pass,
    /// carries included, in the memory that it has.
    fn set(&mut self, other: &Self, factor: Factor, more: &Self, radix: Radix);

    /// Takes away `other`, once that has earned the reward.
    fn subtract(&mut self, other: &Self, reward: i64);
}

macro_rules! plain_weight {
    ($number:ty, $is_whole:literal, $field:ident) => {
        impl Weight for $number {
            const IS_WHOLE: bool = $is_whole;

            fn one() -> Self {
                1u8.into()
            }

            fn is_empty(&self) -> bool {
                num_traits::Zero::is_zero(self)
            }

            fn add(&mut self, other: &Self, factor: Factor) {
                *self += other * Self::from(factor.$field);
            }
        }
    };
}

plain_weight!(f64, false, chance);
// What `Count` is tested and measured against.
#[cfg(any(test, feature = "bench"))]
plain_weight!(num_bigint::BigInt, true, weight);

/// The number of bits in a digit that has just been carried.
#[derive(Clone, Copy)]
pub struct Radix(u32);

impl Radix {
    /// The widest that lets digits grow by this factor between carries, if any does.
    pub fn with_room_for(growth: u64) -> Option<Self> {
        (i64::BITS - 3).checked_sub(growth.ilog2()).filter(|&bits| bits > 0).map(Self)
    }
}

/// A whole number for the one job of being added and scaled millions of times: its digits, lowest
/// first, in a [`Radix`] that the caller keeps.
///
/// A general big integer carries at every operation, and in wasm its digits have 32 bits. These
/// digits are wider and leave room to spare, so that many additions can share one pass of carries.
#[derive(Clone, Default)]
pub struct Count(Vec<i64>);

impl Count {
    pub fn value(&self, Radix(bits): Radix) -> BigInt {
        self.0.iter().rev().fold(BigInt::ZERO, |value, &digit| (value << bits) + digit)
    }

    fn add_multiple(&mut self, other: &Self, factor: i64) {
        let (shared, higher) = other.0.split_at(self.0.len().min(other.0.len()));
        for (sum, digit) in self.0.iter_mut().zip(shared) {
            *sum += digit * factor;
        }
        self.0.extend(higher.iter().map(|digit| digit * factor));
    }

    /// Ends a pass of carries over a number that is not negative.
    fn finish(&mut self, mut carry: i64, Radix(bits): Radix) {
        while carry > 0 {
            self.0.push(carry & ((1 << bits) - 1));
            carry >>= bits;
        }
        while self.0.pop_if(|digit| *digit == 0).is_some() {}
    }
}

impl Wide for Count {
    fn set(&mut self, other: &Self, factor: Factor, more: &Self, radix @ Radix(bits): Radix) {
        let (factor, mask, mut carry) = (factor.weight.cast_signed(), (1 << bits) - 1, 0);
        let mut place = |digit: &mut i64, amount: i64| {
            carry += amount;
            *digit = carry & mask;
            carry >>= bits;
        };
        let shared = other.0.len().min(more.0.len());
        self.0.resize(other.0.len().max(more.0.len()), 0);
        let (low, high) = self.0.split_at_mut(shared);
        for ((digit, other), more) in low.iter_mut().zip(&other.0).zip(&more.0) {
            place(digit, other * factor + more);
        }
        let (longer, factor) = if other.0.len() > shared { (other, factor) } else { (more, 1) };
        for (digit, longer) in high.iter_mut().zip(&longer.0[shared..]) {
            place(digit, longer * factor);
        }
        self.finish(carry, radix);
    }

    fn subtract(&mut self, other: &Self, _: i64) {
        self.add_multiple(other, -1);
    }
}

impl Weight for Count {
    fn one() -> Self {
        Self(vec![1])
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, other: &Self, factor: Factor) {
        self.add_multiple(other, factor.weight.cast_signed());
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn carry(&mut self, radix @ Radix(bits): Radix) {
        let mask = (1 << bits) - 1;
        let mut carry = 0;
        for digit in &mut self.0 {
            carry += *digit;
            *digit = carry & mask;
            carry >>= bits;
        }
        self.finish(carry, radix);
    }
}

/// The sums over some walks of their weight, of weight × reward, and of weight × reward².
#[derive(Clone, Default)]
pub struct Powers(pub [BigInt; 3]);

impl Weight for Powers {
    fn one() -> Self {
        Self([1.into(), BigInt::ZERO, BigInt::ZERO])
    }

    fn is_empty(&self) -> bool {
        self.0[0].is_zero()
    }

    fn add(&mut self, other: &Self, Factor { weight, reward, .. }: Factor) {
        let mut add = |order: usize, term: &BigInt| match weight {
            _ if term.is_zero() => {}
            1 => self.0[order] += term,
            // Most states have one way in, and this spares them a new number.
            _ if self.0[order].is_zero() => {
                self.0[order].clone_from(term);
                self.0[order] *= weight;
            }
            _ => self.0[order] += term * weight,
        };
        let [walks, first, second] = &other.0;
        add(0, walks);
        if reward == 0 {
            add(1, first);
            add(2, second);
        } else {
            let moved = walks * reward + first;
            add(2, &((&moved + first) * reward + second));
            add(1, &moved);
        }
    }

    /// Keeps the memory, which the next step fills again.
    fn clear(&mut self) {
        self.0.iter_mut().for_each(Zero::set_zero);
    }
}

/// A weight for each total reward in a range.
#[derive(Clone, Default)]
pub struct Spread<W> {
    lowest: i64,
    weights: Vec<W>,
}

impl<W: Weight> Spread<W> {
    /// Each reward with its weight, from the lowest.
    pub fn each(&self) -> impl Iterator<Item = (i64, &W)> {
        (self.lowest..).zip(&self.weights)
    }

    /// How many rewards it holds a weight for.
    pub fn width(&self) -> usize {
        self.weights.len()
    }

    fn at(&self, reward: i64) -> Option<&W> {
        self.weights.get(usize::try_from(reward - self.lowest).ok()?)
    }

    /// Pairs each of `other`'s weights with the one that it meets after the reward, and makes room.
    fn beside<'a>(
        &'a mut self,
        other: &'a Self,
        reward: i64,
    ) -> impl Iterator<Item = (&'a mut W, &'a W)> {
        let lowest = if other.is_empty() { self.lowest } else { other.lowest + reward };
        if self.is_empty() {
            self.lowest = lowest;
        } else if lowest < self.lowest {
            self.weights.splice(..0, iter::repeat_n(W::default(), (self.lowest - lowest) as usize));
            self.lowest = lowest;
        }
        let start = (lowest - self.lowest) as usize;
        self.weights.resize(self.weights.len().max(start + other.weights.len()), W::default());
        self.weights[start..].iter_mut().zip(&other.weights)
    }

    /// Adds the weights beyond `safe`, on either side of 0, to those at it.
    pub fn pool_beyond(&mut self, safe: i64, radix: Radix) {
        let pool = |kept: &mut W, beyond: W| {
            kept.add(&beyond, Factor::ONE);
            kept.carry(radix);
        };
        let up_to_safe = (safe - self.lowest).max(0) as usize + 1;
        while self.weights.len() > up_to_safe {
            let last = self.weights.len() - 1;
            let highest = self.weights.remove(last);
            pool(&mut self.weights[last - 1], highest);
        }
        while self.weights.len() > 1 && self.lowest < -safe {
            let lowest = self.weights.remove(0);
            pool(&mut self.weights[0], lowest);
            self.lowest += 1;
        }
    }
}

impl<W: Wide> Wide for Spread<W> {
    fn set(&mut self, other: &Self, factor: Factor, more: &Self, radix: Radix) {
        let parts =
            [(other, factor.reward), (more, 0)].into_iter().filter(|(part, _)| !part.is_empty());
        let spans = parts.map(|(part, reward)| (part.lowest + reward, part.width()));
        let ends =
            spans.map(|(lowest, width)| (lowest, lowest.saturating_add_unsigned(width as u64)));
        let (lowest, end) = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        self.lowest = lowest;
        self.weights.resize((end - lowest) as usize, W::default());
        let none = W::default();
        for (reward, weight) in (lowest..).zip(&mut self.weights) {
            let (other, more) = (other.at(reward - factor.reward), more.at(reward));
            weight.set(other.unwrap_or(&none), factor, more.unwrap_or(&none), radix);
        }
    }

    fn subtract(&mut self, other: &Self, reward: i64) {
        for (rest, weight) in self.beside(other, reward) {
            rest.subtract(weight, 0);
        }
    }
}

impl<W: Weight> Weight for Spread<W> {
    const IS_WHOLE: bool = W::IS_WHOLE;

    fn one() -> Self {
        Self { lowest: 0, weights: vec![W::one()] }
    }

    fn is_empty(&self) -> bool {
        self.weights.is_empty()
    }

    fn add(&mut self, other: &Self, factor: Factor) {
        for (sum, weight) in self.beside(other, factor.reward) {
            sum.add(weight, factor);
        }
    }

    fn clear(&mut self) {
        self.weights.clear();
    }

    fn carry(&mut self, radix: Radix) {
        for weight in &mut self.weights {
            weight.carry(radix);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::chance::Source;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn agrees_with_a_big_integer(rounds in vec((1..=Source::HEAVIEST, 0..=Source::HEAVIEST), 0..30)) {
            let radix = Radix::with_room_for(2 * Source::HEAVIEST).unwrap();
            let (mut count, mut expected) = (Count::one(), BigInt::from(1));
            for (weight, other_weight) in rounds {
                let before = std::mem::take(&mut count);
                count.add(&before, Factor { weight, ..Factor::ONE });
                count.add(&before, Factor { weight: other_weight, ..Factor::ONE });
                count.carry(radix);
                expected *= weight + other_weight;
                prop_assert_eq!(&count.value(radix), &expected);
            }
        }
    }
}
