//! The ways to weigh walks that are counted step by step.

mod count;
mod powers;
mod spread;

pub use count::{Count, Radix};
pub use powers::Powers;
pub use spread::Spread;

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
