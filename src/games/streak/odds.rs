use std::iter;

use num_bigint::BigInt;

use super::Streak;
use crate::exact::{Count, Fraction, fraction};
use crate::games::fixed_length::Endings;
use crate::pattern::Waiting;

/// More than the error in any of the floats below. Nothing is subtracted, so each flip adds
/// under 2,000 roundings of 2⁻⁵³, and 10,000 flips less than 3 × 10⁻⁹.
const WARNING: f64 = 1e-8;

impl Streak {
    /// The chance that some pattern appears.
    pub fn appears(&self) -> Fraction {
        let mut endings = Endings::avoiding(self.patterns(), self.source());
        (0..self.flips()).for_each(|_| endings.flip());
        let (misses, all) = self.misses(&endings, self.flips());
        fraction(&all - misses, all)
    }

    /// Roughly how many microseconds [`Self::appears`] takes in a browser.
    pub fn cost(&self) -> f64 {
        let symbols: usize = self.patterns().iter().map(|pattern| pattern.len()).sum();
        let branches = self.source().size().min(self.patterns().len() + 2);
        let bits = self.flips() as f64 * self.source().bits();
        let counting = (self.flips() * (symbols + 2) * branches) as f64 * (0.05 + bits / 70_000.0);
        let reducing = bits * bits / 20_000.0;
        counting + reducing
    }

    /// The chance that some pattern appears within 0, 1, … and at last `flips` flips.
    pub fn curve(&self, flips: usize) -> Vec<f64> {
        self.chances().take(flips + 1).collect()
    }

    /// The fewest flips at which the chance is more than one half, unless that is beyond
    /// [`Self::most_flips`]. Where floats leave any warning, whole numbers decide.
    pub fn passes_half(&self) -> Option<usize> {
        let mut chances = self.chances().take(self.most_flips() + 1).enumerate();
        let (earliest, chance) = chances.find(|&(_, chance)| chance > 0.5 - WARNING)?;
        if chance > 0.5 + WARNING {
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
        let mut counter = self.process().counter::<f64>();
        iter::successors(Some(0.0), move |appeared: &f64| {
            counter.step();
            Some((appeared + counter.just_ended()[Waiting::APPEARS]).min(1.0))
        })
    }
}
