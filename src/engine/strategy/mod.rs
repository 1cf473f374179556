//! Best play, by one player or by two who oppose each other.
//!
//! [`induction`] goes back through the components of the graph, with [`exact`] worths if the budget
//! allows, and else with [`bounded`] ones. A component with a cycle becomes an [`arena`], in which
//! a [`policy`] is found in [`floats`] and then checked.

mod arena;
mod bounded;
mod equations;
mod exact;
mod floats;
mod induction;
mod ledger;
mod policy;
#[cfg(test)]
mod tests;

use num_traits::{One, Zero};

use super::{Graph, Midgame, Payoffs, Target, Turn, Unsolved, Value, Values};
use crate::exact::{Budget, Fraction, TooLarge};
use bounded::BoundedWorths;
use exact::ExactWorths;
use induction::{Contest, Findings, Prospect};

/// Who makes the choices of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Players {
    /// [The first](super::Side::First) alone. Only strategies that surely end the game count.
    One,
    /// A game that never ends is worth `endless`, whatever rewards it has earned.
    Two { endless: Fraction },
}

/// The best option of every choice, and what every state is then worth.
///
/// Of equal options it takes the first, unless the game would then never end, or a player who is
/// ahead could be led round for ever. Where worths are only bounded, options that they cannot tell
/// apart count as equal.
pub struct Strategy {
    findings: Findings,
    worths: Worths,
}

enum Worths {
    Exact(ExactWorths),
    Bounded(BoundedWorths),
}

impl Strategy {
    /// With exact worths or not at all.
    pub(super) fn exact(
        graph: &Graph,
        payoffs: &Payoffs,
        players: &Players,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        Self::exact_in(&Contest::new(graph, payoffs, players, budget)?, budget)
    }

    /// With exact worths if those leave enough of the budget to fall back on bounds.
    pub(super) fn best(
        graph: &Graph,
        payoffs: &Payoffs,
        players: &Players,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let contest = Contest::new(graph, payoffs, players, budget)?;
        let spare = (budget.left() - BoundedWorths::cost(&contest)).max(budget.left() / 4.0);
        match budget.within(spare, |budget| Self::exact_in(&contest, budget)) {
            Err(Unsolved::TooLarge(_)) => Self::bounded_in(&contest, budget),
            solved => solved,
        }
    }

    fn exact_in(contest: &Contest, budget: &mut Budget) -> Result<Self, Unsolved> {
        let (worths, findings) = ExactWorths::find(contest, budget)?;
        Ok(Self { findings, worths: Worths::Exact(worths) })
    }

    fn bounded_in(contest: &Contest, budget: &mut Budget) -> Result<Self, Unsolved> {
        let (worths, findings) = BoundedWorths::find(contest, budget)?;
        Ok(Self { findings, worths: Worths::Bounded(worths) })
    }

    /// The place of the option that is taken, among the transitions of a choice. Where a lone
    /// player can gain without limit, or cannot end the game, none is best, and this is the first.
    pub fn option(&self, choice: usize) -> usize {
        self.findings.options[choice] as usize
    }

    pub(super) fn best_options(&self, graph: &Graph, choice: usize) -> Option<Vec<usize>> {
        let Turn::Player(side) = graph.turn(choice) else { return None };
        let is_finite = |state: usize| self.findings.prospects[state] < Prospect::Infinite;
        if !is_finite(choice) {
            return None;
        }
        let options = graph.transitions(choice).enumerate();
        let options = options.filter(|(_, way)| way.target.state().is_none_or(is_finite));
        match &self.worths {
            Worths::Exact(worths) => {
                let best = options.filter(|&(_, way)| worths.keeps_value(choice, way));
                Some(best.map(|(place, _)| place).collect())
            }
            Worths::Bounded(worths) => worths.best_options(side, options),
        }
    }

    /// Every game counts, since endless play has a worth if it can happen.
    pub(super) fn values(&self, from: Midgame, budget: &mut Budget) -> Result<Values, Unsolved> {
        let mean = Some(self.mean(from, budget)?);
        Ok(Values { never: Fraction::zero().into(), counted: Fraction::one().into(), mean })
    }

    fn mean(&self, from: Midgame, budget: &mut Budget) -> Result<Value, Unsolved> {
        let target = Target::State(from.state);
        match (self.findings.prospects[from.state], &self.worths) {
            (Prospect::Doomed, _) => Err(Unsolved::NeverEnds),
            (Prospect::Unreached, _) => Err(Unsolved::NoValue),
            (Prospect::Infinite, _) => Ok(Value::Infinite),
            (_, Worths::Exact(worths)) => {
                let (numerator, denominator) = worths.terms(target, from.reward);
                Ok(budget.reduce(numerator, denominator.clone())?.into())
            }
            (_, Worths::Bounded(worths)) => {
                Ok(Value::proved(worths.of(target, from.reward)).ok_or(TooLarge::Precision)?)
            }
        }
    }
}
