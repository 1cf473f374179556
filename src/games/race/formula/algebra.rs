//! The chances as ratios of polynomials, by Bareiss's fraction-free elimination.

use thiserror::Error;

use super::CoinRace;
use crate::exact::{Polynomial, Root, fraction};

/// A race between two players, solved for every `p` at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub wins: [Ratio; 2],
    pub tie: Ratio,
    pub even: Even,
}

/// A chance in lowest terms, with a denominator that is positive for `0 < p < 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ratio {
    pub numerator: Polynomial,
    pub denominator: Polynomial,
}

/// Where both players have the same chance to win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Even {
    Everywhere,
    /// At these values of `p`, in order, and no others. There may be none.
    At(Vec<Root>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum FormulaError {
    #[error("a formula is for two players, not {asked}")]
    NotTwoPlayers { asked: usize },
    #[error("a pattern of {asked} is longer than {limit}")]
    TooLong { asked: usize, limit: usize },
}

impl Formula {
    pub const LONGEST_PATTERN: usize = 20;
}

impl Ratio {
    /// The denominator must have no root between 0 and 1.
    fn new(numerator: &Polynomial, denominator: &Polynomial) -> Self {
        let mut common = numerator.gcd(denominator);
        if common.sign_at(&fraction(1, 2)) != denominator.sign_at(&fraction(1, 2)) {
            common = -&common;
        }
        Self {
            numerator: numerator.divide_exactly(&common),
            denominator: denominator.divide_exactly(&common),
        }
    }
}

impl CoinRace {
    pub fn formula(&self) -> Result<Formula, FormulaError> {
        self.check_formula()?;
        let (numerators, denominator) = self.solve();
        let [first, second, tie] =
            [0, 1, 2].map(|outcome| Ratio::new(&numerators[outcome], &denominator));
        let edge = &numerators[0] - &numerators[1];
        let even =
            if edge.is_zero() { Even::Everywhere } else { Even::At(edge.roots_in_unit_interval()) };
        Ok(Formula { wins: [first, second], tie, even })
    }

    fn check_formula(&self) -> Result<(), FormulaError> {
        let limit = Formula::LONGEST_PATTERN;
        if self.players != 2 {
            Err(FormulaError::NotTwoPlayers { asked: self.players })
        } else if self.longest_pattern > limit {
            Err(FormulaError::TooLong { asked: self.longest_pattern, limit })
        } else {
            Ok(())
        }
    }

    /// The chance of each outcome from the start, over one denominator.
    fn solve(&self) -> (Vec<Polynomial>, Polynomial) {
        let mut rows = self.equations();
        let mut pivot = Polynomial::new([1]);
        let mut exits = Vec::new();
        while let Some(row) = rows.pop() {
            let node = self.start() + rows.len();
            let previous = pivot;
            // Only a position from which no game ends has no pivot. All its chances are zero,
            // which is what its row says once it is given one.
            pivot = if row[node].is_zero() { previous.clone() } else { row[node].clone() };
            exits = row;
            exits.truncate(node);
            for row in &mut rows {
                let eliminate = |(entry, exit): (&Polynomial, &Polynomial)| {
                    (&(entry * &pivot) - &(&row[node] * exit)).divide_exactly(&previous)
                };
                *row = row.iter().zip(&exits).map(eliminate).collect();
            }
        }
        (exits, -&pivot)
    }

    /// For each position, the factor of each node in `p·heads + (1 - p)·tails - itself = 0`.
    fn equations(&self) -> Vec<Vec<Polynomial>> {
        let nodes = self.start() + self.positions.len();
        let equations = (self.start()..).zip(&self.positions).map(|(itself, position)| {
            let [heads, tails] = position.next;
            let mut row = vec![Polynomial::default(); nodes];
            for (node, factor) in [(heads, [0, 1]), (tails, [1, -1]), (itself, [-1, 0])] {
                row[node] = &row[node] + &Polynomial::new(factor);
            }
            row
        });
        equations.collect()
    }
}
