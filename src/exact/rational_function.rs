//! Ratios of polynomials, as functions of a chance.

use super::{Budget, Fraction, Polynomial, TooLarge, fraction};

/// In lowest terms, with a denominator that is positive between 0 and 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RationalFunction {
    pub numerator: Polynomial,
    pub denominator: Polynomial,
}

impl RationalFunction {
    /// The denominator must have no root between 0 and 1.
    pub fn new(
        numerator: &Polynomial,
        denominator: &Polynomial,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let mut common = numerator.gcd(denominator, budget)?;
        if common.sign_at(&fraction(1, 2)) != denominator.sign_at(&fraction(1, 2)) {
            common = -&common;
        }
        Ok(Self {
            numerator: numerator.divide_exactly(&common, budget)?,
            denominator: denominator.divide_exactly(&common, budget)?,
        })
    }

    pub fn variable() -> Self {
        Self { numerator: Polynomial::new([0, 1]), denominator: Polynomial::new([1]) }
    }

    pub fn constant(value: &Fraction) -> Self {
        let [numerator, denominator] =
            [value.numer(), value.denom()].map(|whole| Polynomial::new([whole.clone()]));
        Self { numerator, denominator }
    }

    pub fn is_constant(&self) -> bool {
        self.numerator.coefficients().len() <= 1 && self.denominator.coefficients().len() == 1
    }

    pub fn at(&self, x: &Fraction) -> Fraction {
        self.numerator.at(x) / self.denominator.at(x)
    }

    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let sum = &self.numerator.times(&other.denominator, budget)?
            + &other.numerator.times(&self.denominator, budget)?;
        Self::new(&sum, &self.denominator.times(&other.denominator, budget)?, budget)
    }

    pub fn minus(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        self.plus(&Self { numerator: -&other.numerator, ..other.clone() }, budget)
    }

    pub fn times(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let numerator = self.numerator.times(&other.numerator, budget)?;
        Self::new(&numerator, &self.denominator.times(&other.denominator, budget)?, budget)
    }

    /// The divisor must have no root between 0 and 1.
    pub fn over(&self, divisor: &Self, budget: &mut Budget) -> Result<Self, TooLarge> {
        let numerator = self.numerator.times(&divisor.denominator, budget)?;
        Self::new(&numerator, &self.denominator.times(&divisor.numerator, budget)?, budget)
    }
}
