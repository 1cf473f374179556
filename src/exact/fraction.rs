use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::euclid::gcd;

/// A fraction in lowest terms.
///
/// Every operation on one takes a gcd or three, so loops keep whole-number weights and make a
/// fraction once, at the end.
pub type Fraction = BigRational;

/// `numerator / denominator` in lowest terms. The denominator must not be zero.
pub fn fraction(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Fraction {
    reduced(numerator.into(), denominator.into())
}

fn reduced(above: BigInt, below: BigInt) -> Fraction {
    /// Up to this length, the library's binary method is the quicker.
    const SHORT: u64 = 512;
    if below.bits() <= SHORT {
        return Fraction::new(above, below);
    }
    let common = gcd(&above, &below) * below.signum();
    Fraction::new_raw(above / &common, below / common)
}

/// The nearest float, for drawing and statistics.
pub fn approximate(value: &Fraction) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}
