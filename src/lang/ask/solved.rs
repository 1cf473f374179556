//! A question that is explored and solved once, and then asked many things.

use std::cell::OnceCell;

use indexmap::IndexSet;
use num_bigint::BigInt;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::rules::{Juncture, Stopping};
use super::{AskEnding, AskRules, Memory, Question, Standing, Stop};
use crate::chance::Symbol;
use crate::engine::{
    Distribution, Explored, Explorer, Game, Midgame, Outlook, Payoff, Payoffs, Solution, Step,
    Target, Unsolved, Value, Values,
};
use crate::exact::{Budget, TooLarge, repeated_sum};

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
    pub const GLANCE: Self = Self { exploring: 1.0, solving: 2.0, takes_bounds: false };
    /// For what is shown only of a small question.
    pub const BRIEF: Self = Self { exploring: 20.0, solving: 100.0, takes_bounds: false };
    /// An exact try leaves a tenth for bounds, and must still reach the longest run in 640 flips.
    pub const FULL: Self = Self { exploring: 1_000.0, solving: 4_600.0, takes_bounds: true };
    /// The effort for the variance, which is to be had whenever the mean is.
    const EXTRA: Self = Self { solving: 8.0 * Self::FULL.solving, ..Self::FULL };

    pub const MOST_STATES: usize = 200_000;
    pub const LARGEST_CYCLE: usize = 2_000;
    const MOST_BYTES_IN_STATES: usize = 64 << 20;

    /// The greater of the two small efforts that the budget covers.
    pub fn within(budget: &Budget) -> Option<Self> {
        let nanoseconds = |effort: &Self| 1e6 * (effort.exploring + effort.solving);
        [Self::BRIEF, Self::GLANCE]
            .into_iter()
            .find(|effort| budget.afford(nanoseconds(effort)).is_ok())
    }

    fn for_solving(self) -> Budget {
        let budget = Budget::new(self.solving).with_largest_cycle(Self::LARGEST_CYCLE);
        if self.takes_bounds { budget } else { budget.without_bounds() }
    }
}

pub struct SolvedQuestion {
    pub rules: AskRules,
    /// What each state of the solution's chain remembers.
    pub states: IndexSet<Memory, FxBuildHasher>,
    /// What each of its outcomes comes to.
    pub endings: IndexSet<AskEnding, FxBuildHasher>,
    pub solution: Solution,
    /// Each ending that the best strategy turns down, with the state that it goes on to instead.
    refusals: OnceCell<FxHashSet<(usize, usize)>>,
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
        // Only a graph with no deadline is explored in part, so the states must count the draws.
        let rules = AskRules { clock: self.longest_game(), time_limit: None, ..self.rules() };
        let (mut proved, budget) = (None, &mut Budget::new(Effort::FULL.exploring));
        let explored = rules.explorer(&rules, rules.start()).explore_in_rounds(
            budget,
            |graph, endings, budget| {
                let outlook = Outlook::new(graph, 0, budget).ok();
                proved = outlook.and_then(|outlook| ProvedChance::of(&outlook, endings, budget));
                proved.is_some()
            },
        );
        proved.filter(|_| explored.is_ok())
    }
}

impl ProvedChance {
    fn of(
        outlook: &Outlook,
        endings: &IndexSet<AskEnding, FxBuildHasher>,
        budget: &mut Budget,
    ) -> Option<Self> {
        let holds = |outcome: usize| endings[outcome] == AskEnding::Worth(true.into());
        let counts = |outcome: usize| endings[outcome] != AskEnding::Excluded;
        let chance = outlook.chance_given(holds, counts, budget).ok()??;
        Some(Self { chance, never: outlook.never(budget).ok() })
    }
}

impl AskRules {
    /// Every state that can follow a game that is not over.
    pub fn explore(
        &self,
        from: &Standing,
        effort: Effort,
    ) -> Result<Explored<Memory, AskEnding>, TooLarge> {
        #[cfg(test)]
        EXPLORATIONS.set(explorations() + 1);
        let (memory, budget) = (from.memory.clone(), &mut Budget::new(effort.exploring));
        if self.stop == Stop::Best {
            let start = Juncture { memory, offer: None };
            // Each draw may be followed by two options.
            let (game, budget) = (Stopping(self), &mut Budget::new(3.0 * effort.exploring));
            let Explored { graph, states, outcomes } =
                self.explorer(&game, start).without_merging().explore(budget)?.with_choices_last();
            let states = states.into_iter().map(|juncture| juncture.memory).collect();
            return Ok(Explored { graph, states, outcomes });
        }
        let explorer = self.explorer(self, memory);
        let Some(limit) = self.time_limit else { return explorer.explore(budget) };
        let last_draw = |memory: &Memory, symbol| {
            let (memory, drawn) = self.after(memory, symbol);
            (self.ending(&memory, drawn), drawn.reward)
        };
        // Each draw is followed twice, the second time as the last.
        let budget = &mut Budget::new(2.0 * effort.exploring);
        explorer.explore_to_deadline(limit - from.draws, last_draw, budget)
    }

    fn explorer<'a, G: Game>(&self, game: &'a G, start: G::State) -> Explorer<'a, G> {
        let fitting = Effort::MOST_BYTES_IN_STATES / self.width().max(1);
        Explorer::new(game, start)
            .most_states(Effort::MOST_STATES.min(fitting))
            .move_cost(self.draw_cost() + self.ending_cost())
    }

    /// The weight of the ways to each ending, where only a sum of these amounts matters. That
    /// takes far less than following every state through every draw.
    fn ways_by_sum(
        &self,
        (amounts, limit): (Vec<(i64, u64)>, usize),
        from: &Standing,
        endings: &IndexSet<AskEnding, FxBuildHasher>,
        budget: &mut Budget,
    ) -> Result<Vec<BigInt>, TooLarge> {
        let draws = limit - from.draws;
        let bits = draws as u64 * u64::from(self.total_weight().ilog2() + 1);
        budget.spend(Budget::storing(endings.len(), bits))?;
        let mut ways = vec![BigInt::ZERO; endings.len()];
        for (added, more) in repeated_sum(&amounts, draws, budget)? {
            // A sum that no draws make may have an ending that was never met.
            if let Some(ending) = endings.get_index_of(&self.ending_after(&from.memory, added)) {
                ways[ending] += more;
            }
        }
        Ok(ways)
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
        let (rules, budget) = (question.rules(), &mut effort.for_solving());
        let from = rules.replay(draws);
        let Explored { graph, states, outcomes: endings } = rules.explore(&from, effort)?;
        let payoff = |ending: &AskEnding| match rules.worth(ending, from.reward) {
            Some(worth) => Payoff::Worth(worth),
            None if *ending == AskEnding::Excluded => Payoff::Excluded,
            None => Payoff::NoValue,
        };
        let by_ending = endings.iter().map(payoff).collect();
        let payoffs = Payoffs::new(by_ending, rules.per_reward.clone(), budget)?;
        let sum = rules.lone_sum().zip(rules.time_limit);
        let ways = sum.and_then(|sum| rules.ways_by_sum(sum, &from, &endings, budget).ok());
        let solution = match ways {
            Some(ways) => Solution::with_ways(graph, payoffs, ways, budget)?,
            None => Solution::new(graph, payoffs, budget)?,
        };
        Ok(Self { rules, states, endings, solution, refusals: OnceCell::new() })
    }

    /// The variance of what is asked, over the games that count, if any do.
    pub fn variance(&self) -> Result<Option<Value>, Unsolved> {
        self.solution.variance(&mut Effort::EXTRA.for_solving())
    }

    /// `None` if no game counts, or if the values are spread too widely to follow.
    pub fn distribution(&self) -> Option<Distribution<'_>> {
        /// Games of no set length are followed until so small a share of them is left.
        const UNSEEN: f64 = 1e-8;
        let is_limited = self.rules.clock.or(self.rules.time_limit).is_some();
        self.solution.distribution(if is_limited { 0.0 } else { UNSEEN })
    }

    /// The values for one who goes on after these draws, unless they have ended the game.
    pub fn values_after(&self, draws: &[Symbol]) -> Option<Values> {
        let (from, budget) = (self.rules.replay(draws), &mut Effort::FULL.for_solving());
        let state = self.state_of(&from.memory).filter(|_| !from.is_over)?;
        let values = match self.rules.lone_sum().zip(self.rules.time_limit) {
            _ if draws.is_empty() => Ok(self.solution.values.clone()),
            Some(sum) => {
                let ways = self.rules.ways_by_sum(sum, &from, &self.endings, budget).ok()?;
                self.solution.values_with(ways, budget)
            }
            None => {
                let midgame = Midgame { state, steps: from.draws, reward: from.reward };
                self.solution.values_from(midgame, budget)
            }
        };
        values.ok()
    }

    pub fn state_of(&self, memory: &Memory) -> Option<usize> {
        self.states.get_index_of(&self.rules.canonical(memory.clone()))
    }

    /// Where a draw leads in the solution's chain. `None` if only the last draw of a game that has
    /// a time limit can be made from this state, and leads to none that is known.
    pub fn follow(&self, state: usize, symbol: Symbol) -> Option<Step<usize, usize>> {
        let (memory, drawn) = self.rules.after(&self.states[state], symbol);
        let ending = || self.endings.get_index_of(&self.rules.ending(&memory, drawn));
        let next = match self.state_of(&memory) {
            _ if drawn.ends_game => Target::Outcome(ending()?),
            Some(next) if self.rules.stop == Stop::Best && !self.goes_on(ending()?, next) => {
                Target::Outcome(ending()?)
            }
            next => Target::State(next?),
        };
        Some(Step { next, reward: drawn.reward })
    }

    /// Whether it is best to turn down this ending, when this state would come next.
    pub(super) fn goes_on(&self, ending: usize, next: usize) -> bool {
        let refusals = self.refusals.get_or_init(|| {
            let choices = self.solution.graph.choices();
            let decisions = choices.filter_map(|choice| self.solution.decision(choice));
            let refusals = decisions.filter(|decision| decision.goes_on);
            refusals.map(|decision| (decision.outcome, decision.next)).collect()
        });
        refusals.contains(&(ending, next))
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
