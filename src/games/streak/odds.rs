use std::iter;

use num_bigint::BigInt;

use super::Streak;
use crate::engine::{Graph, Walks};
use crate::exact::{Budget, Count, Fraction, TooLarge, fraction};
use crate::games::fixed_length::Endings;

/// More than the error in any of the floats below. Nothing is subtracted, so each flip adds
/// under 2,000 roundings of 2⁻⁵³, and 10,000 flips less than 3 × 10⁻⁹.
const ROUNDING: f64 = 1e-8;

impl Streak {
    /// The chance that some pattern appears.
    pub fn appears(&self) -> Fraction {
        Budget::without_limit(|budget| self.appears_within(budget))
    }

    pub fn appears_within(&self, budget: &mut Budget) -> Result<Fraction, TooLarge> {
        let mut endings = Endings::avoiding(self.patterns(), self.source());
        // On average a count is half as long as it is at the end.
        let bits = (self.flips as f64 * self.source.bits()) as u64;
        let counting = Budget::products(endings.products() * self.flips, bits / 2, 1);
        budget.spend(counting + Budget::reductions(1, bits))?;
        (0..self.flips()).for_each(|_| endings.flip());
        let (misses, all) = self.misses(&endings, self.flips());
        Ok(fraction(&all - misses, all))
    }

    /// The chance that some pattern appears within 0, 1, … and at last `flips` flips.
    pub fn curve(&self, flips: usize) -> Vec<f64> {
        self.chances().take(flips + 1).collect()
    }

    /// The fewest flips at which the chance is more than one half, unless that is beyond
    /// [`Self::most_flips`]. Where floats leave any doubt, whole numbers decide.
    pub fn passes_half(&self) -> Option<usize> {
        let mut chances = self.chances().take(self.most_flips() + 1).enumerate();
        let (earliest, chance) = chances.find(|&(_, chance)| chance > 0.5 - ROUNDING)?;
        if chance > 0.5 + ROUNDING {
            return Some(earliest);
        }
        let mut endings = Endings::avoiding(self.patterns(), self.source());
        (1..=self.most_flips()).find(|&flips| {
            endings.flip();
            let misses = (flips >= earliest).then(|| self.misses(&endings, flips));
            misses.is_some_and(|(misses, all)| misses * 2u32 < all)
        })
    }

    /// The weight of the sequences that have no match after so many flips, and of all sequences.
    fn misses(&self, endings: &Endings<Count>, flips: usize) -> (BigInt, BigInt) {
        let (misses, radix) = endings.all();
        (misses.value(radix), BigInt::from(self.source().total()).pow(flips as u32))
    }

    fn chances(&self) -> impl Iterator<Item = f64> {
        let mut walks =
            Walks::<f64>::new(&Graph::of(&self.waiting())).expect("floats hold any weight");
        iter::successors(Some(0.0), move |appeared: &f64| {
            walks.step();
            Some((appeared + walks.just_ended()[Self::APPEARS]).min(1.0))
        })
    }
}
