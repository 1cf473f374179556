//! Sparse LU factors modulo a prime.

/// A sparse row: columns and what stands in them.
pub type Row<T> = Vec<(u32, T)>;

/// The most products of two residues that a signed word can sum, so that no inner loop reduces.
pub const MOST_TERMS: usize = 2047;

/// The primes below 2^26, from the largest down. The second is hardly ever asked for.
pub fn primes() -> impl Iterator<Item = u32> {
    const LARGEST: u32 = (1 << 26) - 5;
    let is_prime = |&n: &u32| n == LARGEST || (2..=n.isqrt()).all(|factor| n % factor != 0);
    (2..=LARGEST).rev().filter(is_prime)
}

/// A matrix as `L·U`, where `U` has ones on its diagonal. Entries off the diagonal are stored
/// negated, so that elimination only ever adds.
pub struct Factors {
    prime: u64,
    lower: Vec<Row<u32>>,
    inverse_pivots: Vec<u64>,
    upper: Vec<Row<u32>>,
}

impl Factors {
    /// Eliminates the unknowns in the order given. `None` if the prime divides a pivot.
    pub fn new(matrix: &[Row<i32>], prime: u32) -> Option<Self> {
        let prime = u64::from(prime);
        let mut factors =
            Self { prime, lower: Vec::new(), inverse_pivots: Vec::new(), upper: Vec::new() };
        let mut dense = vec![0; matrix.len()];
        for (index, row) in matrix.iter().enumerate() {
            for &(column, entry) in row {
                dense[column as usize] += prime.wrapping_add_signed(entry.into());
            }
            factors.eliminate(index, &mut dense)?;
            dense.fill(0);
        }
        Some(factors)
    }

    /// Adds one row to each factor.
    fn eliminate(&mut self, index: usize, dense: &mut [u64]) -> Option<()> {
        let prime = self.prime;
        let mut lower = Row::new();
        for column in 0..index {
            if dense[column] != 0 {
                let multiple = dense[column] % prime;
                lower.push((column as u32, (prime - multiple) as u32));
                for &(later, entry) in &self.upper[column] {
                    dense[later as usize] += multiple * u64::from(entry);
                }
            }
        }
        let inverse_pivot = inverse(dense[index] % prime, prime)?;
        let mut upper = Row::new();
        for (column, &entry) in dense.iter().enumerate().skip(index + 1) {
            if entry != 0 {
                let scaled = (prime - entry % prime) * inverse_pivot % prime;
                upper.push((column as u32, scaled as u32));
            }
        }
        self.lower.push(lower);
        self.inverse_pivots.push(inverse_pivot);
        self.upper.push(upper);
        Some(())
    }

    /// The unknowns, modulo the prime, that give this right-hand side.
    pub fn solve(&self, right: &[i64]) -> Vec<u32> {
        let prime = self.prime;
        let mut unknowns = vec![0; right.len()];
        for (index, row) in self.lower.iter().enumerate() {
            let sum = right[index] + dot(row, &unknowns).cast_signed();
            let residue = sum.rem_euclid(prime.cast_signed()) as u64;
            unknowns[index] = (residue * self.inverse_pivots[index] % prime) as u32;
        }
        for (index, row) in self.upper.iter().enumerate().rev() {
            unknowns[index] = ((u64::from(unknowns[index]) + dot(row, &unknowns)) % prime) as u32;
        }
        unknowns
    }
}

fn dot(row: &[(u32, u32)], values: &[u32]) -> u64 {
    let mut sum = 0;
    for &(column, entry) in row {
        sum += u64::from(entry) * u64::from(values[column as usize]);
    }
    sum
}

/// The extended Euclidean algorithm. Zero has no inverse.
fn inverse(value: u64, prime: u64) -> Option<u64> {
    let prime = (prime as u32).cast_signed();
    let (mut above, mut below) = ((prime, 0), ((value as u32).cast_signed(), 1));
    while below.0 > 1 {
        let quotient = above.0 / below.0;
        (above, below) = (below, (above.0 - quotient * below.0, above.1 - quotient * below.1));
    }
    (below.0 == 1).then(|| below.1.rem_euclid(prime) as u64)
}
