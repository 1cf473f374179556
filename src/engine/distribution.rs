//! The chance of each payoff, in floats.

use super::bounds::BoundedArrivals;
use super::{Graph, Midgame, Payoff, Payoffs, Walks};
use crate::exact::{Budget, Factor, Fraction, Interval, Spread, Weight, approximate};

const MOST_ADDITIONS: usize = 1_000_000_000;
const MOST_CELLS: usize = 2_000_000;
const MOST_TRANSITIONS: usize = 3_000_000;
/// With more states than this and no rewards, one solve is quicker than following every step.
const MOST_FOLLOWED: usize = 2_000;
const MOST_MILLISECONDS: f64 = 4_000.0;

/// The payoffs of the games that count, from the least up.
pub struct Distribution<'a> {
    payoffs: &'a Payoffs,
    pub shares: Vec<Share>,
}

/// One payoff, and its chance.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub value: f64,
    pub chance: f64,
    outcome: usize,
    reward: i64,
}

impl<'a> Distribution<'a> {
    /// It leaves out games so long that they are at most the share `unseen` of the others. `None`
    /// if no game counts, or if the payoffs are spread too widely.
    pub fn new(chain: &Graph, payoffs: &'a Payoffs, unseen: f64) -> Option<Self> {
        let per_reward = approximate(&payoffs.per_reward);
        let mut shares = Vec::new();
        for (outcome, spread) in spreads(chain, payoffs, unseen)?.iter().enumerate() {
            let Payoff::Worth(worth) = &payoffs.by_outcome[outcome] else { continue };
            let worth = approximate(worth);
            for (reward, &chance) in spread.each().filter(|&(_, &chance)| chance > 0.0) {
                let value = worth + per_reward * reward as f64;
                shares.push(Share { value, chance, outcome, reward });
            }
        }
        shares.sort_by(|one, other| one.value.total_cmp(&other.value));
        let counted: f64 = shares.iter().map(|share| share.chance).sum();
        if !counted.is_normal() || shares.iter().any(|share| !share.value.is_finite()) {
            return None;
        }
        let scaled = |share: &Share| payoffs.scaled(share.outcome, share.reward);
        let is_same = |one: &Share, other: &Share| {
            other.value - one.value < 1e-9 * one.value.abs().max(1.0)
                && scaled(one) == scaled(other)
        };
        let joined = |same: &[Share]| Share {
            chance: same.iter().map(|share| share.chance).sum::<f64>() / counted,
            ..same[0]
        };
        Some(Self { payoffs, shares: shares.chunk_by(is_same).map(joined).collect() })
    }

    pub fn exact_value(&self, share: &Share) -> Fraction {
        let earned = self.payoffs.earned(share.reward);
        match &self.payoffs.by_outcome[share.outcome] {
            Payoff::Worth(worth) => worth + earned,
            Payoff::Excluded | Payoff::NoValue => earned,
        }
    }

    /// The place of the least value that this share of the games does not exceed.
    pub fn quantile(&self, share: f64) -> usize {
        let mut so_far = 0.0;
        let reaches = |each: &Share| {
            so_far += each.chance;
            so_far >= share
        };
        self.shares.iter().position(reaches).unwrap_or(self.shares.len() - 1)
    }
}

/// For each outcome that counts, the chance of each reward.
fn spreads(chain: &Graph, payoffs: &Payoffs, unseen: f64) -> Option<Vec<Spread<f64>>> {
    if chain.frontier().is_some() {
        return None;
    }
    let is_plain = !chain.is_played() && !chain.is_mirrored();
    let chain = if is_plain || chain.deadline.is_some() { chain } else { &chain.contracted(0).0 };
    if payoffs.has_rewards() || chain.deadline.is_some() || chain.states() <= MOST_FOLLOWED {
        return follow(chain, payoffs, unseen);
    }
    let budget = &mut Budget::new(MOST_MILLISECONDS);
    let ends = BoundedArrivals::new(chain, Midgame::default(), 1, budget).ok()?;
    let spread = |[chance, ..]: [Interval; 3]| {
        let mut spread = Spread::default();
        spread.add(&Spread::one(), Factor { chance: chance.low(), ..Factor::ONE });
        spread
    };
    Some(ends.by_outcome.into_iter().map(spread).collect())
}

/// Finds the spreads step by step.
fn follow(chain: &Graph, payoffs: &Payoffs, unseen: f64) -> Option<Vec<Spread<f64>>> {
    let (deadline, outcomes) = (chain.deadline.as_deref(), payoffs.by_outcome.len());
    let every_move = deadline.map_or(chain, |deadline| &deadline.last_step);
    let rewards = || every_move.each_transition().map(|(_, way)| way.reward);
    let span = usize::try_from(rewards().max()?.abs_diff(rewards().min()?)).ok()?;
    // Within so many steps, every total and every difference of two fits in a word.
    let most_steps = (i64::MAX.unsigned_abs() / 4) / rewards().map(i64::unsigned_abs).max()?.max(1);
    // One step can widen every spread by the span, before it is measured.
    if span.saturating_mul(chain.states() + outcomes) > 10 * MOST_CELLS
        || rewards().count() > MOST_TRANSITIONS
    {
        return None;
    }
    let can_end = if deadline.is_some() { vec![true; chain.states()] } else { chain.can_end() };
    let mass = |spread: &Spread<f64>| spread.each().map(|(_, chance)| chance).sum::<f64>();
    let mut walks = Walks::<Spread<f64>>::new(chain).ok()?;
    let mut ended = vec![Spread::<f64>::default(); outcomes];
    let (mut seen, mut additions) = (0.0, 0);
    for step in 1.. {
        if step as u64 > most_steps {
            return None;
        }
        let due = deadline.filter(|deadline| deadline.steps == step);
        let just_ended = if let Some(deadline) = due {
            &walks.finish(&deadline.last_step).ok()?
        } else {
            walks.step();
            walks.just_ended()
        };
        for (outcome, spread) in just_ended.iter().enumerate() {
            if matches!(payoffs.by_outcome[outcome], Payoff::Worth(_)) {
                ended[outcome].add(spread, Factor::ONE);
                seen += mass(spread);
            }
        }
        let (mut under_way, mut cells) = (0.0, ended.iter().map(Spread::width).sum::<usize>());
        for (state, spread) in walks.by_state().iter().enumerate() {
            under_way += if can_end[state] { mass(spread) } else { 0.0 };
            cells += spread.width();
            additions += match spread.width() {
                0 => 4,
                width => (width + 8) * (chain.transitions(state).len() + 1),
            };
        }
        additions += 8 * ended.len();
        if due.is_some() || under_way <= unseen * seen {
            break;
        }
        if additions > MOST_ADDITIONS || cells > MOST_CELLS {
            return None;
        }
    }
    Some(ended)
}
