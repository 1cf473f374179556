//! Finds a policy in floats, and bounds on the values that are sound whatever it finds.
//!
//! If no move of one player, against a fixed policy of the other, leads from a guess at the values
//! to anything better, then that player can get no more than the guess. A guess that passes with
//! outward rounding comes from the same game with a little slack added to every move.

use std::cmp::Ordering;

use super::arena::{Arena, EndComponents};
use super::equations::PolicyEquations;
use super::policy::{Appraisal, Policy, Tiebreak, Valuation};
use crate::engine::{Side, Turn};
use crate::exact::{Budget, Interval, TooLarge};

/// Worths that differ by less than this share of their size are taken to be equal.
const TIE: f64 = 4_096.0 * f64::EPSILON;

/// An arena, with bounds on what its moves are worth.
pub struct Stakes<'a> {
    pub arena: &'a Arena,
    /// For each move, its chance, which is 1 for a player's.
    pub chances: Vec<Interval>,
    /// For each move, its reward, and for an exit also what it leads to.
    pub gains: Vec<Interval>,
    pub endless: Interval,
}

/// The values of an arena's states under the policy that was last evaluated, in plain floats.
pub struct Estimate<'a> {
    stakes: &'a Stakes<'a>,
    gains: Vec<f64>,
    values: Vec<f64>,
    /// The share of their size by which worths must differ to be told apart.
    tolerance: f64,
    /// Where gains can cancel, no worth is more precise than one of this size.
    least_size: f64,
    /// The equations of the policy that was last evaluated.
    equations: Option<PolicyEquations<'a>>,
    /// Whether the values solve those equations, with the gains as they are.
    is_solved: bool,
}

impl<'a> Stakes<'a> {
    /// The policy that looks best.
    pub fn guess(&self, budget: &mut Budget) -> Result<Policy<'a>, TooLarge> {
        Ok(self.iterate(&mut Estimate::new(self), budget)?.0)
    }

    /// The policy that looks best, and bounds on each state's value, which that policy secures.
    ///
    /// Options that look equal may differ a little, and by always taking the first a player could
    /// lose that little so often that it matters. Then those that iteration came to are kept.
    pub fn solve(&self, budget: &mut Budget) -> Result<(Policy<'a>, Vec<Interval>), TooLarge> {
        const NARROW: f64 = 1e-8;
        let mut estimate = Estimate::new(self);
        let (policy, appraisal) = self.iterate(&mut estimate, budget)?;
        let appraisal = appraisal.ok_or(TooLarge::Precision)?;
        let values = estimate.values.clone();
        let firsts = policy.clone().settled(&appraisal, Tiebreak::FirstListed);
        let bounds = self.bounds(&firsts, &mut estimate, budget);
        let looseness = bounds.as_deref().map_or(f64::INFINITY, widest_share);
        if looseness > NARROW {
            let held = policy.settled(&appraisal, Tiebreak::Held);
            if held.moves != firsts.moves
                && let Ok(closer) = self.bounds(&held, &mut Estimate::at(self, values), budget)
                && 16.0 * widest_share(&closer) < looseness
            {
                return Ok((held, closer));
            }
        }
        Ok((firsts, bounds?))
    }

    fn iterate(
        &self,
        estimate: &mut Estimate,
        budget: &mut Budget,
    ) -> Result<(Policy<'a>, Option<Appraisal>), TooLarge> {
        let mut policy = Policy::new(self.arena);
        estimate.warm_up(&mut policy, budget)?;
        let appraisal = policy.improve(estimate, budget)?;
        Ok((policy, appraisal))
    }

    fn bounds(
        &self,
        policy: &Policy,
        estimate: &mut Estimate,
        budget: &mut Budget,
    ) -> Result<Vec<Interval>, TooLarge> {
        let highs = self.best_reply(Side::First, policy, estimate, budget)?;
        let lows = self.best_reply(Side::Second, policy, estimate, budget)?;
        Ok(lows.into_iter().zip(highs).map(|(low, high)| Interval::new(low, high)).collect())
    }

    /// For each state, a bound on what a player can get against the other's moves in a policy.
    fn best_reply(
        &self,
        side: Side,
        policy: &Policy,
        estimate: &mut Estimate,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        if !self.arena.can_last() && !is_large(self.arena) {
            return estimate.bound(side, policy.clone(), budget);
        }
        let mut arena = Arena::new(self.arena.must_end, self.arena.states(), self.gains.len());
        let caps = self.capped(side, &estimate.values);
        let terms = self.collapse(side, policy, &caps, &mut arena, budget)?;
        let (chances, gains) = terms.into_iter().unzip();
        let collapsed = Stakes { arena: &arena, chances, gains, endless: self.endless };
        let mut estimate = Estimate::at(&collapsed, estimate.values.clone());
        let mut reply = Policy::new(&arena);
        estimate.advance(&mut reply, Some(side), budget)?;
        estimate.bound(side, reply, budget)
    }

    /// For each state that looks to be worth nearly the best that a player can get anywhere, that
    /// best. A player who is so far ahead can often put off the end for ages, at almost no risk.
    fn capped(&self, side: Side, values: &[f64]) -> Vec<Option<Interval>> {
        const NEAR: f64 = 1e-11;
        let arena = self.arena;
        let exits = arena.moves.iter().zip(&self.gains).filter(|(way, _)| way.to().is_none());
        let endless = (!arena.must_end && arena.can_last()).then_some(self.endless);
        let range = exits.map(|(_, &gain)| gain).chain(endless).reduce(Interval::hull);
        let earns = arena.moves.iter().any(|way| way.to().is_some() && way.earns == side.better());
        let cap = range.filter(|_| !earns).map(|range| match side {
            Side::First => range.high(),
            Side::Second => range.low(),
        });
        let if_near = |value: f64| {
            cap.filter(|cap| cap.is_finite() && (cap - value).abs() <= NEAR * cap.abs())
        };
        values.iter().map(|&value| if_near(value).map(Interval::point)).collect()
    }

    /// Fills an arena with the game that is left to one player by a policy, and gives the chance and
    /// gain of each move. Slack would add up without end where play can go round for nothing, so
    /// each such end component is replaced by one choice among all the ways to leave it.
    fn collapse(
        &self,
        side: Side,
        policy: &Policy,
        caps: &[Option<Interval>],
        collapsed: &mut Arena,
        budget: &mut Budget,
    ) -> Result<Vec<(Interval, Interval)>, TooLarge> {
        let arena = self.arena;
        let is_open = |way: usize| {
            caps[arena.moves[way].from()].is_none() && may_take(arena, side, policy, way)
        };
        let is_free = |way: usize| is_open(way) && arena.moves[way].earns.is_eq();
        let EndComponents { is_inner, components } = arena.end_components(is_free, budget)?;
        let members: Vec<&[u32]> = components.iter().collect();
        let mut terms = Vec::with_capacity(arena.moves.len());
        for state in 0..arena.states() {
            let mut push = |to, earns, chance, gain| {
                collapsed.push_move(to, 0, earns);
                terms.push((chance, gain));
            };
            let is_member = arena.moves_of(state).any(|way| is_inner[way]);
            let members = members[components.of(state)];
            if let Some(cap) = caps[state] {
                push(None, Ordering::Equal, Interval::ONE, cap);
            } else if state == members[0] as usize {
                let ways = members.iter().flat_map(|&member| arena.moves_of(member as usize));
                for way in ways.filter(|&way| is_open(way) && !is_inner[way]) {
                    let step = arena.moves[way];
                    push(step.to(), step.earns, self.chances[way], self.gains[way]);
                }
                if is_member && !arena.must_end {
                    push(None, Ordering::Equal, Interval::ONE, self.endless);
                }
            } else {
                push(Some(members[0] as usize), Ordering::Equal, Interval::ONE, Interval::ZERO);
            }
            collapsed.end_state(if is_member { Turn::Player(side) } else { arena.turn(state) });
        }
        Ok(terms)
    }

    /// Whether nothing that a player may do against a policy does better than this guess.
    ///
    /// Each move with a reward must do worse. Then every cycle that can last loses on average, and
    /// a lone player cannot get ahead by waiting for luck.
    fn is_bound(&self, guess: &[f64], side: Side, policy: &Policy) -> bool {
        let arena = self.arena;
        let worth = |way: usize| match arena.moves[way].to() {
            Some(next) => self.gains[way] + Interval::point(guess[next]),
            None => self.gains[way],
        };
        let earns = |way: usize| arena.moves[way].earns.is_ne();
        let holds = |state: usize| {
            let is_within = |worth: Interval, earns: bool| match side {
                Side::First if earns => worth.high() < guess[state],
                Side::First => worth.high() <= guess[state],
                Side::Second => worth.low() >= guess[state],
            };
            let mut ways = arena.moves_of(state);
            if arena.is_chance(state) {
                let mean = ways.clone().map(|way| worth(way) * self.chances[way]).sum();
                return is_within(mean, ways.any(earns));
            }
            ways.filter(|&way| may_take(arena, side, policy, way))
                .all(|way| is_within(worth(way), earns(way)))
        };
        guess.iter().all(|value| value.is_finite()) && (0..arena.states()).all(holds)
    }
}

/// The greatest width of some bounds, as a share of their size.
fn widest_share(bounds: &[Interval]) -> f64 {
    let share = |bounds: &Interval| (bounds.high() - bounds.low()) / bounds.magnitude();
    bounds.iter().map(share).fold(0.0, f64::max)
}

/// Whether to spend more on keeping evaluations few, and on play that can last for ages.
fn is_large(arena: &Arena) -> bool {
    arena.states() > 1_000
}

/// Whether a move can be made when one player is free, and the other keeps to a policy.
fn may_take(arena: &Arena, side: Side, policy: &Policy, way: usize) -> bool {
    policy.takes(way) || arena.turn(arena.moves[way].from()) == Turn::Player(side)
}

impl<'a> Estimate<'a> {
    fn new(stakes: &'a Stakes<'a>) -> Self {
        Self::at(stakes, vec![stakes.endless.middle(); stakes.arena.states()])
    }

    /// One that begins at these values.
    fn at(stakes: &'a Stakes<'a>, values: Vec<f64>) -> Self {
        let (mut hull, mut widest) = (stakes.endless, 0.0);
        for gain in &stakes.gains {
            (hull, widest) = (hull.hull(*gain), f64::max(widest, gain.high() - gain.low()));
        }
        let can_cancel = hull.low() < 0.0 && hull.high() > 0.0;
        Self {
            stakes,
            gains: stakes.gains.iter().map(|gain| gain.middle()).collect(),
            values,
            tolerance: TIE,
            least_size: if can_cancel { hull.magnitude().max(widest / TIE) } else { 0.0 },
            equations: None,
            is_solved: false,
        }
    }

    /// Lets both players change their moves at once, each state seeing the changes in those that it
    /// leads to. That need not settle, but mostly does, and far sooner than policy iteration.
    fn warm_up(&mut self, policy: &mut Policy, budget: &mut Budget) -> Result<(), TooLarge> {
        const MOST_ROUNDS: usize = 12;
        let arena = self.stakes.arena;
        if !(arena.must_end && arena.can_last()) {
            self.advance(policy, None, budget)?;
        }
        for _ in 0..MOST_ROUNDS {
            self.evaluate(policy, budget)?;
            if !self.advance(policy, None, budget)? {
                break;
            }
        }
        Ok(())
    }

    /// Changes the moves of one player, or of both, by some sweeps from the present values. If it
    /// finds no change, it says so and leaves the values as they were.
    fn advance(
        &mut self,
        policy: &mut Policy,
        only: Option<Side>,
        budget: &mut Budget,
    ) -> Result<bool, TooLarge> {
        const MOST_SWEEPS: usize = 256;
        let arena = self.stakes.arena;
        let (mut better, values) = (policy.clone(), self.values.clone());
        // It goes on for as long again as it has found changes.
        let mut wanted = 1;
        for done in 1..=if is_large(arena) { MOST_SWEEPS } else { 1 } {
            arena.spend(2, budget)?;
            let is_cold = done == 1 && self.equations.is_none();
            if self.sweep(&mut better, only) || is_cold {
                wanted = 2 * done + 8;
            }
            if done == wanted {
                break;
            }
        }
        if better.moves == policy.moves || better.is_barred() {
            self.values = values;
            return Ok(false);
        }
        (policy.moves, self.is_solved) = (better.moves, false);
        Ok(true)
    }

    /// One pass of Gauss–Seidel value iteration. Says whether any move proved better.
    fn sweep(&mut self, policy: &mut Policy, only: Option<Side>) -> bool {
        let (arena, mut has_changed) = (self.stakes.arena, false);
        for state in 0..arena.states() {
            let Turn::Player(side) = arena.turn(state) else {
                let term = |way: usize| self.stakes.chances[way].middle() * self.of(way);
                self.values[state] = arena.moves_of(state).map(term).sum();
                continue;
            };
            let mut best = self.of(policy.moves[state]);
            for way in arena.moves_of(state).filter(|_| only.is_none_or(|only| only == side)) {
                let worth = self.of(way);
                if self.compare(&worth, &best) == side.better() {
                    (policy.moves[state], best, has_changed) = (way, worth, true);
                }
            }
            self.values[state] = best;
        }
        has_changed
    }

    /// What a player can get at best by changing a policy, in an arena where no play that lasts for
    /// ever is free. The slack grows until it outweighs the rounding.
    fn bound(
        &mut self,
        side: Side,
        mut policy: Policy,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        /// The tolerance in units of the last place, and how many policies to try with it.
        const TRIES: [(f64, usize); 4] = [(2.0, 4), (64.0, 8), (2_048.0, 16), (65_536.0, 64)];
        // At first there is no least slack, so that 0 is proved exactly. Later it covers underflow.
        let mut least = 0.0;
        for (units, rounds) in TRIES {
            self.tolerance = units * f64::EPSILON;
            self.add_slack(side, least);
            for _ in 0..rounds {
                self.stakes.arena.spend(4, budget)?;
                self.evaluate(&policy, budget)?;
                if self.stakes.is_bound(&self.values, side, &policy) {
                    return Ok(self.values.clone());
                }
                if !self.advance(&mut policy, Some(side), budget)? {
                    break;
                }
            }
            least = 1e-290;
        }
        Err(TooLarge::Precision)
    }

    /// Makes each gain as good for a player as it can be, and then better by more than the
    /// tolerance and the rounding of its state's sum.
    fn add_slack(&mut self, side: Side, least: f64) {
        let arena = self.stakes.arena;
        for state in 0..arena.states() {
            let terms = if arena.is_chance(state) { arena.moves_of(state).len() } else { 0 };
            let share = self.tolerance * (terms + 4) as f64;
            for way in arena.moves_of(state) {
                let gain = self.stakes.gains[way];
                let then = arena.moves[way].to().map_or(0.0, |next| self.values[next].abs());
                let slack = share * (gain.magnitude() + then + self.least_size) + least;
                self.gains[way] = match side {
                    Side::First => gain.high() + slack,
                    Side::Second => gain.low() - slack,
                };
            }
        }
        self.is_solved = false;
    }

    fn of(&self, way: usize) -> f64 {
        self.gains[way] + self.stakes.arena.moves[way].to().map_or(0.0, |next| self.values[next])
    }
}

impl Valuation for Estimate<'_> {
    type Worth = f64;

    fn most_rounds(&self) -> usize {
        200
    }

    fn evaluate(&mut self, policy: &Policy, budget: &mut Budget) -> Result<(), TooLarge> {
        let Stakes { arena, chances, endless, .. } = self.stakes;
        let equations = match &mut self.equations {
            Some(known) if known.taken == policy.moves && self.is_solved => return Ok(()),
            Some(known) if known.taken == policy.moves => known,
            stale => stale.insert(PolicyEquations::new(arena, chances, policy)),
        };
        arena.spend(3, budget)?;
        self.values = equations.solve(&self.gains, endless.middle(), budget)?;
        self.is_solved = true;
        Ok(())
    }

    fn worth(&mut self, way: usize, _: &mut Budget) -> Result<f64, TooLarge> {
        Ok(self.of(way))
    }

    fn endless(&mut self, _: &mut Budget) -> Result<f64, TooLarge> {
        Ok(self.stakes.endless.middle())
    }

    fn compare(&self, one: &f64, other: &f64) -> Ordering {
        let margin = self.tolerance * (one.abs().max(other.abs()) + self.least_size);
        if (one - other).abs() > margin { one.total_cmp(other) } else { Ordering::Equal }
    }
}
