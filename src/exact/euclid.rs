//! Euclid's algorithm on long numbers, many steps at a time (Lehmer).
//!
//! The first few quotients depend only on the leading digits. So they are found in machine words,
//! and applied to the long numbers all at once.

use std::mem;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive};

/// How many leading bits are worked on. A batch of steps shortens the numbers by about half of that.
const LEADING: u64 = 62;

/// The greatest common divisor.
pub fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    if let (Some(a), Some(b)) = (a.magnitude().to_u64(), b.magnitude().to_u64()) {
        return num_integer::gcd(a, b).into();
    }
    let mut remainders = [a.abs(), b.abs()];
    descend(&mut remainders, &mut Default::default(), 0);
    mem::take(&mut remainders[0])
}

/// Rational reconstruction (Wang): the numerator of at most `bits` bits, and the positive
/// denominator, that this residue stands for.
pub fn small_fraction(residue: BigInt, modulus: &BigInt, bits: u64) -> (BigInt, BigInt) {
    let (mut remainders, mut factors) = ([modulus.clone(), residue], [BigInt::ZERO, BigInt::one()]);
    descend(&mut remainders, &mut factors, bits);
    let ([_, numerator], [_, denominator]) = (remainders, factors);
    if denominator.is_negative() { (-numerator, -denominator) } else { (numerator, denominator) }
}

/// Stops at the first remainder of at most `bits` bits. The `factors` take the same steps.
fn descend(remainders: &mut [BigInt; 2], factors: &mut [BigInt; 2], bits: u64) {
    while remainders[1].bits() > bits {
        // Near the end, a batch of steps could pass over the remainder that is wanted.
        let is_far = remainders[1].bits() > bits + LEADING;
        let rows = match sure_steps(remainders).filter(|_| is_far) {
            Some(rows) => rows.map(|row| row.map(BigInt::from)),
            None => [[0.into(), 1.into()], [1.into(), -(&remainders[0] / &remainders[1])]],
        };
        for pair in [&mut *remainders, &mut *factors] {
            *pair = rows.each_ref().map(|[x, y]| &pair[0] * x + &pair[1] * y);
        }
    }
}

/// The steps that the leading bits are sure of, if any, as a matrix. A quotient is sure when it is
/// the same with the bits that were cut off at their least and at their most.
fn sure_steps([dividend, divisor]: &[BigInt; 2]) -> Option<[[i64; 2]; 2]> {
    let cut = dividend.bits().max(divisor.bits()).checked_sub(LEADING)?;
    let (mut dividend, mut divisor) = ((dividend >> cut).to_i64()?, (divisor >> cut).to_i64()?);
    let [[mut a, mut b], [mut c, mut d]] = [[1, 0], [0, 1]];
    while let Some(quotient) = (dividend + a).checked_div(divisor + c)
        && (dividend + b).checked_div(divisor + d) == Some(quotient)
    {
        (a, b, c, d) = (c, d, a - quotient * c, b - quotient * d);
        (dividend, divisor) = (divisor, dividend - quotient * divisor);
    }
    (b != 0).then_some([[a, b], [c, d]])
}

#[cfg(test)]
mod tests {
    use num_bigint::Sign;
    use num_integer::Integer;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    /// Runs of equal bits make the quotients that are hardest to be sure of.
    fn any_number() -> impl Strategy<Value = BigInt> {
        let digit = prop_oneof![3 => any::<u32>(), 1 => Just(0), 1 => Just(u32::MAX), 1 => Just(1)];
        vec(digit, 0..14).prop_map(|digits| BigInt::new(Sign::Plus, digits))
    }

    proptest! {
        #![proptest_config(seeded(1_000))]

        #[test]
        fn finds_the_divisor_that_the_binary_method_finds(a in any_number(), b in any_number(), common in any_number()) {
            let (a, b) = (a * &common, -b * common);
            prop_assert_eq!(gcd(&a, &b), a.gcd(&b));
        }

        #[test]
        fn stops_where_single_steps_do(residue in any_number(), rest in any_number(), bits in 0..300u64) {
            let modulus = &residue + rest + 1u32;
            let (mut before, mut now) = ((modulus.clone(), BigInt::ZERO), (residue.clone(), BigInt::one()));
            while now.0.bits() > bits {
                let quotient = &before.0 / &now.0;
                (before, now) = (now.clone(), (before.0 - &quotient * now.0, before.1 - quotient * now.1));
            }
            prop_assert_eq!(small_fraction(residue, &modulus, bits), (now.0 * now.1.signum(), now.1.abs()));
        }
    }
}
