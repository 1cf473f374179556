//! Whole numbers for the one job of being added and scaled millions of times.
//!
//! A general big integer carries at every operation, and in wasm its digits have 32 bits. These
//! digits are wider and leave room to spare, so that many additions can share one pass of carries.

use std::ops::AddAssign;

use num_bigint::BigInt;

/// The number of bits in a digit that has just been carried.
#[derive(Clone, Copy)]
pub struct Radix(u32);

impl Radix {
    /// The widest that lets digits grow by this factor between carries.
    pub fn with_room_for(growth: u64) -> Self {
        Self(i64::BITS - 3 - growth.ilog2())
    }
}

/// Digits, lowest first, in a [`Radix`] that the caller keeps.
#[derive(Clone, Default)]
pub struct Count(Vec<i64>);

impl Count {
    pub fn set(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// Adds a multiple of `other`, without carrying.
    pub fn add_times(&mut self, other: &Self, factor: i64) {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), 0);
        }
        for (sum, digit) in self.0.iter_mut().zip(&other.0) {
            *sum += digit * factor;
        }
    }

    /// Multiplies and carries. The number must not be negative.
    pub fn scale(&mut self, factor: u32, Radix(bits): Radix) {
        let mask = (1 << bits) - 1;
        let mut carry = 0;
        for digit in &mut self.0 {
            carry += *digit * i64::from(factor);
            *digit = carry & mask;
            carry >>= bits;
        }
        while carry > 0 {
            self.0.push(carry & mask);
            carry >>= bits;
        }
    }

    pub fn carry(&mut self, radix: Radix) {
        self.scale(1, radix);
    }

    pub fn value(&self, Radix(bits): Radix) -> BigInt {
        self.0.iter().rev().fold(BigInt::ZERO, |value, &digit| (value << bits) + digit)
    }
}

impl From<u8> for Count {
    fn from(value: u8) -> Self {
        Self(vec![value.into()])
    }
}

impl AddAssign<&Self> for Count {
    fn add_assign(&mut self, other: &Self) {
        self.add_times(other, 1);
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
            let radix = Radix::with_room_for(2 * u64::from(Source::HEAVIEST));
            let (mut count, mut expected) = (Count::from(1), BigInt::from(1));
            for (factor, other_factor) in rounds {
                let (more, less) = (factor.max(other_factor), factor.min(other_factor));
                let before = count.clone();
                count.scale(more, radix);
                count.add_times(&before, -i64::from(less));
                count.carry(radix);
                expected *= more - less;
                prop_assert_eq!(&count.value(radix), &expected);
            }
        }
    }
}
