//! A question that is explored and solved once, and then asked many things.

use num_traits::{ToPrimitive, Zero};

use super::compiled::payoff;
use super::{AskEnding, CompiledQuestion, Question, Standing, Stop};
use crate::chance::Symbol;
use crate::engine::{
    Distribution, Explored, Explorer, Game, Midgame, Outlook, Payoff, Payoffs, Players, Solution,
    Target, Turn, Unsolved, Value, Values,
};
use crate::exact::{Budget, Fraction, TooLarge};
use crate::lang::amount::Amount;
use crate::lang::cap::Cap;
use crate::lang::fault::Problem;
use crate::lang::machine::{Ending, Machine, Move, Position, Reading};
use crate::lang::reduce::Spared;

/// How much may be spent on a question, in rough milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    exploring: f64,
    solving: f64,
    /// Whether bounds will do. A small effort leaves that to a greater one, which may be exact.
    takes_bounds: bool,
}

impl Effort {
    /// What the page's own thread can spare.
    pub const GLANCE: Self = Self { exploring: 2.5, solving: 2.0, takes_bounds: false };
    /// For what is shown only of a small question.
    pub const BRIEF: Self = Self { exploring: 50.0, solving: 100.0, takes_bounds: false };
    /// An exact try leaves a tenth for bounds, and must still reach the longest run in 640 flips.
    pub const FULL: Self = Self { exploring: 2_500.0, solving: 4_600.0, takes_bounds: true };
    /// The effort for the variance, which is to be had whenever the mean is.
    const EXTRA: Self = Self { solving: 8.0 * Self::FULL.solving, ..Self::FULL };

    pub const MOST_STATES: usize = 200_000;
    pub const LARGEST_CYCLE: usize = 2_000;
    const MOST_BYTES: u32 = 160 << 20;

    /// The greater of the two small efforts that the budget covers.
    pub fn within(budget: &Budget) -> Option<Self> {
        let nanoseconds = |effort: &Self| 1e6 * (effort.exploring + effort.solving);
        [Self::BRIEF, Self::GLANCE]
            .into_iter()
            .find(|effort| budget.afford(nanoseconds(effort)).is_ok())
    }

    /// As much of the full effort as the budget covers.
    pub fn up_to(budget: &Budget) -> Self {
        let Self { exploring, solving, takes_bounds } = Self::FULL;
        let share = (budget.left() / (1e6 * (exploring + solving))).min(1.0);
        Self { exploring: share * exploring, solving: share * solving, takes_bounds }
    }

    fn for_solving(self) -> Budget {
        let budget = Budget::new(self.solving).with_largest_cycle(Self::LARGEST_CYCLE);
        if self.takes_bounds { budget } else { budget.without_bounds() }
    }
}

pub struct SolvedQuestion {
    pub game: CompiledQuestion,
    /// What the numbers of the solution's graph stand for. Its own rewards are the machine's.
    pub explored: Explored<Position, Ending>,
    /// What each outcome comes to, apart from the rewards on the way to it.
    pub endings: Vec<Payoff>,
    pub per_reward: Fraction,
    /// What had been earned where the graph begins.
    earned: Fraction,
    pub solution: Solution,
}

/// A chance that is proved from some of the states, whatever the others hold.
pub struct ProvedChance {
    /// Over the games that end and count.
    pub chance: Value,
    /// The chance that a game never ends, if that is proved too.
    pub never: Option<Value>,
}

impl Question {
    /// The values of a game that these draws have not ended. Only the rest of it is explored, so
    /// this may succeed where the whole question is too large.
    pub fn values_after(&self, draws: &[Symbol], effort: Effort) -> Result<Values, Unsolved> {
        Ok(SolvedQuestion::starting_with(self, draws, effort)?.solution.values)
    }

    /// For a question with too many states to solve, or endlessly many.
    pub fn prove_chance(&self) -> Option<ProvedChance> {
        if !self.is_chance() || self.stop == Stop::Best {
            return None;
        }
        // The unlikely games that are left out are the long ones, so the states must count the draws.
        let machine = Machine::new(self.compile().machine.program.clone());
        let (mut proved, budget) = (None, &mut Budget::new(Effort::FULL.exploring));
        let explored = explorer(&machine, machine.start()).explore_in_rounds(
            budget,
            |graph, endings, budget| {
                let outlook = Outlook::new(graph, 0, budget).ok();
                proved = outlook.and_then(|outlook| {
                    ProvedChance::of(&outlook, |outcome| &endings[outcome], budget)
                });
                proved.is_some()
            },
        );
        proved.filter(|_| explored.is_ok())
    }
}

impl ProvedChance {
    fn of<'a>(
        outlook: &Outlook,
        ending: impl Fn(usize) -> &'a Ending,
        budget: &mut Budget,
    ) -> Option<Self> {
        let worth = |outcome| payoff(ending(outcome), &Amount::ZERO);
        let holds = |outcome| worth(outcome) == AskEnding::Worth(true.into());
        let counts = |outcome| worth(outcome) != AskEnding::Excluded;
        let chance = outlook.chance_given(holds, counts, budget).ok()??;
        Some(Self { chance, never: outlook.never(budget).ok() })
    }
}

fn explorer(machine: &Machine, start: Position) -> Explorer<'_, Machine> {
    Explorer::new(machine, start).most_states(Effort::MOST_STATES).most_bytes(
        Effort::MOST_BYTES,
        Position::heap_bytes,
        Ending::heap_bytes,
    )
}

impl CompiledQuestion {
    /// Every state that can follow a game that is not over.
    pub fn explore(
        &self,
        from: &Standing,
        effort: Effort,
    ) -> Result<Explored<Position, Ending>, Unsolved> {
        #[cfg(test)]
        EXPLORATIONS.set(explorations() + 1);
        let (machine, start) = (&*self.machine, from.ahead.as_ref().ok_or(Unsolved::NoGames)?);
        let mut search = explorer(machine, start.clone());
        // A draw is followed twice if it may be the last, and it may be followed by two options.
        let mut moves_a_draw = if machine.rounds_left(start).is_some() { 2.0 } else { 1.0 };
        if machine.program.has_choices() {
            (search, moves_a_draw) = (search.without_merging(), 3.0);
        }
        let budget = &mut Budget::new(moves_a_draw * effort.exploring);
        let explored = machine.explore(search, start, budget)?;
        for ending in &explored.outcomes {
            match ending {
                Ending::Fault(fault) if matches!(fault.problem, Problem::Beyond(_)) => {
                    return Err(TooLarge::Work.into());
                }
                // Only solving tells whether some game meets a fault of the last draw.
                Ending::Fault(_) if !explored.graph.has_deadline() => {
                    return Err(Unsolved::NoValue);
                }
                _ => {}
            }
        }
        Ok(explored)
    }
}

impl SolvedQuestion {
    pub fn new(question: &Question, effort: Effort) -> Result<Self, Unsolved> {
        Self::starting_with(question, &[], effort)
    }

    fn starting_with(
        question: &Question,
        draws: &[Symbol],
        effort: Effort,
    ) -> Result<Self, Unsolved> {
        let solve = |spared| Self::of(question.compile_sparing(spared), draws, effort);
        match solve(Spared::Rounds) {
            // Sums of very unlike sizes have no common unit that fits a word.
            Err(Unsolved::TooLarge(TooLarge::Weights)) => solve(Spared::RoundsAndSums),
            solved => solved,
        }
    }

    fn of(game: CompiledQuestion, draws: &[Symbol], effort: Effort) -> Result<Self, Unsolved> {
        let (from, budget) = (game.replay(draws), &mut effort.for_solving());
        let explored = game.explore(&from, effort)?;
        let worth = |ending: &Ending| match payoff(ending, &from.earned) {
            Payoff::Worth(worth) => Payoff::Worth(worth.fraction()),
            Payoff::Excluded => Payoff::Excluded,
            Payoff::NoValue => Payoff::NoValue,
        };
        let endings: Vec<Payoff> = explored.outcomes.iter().map(worth).collect();
        let (rewards, per_reward) = game.machine.earnings_in_units(0, budget)?;
        let graph = explored.graph.map_rewards(|reward| rewards[reward as usize]);
        let payoffs = Payoffs::new(endings.clone(), per_reward.clone(), budget)?;
        let solution = if graph.has_choices() {
            Solution::with_best_play(graph, payoffs, &Players::One, budget)?
        } else {
            Solution::new(graph, payoffs, budget)?
        };
        if solution.values.mean == Some(Value::Infinite) {
            return Err(Unsolved::NoBestPlay);
        }
        Ok(Self { game, explored, endings, per_reward, earned: from.earned.fraction(), solution })
    }

    /// All that a state holds, apart from any clock.
    pub fn readings(&self, state: usize) -> Vec<Reading<'_>> {
        self.game.machine.readings(self.explored.state(state))
    }

    /// The name and any cap of each slot that does not hold the same in all of the first states.
    pub fn varying(&self) -> Vec<(&str, Option<&Cap>)> {
        /// The states are numbered outwards, so nearly every slot has changed by then.
        const MOST_STATES: usize = 2_000;
        let (start, states) = (self.readings(0), &self.explored.states);
        let mut varies = vec![states.len() > MOST_STATES; start.len()];
        let at_draws = states
            .iter()
            .take(MOST_STATES)
            .filter(|position| position.pause() == states[0].pause());
        for position in at_draws {
            let readings = self.game.machine.readings(position);
            for ((varies, first), reading) in varies.iter_mut().zip(&start).zip(readings) {
                *varies |= first.kept != reading.kept;
            }
        }
        let varying = start.into_iter().zip(varies).filter(|&(_, varies)| varies);
        varying.map(|(reading, _)| (reading.name, reading.cap)).collect()
    }

    /// How many states wait for a draw.
    pub fn states(&self) -> usize {
        let graph = &self.explored.graph;
        (0..graph.states()).filter(|&state| graph.turn(state) == Turn::Chance).count()
    }

    /// What is asked, in a game with this outcome and reward.
    pub fn worth(&self, outcome: usize, reward: i64) -> Option<Fraction> {
        let Payoff::Worth(worth) = &self.endings[outcome] else { return None };
        Some(worth + &self.per_reward * Fraction::from_integer(reward.into()))
    }

    /// The variance of what is asked, over the games that count, if any do.
    pub fn variance(&self) -> Result<Option<Value>, Unsolved> {
        self.solution.variance(&mut Effort::EXTRA.for_solving())
    }

    /// `None` if no game counts, or if the values are spread too widely to follow.
    pub fn distribution(&self, question: &Question) -> Option<Distribution<'_>> {
        /// Games of no set length are followed until so small a share of them is left.
        const UNSEEN: f64 = 1e-8;
        self.solution.distribution(if question.longest_game().is_some() { 0.0 } else { UNSEEN })
    }

    /// The values for one who goes on after these draws, unless they have ended the game.
    pub fn values_after(&self, draws: &[Symbol]) -> Option<Values> {
        if draws.is_empty() {
            return Some(self.solution.values.clone());
        }
        let from = self.game.replay(draws);
        let earned = from.earned.fraction() - &self.earned;
        let reward = if earned.is_zero() { 0 } else { (earned / &self.per_reward).to_i64()? };
        let midgame = Midgame { state: self.state_of(&from)?, steps: from.draws, reward };
        self.solution.values_from(midgame, &mut Effort::FULL.for_solving()).ok()
    }

    /// The state that waits for the next draw of a game that `self.game` has played.
    pub fn state_of(&self, standing: &Standing) -> Option<usize> {
        self.number(standing.ahead.as_ref()?)
    }

    /// Whether it is best to stop here, in a game that `self.game` has played.
    pub fn stops(&self, standing: &Standing) -> bool {
        standing.choice.as_ref().is_some_and(|choice| self.option_at(choice) == 0)
    }

    /// Where a draw leads, and then any best choice. `None` if only the last draw of a game can be
    /// made from this state, and leads to none that is known.
    pub fn follow(&self, state: usize, symbol: Symbol) -> Option<Target> {
        let label = Move::Gives(self.game.face(symbol).clone());
        let next = match self.game.machine.play(self.explored.state(state), label).next {
            Target::State(next) => self.number(&next)?,
            Target::Outcome(ending) => {
                return self.explored.outcomes.get_index_of(&ending).map(Target::Outcome);
            }
        };
        if self.explored.graph.turn(next) == Turn::Chance {
            return Some(Target::State(next));
        }
        self.solution.chain().targets(next).next()
    }

    /// The place of the best option of a choice. Stopping is the first.
    pub(super) fn option_at(&self, choice: &Position) -> usize {
        let best = self.solution.strategy.as_ref().zip(self.number(choice));
        best.map_or(0, |(strategy, choice)| strategy.option(choice))
    }

    fn number(&self, position: &Position) -> Option<usize> {
        self.explored.number(&*self.game.machine, position.clone())
    }
}

#[cfg(test)]
thread_local! {
    static EXPLORATIONS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// How many times this thread has explored a question.
#[cfg(test)]
pub fn explorations() -> usize {
    EXPLORATIONS.get()
}
