//! Every figure of an explored game.

use indexmap::IndexSet;
use num_traits::{One, Zero};
use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::engine::{Graph, Outlook, Payoff, Payoffs, Players, Solution, Unsolved, Value};
use crate::exact::{Budget, Fraction, TooLarge, fraction};
use crate::lang::datum::Datum;
use crate::lang::machine::{Ending, Finish, Machine};
use crate::lang::rules::{Aim, Rules};
use crate::link::{Parsed, diagnose};

/// A value, or why there is none.
pub type Figure = Result<Value, Unsolved>;

/// With decisions, all of these are under the best strategy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answers {
    pub questions: Vec<QuestionAnswer>,
    /// Each player's chance, if the game can be won. These, `tie` and `never` are over the games
    /// that fail no `given`.
    pub wins: Vec<Figure>,
    pub tie: Figure,
    pub never: Figure,
    /// The chance that a game ends, and meets every `given`.
    pub counted: Figure,
    /// With two who play to win, the first's chance, where a tie counts half.
    pub value: Option<Figure>,
    /// The best options of the first decision, if no chance comes before it.
    pub best_moves: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionAnswer {
    /// Whether it asks about a condition, and not a number.
    pub is_chance: bool,
    /// `None` if no game counts. Under `minimise`, an infinite one is below every number.
    pub mean: Option<Figure>,
}

/// What was worked out on the way to the answers, for further questions.
pub struct Figures {
    best_play: Option<Solution>,
    /// The chain that games follow, with the machine's rewards.
    chain: Option<Graph>,
    /// How the chain ends, whatever is earned.
    outlook: Option<Outlook>,
    questions: Vec<Option<Worked>>,
}

/// One question's view of the chain.
struct Worked {
    chain: Graph,
    payoffs: Payoffs,
    /// `None` if it earns nothing, and so can share.
    outlook: Option<Outlook>,
}

/// An explored game, and the rules that it came from.
struct Solver<'a> {
    rules: &'a Rules,
    machine: &'a Machine,
    graph: &'a Graph,
    endings: &'a IndexSet<Ending, FxBuildHasher>,
}

impl Answers {
    /// For a game of which nothing is known but, perhaps, one way to finish.
    pub(super) fn unsolved(rules: &Rules, finish: Option<&Finish>, why: Unsolved) -> Self {
        let question = |place: usize| QuestionAnswer {
            is_chance: finish
                .is_some_and(|finish| matches!(finish.answers[place], Datum::Truth(_))),
            mean: Some(Err(why)),
        };
        let plays_to_win = rules.has_choices && rules.seats() == 2 && aim(rules).is_none();
        Self {
            questions: (0..rules.questions.len()).map(question).collect(),
            wins: vec![Err(why); if rules.can_be_won { rules.seats() } else { 0 }],
            tie: Err(why),
            never: Err(why),
            counted: Err(why),
            value: plays_to_win.then_some(Err(why)),
            best_moves: Vec::new(),
        }
    }

    /// Whether each player's chance and each question is answered, or has no games.
    pub(super) fn is_complete(&self) -> bool {
        self.questions.iter().flat_map(|answer| &answer.mean).chain(&self.wins).all(Result::is_ok)
    }

    /// Whether every chance that was asked for is known.
    pub(super) fn has_every_chance(&self) -> bool {
        let asked = self.questions.iter().filter(|answer| answer.is_chance);
        asked.flat_map(|answer| &answer.mean).chain(&self.wins).all(Result::is_ok)
    }
}

/// The place of the question that decisions aim at, unless they aim to win.
pub(super) fn aim(rules: &Rules) -> Option<usize> {
    rules.questions.iter().position(|question| question.aim != Aim::Find)
}

impl Figures {
    pub fn new(
        rules: &Rules,
        machine: &Machine,
        graph: &Graph,
        endings: &IndexSet<Ending, FxBuildHasher>,
        budget: &mut Budget,
    ) -> Parsed<(Self, Answers)> {
        let solver = Solver { rules, machine, graph, endings };
        solver.check_kinds()?;
        let unsolved = |why: Unsolved| Answers::unsolved(rules, solver.finishes().next(), why);
        let questions = rules.questions.iter().map(|_| None).collect();
        let mut figures = Self { best_play: None, chain: None, outlook: None, questions };
        let mut best = None;
        if graph.has_choices() {
            let best_play = match solver.best_play(budget) {
                Ok(best_play) => best_play,
                Err(why) => return Ok((figures, unsolved(why))),
            };
            best.clone_from(&best_play.values.mean);
            if best != Some(Value::Infinite) {
                let strategy = best_play.strategy.as_ref();
                figures.chain = strategy.map(|best| graph.played_by(|choice| best.option(choice)));
                figures.best_play = Some(best_play);
            }
        } else {
            figures.chain = Some(graph.clone());
        }
        let mut answers = unsolved(Unsolved::NoBestPlay);
        if let Err(why) = figures.read_chain(&solver, best.as_ref(), &mut answers, budget) {
            answers = unsolved(why);
        }
        solver.note_best(best, &mut answers);
        Ok((figures, answers))
    }

    fn read_chain(
        &mut self,
        solver: &Solver,
        best: Option<&Value>,
        answers: &mut Answers,
        budget: &mut Budget,
    ) -> Result<(), Unsolved> {
        let chain = self.chain.as_ref().ok_or(Unsolved::NoBestPlay)?;
        let earners = (0..self.questions.len()).filter(|&question| solver.earns(question)).count();
        // Each solve may need its share for an exact try.
        let share = budget.left() / (1 + earners) as f64;
        // If the value of the game has no short fraction, neither have the figures of its strategy.
        let is_proved = matches!(best, Some(Value::Proved(_)));
        let solve = if is_proved { Outlook::within_bounds } else { Outlook::new };
        let outlook = budget.within(share, |budget| solve(&chain.map_rewards(|_| 0), 0, budget))?;
        solver.read_results(&outlook, answers, budget);
        for (place, answer) in answers.questions.iter_mut().enumerate() {
            let is_known = best.is_some() && aim(solver.rules) == Some(place);
            let mean = solver.worked(chain, place, budget).and_then(|mut worked| {
                let mean = if is_known {
                    Ok(None)
                } else if answer.is_chance {
                    let holds = |outcome| {
                        solver
                            .finish(outcome)
                            .is_some_and(|finish| finish.answers[place] == true.into())
                    };
                    outlook.chance_given(holds, |outcome| solver.finish(outcome).is_some(), budget)
                } else if solver.earns(place) {
                    let own = budget.within(share, |budget| solve(&worked.chain, 2, budget))?;
                    worked.outlook.insert(own).mean(&worked.payoffs, budget)
                } else {
                    outlook.mean(&worked.payoffs, budget)
                };
                self.questions[place] = Some(worked);
                mean
            });
            answer.mean = mean.transpose();
        }
        self.outlook = Some(outlook);
        Ok(())
    }

    pub fn best_play(&self) -> Option<&Solution> {
        self.best_play.as_ref()
    }

    pub fn chain(&self) -> Option<&Graph> {
        self.chain.as_ref()
    }

    pub fn chain_for(&self, question: usize) -> Option<(&Graph, &Payoffs)> {
        self.questions[question].as_ref().map(|worked| (&worked.chain, &worked.payoffs))
    }

    pub fn variance(&self, question: usize, budget: &mut Budget) -> Option<Figure> {
        let Worked { chain, payoffs, outlook } = self.questions[question].as_ref()?;
        let variance = match outlook {
            Some(outlook) => outlook.variance(payoffs, budget),
            None if payoffs.has_rewards() => Outlook::new(chain, 2, budget)
                .map_err(Unsolved::from)
                .and_then(|outlook| outlook.variance(payoffs, budget)),
            None => self.outlook.as_ref()?.variance(payoffs, budget),
        };
        variance.transpose()
    }
}

impl Solver<'_> {
    fn finish(&self, outcome: usize) -> Option<&Finish> {
        match &self.endings[outcome] {
            Ending::Over(finish) => Some(finish),
            Ending::Excluded | Ending::Fault(_) => None,
        }
    }

    fn finishes(&self) -> impl Iterator<Item = &Finish> {
        (0..self.endings.len()).filter_map(|outcome| self.finish(outcome))
    }

    fn earns(&self, question: usize) -> bool {
        self.machine.program.earns(question)
    }

    /// A question must not be a condition in one game and a number in another.
    fn check_kinds(&self) -> Parsed<()> {
        for (place, question) in self.rules.questions.iter().enumerate() {
            let mut kinds = self.finishes().map(|finish| finish.answers[place].kind());
            if let Some(first) = kinds.next()
                && kinds.any(|kind| kind != first)
            {
                return Err(diagnose!(
                    "This is a number in some games, and a condition in others."
                )
                .at(question.span.range()));
            }
        }
        Ok(())
    }

    fn best_play(&self, budget: &mut Budget) -> Result<Solution, Unsolved> {
        let is_alone = self.rules.seats() == 1;
        let (worked, endless) = if let Some(place) = aim(self.rules) {
            let sign = if self.rules.questions[place].aim == Aim::Minimise { -1 } else { 1 };
            (self.signed(self.graph, place, sign, budget)?, Fraction::zero())
        } else {
            let tie = if is_alone { Fraction::zero() } else { fraction(1, 2) };
            let worth = |finish: &Finish| match finish.winner {
                0 => tie.clone(),
                1 => Fraction::one(),
                _ => Fraction::zero(),
            };
            let payoffs = self.payoffs(worth, Fraction::zero(), budget)?;
            (Worked { chain: self.graph.map_rewards(|_| 0), payoffs, outlook: None }, tie)
        };
        let players = if is_alone { Players::One } else { Players::Two { endless } };
        // The figures of the strategy are still to be found.
        budget.within(0.75 * budget.left(), |budget| {
            Solution::with_best_play(worked.chain, worked.payoffs, &players, budget)
        })
    }

    fn worked(
        &self,
        chain: &Graph,
        question: usize,
        budget: &mut Budget,
    ) -> Result<Worked, Unsolved> {
        self.signed(chain, question, 1, budget)
    }

    /// A graph with a question's earnings as its rewards, in their largest common unit.
    fn signed(
        &self,
        graph: &Graph,
        question: usize,
        sign: i64,
        budget: &mut Budget,
    ) -> Result<Worked, Unsolved> {
        let (rewards, unit) = self.machine.earnings_in_units(question, budget)?;
        let per_reward = if sign < 0 { -unit } else { unit };
        let worth = |finish: &Finish| {
            let worth = finish.worth(question);
            if sign < 0 { -worth } else { worth }
        };
        let payoffs = self.payoffs(worth, per_reward, budget)?;
        Ok(Worked {
            chain: graph.map_rewards(|reward| rewards[reward as usize]),
            payoffs,
            outlook: None,
        })
    }

    fn payoffs(
        &self,
        worth: impl Fn(&Finish) -> Fraction,
        per_reward: Fraction,
        budget: &mut Budget,
    ) -> Result<Payoffs, TooLarge> {
        let payoff = |outcome| {
            self.finish(outcome).map_or(Payoff::Excluded, |finish| Payoff::Worth(worth(finish)))
        };
        Payoffs::new((0..self.endings.len()).map(payoff).collect(), per_reward, budget)
    }

    /// Who wins, and how often the game ends and counts.
    fn read_results(&self, outlook: &Outlook, answers: &mut Answers, budget: &mut Budget) {
        let counts = |outcome| self.finish(outcome).is_some();
        let mut chance_of = |winner: Option<usize>| {
            let is_wanted = |outcome: Option<usize>| match outcome {
                Some(outcome) => {
                    winner.is_some() && self.finish(outcome).map(|finish| finish.winner) == winner
                }
                None => winner.is_none(),
            };
            outlook
                .chance_unless(is_wanted, |outcome| !counts(outcome), budget)?
                .ok_or(Unsolved::NoGames)
        };
        for (winner, chance) in (1..).zip(&mut answers.wins) {
            *chance = chance_of(Some(winner));
        }
        (answers.tie, answers.never) = (chance_of(Some(0)), chance_of(None));
        answers.counted = outlook.chance(counts, budget);
    }

    /// Puts the value of the game in its place among the answers.
    fn note_best(&self, best: Option<Value>, answers: &mut Answers) {
        match (best, aim(self.rules)) {
            (Some(best), Some(place)) => {
                let is_least = self.rules.questions[place].aim == Aim::Minimise;
                answers.questions[place].mean =
                    Some(Ok(if is_least { best.negated() } else { best }));
            }
            (Some(best), None) if self.rules.seats() == 1 => answers.wins = vec![Ok(best)],
            (Some(best), None) => answers.value = Some(Ok(best)),
            // With no choice to be met, the players' chances say all.
            (None, _) if !self.graph.has_choices() => answers.value = None,
            (None, _) => {}
        }
    }
}
