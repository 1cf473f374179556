//! From rules to their answers: compile, explore, find the best play, and read off each figure.

mod figures;
mod refusal;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use self::figures::Figures;
pub use self::figures::{Answers, Figure, QuestionAnswer};
use self::refusal::play_some_games;
pub use self::refusal::{Happening, Refused};
use super::datum::Datum;
use super::fault::{Limit, Problem};
use super::machine::{Ending, Machine, Position};
use super::program::{Event, Program};
use super::reduce::{Spared, reduce, reduce_sparing};
use super::rules::Rules;
use super::simulate::RulesSimulator;
use crate::engine::{Explored, Explorer, Game, Graph, Payoffs, Side, Solution, Target, Turn};
use crate::exact::{Budget, Fraction, TooLarge};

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

/// A decision that best play can meet.
pub struct Choice {
    pub position: Position,
    /// From 1.
    pub player: usize,
    pub options: Vec<Datum>,
    /// The place of the option that is taken.
    pub taken: usize,
}

pub fn full_budget() -> Budget {
    Budget::new(MOST_MILLISECONDS)
}

/// Solves the game with these values for its settings. `on_progress` hears how many states have
/// been found.
pub fn solve(
    rules: &Rules,
    settings: &[Fraction],
    budget: &mut Budget,
    on_progress: &dyn Fn(usize),
) -> Result<SolvedRules, Refused> {
    let program = Rc::new(Program::new(reduce(rules.lower(settings)?)));
    let by_clock = |budget: &mut Budget| solve_by_clock(rules, &program, budget);
    if let Some(solved) = budget.within(budget.left() / 2.0, by_clock) {
        return Ok(solved);
    }
    let machine = Rc::new(Machine::new(program));
    let mut in_part = None;
    let why = match explore(rules, &machine, &mut in_part, budget, on_progress) {
        Err(too_large) => too_large,
        Ok(explored) => match explored.fault(&*machine) {
            None => return SolvedRules::new(rules, machine, explored, budget),
            // A limit may be met only by rare games, or only by listing every move.
            Some((_, Ending::Fault(fault)))
                if matches!(fault.problem, Problem::Beyond(_))
                    && fault.problem != Limit::Turns.into() =>
            {
                TooLarge::Work
            }
            Some((moves, _)) => {
                return Err(retold(rules, settings)
                    .unwrap_or_else(|| Refused::by_game(&machine, machine.real_game(moves))));
            }
        },
    };
    let finish = play_some_games(&machine)?;
    let answers = in_part.unwrap_or_else(|| Answers::unsolved(rules, finish.as_ref(), why.into()));
    Ok(SolvedRules { machine, answers, explored: None, figures: None })
}

/// Solves a long counted loop with its count kept out of the states. `None` if that leaves any figure
/// unknown, or meets a fault, whose game only the whole states can tell.
fn solve_by_clock(
    rules: &Rules,
    program: &Rc<Program>,
    budget: &mut Budget,
) -> Option<SolvedRules> {
    /// A shorter game keeps its count, so that its working can list an equation for each state.
    const FEWEST_ROUNDS: usize = 200;
    program.clock?;
    let machine = Rc::new(Machine::new(Rc::clone(program)).with_clock());
    let start = machine.start();
    if machine.rounds_left(&start)? < FEWEST_ROUNDS {
        return None;
    }
    let explored = machine.explore(explorer(&machine), &start, budget).ok()?;
    if explored.outcomes.iter().any(|ending| machine.is_fault(ending)) {
        return None;
    }
    let solved = SolvedRules::new(rules, machine, explored, budget).ok()?;
    let Answers { questions, wins, never, .. } = &solved.answers;
    let means = questions.iter().flat_map(|answer| &answer.mean);
    let is_known = means.chain(wins).chain([never]).all(Result::is_ok);
    is_known.then_some(solved)
}

fn explorer(machine: &Machine) -> Explorer<'_, Machine> {
    Explorer::new(machine, machine.start()).most_bytes(
        MOST_BYTES,
        Position::heap_bytes,
        Ending::heap_bytes,
    )
}

/// The shortest game to a fault in the throws that the rules name, where some were taken together.
fn retold(rules: &Rules, settings: &[Fraction]) -> Option<Refused> {
    const MOST_MILLISECONDS: f64 = 500.0;
    let script = reduce_sparing(rules.lower(settings).ok()?, Spared::Rounds);
    let machine = Machine::new(Rc::new(Program::new(script)));
    let explored =
        Explorer::new(&machine, machine.start()).explore(&mut Budget::new(MOST_MILLISECONDS));
    let (moves, _) = explored.ok()?.fault(&machine)?;
    Some(Refused::by_game(&machine, machine.real_game(moves)))
}

/// Explores every state, or enough of them to prove all that is asked. Where that also has a mean
/// in it, `in_part` is given the chances as soon as they are proved.
fn explore(
    rules: &Rules,
    machine: &Machine,
    in_part: &mut Option<Answers>,
    budget: &mut Budget,
    on_progress: &dyn Fn(usize),
) -> Result<Explored<Position, Ending>, TooLarge> {
    let explorer = explorer(machine).on_progress(on_progress);
    if machine.program.has_choices() {
        return explorer.explore(budget);
    }
    explorer.explore_in_rounds(budget, |graph, endings, budget| {
        if in_part.is_some() {
            return false;
        }
        let Ok((_, answers)) = Figures::new(rules, machine, graph, endings, budget) else {
            return true;
        };
        let is_proved = answers.has_every_chance();
        let is_enough = is_proved && answers.questions.iter().all(|answer| answer.is_chance);
        *in_part = is_proved.then_some(answers);
        is_enough
    })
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

    /// The first so many of the decisions that best play can meet, the earliest first.
    pub fn choices_met(&self, most: usize) -> Vec<Choice> {
        let (Some(explored), Some(best_play)) = (&self.explored, self.best_play()) else {
            return Vec::new();
        };
        let (mut met, mut choices) = (IndexSet::<usize, FxBuildHasher>::from_iter([0]), Vec::new());
        let mut visited = 0;
        while let Some(&state) = met.get_index(visited).filter(|_| choices.len() < most) {
            if let (Turn::Player(side), Some(strategy)) =
                (explored.graph.turn(state), &best_play.strategy)
            {
                let position = explored.state(state).clone();
                let (options, player) =
                    (options(&self.machine, &position), if side == Side::First { 1 } else { 2 });
                choices.push(Choice { position, player, options, taken: strategy.option(state) });
            }
            met.extend(best_play.chain().targets(state).filter_map(|target| match target {
                Target::State(next) => Some(next),
                Target::Outcome(_) => None,
            }));
            visited += 1;
        }
        choices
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
