//! Dixon's p-adic lifting: solve modulo a prime, divide what is left over by the prime, and solve
//! again. Each round gives one more base-p digit of every unknown, in machine words alone, and
//! enough digits pin down a fraction.

use std::borrow::Cow;
use std::{iter, mem};

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::modular::{Factors, MOST_TERMS, Row, primes};

/// Unknowns, or equations, each with a weight.
pub type Weights<'a> = [(usize, &'a BigUint)];

/// `diagonal · x[i] − Σ weight · x[j]`, over the `others`.
pub struct Equation<'a> {
    pub diagonal: BigUint,
    pub others: Vec<(usize, &'a BigUint)>,
}

/// The factored equations of an absorbing chain, or their transpose.
///
/// By the matrix-tree theorem the determinant, and every cofactor, is the weight of some of the
/// ways to pick one exit from each state. So none is negative or above the product of the
/// diagonal, which tells in advance how many digits are enough. And no pivot is zero, in any order
/// of elimination, unless the prime happens to divide it.
pub struct System {
    prime: u32,
    /// The matrix in base p, lowest place first, so that a weight may be of any size.
    places: Vec<Vec<Row<i32>>>,
    factors: Factors,
    /// Enough bits for the determinant, and for a cofactor times a sum of one weight a state.
    bits: u64,
}

/// A vector in base p: for each place, lowest first, a digit of every entry.
pub struct Expansion(Vec<Vec<u32>>);

/// Fractions over one denominator, not in lowest terms.
pub struct Shares {
    pub numerators: Vec<BigUint>,
    pub denominator: BigUint,
}

impl System {
    /// No weight, here or in later calls, may exceed `heaviest`.
    pub fn new(equations: &[Equation], heaviest: &BigUint) -> Self {
        let determinant_bound: BigUint = equations.iter().map(|row| &row.diagonal).product();
        let bits = determinant_bound.bits() + (heaviest * equations.len()).bits();
        let factored = primes().find_map(|prime| {
            let length = digits(heaviest, prime).count();
            assert!(length * equations.len() <= MOST_TERMS, "the chain is too large");
            let places = split(equations, length, prime);
            Some(Self { factors: Factors::new(&places[0], prime)?, prime, places, bits })
        });
        factored.expect("few primes divide a pivot")
    }

    /// A right-hand side that is zero but for these entries.
    pub fn expand(&self, entries: &Weights) -> Expansion {
        let mut places = vec![vec![0; self.places[0].len()]; self.places.len()];
        for &(index, value) in entries {
            for (place, digit) in places.iter_mut().zip(digits(value, self.prime)) {
                place[index] = digit;
            }
        }
        Expansion(places)
    }

    /// Solves precisely enough for fractions over this `power` of the determinant. The right-hand
    /// side may itself be a solution, which is how the second power arises.
    pub fn solve(&self, right: &Expansion, power: u64) -> Expansion {
        let prime = i64::from(self.prime);
        // Fractions of two numbers below 2^b differ modulo anything above 2^(2b + 1).
        let bits_in_eight_digits = BigUint::from(self.prime).pow(8).bits() - 1;
        let rounds = (8 * (2 * power * self.bits + 1)).div_ceil(bits_in_eight_digits) as usize;
        let mut residual = vec![0; self.places[0].len()];
        let mut solution: Vec<Vec<u32>> = Vec::with_capacity(rounds);
        for round in 0..rounds {
            for (left, &digit) in residual.iter_mut().zip(right.0.get(round).into_iter().flatten())
            {
                *left += i64::from(digit);
            }
            // Long multiplication: higher places of the matrix meet earlier digits of the solution.
            for (place, earlier) in self.places[1..].iter().zip(solution.iter().rev()) {
                subtract_product(&mut residual, place, earlier);
            }
            let digits = self.factors.solve(&residual);
            subtract_product(&mut residual, &self.places[0], &digits);
            for left in &mut residual {
                *left /= prime;
            }
            solution.push(digits);
        }
        Expansion(solution)
    }

    /// A weighted sum of the unknowns, still p-adic.
    pub fn combine(&self, solution: &Expansion, terms: &Weights) -> BigUint {
        let mut sums = vec![0u64; solution.0.len()];
        for &(index, weight) in terms {
            for (shift, digit) in digits(weight, self.prime).enumerate() {
                for (sum, place) in sums.iter_mut().skip(shift).zip(&solution.0) {
                    *sum += u64::from(digit) * u64::from(place[index]);
                }
            }
        }
        sums.iter().rev().fold(BigUint::ZERO, |higher, &sum| higher * self.prime + sum)
    }

    /// The fractions that these sums of unknowns stand for. `like` is any of the solutions that
    /// they came from, and `power` what it was solved with.
    pub fn reconstruct(&self, sums: Vec<BigUint>, like: &Expansion, power: u64) -> Shares {
        let modulus = BigUint::from(self.prime).pow(like.0.len() as u32);
        let mut shares = Shares { numerators: Vec::new(), denominator: BigUint::one() };
        for sum in sums {
            // The first fraction finds most of the denominator, and leaves the others little to do.
            let residue = sum * &shares.denominator % &modulus;
            let (numerator, factor) = small_fraction(residue, &modulus, power * self.bits);
            if !factor.is_one() {
                for earlier in &mut shares.numerators {
                    *earlier *= &factor;
                }
                shares.denominator *= factor;
            }
            shares.numerators.push(numerator);
        }
        shares
    }
}

/// Digits in base `prime`, lowest first.
fn digits(value: &BigUint, prime: u32) -> impl Iterator<Item = u32> {
    let mut rest = Some(Cow::Borrowed(value));
    iter::from_fn(move || {
        let value = rest.take()?;
        value.to_u32().filter(|&last| last < prime).or_else(|| {
            rest = Some(Cow::Owned(&*value / prime));
            (&*value % prime).to_u32()
        })
    })
}

fn split(equations: &[Equation], length: usize, prime: u32) -> Vec<Vec<Row<i32>>> {
    let mut places = vec![vec![Row::new(); equations.len()]; length];
    for (row, equation) in equations.iter().enumerate() {
        let mut enter = |column: usize, weight: &BigUint, sign: i32| {
            for (place, digit) in places.iter_mut().zip(digits(weight, prime)) {
                place[row].push((column as u32, sign * digit.cast_signed()));
            }
        };
        enter(row, &equation.diagonal, 1);
        for &(column, weight) in &equation.others {
            enter(column, weight, -1);
        }
    }
    places
}

fn subtract_product(residual: &mut [i64], matrix: &[Row<i32>], digits: &[u32]) {
    for (left, row) in residual.iter_mut().zip(matrix) {
        for &(column, entry) in row {
            *left -= i64::from(entry) * i64::from(digits[column as usize]);
        }
    }
}

/// Rational reconstruction (Wang): Euclid's algorithm, stopped at the first remainder of at most
/// `bits` bits. The fraction is known not to be negative, so the cofactors' signs are not kept.
fn small_fraction(residue: BigUint, modulus: &BigUint, bits: u64) -> (BigUint, BigUint) {
    let (mut above, mut numerator) = (modulus.clone(), residue);
    let (mut before, mut denominator) = (BigUint::zero(), BigUint::one());
    while numerator.bits() > bits {
        let (quotient, remainder) = above.div_rem(&numerator);
        above = mem::replace(&mut numerator, remainder);
        before += quotient * &denominator;
        mem::swap(&mut before, &mut denominator);
    }
    (numerator, denominator)
}
