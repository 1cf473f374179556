//! A Markov chain whose weights are polynomials in a chance `p`, solved for every `p` at once.

use std::collections::BTreeMap;

use super::{Explored, Explorer, Game, Graph, Target};
use crate::exact::{Budget, Fraction, Polynomial, RationalFunction, TooLarge, least_multiple};

/// Every weight must be positive for `0 < p < 1`. Then the same things can happen whatever `p` is,
/// so no pivot or denominator is ever zero there.
pub(crate) struct ParametricChain {
    graph: Graph,
    /// For each state, those of its transitions.
    weights: Vec<Vec<Polynomial>>,
    /// In proportion to the chance of each outcome that can happen, or with `None` of never ending.
    ends: Vec<(Option<usize>, Polynomial)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Term {
    /// What an outcome is worth, or with `None` what is had without one.
    Known(Option<usize>),
    Unknown(usize),
}

/// The factors of some terms that add up to zero.
#[derive(Default)]
struct Equation(BTreeMap<Term, Polynomial>);

impl ParametricChain {
    /// Gives up soon, since only a small graph can be solved in polynomials.
    pub fn explore<G: Game>(
        game: &G,
        budget: &mut Budget,
    ) -> Result<Explored<G::State, G::Outcome>, TooLarge> {
        /// The rough nanoseconds that it takes to make a polynomial of a move's weight.
        const WEIGHING: f64 = 3_000.0;
        let explorer = Explorer::new(game, game.start()).move_cost(WEIGHING);
        budget.within(budget.left() / 10.0, |budget| explorer.explore(budget))
    }

    /// Chance moves in every state, with the weights that `weigh` gives its transitions.
    pub fn new(
        graph: Graph,
        weigh: impl Fn(&Graph, usize) -> Vec<Polynomial>,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let weights = (0..graph.states()).map(|state| weigh(&graph, state)).collect();
        let can_end = graph.can_end();
        let mut chain = Self { graph, weights, ends: Vec::new() };
        let equations = chain.equations(0, |target| match target {
            Target::State(state) if can_end[state] => Some(Term::Unknown(state)),
            Target::State(_) => Some(Term::Known(None)),
            Target::Outcome(outcome) => Some(Term::Known(Some(outcome))),
        });
        for (term, factor) in eliminate(equations, budget)?.0 {
            if let Term::Known(end) = term {
                chain.ends.push((end, factor));
            }
        }
        Ok(chain)
    }

    /// The chance that an end is wanted, over the games for whose end `is_wanted` has an answer.
    pub fn chance(
        &self,
        is_wanted: impl Fn(Option<usize>) -> Option<bool>,
        budget: &mut Budget,
    ) -> Result<Option<RationalFunction>, TooLarge> {
        self.mean(|end| Some(Fraction::from_integer(u8::from(is_wanted(end)?).into())), budget)
    }

    /// The mean over the games whose end has a worth, if any has. `None` stands for never ending.
    pub fn mean(
        &self,
        worth: impl Fn(Option<usize>) -> Option<Fraction>,
        budget: &mut Budget,
    ) -> Result<Option<RationalFunction>, TooLarge> {
        let counted: Vec<_> =
            self.ends.iter().filter_map(|(end, weight)| Some((worth(*end)?, weight))).collect();
        if counted.is_empty() {
            return Ok(None);
        }
        let scale = least_multiple(counted.iter().map(|(worth, _)| worth.denom()), budget)?;
        let (mut sum, mut total) = (Polynomial::default(), Polynomial::default());
        for (worth, weight) in counted {
            let worth = Polynomial::new([worth.numer() * (&scale / worth.denom())]);
            sum = &sum + &weight.times(&worth, budget)?;
            total = &total + weight;
        }
        RationalFunction::new(&sum, &total.times(&Polynomial::new([scale]), budget)?, budget)
            .map(Some)
    }

    /// The mean of what the rewards earn, over the games whose outcome counts. Some game's must.
    ///
    /// A move earns as often as its game goes on to count, so each state has a second unknown for
    /// that chance, unless it is plainly 0 or 1.
    pub fn mean_reward(
        &self,
        earning: impl Fn(i64) -> i64,
        counts: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<RationalFunction, TooLarge> {
        let (graph, states) = (&self.graph, self.graph.states());
        let can_count =
            graph.can_reach(|target| matches!(target, Target::Outcome(end) if counts(end)));
        let is_hopeful = |target| match target {
            Target::State(state) => can_count[state],
            Target::Outcome(outcome) => counts(outcome),
        };
        let can_fail = graph.can_reach(|target| !is_hopeful(target));
        let chance_to_count = |target| match target {
            _ if !is_hopeful(target) => None,
            Target::State(state) if can_fail[state] => Some(Term::Unknown(states + state)),
            _ => Some(Term::Known(None)),
        };
        let mut equations = self.equations(0, |target| {
            target.state().filter(|&state| can_count[state]).map(Term::Unknown)
        });
        for (state, equation) in equations.iter_mut().enumerate() {
            for (way, weight) in graph.transitions(state).zip(&self.weights[state]) {
                let earned = Polynomial::new([earning(way.reward)]);
                equation.add(chance_to_count(way.target), &weight.times(&earned, budget)?);
            }
        }
        equations.extend(self.equations(states, chance_to_count));
        let mut last = eliminate(equations, budget)?;
        let (earned, scale) = (last.take(Term::Known(None)), -&last.take(Term::Unknown(0)));
        let counted = self.chance(|end| Some(end.is_some_and(&counts)), budget)?;
        let counted = counted.expect("no game is left out");
        RationalFunction::new(&earned, &scale, budget)?.over(&counted, budget)
    }

    /// For each state, that its unknown is the mean of what follows. They are numbered from `first`.
    fn equations(&self, first: usize, term: impl Fn(Target) -> Option<Term>) -> Vec<Equation> {
        let equation = |state: usize| {
            let mut equation = Equation::default();
            for (target, weight) in self.graph.targets(state).zip(&self.weights[state]) {
                equation.add(term(target), weight);
                equation.add(Some(Term::Unknown(first + state)), &-weight);
            }
            equation
        };
        (0..self.graph.states()).map(equation).collect()
    }
}

impl Equation {
    fn add(&mut self, term: Option<Term>, factor: &Polynomial) {
        if let Some(term) = term.filter(|_| !factor.is_zero()) {
            let sum = self.0.entry(term).or_default();
            *sum = &*sum + factor;
        }
    }

    fn take(&mut self, term: Term) -> Polynomial {
        self.0.remove(&term).unwrap_or_default()
    }

    fn map(
        &mut self,
        mut change: impl FnMut(&Polynomial) -> Result<Polynomial, TooLarge>,
    ) -> Result<(), TooLarge> {
        self.0.values_mut().try_for_each(|factor| change(factor).map(|changed| *factor = changed))
    }
}

/// The first equation, with no unknown left but the first, by Bareiss's fraction-free elimination.
///
/// A step only scales the equations that lack its unknown, so that is put off: each keeps the pivot
/// of the step that last changed it, and is divided by that when it is next needed.
fn eliminate(equations: Vec<Equation>, budget: &mut Budget) -> Result<Equation, TooLarge> {
    // Each step looks through all the other equations.
    budget.spend(30.0 * (equations.len() as f64).powi(2))?;
    let mut latest = Polynomial::new([1]);
    let mut rows: Vec<_> = equations.into_iter().map(|row| (row, latest.clone())).collect();
    for place in (1..rows.len()).rev() {
        let ((mut solved, divisor), unknown) = (rows.remove(place), Term::Unknown(place));
        if !rows.iter().any(|(row, _)| row.0.contains_key(&unknown)) {
            continue;
        }
        if divisor != latest {
            solved.map(|factor| factor.times(&latest, budget)?.divide_exactly(&divisor, budget))?;
        }
        latest = -&solved.take(unknown);
        for (row, divisor) in &mut rows {
            let Some(multiple) = row.0.remove(&unknown) else { continue };
            row.map(|factor| factor.times(&latest, budget))?;
            for (&term, factor) in &solved.0 {
                row.add(Some(term), &factor.times(&multiple, budget)?);
            }
            row.map(|factor| factor.divide_exactly(divisor, budget))?;
            divisor.clone_from(&latest);
        }
    }
    Ok(rows.remove(0).0)
}
