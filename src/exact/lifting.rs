//! Dixon's p-adic lifting.
//!
//! Solve modulo a prime, divide what is left over by the prime, and solve again. Each round gives
//! one more base-p digit of every unknown, in machine words alone.

use std::iter;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::TooLarge;
use super::modular::{Factors, MOST_TERMS, Matrix, primes, wrapping_inverse};

/// `diagonal · x[i] − Σ weight · x[j]`, over the `others`.
pub struct LeftSide<'a> {
    pub diagonal: BigUint,
    pub others: Vec<(usize, &'a BigUint)>,
}

#[derive(Clone, Default)]
pub struct RightSide {
    pub constant: BigInt,
    pub earlier: LinearSum,
}

/// Unknowns, each by its stage and its index, with their factors.
#[derive(Clone, Default)]
pub struct LinearSum(pub Vec<(usize, usize, BigInt)>);

impl LinearSum {
    /// Terms for one index that come together are gathered.
    pub fn add(&mut self, stage: usize, index: usize, factor: BigInt) {
        let mut latest = self.0.iter_mut().rev().take_while(|term| term.1 == index);
        match latest.find(|term| term.0 == stage) {
            Some(term) => term.2 += factor,
            None => self.0.push((stage, index, factor)),
        }
    }
}

/// A vector in base p: for each place, lowest first, a digit of every entry.
type Expansion<Digit = u32> = Vec<Vec<Digit>>;

/// The unknowns of every stage, modulo a power of the prime.
pub struct Lifted<'a> {
    system: &'a FactoredMatrix,
    stages: Vec<Expansion>,
    rounds: usize,
    pub modulus: BigInt,
}

impl<'a> Lifted<'a> {
    pub fn new(system: &'a FactoredMatrix, rights: &[Vec<RightSide>], rounds: usize) -> Self {
        let mut stages: Vec<Expansion> = Vec::new();
        for sides in rights {
            stages.push(system.lift(&system.expand(sides, &stages, rounds), rounds));
        }
        Self { system, stages, rounds, modulus: BigInt::from(system.prime).pow(rounds as u32) }
    }

    /// A number that the sum is congruent to.
    pub fn value(&self, sum: &LinearSum) -> BigInt {
        let places = self.system.combine(sum, &self.stages, self.rounds).into_iter().rev();
        places.fold(BigInt::ZERO, |higher, place| higher * self.system.prime + place)
    }
}

/// A matrix, factored modulo a prime.
pub struct FactoredMatrix {
    pub prime: u32,
    /// The matrix in base p, lowest place first, so that a weight may be of any size.
    places: Vec<Matrix<i32>>,
    pub factors: Factors,
}

impl FactoredMatrix {
    /// `afford` is told how many entries the factors have so far, and may stop the work.
    pub fn new(
        equations: &[LeftSide],
        afford: impl Fn(usize) -> Result<(), TooLarge>,
    ) -> Result<Self, TooLarge> {
        let too_many = TooLarge::Cycle { states: equations.len() };
        let spare_terms = MOST_TERMS.checked_sub(equations.len()).ok_or(too_many)? as u64;
        for prime in primes() {
            let places = split(equations, prime);
            // A row of the matrix and a row of its factors are added up in the same word.
            let fits = |row: usize| {
                let entries = places.iter().flat_map(|place| place.row(row));
                let sum: u64 = entries.map(|(_, entry)| u64::from(entry.unsigned_abs())).sum();
                sum <= spare_terms * u64::from(prime)
            };
            if !(0..equations.len()).all(fits) {
                break;
            }
            if let Some(factors) = Factors::new(&places[0], prime, &afford)? {
                return Ok(Self { prime, places, factors });
            }
        }
        Err(too_many)
    }

    /// Right-hand sides in base p, with as many places as any of them needs.
    fn expand(&self, sides: &[RightSide], stages: &[Expansion], rounds: usize) -> Expansion<i32> {
        let mut places = Vec::new();
        let mut enter = |index: usize, place: usize, digit: i32| {
            places.resize_with(places.len().max(place + 1), || vec![0; sides.len()]);
            places[place][index] += digit;
        };
        for (index, RightSide { constant, earlier }) in sides.iter().enumerate() {
            for (place, digit) in signed_digits(constant, self.prime).enumerate() {
                enter(index, place, digit);
            }
            if earlier.0.is_empty() {
                continue;
            }
            let mut carry = 0;
            for (place, sum) in self.combine(earlier, stages, rounds).into_iter().enumerate() {
                let digit;
                (carry, digit) = (carry + sum).div_rem(&self.prime.into());
                enter(index, place, digit as i32);
            }
        }
        places
    }

    fn lift(&self, right: &Expansion<i32>, rounds: usize) -> Expansion {
        let over_prime = wrapping_inverse(self.prime.into());
        let mut residual = vec![0; right[0].len()];
        let mut solution: Expansion = Vec::with_capacity(rounds);
        for round in 0..rounds {
            for (left, &digit) in residual.iter_mut().zip(right.get(round).into_iter().flatten()) {
                *left += i64::from(digit);
            }
            // Long multiplication: higher places of the matrix meet earlier digits of the solution.
            for (place, earlier) in self.places[1..].iter().zip(solution.iter().rev()) {
                subtract_product(&mut residual, place, earlier);
            }
            let digits = self.factors.solve(&residual);
            subtract_product(&mut residual, &self.places[0], &digits);
            for left in &mut residual {
                *left = left.wrapping_mul(over_prime);
            }
            solution.push(digits);
        }
        solution
    }

    /// A sum of unknowns place by place, with nothing carried.
    fn combine(&self, sum: &LinearSum, stages: &[Expansion], rounds: usize) -> Vec<i128> {
        let mut sums = vec![0; rounds];
        for (stage, index, factor) in &sum.0 {
            for (shift, digit) in signed_digits(factor, self.prime).enumerate() {
                for (sum, place) in sums.iter_mut().skip(shift).zip(&stages[*stage]) {
                    *sum += i128::from(i64::from(digit) * i64::from(place[*index]));
                }
            }
        }
        sums
    }
}

/// Digits in base `prime`, lowest first. Nearly every value is a single one.
fn digits(value: &BigUint, prime: u32) -> impl Iterator<Item = i32> {
    let single = value.to_i32().filter(|&digit| digit < prime.cast_signed());
    let several = if single.is_some() { Vec::new() } else { long_digits(value.clone(), prime) };
    single.into_iter().chain(several)
}

fn long_digits(mut rest: BigUint, prime: u32) -> Vec<i32> {
    let mut digits = Vec::new();
    while !rest.is_zero() {
        digits.extend((&rest % prime).to_i32());
        rest /= prime;
    }
    digits
}

fn signed_digits(value: &BigInt, prime: u32) -> impl Iterator<Item = i32> {
    let sign = if value.is_negative() { -1 } else { 1 };
    digits(value.magnitude(), prime).map(move |digit| sign * digit)
}

fn split(equations: &[LeftSide], prime: u32) -> Vec<Matrix<i32>> {
    let mut places = Vec::new();
    for (row, equation) in equations.iter().enumerate() {
        let others = equation.others.iter().map(|&(column, weight)| (column, weight, -1));
        for (column, weight, sign) in iter::once((row, &equation.diagonal, 1)).chain(others) {
            for (place, digit) in digits(weight, prime).enumerate() {
                if place == places.len() {
                    places.push(Matrix::default());
                    places[place].end_rows(row);
                }
                places[place].push(column, sign * digit);
            }
        }
        for place in &mut places {
            place.end_rows(row + 1);
        }
    }
    places
}

fn subtract_product(residual: &mut [i64], matrix: &Matrix<i32>, digits: &[u32]) {
    for (row, left) in residual.iter_mut().enumerate() {
        for &(column, entry) in matrix.row(row) {
            *left -= i64::from(entry) * i64::from(digits[column as usize]);
        }
    }
}
