//! Rules for other Rust programs: from their text to fractions.

use std::collections::BTreeMap;

use num_rational::BigRational;
use thiserror::Error;

use super::explain::why_unsolved;
use super::link::find_setting;
use super::place::{line_number, refusal_in_words};
use super::solved::SolvedSetup;
use crate::engine::Value;
use crate::lang::rules::Rules;
use crate::lang::solve::{Refused, full_budget};

/// What is known of one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    Exact(BigRational),
    /// It surely lies between these, which agree to about six digits.
    Proved {
        low: BigRational,
        high: BigRational,
    },
    /// Above every number or, for a question that is minimised, below.
    Infinite,
    /// It could not be found, for this reason.
    Unknown(String),
}

/// A mistake in rules or their settings. It displays in whole sentences, with its line and the
/// shortest game that reaches it.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{message}")]
pub struct RulesError {
    message: String,
    line: Option<usize>,
}

impl RulesError {
    /// The line at fault, counted from 1, if it is one line.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

/// Solves a game that is written as rules, with these of its settings changed. Each figure comes
/// under its name, such as `win-1` or `find-2`. A setting's range is not gone through.
///
/// ```
/// use penney_arcade::{BigRational, Figure, solve_rules};
///
/// let rules = "let dice = 1\nfind 6 in roll dice d6";
/// let figures = solve_rules(rules, &[("dice", BigRational::from_integer(4.into()))])?;
/// assert_eq!(figures["find-1"], Figure::Exact(BigRational::new(671.into(), 1296.into())));
///
/// let error = solve_rules("die = d6\nfind dye > 3", &[]).unwrap_err();
/// assert_eq!(error.line(), Some(2));
/// # Ok::<(), penney_arcade::RulesError>(())
/// ```
pub fn solve_rules(
    text: &str,
    settings: &[(&str, BigRational)],
) -> Result<BTreeMap<String, Figure>, RulesError> {
    solve_or_refuse(text, settings).map_err(|refused| RulesError {
        message: refusal_in_words(&refused, text),
        line: refused.diagnostic.span.map(|span| line_number(text, span.start)),
    })
}

fn solve_or_refuse(
    text: &str,
    settings: &[(&str, BigRational)],
) -> Result<BTreeMap<String, Figure>, Refused> {
    let rules = Rules::read(text)?;
    let mut values = rules.defaults();
    for (name, value) in settings {
        values[find_setting(&rules.settings, name)?] = value.reduced();
    }
    let figures = SolvedSetup::new(rules, &values, &mut full_budget(), &|_| {})?.figures;
    let typed = |found| match found {
        Ok(Value::Exact(value)) => Figure::Exact(value),
        Ok(Value::Proved(digits)) => {
            let (middle, unit) = (digits.fraction(), digits.unit());
            Figure::Proved { low: &middle - &unit, high: middle + unit }
        }
        Ok(Value::Infinite) => Figure::Infinite,
        Err(unsolved) => Figure::Unknown(why_unsolved(unsolved)),
    };
    Ok(figures.into_iter().map(|(asked, found)| (asked.name(), typed(found))).collect())
}
