//! The equations of one strongly connected component of a chain, solved by lifting until there are
//! enough digits to pin down a fraction.
//!
//! By the matrix-tree theorem the determinant, and every cofactor, is the weight of some of the
//! ways to pick one exit from each state. So none is negative or above the product of the
//! diagonal, which tells in advance how many digits are enough. And no pivot is zero, in any order
//! of elimination, unless the prime happens to divide it.

use std::iter;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Zero};

use super::euclid::{gcd, small_fraction};
use super::lifting::{FactoredMatrix, LeftSide, Lifted, LinearSum, RightSide};
use super::modular::MOST_TERMS;
use super::{Budget, TooLarge};

/// One matrix with several right-hand sides, each of which may use the unknowns of those before it.
pub struct Equations<'a> {
    pub lefts: Vec<LeftSide<'a>>,
    /// For each stage, a side for each equation.
    pub rights: Vec<Vec<RightSide>>,
    pub wanted: Vec<LinearSum>,
}

/// Fractions over one denominator, not in lowest terms.
pub struct Shares {
    pub numerators: Vec<BigInt>,
    pub denominator: BigInt,
}

/// With more entries than this to a row of the factors, lifting is nearly all of the work.
const DENSE: usize = 48;
/// No prime that is lifted by has more bits.
const DIGIT_BITS: u64 = 26;

impl Equations<'_> {
    /// Fails if so many could never be solved, which spares the work of writing them down.
    pub fn allow(count: usize) -> Result<(), TooLarge> {
        if count > MOST_TERMS { Err(TooLarge::Cycle { states: count }) } else { Ok(()) }
    }

    /// The wanted sums. It fails if the equations are too many for sums to fit in a word.
    pub fn solve(&self, budget: &mut Budget) -> Result<Shares, TooLarge> {
        if let [alone] = &self.lefts[..] {
            return Ok(self.solve_alone(&alone.diagonal.clone().into()));
        }
        let (numerator_bits, denominator_bits) = self.bits();
        // Factoring is not paid for, so it is given up once the lifting could not follow it.
        let fewest_rounds = ((numerator_bits + denominator_bits) / DIGIT_BITS) as usize;
        let afford = |entries| budget.afford(self.cost(entries, fewest_rounds));
        let system = FactoredMatrix::new(&self.lefts, afford)?;
        // Fractions within these bounds differ modulo anything above 2 to the power of both and 1.
        let bits_in_eight_digits = BigUint::from(system.prime).pow(8).bits() - 1;
        let rounds =
            (8 * (numerator_bits + denominator_bits + 1)).div_ceil(bits_in_eight_digits) as usize;
        budget.spend(self.cost(system.factors.entries(), rounds))?;
        let is_dense = system.factors.entries() > DENSE * self.lefts.len();
        let guess = is_dense.then(|| self.solve_if_short(&system, rounds / 4)).flatten();
        Ok(guess.unwrap_or_else(|| {
            let lifted = Lifted::new(&system, &self.rights, rounds);
            let mut shares = Shares { numerators: Vec::new(), denominator: BigInt::one() };
            self.wanted.iter().for_each(|sum| shares.push(&lifted, sum, numerator_bits));
            shares
        }))
    }

    /// Many lanes of flips give far shorter fractions than the bound allows for, so it pays to try
    /// fewer digits. The try proves itself: if every unknown comes out so small that no equation can
    /// reach the modulus, then what holds modulo that holds outright.
    fn solve_if_short(&self, system: &FactoredMatrix, rounds: usize) -> Option<Shares> {
        /// With this many bits to spare, too few digits are found out at the first fraction.
        const SPARE: u64 = 32;
        let lifted = Lifted::new(system, &self.rights, rounds.max(1));
        let weights = self.lefts.iter().flat_map(|left| {
            iter::once(&left.diagonal).chain(left.others.iter().map(|&(_, weight)| weight))
        });
        let (constants, factors) = self.magnitudes();
        let reach = (weights.sum::<BigUint>() + constants + factors).bits();
        let most = lifted.modulus.bits().checked_sub(2 * reach + SPARE)? / 2;

        let unknown = |stage, index| LinearSum(vec![(stage, index, BigInt::one())]);
        let unknowns = (0..self.rights.len())
            .flat_map(|stage| (0..self.lefts.len()).map(move |index| unknown(stage, index)));
        let mut shares = Shares { numerators: Vec::new(), denominator: BigInt::one() };
        for sum in self.wanted.iter().cloned().chain(unknowns) {
            shares.push(&lifted, &sum, most);
            if shares.denominator.bits() > most {
                return None;
            }
        }
        // No numerator has more bits than `most` and the denominator together, so neither has any
        // term of an equation, but for its coefficient.
        shares.numerators.truncate(self.wanted.len());
        Some(shares)
    }

    /// Each round passes over the factors, and each wanted sum is then put together digit by digit.
    fn cost(&self, factor_entries: usize, rounds: usize) -> f64 {
        let entries = factor_entries + 24 * self.lefts.len();
        let lifting = 2.0 * entries as f64 * (self.rights.len() * rounds) as f64;
        let bits = DIGIT_BITS * rounds as u64;
        lifting + Budget::products(3 * self.wanted.len() + 16, bits, bits)
    }

    /// One equation needs only a division for each stage that leans on the one before.
    fn solve_alone(&self, diagonal: &BigInt) -> Shares {
        let leaning = self.rights.iter().filter(|sides| !sides[0].earlier.0.is_empty()).count();
        let scale = diagonal.pow(leaning as u32);
        let value = |sum: &LinearSum, unknowns: &[BigInt]| -> BigInt {
            sum.0.iter().map(|(stage, _, factor)| factor * &unknowns[*stage]).sum()
        };
        let mut unknowns = Vec::new();
        for RightSide { constant, earlier } in self.rights.iter().flatten() {
            unknowns.push(constant * &scale + value(earlier, &unknowns) / diagonal);
        }
        let numerators = self.wanted.iter().map(|sum| value(sum, &unknowns)).collect();
        Shares { numerators, denominator: scale * diagonal }
    }

    /// Enough bits for the numerator of any wanted sum, and for their common denominator. Each
    /// stage multiplies the one by at most a cofactor and the sum of all factors, and the other by
    /// the determinant.
    fn bits(&self) -> (u64, u64) {
        let determinant = self.lefts.iter().map(|left| &left.diagonal).product::<BigUint>().bits();
        let (constants, factors) = self.magnitudes();
        let stages = self.rights.len() as u64;
        (constants.bits() + stages * (determinant + factors.bits()), stages * determinant)
    }

    /// The sum of all constants, and one more than that of all factors, without their signs.
    fn magnitudes(&self) -> (BigUint, BigUint) {
        let sides = self.rights.iter().flatten();
        let constants = sides.clone().map(|side| side.constant.magnitude()).sum();
        let terms = sides.map(|side| &side.earlier).chain(&self.wanted).flat_map(|sum| &sum.0);
        (constants, terms.map(|(.., factor)| factor.magnitude()).sum::<BigUint>() + 1u32)
    }
}

impl Shares {
    /// The same fractions, over the least denominator that they have in common.
    pub fn reduced(mut self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let mut common = self.denominator.clone();
        for numerator in &self.numerators {
            if common.is_one() {
                return Ok(self);
            }
            budget.spend(Budget::products(2, numerator.bits(), common.bits()))?;
            let remainder = numerator % &common;
            if !remainder.is_zero() {
                budget.spend(Budget::reductions(1, common.bits()))?;
                common = gcd(&common, &remainder);
            }
        }
        for term in self.numerators.iter_mut().chain([&mut self.denominator]) {
            *term /= &common;
        }
        Ok(self)
    }

    /// Adds a sum whose numerator, over the denominator so far, has at most so many bits. The first
    /// finds most of the denominator, and leaves the others little to do.
    fn push(&mut self, lifted: &Lifted, sum: &LinearSum, bits: u64) {
        let residue = (lifted.value(sum) * &self.denominator).mod_floor(&lifted.modulus);
        let (numerator, factor) = small_fraction(residue, &lifted.modulus, bits);
        if !factor.is_one() {
            for earlier in &mut self.numerators {
                *earlier *= &factor;
            }
            self.denominator *= factor;
        }
        self.numerators.push(numerator);
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::exact::{Fraction, fraction};
    use crate::testing::seeded;

    const SIZE: usize = 6;

    proptest! {
        #![proptest_config(seeded(64))]

        #[test]
        fn a_try_with_few_digits_is_right_or_gives_up(weights in vec(1..1_000_000u32, SIZE * SIZE), constants in vec(-99..99i32, 2 * SIZE)) {
            let weights: Vec<BigUint> = weights.into_iter().map(BigUint::from).collect();
            let left = |row: usize| LeftSide {
                diagonal: weights.iter().skip(row).step_by(SIZE).sum(),
                others: (0..SIZE).filter(|&column| column != row).map(|column| (column, &weights[row * SIZE + column])).collect(),
            };
            let side = |place: usize| RightSide {
                constant: constants[place].into(),
                earlier: LinearSum(place.checked_sub(SIZE).map(|index| (0, index, 3.into())).into_iter().collect()),
            };
            let equations = Equations {
                lefts: (0..SIZE).map(left).collect(),
                rights: [0, SIZE].map(|first| (first..first + SIZE).map(side).collect()).into(),
                // A sum of nothing is short, however long the unknowns are.
                wanted: vec![LinearSum::default(), LinearSum(vec![(0, 1, 2.into()), (1, 4, (-5).into())])],
            };
            let values = |Shares { numerators, denominator }| -> Vec<Fraction> {
                numerators.into_iter().map(|numerator| fraction(numerator, denominator.clone())).collect()
            };
            let right = values(equations.solve(&mut Budget::unlimited()).unwrap());
            let system = FactoredMatrix::new(&equations.lefts, |_| Ok(())).unwrap();
            let tries: Vec<_> = (0..32).filter_map(|rounds| equations.solve_if_short(&system, rounds)).map(values).collect();
            prop_assert!((1..20).contains(&tries.len()) && tries.iter().all(|found| *found == right));
        }
    }
}
