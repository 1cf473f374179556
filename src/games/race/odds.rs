use num_traits::One;

use super::{Race, RaceEnding, RacePosition, RaceTooLarge, Referee};
use crate::chance::{Tally, generator};
use crate::engine::Value;
use crate::engine::{Explored, Explorer, Graph, Moments, PlainSimulator, Walks};
use crate::exact::{Budget, Fraction};

/// How a race ends. The chances add up to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RaceOdds {
    /// Each player's chance to win outright.
    pub wins: Vec<Fraction>,
    pub tie: Fraction,
    pub never: Fraction,
    /// The mean number of flips still to come, replayed rounds included.
    pub length: Value,
}

impl RaceOdds {
    pub fn chance(&self, ending: RaceEnding) -> &Fraction {
        match ending {
            RaceEnding::Win(player) => &self.wins[player],
            RaceEnding::Tie => &self.tie,
        }
    }
}

/// The whole chain of a race with its solution, for a diagram and equations.
pub struct Working {
    /// Outcomes go by [`Race::outcome`].
    pub chain: Graph,
    /// What each state stands for.
    pub positions: Vec<RacePosition>,
    /// For each state, the chance of each outcome.
    pub chances: Vec<Vec<Fraction>>,
}

impl Working {
    pub fn state(&self, position: RacePosition) -> Option<usize> {
        self.positions.iter().position(|&known| known == position)
    }

    /// The player who wins for certain from this state.
    pub fn sure_winner(&self, state: usize) -> Option<usize> {
        let (_tie, wins) = self.chances[state].split_last()?;
        wins.iter().position(One::is_one)
    }
}

impl Race {
    pub fn odds(&self) -> Result<RaceOdds, RaceTooLarge> {
        self.odds_from(RacePosition::START)
    }

    /// The odds of a game under way, at a position that this race's referee gave.
    pub fn odds_from(&self, position: RacePosition) -> Result<RaceOdds, RaceTooLarge> {
        self.odds_within(position, &mut Budget::unlimited())
    }

    /// The odds from a position, unless they are more work than the budget allows.
    pub fn odds_within(
        &self,
        position: RacePosition,
        budget: &mut Budget,
    ) -> Result<RaceOdds, RaceTooLarge> {
        let absorption = self.explore_within(position, budget)?.graph.absorption(budget)?;
        let mut wins = absorption.chances;
        let tie = wins.remove(self.outcome(RaceEnding::Tie));
        Ok(RaceOdds { wins, tie, never: absorption.never, length: absorption.mean_reward })
    }

    /// The variance of the game's length, and its mean given each [`Self::outcome`].
    pub fn moments(&self) -> Result<Moments, RaceTooLarge> {
        Ok(self.explore()?.graph.moments()?)
    }

    /// This holds a fraction for every state and outcome, so look at [`Self::most_states`] first.
    pub fn working(&self) -> Result<Working, RaceTooLarge> {
        let Explored { graph: chain, states, .. } = self.explore()?;
        Ok(Working {
            chances: chain.chances_by_state()?,
            chain,
            positions: states.into_iter().collect(),
        })
    }

    /// Every position that can come up.
    pub(super) fn explore(&self) -> Result<Explored<RacePosition, usize>, RaceTooLarge> {
        self.explore_within(RacePosition::START, &mut Budget::unlimited())
    }

    fn explore_within(
        &self,
        position: RacePosition,
        budget: &mut Budget,
    ) -> Result<Explored<RacePosition, usize>, RaceTooLarge> {
        self.check_size()?;
        self.afford(budget)?;
        // Each state of an automaton has a step for every symbol.
        let steps = self.patterns.iter().map(|pattern| pattern.len() * self.source.size());
        budget.spend(Budget::storing(steps.sum(), 8))?;
        Ok(Explorer::new(&Referee::new(self), position).explore(budget)?)
    }
}

/// When a race ends, in floats, for drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct Timeline {
    /// For each [`Race::outcome`], the chance that the game ends so on flip 1, 2, …
    pub by_outcome: Vec<Vec<f64>>,
    /// The chance that after the last of those flips the game is going on and can still end.
    pub beyond: f64,
}

impl Timeline {
    pub const MOST_FLIPS: usize = 10_000;
    /// The share of the games that end which may be left beyond the last flip.
    const TAIL: f64 = 0.005;
    /// The most transitions to follow, over all flips.
    const MOST_WORK: usize = 100_000_000;

    pub fn flips(&self) -> usize {
        self.by_outcome[0].len()
    }
}

impl Race {
    /// How some games went, if all are soon over. With many lanes that is far quicker than exploring.
    pub fn short_sample(&self, games: u32) -> Option<Tally> {
        const MOST_ROUNDS: usize = 100;
        const UNFINISHED: usize = usize::MAX;
        let simulator =
            PlainSimulator::stopping_after(Referee::new(self), MOST_ROUNDS, |_| UNFINISHED);
        let generator = &mut generator(0, 0);
        (0..games)
            .map(|_| {
                Some(simulator.game(generator).outcome).filter(|&outcome| outcome != UNFINISHED)
            })
            .collect()
    }

    /// Roughly the chance of each outcome, in a small part of the time that the odds take.
    ///
    /// A game that lasts well beyond its patterns has forgotten how it began, and so goes on to end
    /// in the proportions of its latest flips.
    pub fn rough_odds(&self) -> Option<Vec<f64>> {
        const ALL_BUT_OVER: f64 = 1e-5;
        let chain = self.explore().ok()?.graph;
        let mut walks = Walks::<f64>::new(&chain).ok()?;
        let longest = self.patterns.iter().map(|pattern| pattern.len()).max()?;
        let (mut ended, mut left) = (vec![0.0; chain.outcomes()], 1.0);
        for _ in 0..4 * longest + 40 {
            walks.step();
            for (sum, chance) in ended.iter_mut().zip(walks.just_ended()) {
                (*sum, left) = (*sum + chance, left - chance);
            }
            if left < ALL_BUT_OVER {
                return Some(ended);
            }
        }
        let pace: f64 = walks.just_ended().iter().sum();
        let in_the_end = |(sum, latest): (&f64, &f64)| sum + left * (latest / pace);
        // A state that is never left would keep some of what is left for ever.
        let is_sure = pace.is_normal() && !chain.can_end().contains(&false);
        is_sure.then(|| ended.iter().zip(walks.just_ended()).map(in_the_end).collect())
    }

    pub fn timeline(&self) -> Result<Timeline, RaceTooLarge> {
        let chain = self.explore()?.graph;
        let (mut walks, can_end) = (Walks::<f64>::new(&chain)?, chain.can_end());
        let (round, most_rounds) =
            (self.flips_a_round(), Timeline::MOST_WORK / chain.each_transition().count());
        let horizon = round * most_rounds.min(Timeline::MOST_FLIPS / round);
        let mut by_outcome = vec![Vec::new(); chain.outcomes()];
        let (mut ended, mut beyond) = (0.0, f64::from(can_end[0]));
        while beyond > Timeline::TAIL * ended && by_outcome[0].len() < horizon {
            walks.step();
            for (outcome, &chance) in walks.just_ended().iter().enumerate() {
                // In turns, a player can win only on their own flip of the round.
                let on_turn = |turn| if turn == outcome % round { chance } else { 0.0 };
                by_outcome[outcome].extend((0..round).map(on_turn));
                ended += chance;
            }
            let states = walks.by_state().iter().zip(&can_end);
            beyond = states.map(|(chance, &can_end)| chance * f64::from(can_end)).sum();
        }
        Ok(Timeline { by_outcome, beyond })
    }
}
