//! Equations solved as by hand, one unknown at a time, with every step kept for showing.

use num_traits::{One, Zero};

use super::Fraction;

/// One unknown in terms of all of them: `x[unknown] = Σ factors[i] · x[i] + constant`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Equation {
    pub unknown: usize,
    pub factors: Vec<Fraction>,
    pub constant: Fraction,
}

/// A step, with the equation that it leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// The unknown stood on both sides, and was gathered on the left.
    Gathered(Equation),
    /// This other unknown was replaced by what it equals.
    Replaced(usize, Equation),
}

/// Removes the unknowns from the last equation up, until the first has only its constant. They
/// must be those of a chain that can end from every state, so that no step divides by zero.
pub fn substitute(mut equations: Vec<Equation>) -> Vec<Rewrite> {
    let mut steps = Vec::new();
    while let Some(mut solved) = equations.pop() {
        let own = std::mem::take(&mut solved.factors[solved.unknown]);
        if !own.is_zero() {
            let rest = Fraction::one() - own;
            solved.factors.iter_mut().for_each(|factor| *factor /= &rest);
            solved.constant /= rest;
            steps.push(Rewrite::Gathered(solved.clone()));
        }
        for equation in equations.iter_mut().rev() {
            let share = std::mem::take(&mut equation.factors[solved.unknown]);
            if !share.is_zero() {
                for (factor, added) in equation.factors.iter_mut().zip(&solved.factors) {
                    *factor += &share * added;
                }
                equation.constant += share * &solved.constant;
                steps.push(Rewrite::Replaced(solved.unknown, equation.clone()));
            }
        }
    }
    steps
}
