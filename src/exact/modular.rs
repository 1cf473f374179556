//! Sparse LU factors modulo a prime.

use std::ops::Range;

use super::TooLarge;

/// A column, and what stands in it.
type MatrixEntry<T> = (u32, T);

/// A sparse matrix, filled row by row.
#[derive(Default)]
pub struct Matrix<T> {
    entries: Vec<MatrixEntry<T>>,
    rows: Vec<Range<usize>>,
    /// For each row, how many of its last entries are in consecutive columns.
    runs: Vec<usize>,
}

impl<T> Matrix<T> {
    pub fn push(&mut self, column: usize, entry: T) {
        self.entries.push((column as u32, entry));
    }

    /// Ends the row that is being filled, and adds empty ones until there are so many.
    pub fn end_rows(&mut self, count: usize) {
        while self.rows.len() < count {
            self.rows.push(self.rows.last().map_or(0, |row| row.end)..self.entries.len());
            let runs = self.row(self.rows.len() - 1).chunk_by(|a, b| a.0 + 1 == b.0);
            self.runs.push(runs.last().map_or(0, <[_]>::len));
        }
    }

    pub fn row(&self, index: usize) -> &[MatrixEntry<T>] {
        &self.entries[self.rows[index].clone()]
    }

    /// A row's scattered entries, the run that ends it, and the first column of that. Elimination
    /// fills rows from the end, and a run needs no looking up of columns.
    fn split_row(&self, index: usize) -> (&[MatrixEntry<T>], &[MatrixEntry<T>], usize) {
        let row = self.row(index);
        let (scattered, run) = row.split_at(row.len() - self.runs[index]);
        (scattered, run, run.first().map_or(0, |&(column, _)| column as usize))
    }
}

/// The most products of two residues that a signed word can sum, so that no inner loop reduces.
pub const MOST_TERMS: usize = 2047;

/// The odd primes below 2^26, from the largest down. The second is hardly ever asked for.
pub fn primes() -> impl Iterator<Item = u32> {
    const LARGEST: u32 = (1 << 26) - 5;
    let is_prime = |&n: &u32| n == LARGEST || (2..=n.isqrt()).all(|factor| n % factor != 0);
    (3..=LARGEST).rev().filter(is_prime)
}

/// A matrix as `L·D·U`, where `D` holds the pivots and the others have ones on their diagonals.
/// Entries off the diagonal are stored negated, so that elimination only ever adds.
#[derive(Default)]
pub struct Factors {
    prime: u64,
    lower: Matrix<u32>,
    inverse_pivots: Vec<u64>,
    upper: Matrix<u32>,
}

impl Factors {
    /// Eliminates the unknowns in the order given. `None` if the prime divides a pivot.
    pub fn new(
        matrix: &Matrix<i32>,
        prime: u32,
        afford: impl Fn(usize) -> Result<(), TooLarge>,
    ) -> Result<Option<Self>, TooLarge> {
        let prime = u64::from(prime);
        let mut factors = Self { prime, ..Self::default() };
        let mut dense = vec![0; matrix.rows.len()];
        for index in 0..dense.len() {
            for &(column, entry) in matrix.row(index) {
                dense[column as usize] += prime.wrapping_add_signed(entry.into());
            }
            if factors.eliminate(index, &mut dense).is_none() {
                return Ok(None);
            }
            afford(factors.entries())?;
            dense.fill(0);
        }
        Ok(Some(factors))
    }

    /// Adds one row to each factor.
    fn eliminate(&mut self, index: usize, dense: &mut [u64]) -> Option<()> {
        let prime = self.prime;
        for column in 0..index {
            if dense[column] != 0 {
                let multiple = dense[column] % prime;
                let scaled = (prime - multiple) * self.inverse_pivots[column] % prime;
                self.lower.push(column, scaled as u32);
                let (scattered, run, start) = self.upper.split_row(column);
                for &(later, entry) in scattered {
                    dense[later as usize] += multiple * u64::from(entry);
                }
                for (sum, &(_, entry)) in dense[start..].iter_mut().zip(run) {
                    *sum += multiple * u64::from(entry);
                }
            }
        }
        let inverse_pivot = inverse(dense[index] % prime, prime)?;
        for (column, &entry) in dense.iter().enumerate().skip(index + 1) {
            if entry != 0 {
                let scaled = (prime - entry % prime) * inverse_pivot % prime;
                self.upper.push(column, scaled as u32);
            }
        }
        self.lower.end_rows(index + 1);
        self.inverse_pivots.push(inverse_pivot);
        self.upper.end_rows(index + 1);
        Some(())
    }

    pub fn entries(&self) -> usize {
        self.lower.entries.len() + self.upper.entries.len()
    }

    /// The unknowns, modulo the prime, that give this right-hand side.
    pub fn solve(&self, right: &[i64]) -> Vec<u32> {
        let prime = self.prime;
        let mut unknowns = vec![0; right.len()];
        for (index, right) in right.iter().enumerate() {
            let sum = right + dot(&self.lower, index, &unknowns).cast_signed();
            unknowns[index] = sum.rem_euclid(prime.cast_signed()) as u32;
        }
        for (index, inverse_pivot) in self.inverse_pivots.iter().enumerate().rev() {
            let scaled = u64::from(unknowns[index]) * inverse_pivot;
            unknowns[index] = ((scaled + dot(&self.upper, index, &unknowns)) % prime) as u32;
        }
        unknowns
    }
}

/// Multiplying by this, with wrapping, divides any multiple of an odd number by it, and far faster
/// than a division does. Each of Newton's steps doubles the right bits, from 3.
pub fn wrapping_inverse(odd: i64) -> i64 {
    (0..5).fold(odd, |near, _| near.wrapping_mul(2i64.wrapping_sub(odd.wrapping_mul(near))))
}

fn dot(matrix: &Matrix<u32>, row: usize, values: &[u32]) -> u64 {
    let (scattered, run, start) = matrix.split_row(row);
    let product = |entry: u32, value: u32| u64::from(entry) * u64::from(value);
    let scattered =
        scattered.iter().map(|&(column, entry)| product(entry, values[column as usize]));
    let run = run.iter().zip(&values[start..]).map(|(&(_, entry), &value)| product(entry, value));
    scattered.chain(run).sum()
}

/// The extended Euclidean algorithm. Zero has no inverse.
fn inverse(value: u64, prime: u64) -> Option<u64> {
    let prime = (prime as u32).cast_signed();
    let (mut earlier, mut latest) = ((prime, 0), ((value as u32).cast_signed(), 1));
    while latest.0 > 1 {
        let quotient = earlier.0 / latest.0;
        (earlier, latest) =
            (latest, (earlier.0 - quotient * latest.0, earlier.1 - quotient * latest.1));
    }
    (latest.0 == 1).then(|| latest.1.rem_euclid(prime) as u64)
}

#[test]
fn the_first_modulus_is_prime() {
    let prime = primes().next().unwrap();
    assert!((2..=prime.isqrt()).all(|factor| !prime.is_multiple_of(factor)));
}
