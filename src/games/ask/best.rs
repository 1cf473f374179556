//! When to stop: backward induction, with policy iteration where states lead round to each other.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

use super::model::{Move, Payoffs};
use super::{Model, Unsolved};
use crate::exact::{Budget, Chain, ChainTooLarge, Fraction, Target, Transition, least_multiple};

/// The best choice after every draw. Where stopping is as good as going on, it stops.
pub struct Policy<'a> {
    pub model: Model<'a>,
    /// For each of the model's moves, whether to draw again after it.
    pub(super) goes_on: Vec<Vec<bool>>,
    /// The mean of what is asked, for one who draws now and then chooses best.
    pub worth: Fraction,
}

/// What drawing is worth in the states that are solved so far, in the parts of [`Payoffs`].
struct Induction<'a> {
    moves: &'a [Vec<Move>],
    payoffs: &'a Payoffs,
    goes_on: Vec<Vec<bool>>,
    /// A numerator, and the place of its denominator.
    worths: Vec<Option<(BigInt, usize)>>,
    /// One for each level. Each divides the next.
    denominators: Vec<BigInt>,
}

impl<'a> Policy<'a> {
    pub fn new(model: Model<'a>) -> Result<Self, Unsolved> {
        let model = model.with_moves()?;
        let budget = &mut model.budget();
        let payoffs = model.payoffs(budget)?;
        if payoffs.by_ending.contains(&None) {
            return Err(Unsolved::NoValue);
        }
        let mut induction = Induction {
            moves: &model.moves,
            payoffs: &payoffs,
            goes_on: model.moves.iter().map(|moves| vec![false; moves.len()]).collect(),
            worths: vec![None; model.moves.len()],
            denominators: vec![BigInt::one()],
        };
        for level in model.chain.levels().into_iter().rev() {
            induction.solve_level(level, budget)?;
        }
        let above = induction.worth(0, budget)?.unwrap_or_default();
        let worth = budget.reduce(above, induction.unit() * &payoffs.denominator)?;
        Ok(Self { goes_on: induction.goes_on, worth, model })
    }

    /// The game as this policy plays it.
    pub fn chain(&self) -> Chain {
        let way = |(way, &goes_on): (&Move, &bool)| Transition {
            target: way.next.filter(|_| goes_on).map_or(Target::Outcome(way.ending), Target::State),
            weight: way.weight.into(),
            reward: way.reward,
        };
        let rows = self.model.moves.iter().zip(&self.goes_on);
        Chain {
            transitions: rows
                .map(|(moves, goes_on)| moves.iter().zip(goes_on).map(way).collect())
                .collect(),
            totals: self.model.chain.totals.clone(),
            outcomes: self.model.endings.len(),
        }
    }

    /// Whether to draw again after a draw that led to this state, and could have ended so.
    pub(super) fn goes_on_after(
        &self,
        from: usize,
        next: Option<usize>,
        ending: Option<usize>,
    ) -> bool {
        let mut moves = self.model.moves[from].iter().zip(&self.goes_on[from]);
        moves.any(|(way, &goes_on)| goes_on && way.next == next && Some(way.ending) == ending)
    }
}

impl Induction<'_> {
    /// The latest denominator.
    fn unit(&self) -> &BigInt {
        &self.denominators[self.denominators.len() - 1]
    }

    /// Over the latest denominator, if the state is solved.
    fn worth(&self, state: usize, budget: &mut Budget) -> Result<Option<BigInt>, ChainTooLarge> {
        let Some((numerator, level)) = &self.worths[state] else { return Ok(None) };
        let own = &self.denominators[*level];
        budget.spend(Budget::products(2, own.bits(), self.unit().bits() - own.bits()))?;
        Ok(Some(numerator * (self.unit() / own)))
    }

    fn stopping(&self, way: &Move) -> BigInt {
        self.payoffs.by_ending[way.ending]
            .as_ref()
            .map_or(BigInt::ZERO, |worth| worth * self.unit())
    }

    fn solve_level(&mut self, parts: Vec<Vec<usize>>, budget: &mut Budget) -> Result<(), Unsolved> {
        let mut solved = Vec::new();
        for mut part in parts {
            part.sort_unstable();
            solved.push((self.solve_part(&part, budget)?, part));
        }
        let common = least_multiple(&mut solved.iter().map(|((_, below), _)| below), budget)?;
        self.denominators.push(self.unit() * &common);
        for ((numerators, below), part) in solved {
            budget.spend(Budget::storing(part.len() + 1, self.unit().bits()))?;
            for (state, numerator) in part.into_iter().zip(numerators) {
                self.worths[state] =
                    Some((numerator * (&common / &below), self.denominators.len() - 1));
            }
        }
        Ok(())
    }

    /// Whether drawing for ever among these states cannot pay without limit: no draw adds to what
    /// is held, or each costs something on average.
    fn is_bounded(&self, part: &[usize]) -> bool {
        let earned = |way: &Move| &self.payoffs.per_reward * way.reward * way.weight;
        let mut rows = part.iter().map(|&state| &self.moves[state]);
        !rows.clone().flatten().any(|way| earned(way).is_positive())
            || rows.all(|moves| moves.iter().map(earned).sum::<BigInt>().is_negative())
    }

    /// Each state's worth, over the latest denominator times a further one.
    fn solve_part(
        &mut self,
        part: &[usize],
        budget: &mut Budget,
    ) -> Result<(Vec<BigInt>, BigInt), Unsolved> {
        let rank = |way: &Move| part.binary_search(&way.next?).ok();
        let mut ways = part.iter().flat_map(|&state| &self.moves[state]);
        if ways.clone().all(|way| rank(way).is_some()) && !self.is_bounded(part) {
            return Err(Unsolved::FreeDraws);
        }
        let is_cycle = ways.any(|way| rank(way).is_some());
        // From “always stop”, each round goes on wherever that has proved better.
        loop {
            let (chain, mut gains) = self.under_policy(part, budget)?;
            if !is_cycle {
                return Ok((vec![gains.remove(0).1], chain.totals[0].clone().into()));
            }
            let (worths, below) = chain.sums_by_state(gains, budget)?;
            let mut has_changed = false;
            for &state in part {
                budget.spend(Budget::products(
                    self.moves[state].len(),
                    self.unit().bits(),
                    below.bits(),
                ))?;
                for (index, way) in self.moves[state].iter().enumerate() {
                    if let Some(next) = rank(way).filter(|_| !self.goes_on[state][index])
                        && worths[next] > self.stopping(way) * &below
                    {
                        (self.goes_on[state][index], has_changed) = (true, true);
                    }
                }
            }
            if !has_changed {
                return Ok((worths, below));
            }
        }
    }

    /// The draws that go on within the part, and what each state gains besides. A draw that
    /// leaves the part is decided here, since what follows it is known.
    fn under_policy(
        &mut self,
        part: &[usize],
        budget: &mut Budget,
    ) -> Result<(Chain, Vec<(usize, BigInt)>), ChainTooLarge> {
        let mut chain = Chain { transitions: Vec::new(), totals: Vec::new(), outcomes: 0 };
        let mut gains = Vec::new();
        for (rank, &state) in part.iter().enumerate() {
            let (moves, mut within, mut gain) = (&self.moves[state], Vec::new(), BigInt::ZERO);
            budget.spend(Budget::products(
                6 * moves.len(),
                self.unit().bits(),
                self.payoffs.denominator.bits(),
            ))?;
            for (index, way) in moves.iter().enumerate() {
                let mut then = self.stopping(way);
                match way.next.map(|next| (next, part.binary_search(&next))) {
                    Some((_, Ok(next))) if self.goes_on[state][index] => {
                        within.push(Transition {
                            target: Target::State(next),
                            weight: way.weight.into(),
                            reward: 0,
                        });
                        then = BigInt::ZERO;
                    }
                    Some((next, Err(_))) => {
                        if let Some(better) =
                            self.worth(next, budget)?.filter(|worth| *worth > then)
                        {
                            (then, self.goes_on[state][index]) = (better, true);
                        }
                    }
                    _ => {}
                }
                gain += (then + &self.payoffs.per_reward * way.reward * self.unit()) * way.weight;
            }
            chain.transitions.push(within);
            chain.totals.push(BigUint::from(moves.iter().map(|way| way.weight).sum::<u64>()));
            gains.push((rank, gain));
        }
        Ok((chain, gains))
    }
}
