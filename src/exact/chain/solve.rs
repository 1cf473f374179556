//! With `W` the weights between states, everything comes from the matrix `A = total·I − W`.
//! Row `s` of `total·A⁻¹` holds the mean number of visits to each state, starting from `s`.

use num_bigint::BigUint;
use num_traits::{One, Zero};
use serde::{Deserialize, Serialize};

use super::{Chain, Target};
use crate::exact::equations::{Equation, Expansion, Shares, System};
use crate::exact::{Extended, Fraction, fraction};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Absorption {
    /// The chance of each outcome.
    pub chances: Vec<Fraction>,
    pub never: Fraction,
    pub mean_steps: Extended,
}

/// More about the number of steps than its mean.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    pub variance: Extended,
    /// The mean given each outcome; `None` for an outcome that cannot happen.
    pub mean_given: Vec<Option<Fraction>>,
}

/// Which way round the equations stand.
#[derive(Clone, Copy)]
enum Unknowns {
    /// `A·x = b`: one outcome, from every state.
    Chances,
    /// `x·A = b`: every outcome, from one state.
    Visits,
}

impl Chain {
    /// How the walk from `start` ends, by a single solve.
    pub fn absorption(&self, start: usize) -> Absorption {
        let solver = Solver::new(self, Unknowns::Visits);
        let visits = solver.visits(start, 1);
        let Shares { mut numerators, denominator } =
            solver.system.reconstruct(solver.totals(&visits), &visits, 1);
        let all_visits = numerators.pop().unwrap_or_default();
        let never = &denominator - numerators.iter().sum::<BigUint>();
        let share = |numerator| fraction(numerator, denominator.clone());
        Absorption {
            mean_steps: if never.is_zero() {
                share(all_visits * &self.total).into()
            } else {
                Extended::Infinite
            },
            chances: numerators.into_iter().map(share).collect(),
            never: share(never),
        }
    }

    /// A second solve counts each visit once for every step up to it. Summed over the states that
    /// is the mean of `T(T+1)/2`, and summed over an outcome's exits, the mean of `T` on it.
    pub fn moments(&self, start: usize) -> Moments {
        let solver = Solver::new(self, Unknowns::Visits);
        let visits = solver.visits(start, 2);
        let mut sums = solver.totals(&solver.system.solve(&visits, 2));
        sums.append(&mut solver.totals(&visits));
        let Shares { numerators, denominator } = solver.system.reconstruct(sums, &visits, 2);

        let (timed, plain) = numerators.split_at(self.outcomes + 1);
        let chances = &plain[..self.outcomes];
        let mean_given = chances.iter().zip(timed).map(|(chance, steps)| {
            (!chance.is_zero()).then(|| fraction(steps * &self.total, chance.clone()))
        });
        let variance = if chances.iter().sum::<BigUint>() == denominator {
            let mean = &plain[self.outcomes] * &self.total;
            let mean_square = &timed[self.outcomes] * &self.total * &self.total * 2u32 - &mean;
            fraction(mean_square * &denominator - &mean * &mean, &denominator * &denominator).into()
        } else {
            Extended::Infinite
        };
        Moments { variance, mean_given: mean_given.collect() }
    }

    /// For each state, the chance of each outcome.
    pub fn chances_by_state(&self) -> Vec<Vec<Fraction>> {
        let solver = Solver::new(self, Unknowns::Chances);
        let (system, one) = (&solver.system, BigUint::one());
        let mut chances = vec![Vec::new(); self.states()];
        for exits in &solver.exits {
            let solution = system.solve(&system.expand(exits), 1);
            let each = solver.ranks.iter().map(|&rank| system.combine(&solution, &[(rank, &one)]));
            let shares = system.reconstruct(each.collect(), &solution, 1);
            for (row, numerator) in chances.iter_mut().zip(shares.numerators) {
                row.push(fraction(numerator, shares.denominator.clone()));
            }
        }
        chances
    }
}

/// A chain's equations, factored.
struct Solver<'a> {
    system: System,
    /// Each state's place in the order of elimination, by which the system knows it.
    ranks: Vec<usize>,
    /// For each outcome, the weights that lead straight to it, by rank.
    exits: Vec<Vec<(usize, &'a BigUint)>>,
}

impl<'a> Solver<'a> {
    fn new(chain: &'a Chain, unknowns: Unknowns) -> Self {
        let ranks = elimination_ranks(chain);
        let mut exits = vec![Vec::new(); chain.outcomes];
        let blank = |_| Equation { diagonal: BigUint::one(), others: Vec::new() };
        let mut equations: Vec<Equation> = ranks.iter().map(blank).collect();
        // A state that cannot end would make the matrix singular, so the walk is stopped there.
        let can_end = chain.can_end();
        for state in (0..chain.states()).filter(|&state| can_end[state]) {
            let rank = ranks[state];
            equations[rank].diagonal.clone_from(&chain.total);
            for transition in &chain.transitions[state] {
                let weight = &transition.weight;
                match (transition.target, unknowns) {
                    (Target::Outcome(outcome), _) => exits[outcome].push((rank, weight)),
                    (Target::State(next), _) if next == state => equations[rank].diagonal -= weight,
                    (Target::State(next), Unknowns::Chances) => {
                        equations[rank].others.push((ranks[next], weight));
                    }
                    (Target::State(next), Unknowns::Visits) => {
                        equations[ranks[next]].others.push((rank, weight));
                    }
                }
            }
        }
        Self { system: System::new(&equations, &chain.total), ranks, exits }
    }

    /// The mean visits to each state, divided by the chain's total.
    fn visits(&self, start: usize, power: u64) -> Expansion {
        self.system.solve(&self.system.expand(&[(self.ranks[start], &BigUint::one())]), power)
    }

    /// What flows into each outcome, and then the sum over all states.
    fn totals(&self, visits: &Expansion) -> Vec<BigUint> {
        let one = BigUint::one();
        let everywhere = self.ranks.iter().map(|&rank| (rank, &one)).collect();
        let sums = self.exits.iter().chain([&everywhere]);
        sums.map(|terms| self.system.combine(visits, terms)).collect()
    }
}

/// The factors stay sparse if the states with the fewest ways in go first, and of those the deepest.
fn elimination_ranks(chain: &Chain) -> Vec<usize> {
    let mut ways_in = vec![0; chain.states()];
    for transition in chain.transitions.iter().flatten() {
        if let Target::State(next) = transition.target {
            ways_in[next] += 1;
        }
    }
    let mut buckets = vec![Vec::new(); chain.states() + 1];
    for (state, &ways) in ways_in.iter().enumerate().rev() {
        buckets[ways].push(state);
    }
    let mut ranks = vec![0; chain.states()];
    for (rank, &state) in buckets.iter().flatten().enumerate() {
        ranks[state] = rank;
    }
    ranks
}
