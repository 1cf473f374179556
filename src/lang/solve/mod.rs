//! From rules to their answers: compile, explore, find the best play, and read off each figure.

mod figures;
mod follower;
mod refusal;
mod search;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use self::figures::Figures;
#[cfg(test)]
pub use self::figures::QuestionAnswer;
pub use self::figures::{Answers, Figure};
pub use self::follower::{Follower, Stake, Worth};
pub use self::refusal::{Happening, Refused};
pub use self::search::Headway;
use self::search::solve_script;
use super::datum::Datum;
use super::machine::{Ending, Machine, Position};
use super::program::Event;
use super::reduce::Spared;
use super::rules::Rules;
use super::script::{Expr, Script};
use super::simulate::RulesSimulator;
use crate::engine::{Explored, Game, Graph, Payoffs, Solution, Target, Turn, Value};
use crate::exact::{Budget, Fraction};

/// What one game may take in all, in rough milliseconds.
pub const MOST_MILLISECONDS: f64 = 20_000.0;
/// The memory that its states and moves may fill. Solving them takes about as much again.
pub const MOST_BYTES: u32 = 160 << 20;

/// A game that has been solved as far as it can be.
pub struct SolvedRules {
    pub machine: Rc<Machine>,
    pub answers: Answers,
    /// `None` if the game was too large to explore.
    pub explored: Option<Explored<Position, Ending>>,
    figures: Option<Figures>,
}

pub fn full_budget() -> Budget {
    Budget::new(MOST_MILLISECONDS)
}

/// Solves the game with these values for its settings.
pub fn solve(
    rules: &Rules,
    settings: &[Fraction],
    budget: &mut Budget,
    on_progress: &dyn Fn(Headway),
) -> Result<SolvedRules, Refused> {
    let script = rules.lower(settings)?;
    let parts = rules.questions.len() + usize::from(rules.can_be_won);
    if parts == 1 || rules.has_choices {
        return solve_script(rules, &script, Spared::Nothing, budget, on_progress);
    }
    let together =
        |budget: &mut Budget| solve_script(rules, &script, Spared::Nothing, budget, on_progress);
    let mut solved = budget.within(0.75 * budget.left(), together)?;
    if solved.explored.as_ref().is_none_or(|explored| explored.graph.frontier().is_some()) {
        solve_apart(rules, &script, &mut solved.answers, budget);
    }
    Ok(solved)
}

/// Tries each figure that is still unknown by itself, since one question may need endless states
/// where another needs few.
fn solve_apart(rules: &Rules, script: &Script, answers: &mut Answers, budget: &mut Budget) {
    let mut alone = |asked: Option<usize>| {
        let mut script = script.clone();
        for (place, question) in script.questions.iter_mut().enumerate() {
            if Some(place) != asked {
                *question = Expr::constant(true, question.span);
            }
        }
        let solved = budget.within(budget.left() / 2.0, |budget| {
            solve_script(rules, &script, Spared::Nothing, budget, &|_| {})
        });
        solved.ok().map(|solved| solved.answers)
    };
    if answers.wins.iter().any(Result::is_err)
        && let Some(Answers { wins, tie, never, counted, .. }) =
            alone(None).filter(Answers::is_complete)
    {
        (answers.wins, answers.tie, answers.never, answers.counted) = (wins, tie, never, counted);
    }
    for (place, answer) in answers.questions.iter_mut().enumerate() {
        if !matches!(answer.mean, Some(Ok(Value::Exact(_))))
            && let Some(own) = alone(Some(place)).map(|mut own| own.questions.swap_remove(place))
            && matches!(own.mean, Some(Ok(_)))
        {
            *answer = own;
        }
    }
}

impl SolvedRules {
    fn new(
        rules: &Rules,
        machine: Rc<Machine>,
        explored: Explored<Position, Ending>,
        budget: &mut Budget,
    ) -> Result<Self, Refused> {
        let (figures, mut answers) =
            Figures::new(rules, &machine, &explored.graph, &explored.outcomes, budget)?;
        answers.best_moves = best_first_moves(&machine, &explored, &figures);
        Ok(Self { machine, answers, explored: Some(explored), figures: Some(figures) })
    }

    /// How many states were stored. Two that mirror each other count once.
    pub fn states(&self) -> Option<usize> {
        Some(self.explored.as_ref()?.states.len())
    }

    /// The graph with its strategy, if the game has choices and its best play is known.
    pub fn best_play(&self) -> Option<&Solution> {
        self.figures.as_ref()?.best_play()
    }

    /// The Markov chain that games follow, with a question's rewards, and what its outcomes are
    /// worth to that question.
    pub fn chain_for(&self, question: usize) -> Option<(&Graph, &Payoffs)> {
        self.figures.as_ref()?.chain_for(question)
    }

    /// The variance of a question that asks for a number, where that is known to have a mean.
    pub fn variance(&self, question: usize, budget: &mut Budget) -> Option<Figure> {
        let answer = &self.answers.questions[question];
        if answer.is_chance || !matches!(answer.mean, Some(Ok(_))) {
            return None;
        }
        self.figures.as_ref()?.variance(question, budget)
    }

    /// One who plays the game, by the best strategy. `None` if it has choices and that is not known.
    pub fn simulator(self: &Rc<Self>) -> Option<RulesSimulator> {
        let mut simulator = RulesSimulator::new(Rc::clone(&self.machine));
        let chain = self.figures.as_ref().and_then(Figures::chain);
        if self.explored.as_ref().map_or_else(
            || self.machine.program.has_choices(),
            |explored| explored.graph.has_choices(),
        ) {
            chain?;
            let solved = Rc::clone(self);
            simulator = simulator.choosing(move |position| solved.option_at(position).unwrap_or(0));
        }
        Some(match (chain, &self.explored) {
            (Some(chain), Some(explored)) if chain.frontier().is_none() => {
                simulator.with_chain(chain, explored.outcomes.iter())
            }
            _ => simulator,
        })
    }

    /// The place of the option that best play takes.
    fn option_at(&self, position: &Position) -> Option<usize> {
        let state = self.explored.as_ref()?.number(&*self.machine, position.clone())?;
        Some(self.best_play()?.strategy.as_ref()?.option(state))
    }
}

/// The best options of the first decision, if no chance comes before it and they are certain.
fn best_first_moves(
    machine: &Machine,
    explored: &Explored<Position, Ending>,
    figures: &Figures,
) -> Vec<String> {
    let mut state = 0;
    if matches!(machine.pause(explored.state(0)).event, Event::Start)
        && let Some(Target::State(first)) = explored.graph.targets(0).next()
    {
        state = first;
    }
    let Some(best_play) =
        figures.best_play().filter(|_| explored.graph.turn(state) != Turn::Chance)
    else {
        return Vec::new();
    };
    let options = options(machine, explored.state(state));
    best_play
        .best_options(state)
        .into_iter()
        .flatten()
        .map(|place| options[place].plain())
        .collect()
}

fn options(machine: &Machine, position: &Position) -> Vec<Datum> {
    machine.moves(position).filter_map(|(option, _)| option.value().cloned()).collect()
}
