use rand::RngExt;
use rand::distr::Uniform;

use super::{Generator, Symbol};

/// What one draw chooses among: a weight for each symbol.
#[derive(Clone, Copy)]
pub struct Urn<'a> {
    weights: &'a [u64],
    total: u64,
}

impl<'a> Urn<'a> {
    pub fn of(weights: &'a [u64]) -> Self {
        Self::with_total(weights, weights.iter().sum())
    }

    pub(super) fn with_total(weights: &'a [u64], total: u64) -> Self {
        Self { weights, total }
    }

    /// The symbols that can come up, with their weights.
    pub fn possible(self) -> impl Iterator<Item = (Symbol, u64)> {
        (0..).map(Symbol::new).zip(self.weights.iter().copied()).filter(|&(_, weight)| weight > 0)
    }

    /// The urn must not be empty.
    pub fn draw(self, generator: &mut Generator) -> Symbol {
        let mut ticket = self.ticket(generator);
        let mut index = 0;
        while ticket >= self.weights[index] {
            ticket -= self.weights[index];
            index += 1;
        }
        Symbol::new(index)
    }

    /// Any number below the total. The width of the draw decides what a seed gives.
    fn ticket(self, generator: &mut Generator) -> u64 {
        match u32::try_from(self.total) {
            Ok(total) => generator.random_range(0..total).into(),
            Err(_) => generator.sample(Uniform::new(0, self.total).expect("the total is not 0")),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chance::{Source, generator};
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_light_urn_draws_32_bit_tickets(total in 1..=u32::MAX, seed: u64) {
            let ticket = Urn::of(&[total.into()]).ticket(&mut generator(seed, 0));
            prop_assert_eq!(ticket, u64::from(generator(seed, 0).random_range(0..total)));
        }
    }

    #[test]
    fn the_heaviest_urn_draws_by_weight() {
        let weights = [1, 0, 2, 7].map(|tenths| Source::HEAVIEST / 10 * tenths);
        let (mut counts, generator) = ([0_u32; 4], &mut generator(1, 0));
        for _ in 0..100_000 {
            counts[Urn::of(&weights).draw(generator).index()] += 1;
        }
        assert_eq!(counts.map(|count| (count + 500) / 1_000), [10, 0, 20, 70]);
    }
}
