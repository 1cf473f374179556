//! Bounds on how often walks visit each state of a strongly connected component.
//!
//! With `P` for its chances, the visits `x` of walks that enter as `b` obey `x(I − P) = b`. They
//! are guessed in floats, and then proved: the inverse of `I − P` has no negative entry, so if the
//! guess leaves a residual of at most `r`, and `y(I − P) ≥ r`, then it is wrong by at most `y`.
//! Only that residual and that inequality need sound arithmetic.

use super::elimination::Elimination;
use crate::exact::{Budget, Interval, TooLarge};

/// The states of a component, by rank, and the chances of going from one to another.
#[derive(Default)]
pub struct Cycle {
    states: Vec<CycleState>,
    /// The steps to another of these states: its rank, and the chance.
    steps: Vec<(u32, Interval)>,
    elimination: Option<Elimination>,
}

struct CycleState {
    /// Where its steps end. They begin where those of the state before it end.
    end: u32,
    /// The chance of leaving the component.
    exit: f64,
    /// The chance of going anywhere else. It is a sum, since 1 less the rest would lose digits.
    leaving: Interval,
}

impl Cycle {
    /// What may be left waiting in a state, as a share of all that has passed through it.
    const TOLERANCE: f64 = 1e-15;
    /// Below this, floats are about to lose their digits.
    const NEGLIGIBLE: f64 = 1e-300;
    /// The rough nanoseconds of one step of a sweep.
    const STEP: f64 = 4.0;

    /// Adds the next state, with the chance of each way out and the rank, if any, that it leads to.
    pub fn push_state(&mut self, ways: impl Iterator<Item = (Option<usize>, Interval)>) {
        let (mut exit, mut leaving, mut has_loop) = (0.0, Interval::ZERO, false);
        for (next, chance) in ways {
            match next {
                Some(next) if next == self.states.len() => {
                    has_loop = true;
                    continue;
                }
                Some(next) => self.steps.push((next as u32, chance)),
                None => exit += chance.high(),
            }
            leaving += chance;
        }
        let leaving = if has_loop { leaving } else { Interval::ONE };
        self.states.push(CycleState { end: self.steps.len() as u32, exit, leaving });
    }

    /// Whether it has no way out.
    pub fn is_closed(&self) -> bool {
        self.states.iter().all(|state| state.exit == 0.0)
    }

    /// For each state, all that passes through it, given what enters at each.
    pub fn visits(
        &mut self,
        entering: &[Interval],
        budget: &mut Budget,
    ) -> Result<Vec<Interval>, TooLarge> {
        if let ([alone], &[amount]) = (&self.states[..], entering) {
            return Ok(vec![amount / alone.leaving]);
        }
        // With the two signs apart nothing cancels, so even a rare state keeps its digits.
        let above = |amount: Interval| Interval::new(amount.low().max(0.0), amount.high().max(0.0));
        let gains: Vec<Interval> = entering.iter().map(|&amount| above(amount)).collect();
        let losses: Vec<Interval> = entering.iter().map(|&amount| above(-amount)).collect();
        let (gains, losses) = (self.enclose(&gains, budget)?, self.enclose(&losses, budget)?);
        Ok(gains.into_iter().zip(losses).map(|(gain, loss)| gain - loss).collect())
    }

    /// The visits, where nothing that enters is negative.
    fn enclose(
        &mut self,
        entering: &[Interval],
        budget: &mut Budget,
    ) -> Result<Vec<Interval>, TooLarge> {
        /// The first try nearly always holds, unless little is known of what enters.
        const TRIES: usize = 3;
        if entering.iter().all(|&amount| amount == Interval::ZERO) {
            return Ok(entering.to_vec());
        }
        let middles: Vec<f64> = entering.iter().map(|amount| amount.middle()).collect();
        let mut slack = vec![Self::NEGLIGIBLE; entering.len()];
        let guess = self.guess(&middles, &slack, budget)?;
        let residuals = self.entries_for(&guess).into_iter().zip(entering);
        let residuals: Vec<f64> = residuals.map(|(own, &real)| (real - own).magnitude()).collect();
        self.add_slack(&mut slack, &guess, Self::TOLERANCE);
        for _ in 0..TRIES {
            // The errors are guessed too, so they aim above the residuals by more than they miss.
            let aim = |(residual, slack): (&f64, &f64)| residual + 2.0 * slack;
            let aims: Vec<f64> = residuals.iter().zip(&slack).map(aim).collect();
            let errors = self.guess(&aims, &slack, budget)?;
            let mut covered = self.entries_for(&errors).into_iter().zip(&residuals);
            if covered.all(|(covered, &residual)| covered.low() >= residual) {
                let around = |(guess, error): (f64, f64)| {
                    let bounds = Interval::point(guess) + Interval::new(-error, error);
                    Interval::new(bounds.low().max(0.0), bounds.high())
                };
                return Ok(guess.into_iter().zip(errors).map(around).collect());
            }
            self.add_slack(&mut slack, &errors, 100.0 * Self::TOLERANCE);
        }
        Err(TooLarge::Precision)
    }

    fn add_slack(&self, slack: &mut [f64], visits: &[f64], share: f64) {
        for ((slack, visits), state) in slack.iter_mut().zip(visits).zip(&self.states) {
            *slack += share * visits * state.leaving.high();
        }
    }

    /// What would have to enter at each state for these to be the visits: `x(I − P)`.
    fn entries_for(&self, visits: &[f64]) -> Vec<Interval> {
        let mut entries = vec![Interval::ZERO; visits.len()];
        for (rank, &visits) in visits.iter().enumerate() {
            let visits = Interval::point(visits);
            entries[rank] += visits * self.states[rank].leaving;
            for &(next, chance) in self.steps_from(rank) {
                entries[next as usize] += -(visits * chance);
            }
        }
        entries
    }

    /// From each state, about the mean of all that a walk gains before it leaves, where each visit
    /// to a state gains its entry of `gains`. Every state must lead to a way out.
    pub fn guess_means(
        &mut self,
        gains: &[f64],
        budget: &mut Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        let mut means = vec![0.0; gains.len()];
        match self.settle(|cycle| cycle.sweep_back(gains, &mut means), budget)? {
            Some(elimination) => finite(elimination.means(gains.to_vec(), budget)?),
            None => finite(means),
        }
    }

    /// About the visits, where nothing that enters is negative. It may miss by its `slack` what
    /// enters at each state.
    fn guess(
        &mut self,
        entering: &[f64],
        slack: &[f64],
        budget: &mut Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        let (mut waiting, mut visits) = (entering.to_vec(), vec![0.0; entering.len()]);
        match self.settle(|cycle| cycle.sweep(&mut waiting, &mut visits, slack), budget)? {
            Some(elimination) => finite(elimination.visits(entering.to_vec(), budget)?),
            None => finite(visits),
        }
    }

    /// Gauss–Seidel sweeps suit a cycle that is soon left, and elimination one that is long and
    /// thin. So the two take turns, with as much work each, until a sweep changes nothing or there
    /// is a finished elimination to give.
    fn settle(
        &mut self,
        mut sweep: impl FnMut(&Self) -> bool,
        budget: &mut Budget,
    ) -> Result<Option<&Elimination>, TooLarge> {
        const SWEEPS_A_TURN: usize = 64;
        let sweep_cost = Self::STEP * (self.states.len() + self.steps.len()) as f64;
        while !self.elimination.as_ref().is_some_and(Elimination::is_done) {
            for _ in 0..SWEEPS_A_TURN {
                budget.spend(sweep_cost)?;
                if !sweep(self) {
                    return Ok(None);
                }
            }
            let mut elimination = self.elimination.take().unwrap_or_else(|| self.eliminating());
            elimination.advance(sweep_cost * SWEEPS_A_TURN as f64, budget)?;
            self.elimination = Some(elimination);
        }
        Ok(self.elimination.as_ref())
    }

    /// Works out each mean from the others, and says whether any has changed.
    fn sweep_back(&self, gains: &[f64], means: &mut [f64]) -> bool {
        let mut has_changed = false;
        for (rank, state) in self.states.iter().enumerate() {
            let (mut sum, mut size) = (gains[rank], gains[rank].abs());
            for &(next, chance) in self.steps_from(rank) {
                let term = chance.middle() * means[next as usize];
                (sum, size) = (sum + term, size + term.abs());
            }
            let leaving = state.leaving.middle();
            if (sum - means[rank] * leaving).abs() > Self::TOLERANCE * size + Self::NEGLIGIBLE {
                (means[rank], has_changed) = (sum / leaving, true);
            }
        }
        has_changed
    }

    /// Carries on what waits in each state in turn, and says whether any was worth it.
    fn sweep(&self, waiting: &mut [f64], visits: &mut [f64], slack: &[f64]) -> bool {
        let mut has_moved = false;
        for (rank, state) in self.states.iter().enumerate() {
            let leaving = state.leaving.middle();
            if waiting[rank] > Self::TOLERANCE * visits[rank] * leaving + slack[rank] {
                let more = waiting[rank] / leaving;
                (waiting[rank], has_moved) = (0.0, true);
                visits[rank] += more;
                for &(next, chance) in self.steps_from(rank) {
                    waiting[next as usize] += more * chance.middle();
                }
            }
        }
        has_moved
    }

    fn eliminating(&self) -> Elimination {
        let row = |(rank, state): (usize, &CycleState)| {
            let steps = self.steps_from(rank).iter();
            (steps.map(|&(next, chance)| (next, chance.middle())), state.exit)
        };
        Elimination::new(self.states.iter().enumerate().map(row), self.steps.len())
    }

    fn steps_from(&self, rank: usize) -> &[(u32, Interval)] {
        let start = rank.checked_sub(1).map_or(0, |before| self.states[before].end);
        &self.steps[start as usize..self.states[rank].end as usize]
    }
}

fn finite(guesses: Vec<f64>) -> Result<Vec<f64>, TooLarge> {
    if guesses.iter().all(|guess| guess.is_finite()) {
        Ok(guesses)
    } else {
        Err(TooLarge::Precision)
    }
}
