//! Best play, by one player or by two who oppose each other.
//!
//! [`induction`] goes back through the components of the graph, with [`exact`] worths or with
//! [`bounded`] ones. A component with a cycle becomes an [`arena`], in which
//! a [`policy`] is found in [`floats`] and then checked.

mod arena;
mod bounded;
mod contest;
mod equations;
mod exact;
mod floats;
mod induction;
mod ledger;
mod policy;
#[cfg(test)]
mod tests;

use num_traits::{One, Zero};

use super::{Graph, Midgame, Payoffs, Target, Transition, Turn, Unsolved, Value, Values};
use crate::exact::{Budget, Fraction, Interval, TooLarge, fraction};
use bounded::BoundedWorths;
use contest::{Contest, Hints};
use exact::ExactWorths;
use induction::{Findings, Prospect};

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
    /// Of all states, or else of those that best play can reach, or of none.
    exact: Option<ExactWorths>,
    /// Of all states, unless all have exact worths.
    bounds: Option<BoundedWorths>,
}

impl Strategy {
    /// With exact worths as far as they are affordable, and bounds on the others.
    pub(super) fn best(
        graph: &Graph,
        payoffs: &Payoffs,
        players: &Players,
        budget: &mut Budget,
    ) -> Result<Self, Unsolved> {
        let contest = Contest::new(graph, payoffs, players, budget)?;
        let allowance = Self::first_allowance(&contest, budget);
        match budget.within(allowance, |budget| Self::exact_in(&contest, budget)) {
            Err(Unsolved::TooLarge(_)) => {}
            solved => return solved,
        }
        match Self::bounded_in(&contest, budget) {
            Ok(bounded) => Ok(bounded.sharpened(&contest, budget)),
            Err(Unsolved::TooLarge(TooLarge::Precision)) => Self::exact_in(&contest, budget),
            refused => refused,
        }
    }

    /// What may be spent on the exact worths of all states. With two players, or with a long cycle,
    /// those that best play avoids soon make the common denominator huge.
    fn first_allowance(contest: &Contest, budget: &Budget) -> f64 {
        const A_GLANCE: f64 = 100e6;
        const LONG_CYCLE: usize = 2_000;
        let is_long = |states: &[u32]| contest.throws_of(states) > LONG_CYCLE;
        let most = 0.75 * budget.left();
        if contest.must_end() && !contest.components.iter().any(is_long) {
            return most;
        }
        most.min(A_GLANCE)
    }

    fn exact_in(contest: &Contest, budget: &mut Budget) -> Result<Self, Unsolved> {
        let (worths, findings) = ExactWorths::find(contest, budget)?;
        Ok(Self { findings, exact: Some(worths), bounds: None })
    }

    fn bounded_in(contest: &Contest, budget: &mut Budget) -> Result<Self, Unsolved> {
        let (worths, findings) = BoundedWorths::find(contest, budget)?;
        Ok(Self { findings, exact: None, bounds: Some(worths) })
    }

    /// Adds exact worths for the states that best play can reach, if that is soon done. The bounds
    /// rule out nearly every other option, and often leave few states with short fractions.
    fn sharpened(mut self, contest: &Contest, budget: &mut Budget) -> Self {
        const ALLOWANCE: f64 = 2_000e6;
        let Some(bounds) = self.bounds.as_ref().filter(|_| self.is_finite(Target::State(0))) else {
            return self;
        };
        let may_be_best = |choice, way: Transition| bounds.may_be_best(choice, way);
        let hints = Hints { may_be_best: &may_be_best, options: &self.findings.options };
        let narrowed = contest.narrowed(hints);
        let allowance = ALLOWANCE.min(budget.left() / 2.0);
        if let Ok((exact, found)) =
            budget.within(allowance, |budget| ExactWorths::find(&narrowed, budget))
        {
            for (state, option) in self.findings.options.iter_mut().enumerate() {
                if exact.knows(Target::State(state)) {
                    *option = found.options[state];
                }
            }
            self.exact = Some(exact);
        }
        self
    }

    fn is_finite(&self, target: Target) -> bool {
        target.state().is_none_or(|state| self.findings.prospects[state] < Prospect::Infinite)
    }

    /// The exact worths, if this state has one.
    fn exact_for(&self, state: usize) -> Option<&ExactWorths> {
        self.exact.as_ref().filter(|exact| exact.knows(Target::State(state)))
    }

    /// The place of the option that is taken, among the transitions of a choice. Where a lone
    /// player can gain without limit, or cannot end the game, none is best, and this is the first.
    pub fn option(&self, choice: usize) -> usize {
        self.findings.options[choice] as usize
    }

    pub(super) fn best_options(&self, graph: &Graph, choice: usize) -> Option<Vec<usize>> {
        if graph.turn(choice) == Turn::Chance || !self.is_finite(Target::State(choice)) {
            return None;
        }
        let options = graph.transitions(choice).enumerate();
        let Some(exact) = self.exact_for(choice) else {
            let options = options.filter(|(_, way)| self.is_finite(way.target));
            return self.bounds.as_ref()?.best_options(choice, options);
        };
        let best =
            options.filter(|&(_, way)| exact.knows(way.target) && exact.keeps_value(choice, way));
        Some(best.map(|(place, _)| place).collect())
    }

    /// What a state is worth, or a number less that, for a table of many: a long fraction is given
    /// by its first digits. `None` if it has no worth, or not one that is known so well.
    pub fn brief_worth(&self, state: usize, taken_from: Option<i8>) -> Option<Value> {
        const MOST_BITS: u64 = 128;
        let target = Some(Target::State(state)).filter(|&target| self.is_finite(target))?;
        let Some(exact) = self.exact_for(state) else {
            let bounds = self.bounds.as_ref()?.of(target, 0);
            return Value::proved(
                taken_from.map_or(bounds, |whole| Interval::point(whole.into()) - bounds),
            );
        };
        let (mut numerator, denominator) = exact.terms(target, 0);
        if let Some(whole) = taken_from {
            numerator = denominator * whole - numerator;
        }
        if denominator.bits() <= MOST_BITS || numerator == *denominator {
            return Some(fraction(numerator, denominator.clone()).into());
        }
        Value::proved(Interval::from(&Fraction::new_raw(numerator, denominator.clone())))
    }

    /// Every game counts, since endless play has a worth if it can happen.
    pub(super) fn values(&self, from: Midgame, budget: &mut Budget) -> Result<Values, Unsolved> {
        let mean = Some(self.mean(from, budget)?);
        Ok(Values { never: Fraction::zero().into(), counted: Fraction::one().into(), mean })
    }

    fn mean(&self, from: Midgame, budget: &mut Budget) -> Result<Value, Unsolved> {
        let target = Target::State(from.state);
        match self.findings.prospects[from.state] {
            Prospect::Finite | Prospect::MayLast => {}
            Prospect::Infinite => return Ok(Value::Infinite),
            Prospect::Doomed => return Err(Unsolved::NeverEnds),
            Prospect::Unreached => return Err(Unsolved::NoValue),
        }
        if let Some(exact) = self.exact_for(from.state) {
            let (numerator, denominator) = exact.terms(target, from.reward);
            return Ok(budget.reduce(numerator, denominator.clone())?.into());
        }
        let bounds = self.bounds.as_ref().map(|bounds| bounds.of(target, from.reward));
        Ok(bounds.and_then(Value::proved).ok_or(TooLarge::Precision)?)
    }
}
