//! Policy iteration for one player or two (Hoffman and Karp), on numbers of any kind.
//!
//! The second player improves until the reply is the best, and only then does the first improve.
//! Where play can last for ever, it is not enough that no single option is better: a player who
//! stands worse than endless play must also have no way to force it.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::arena::{Arena, Need};
use crate::engine::{Side, Turn};
use crate::exact::{Budget, TooLarge};

/// A way to tell what the moves of an arena are worth.
pub trait Valuation {
    type Worth;

    /// Rounding could make the changes go round in circles, so floats give up in the end.
    fn most_rounds(&self) -> usize;

    /// Works out what every state is worth under a policy.
    fn evaluate(&mut self, policy: &Policy, budget: &mut Budget) -> Result<(), TooLarge>;

    /// What a move is worth if the policy that was last evaluated is followed afterwards.
    fn worth(&mut self, way: usize, budget: &mut Budget) -> Result<Self::Worth, TooLarge>;

    /// What endless play is worth to two players.
    fn endless(&mut self, budget: &mut Budget) -> Result<Self::Worth, TooLarge>;

    fn compare(&self, one: &Self::Worth, other: &Self::Worth) -> Ordering;
}

/// A move for each choice of an arena.
#[derive(Clone)]
pub struct Policy<'a> {
    arena: &'a Arena,
    /// For each state; what stands for one of chance means nothing.
    pub moves: Vec<usize>,
}

/// How the moves of an arena compare with those that a policy takes.
pub struct Appraisal {
    /// For each move, whether it is as good and no better. Those of chance are.
    pub is_equal: Vec<bool>,
    /// For each choice, its best move.
    best: Vec<usize>,
    /// For each choice, how its worth compares with that of endless play.
    against_endless: Vec<Ordering>,
}

/// Which of equal moves a player prefers.
#[derive(Clone, Copy)]
pub enum Tiebreak {
    FirstListed,
    /// The one that the policy takes already.
    Held,
}

impl Side {
    /// How a payoff that this player prefers compares with another.
    pub(super) fn better(self) -> Ordering {
        match self {
            Self::First => Ordering::Greater,
            Self::Second => Ordering::Less,
        }
    }
}

impl<'a> Policy<'a> {
    /// One to begin with. A lone player's surely ends.
    pub fn new(arena: &'a Arena) -> Self {
        let moves = (0..arena.states()).map(|state| arena.moves_of(state).start).collect();
        let mut policy = Self { arena, moves };
        if arena.must_end && arena.can_last() {
            policy.make_progress(Side::First, Tiebreak::Held, |_| true, |_| true);
        }
        policy
    }

    /// One that takes the option at each of these places, as far as it may.
    pub fn taking(arena: &'a Arena, place: impl Fn(usize) -> u32) -> Self {
        let way = |state: usize| {
            let mut ways = arena.moves_of(state);
            let first = ways.start;
            ways.find(|&way| arena.moves[way].place == place(state)).unwrap_or(first)
        };
        let policy = Self { arena, moves: (0..arena.states()).map(way).collect() };
        if policy.is_barred() { Self::new(arena) } else { policy }
    }

    /// Whether play takes this move when it is in its state, or chance may.
    pub fn takes(&self, way: usize) -> bool {
        let state = self.arena.moves[way].from();
        self.arena.is_chance(state) || self.moves[state] == way
    }

    /// The states from which play never reaches an exit.
    pub fn endless_states(&self) -> Vec<usize> {
        if !self.arena.can_last() {
            return Vec::new();
        }
        let ending = self.arena.attractor(|_| Need::AnyMove, |way| self.takes(way));
        (0..self.arena.states()).filter(|&state| !ending.holds(state)).collect()
    }

    /// Whether a lone player may not play so.
    pub fn is_barred(&self) -> bool {
        self.arena.must_end && !self.endless_states().is_empty()
    }

    /// Goes on until neither player can do better. Gives `None`, and
    /// keeps the last policy that ends, if a lone player would gain by never ending.
    pub fn improve(
        &mut self,
        valuation: &mut impl Valuation,
        budget: &mut Budget,
    ) -> Result<Option<Appraisal>, TooLarge> {
        let mut rounds_left = valuation.most_rounds();
        loop {
            self.arena.spend(if self.arena.can_last() { 8 } else { 1 }, budget)?;
            valuation.evaluate(self, budget)?;
            let appraisal = self.appraise(valuation, budget)?;
            let better = [Side::Second, Side::First].into_iter().find_map(|side| {
                self.switched(side, &appraisal).or_else(|| self.stalling(side, &appraisal))
            });
            match better.filter(|_| rounds_left > 0) {
                Some(better) if better.is_barred() => return Ok(None),
                Some(better) => *self = better,
                None => return Ok(Some(appraisal)),
            }
            rounds_left -= 1;
        }
    }

    fn appraise(
        &self,
        valuation: &mut impl Valuation,
        budget: &mut Budget,
    ) -> Result<Appraisal, TooLarge> {
        let arena = self.arena;
        let (mut is_equal, mut best) = (vec![true; arena.moves.len()], self.moves.clone());
        // To a lone player, anything is better than endless play.
        let mut against_endless = vec![Ordering::Greater; arena.states()];
        let may_be_endless = !arena.must_end && arena.can_last();
        let endless = may_be_endless.then(|| valuation.endless(budget)).transpose()?;
        for (state, side) in arena.choices() {
            let (held, mut record) = (valuation.worth(self.moves[state], budget)?, None);
            for way in arena.moves_of(state).filter(|&way| way != self.moves[state]) {
                let worth = valuation.worth(way, budget)?;
                let order = valuation.compare(&worth, &held);
                is_equal[way] = order.is_eq();
                let beats = |record| valuation.compare(&worth, record) == side.better();
                if order == side.better() && record.as_ref().is_none_or(beats) {
                    (best[state], record) = (way, Some(worth));
                }
            }
            if let Some(endless) = &endless {
                against_endless[state] = valuation.compare(&held, endless);
            }
        }
        Ok(Appraisal { is_equal, best, against_endless })
    }

    /// This policy with a player's moves replaced by those that `replace` gives, if any differ.
    fn changed(&self, side: Side, replace: impl Fn(usize) -> usize) -> Option<Self> {
        let mut changed = None;
        for (state, _) in self.arena.choices().filter(|&(_, mover)| mover == side) {
            let way = replace(state);
            if way != self.moves[state] {
                changed.get_or_insert_with(|| self.clone()).moves[state] = way;
            }
        }
        changed
    }

    fn switched(&self, side: Side, appraisal: &Appraisal) -> Option<Self> {
        self.changed(side, |state| appraisal.best[state])
    }

    /// Keeps to equal moves for ever, wherever that can be forced and is better than what is held.
    fn stalling(&self, side: Side, appraisal: &Appraisal) -> Option<Self> {
        let arena = self.arena;
        if arena.must_end || !arena.can_last() {
            return None;
        }
        let need = |state| match arena.turn(state) {
            Turn::Chance => Need::AnyMove,
            _ if appraisal.against_endless[state] != side.better().reverse() => Need::Nothing,
            Turn::Player(mover) if mover == side => Need::EveryMove,
            Turn::Player(_) => Need::AnyMove,
        };
        // The second player replies to the first's policy as it stands.
        let is_open = |way: usize| match (side, arena.turn(arena.moves[way].from())) {
            (Side::Second, Turn::Player(Side::First)) => self.takes(way),
            _ => appraisal.is_equal[way],
        };
        let ending = arena.attractor(need, is_open);
        self.changed(side, |state| {
            let held = self.moves[state];
            if ending.holds(state) || !ending.draws(held) {
                return held;
            }
            arena.moves_of(state).find(|&way| is_open(way) && !ending.draws(way)).unwrap_or(held)
        })
    }

    /// Makes a policy that cannot be improved into one that is best against any reply. Of equal
    /// moves it takes the preferred one, unless a player would lose by going round for ever.
    pub fn settled(mut self, appraisal: &Appraisal, tiebreak: Tiebreak) -> Self {
        for side in [Side::First, Side::Second] {
            let is_ahead = |state: usize| appraisal.against_endless[state] == side.better();
            self.make_progress(side, tiebreak, |way| appraisal.is_equal[way], is_ahead);
        }
        self
    }

    /// Takes a player's preferred open move in each choice, but another where the opponent's open
    /// moves could then keep play for ever among choices in which the player is ahead.
    ///
    /// The cycles that play would end up in are mended first, since the states before them may
    /// then need no change. The choices of one cycle change together, so their order is no matter.
    fn make_progress(
        &mut self,
        side: Side,
        tiebreak: Tiebreak,
        is_open: impl Fn(usize) -> bool,
        is_ahead: impl Fn(usize) -> bool,
    ) {
        let arena = self.arena;
        let open = |state| arena.moves_of(state).filter(|&way| is_open(way));
        let prefer = |state: usize| match tiebreak {
            Tiebreak::FirstListed => open(state).next().unwrap_or(self.moves[state]),
            Tiebreak::Held => self.moves[state],
        };
        let preferred = self.changed(side, prefer).unwrap_or_else(|| self.clone());
        if !arena.can_last() {
            *self = preferred;
            return;
        }
        let is_own = |state| arena.turn(state) == Turn::Player(side);
        let may_take = |way: usize| {
            if is_own(arena.moves[way].from()) { preferred.takes(way) } else { is_open(way) }
        };
        let need = |state| match arena.turn(state) {
            Turn::Chance => Need::AnyMove,
            Turn::Player(_) if is_ahead(state) => Need::EveryMove,
            Turn::Player(_) => Need::Nothing,
        };
        let mut safe = arena.attractor(need, may_take);
        let cycles = arena.components(|way| may_take(way) && !safe.holds(arena.moves[way].from()));
        let mut can_mend = BTreeMap::<usize, Vec<usize>>::new();
        let mut ways_out: Vec<usize> =
            (0..arena.moves.len()).filter(|&way| safe.draws(way)).collect();
        let mut moves = preferred.moves.clone();
        loop {
            for way in ways_out.drain(..).filter(|&way| is_open(way)) {
                let state = arena.moves[way].from();
                if is_own(state) && !safe.holds(state) {
                    can_mend.entry(cycles.of(state)).or_default().push(state);
                }
            }
            let Some((_, mut states)) = can_mend.pop_first() else { break };
            states.retain(|&state| !safe.holds(state));
            states.sort_unstable();
            states.dedup();
            for &state in &states {
                moves[state] = open(state).find(|&way| safe.draws(way)).unwrap_or(moves[state]);
            }
            let known = safe.members.len();
            safe.admit(&states);
            let joined = safe.members[known..].iter();
            ways_out.extend(joined.flat_map(|&state| arena.moves_to(state as usize)));
        }
        // Only rounding can leave a state out, and there the move that was held is kept.
        for &state in &safe.members {
            self.moves[state as usize] = moves[state as usize];
        }
    }
}
