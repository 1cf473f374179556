//! The rules as a process of the engine, and the states that exploring it finds.

use std::cell::RefCell;

use indexmap::IndexSet;
use num_bigint::BigInt;
use rustc_hash::FxBuildHasher;

use super::rules::Step;
use super::{Ending, Memory, Rules, Standing};
use crate::chance::{Advance, Bounds, Explored, Process, Symbol, Urn};
use crate::exact::{Budget, Chain, ChainTooLarge, Fraction, Target, least_multiple};

/// How much may be spent on a question, in rough milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    exploring: f64,
    solving: f64,
}

impl Effort {
    /// What the page's own thread can spare.
    pub const GLANCE: Self = Self { exploring: 1.0, solving: 2.0 };
    /// For what is shown only of a small question.
    pub const BRIEF: Self = Self { exploring: 20.0, solving: 100.0 };
    pub const FULL: Self = Self { exploring: 1_000.0, solving: 4_000.0 };
    /// For the variance, which is to be had whenever the mean is.
    pub const EXTRA: Self = Self { solving: 8.0 * Self::FULL.solving, ..Self::FULL };

    pub const MOST_STATES: usize = 200_000;
    pub const LARGEST_CYCLE: usize = 2_000;
    const MOST_BYTES_IN_STATES: usize = 64 << 20;

    fn bounds(self, rules: &Rules, steps: usize) -> Bounds {
        const BOOKKEEPING: f64 = 400.0;
        let cost = BOOKKEEPING + rules.draw_cost() + rules.ending_cost();
        Bounds {
            states: Self::MOST_STATES.min(Self::MOST_BYTES_IN_STATES / rules.width().max(1)),
            draws: (self.exploring * 1e6 / cost) as usize,
            steps,
        }
    }
}

pub struct Model<'a> {
    pub rules: &'a Rules,
    /// Its outcomes are the endings. It knows nothing of a time limit, nor of stopping by choice.
    pub chain: Chain,
    pub states: IndexSet<Memory, FxBuildHasher>,
    pub endings: IndexSet<Ending, FxBuildHasher>,
    /// For each state. They are listed only if a game can end where the chain goes on.
    pub moves: Vec<Vec<Move>>,
    /// The draws that a time limit leaves, of which the chain reaches all but the last.
    pub(super) draws_left: Option<usize>,
    /// The reward that was earned before the first state.
    pub(super) earned: i64,
    effort: Effort,
}

/// A draw, with both of the things that can follow it.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub symbol: Symbol,
    pub weight: u64,
    pub reward: i64,
    /// `None` if the game must end.
    pub next: Option<usize>,
    /// What it comes to if it does end here.
    pub ending: usize,
}

/// What each ending and each unit of reward is worth, in whole parts of one denominator.
pub(super) struct Payoffs {
    pub denominator: BigInt,
    /// `None` for an ending that has no worth.
    pub by_ending: Vec<Option<BigInt>>,
    pub per_reward: BigInt,
}

struct Game<'a> {
    rules: &'a Rules,
    /// Numbered as they are met.
    endings: RefCell<IndexSet<Ending, FxBuildHasher>>,
}

impl Game<'_> {
    fn draw(&self, state: &Memory, symbol: Symbol) -> (Memory, Step) {
        let mut memory = state.clone();
        let step = self.rules.advance(&mut memory, symbol);
        (memory, step)
    }

    fn ending(&self, memory: &Memory, step: Step) -> usize {
        self.endings.borrow_mut().insert_full(self.rules.ending(memory, step)).0
    }
}

impl Process for Game<'_> {
    type State = Memory;

    fn start(&self) -> Memory {
        self.rules.start().memory
    }

    fn outcomes(&self) -> usize {
        self.endings.borrow().len()
    }

    fn urn<'a>(&'a self, state: &'a Memory) -> Urn<'a> {
        self.rules.urn(state)
    }

    fn step(&self, state: &Memory, drawn: &[Symbol]) -> Advance<Memory> {
        let (memory, step) = self.draw(state, drawn[0]);
        let target = if step.ends_game {
            Target::Outcome(self.ending(&memory, step))
        } else {
            Target::State(self.rules.sorted(memory))
        };
        Advance { target, reward: step.reward }
    }

    fn choices(&self, state: &Memory, _: usize) -> Vec<(Symbol, u64)> {
        self.rules.choices(state)
    }
}

impl<'a> Model<'a> {
    /// Explores from a game that is not over.
    pub fn new(rules: &'a Rules, from: &Standing, effort: Effort) -> Result<Self, ChainTooLarge> {
        let game = Game { rules, endings: RefCell::default() };
        let draws_left = rules.time_limit.map(|limit| limit - from.draws);
        let bounds = effort.bounds(rules, draws_left.map_or(usize::MAX, |left| left - 1));
        let Explored { chain, states } =
            Explored::within(&game, rules.sorted(from.memory.clone()), bounds)?;
        let (endings, earned) = (game.endings.into_inner(), from.reward);
        let model =
            Self { rules, chain, states, endings, moves: Vec::new(), draws_left, earned, effort };
        if draws_left.is_some() { model.with_moves() } else { Ok(model) }
    }

    pub(super) fn with_moves(mut self) -> Result<Self, ChainTooLarge> {
        let game = Game { rules: self.rules, endings: RefCell::new(self.endings) };
        let mut draws = self.effort.bounds(self.rules, 0).draws;
        for state in &self.states {
            let choices = self.rules.choices(state);
            draws = draws.checked_sub(choices.len()).ok_or(ChainTooLarge::Draws)?;
            let make = |(symbol, weight)| {
                let (memory, step) = game.draw(state, symbol);
                let ending = game.ending(&memory, step);
                let next = self.states.get_index_of(&self.rules.sorted(memory));
                let next = next.filter(|_| !step.ends_game);
                Move { symbol, weight, reward: step.reward, next, ending }
            };
            self.moves.push(choices.into_iter().map(make).collect());
        }
        self.endings = game.endings.into_inner();
        Ok(self)
    }

    pub fn state_of(&self, memory: &Memory) -> Option<usize> {
        self.states.get_index_of(&self.rules.sorted(memory.clone()))
    }

    pub(super) fn budget(&self) -> Budget {
        Budget::new(self.effort.solving, Effort::LARGEST_CYCLE)
    }

    pub(super) fn payoffs(&self, budget: &mut Budget) -> Result<Payoffs, ChainTooLarge> {
        let per_reward = &self.rules.per_reward;
        let worths: Vec<Option<Fraction>> =
            self.endings.iter().map(|ending| self.rules.worth(ending, self.earned)).collect();
        let mut denominators = worths.iter().flatten().chain([per_reward]).map(Fraction::denom);
        let denominator = least_multiple(&mut denominators, budget)?;
        budget.spend(Budget::storing(worths.len(), denominator.bits()))?;
        let in_parts = |worth: &Fraction| worth.numer() * (&denominator / worth.denom());
        let by_ending = worths.iter().map(|worth| worth.as_ref().map(in_parts)).collect();
        Ok(Payoffs { by_ending, per_reward: in_parts(per_reward), denominator })
    }
}
