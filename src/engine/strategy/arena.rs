//! The shape of a part of a game, and where play can go on for ever in it.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::Range;

use crate::engine::Components;
use crate::engine::{Side, Turn};
use crate::exact::{Budget, TooLarge};

/// Some states and their moves, each numbered from 0. A move that leads anywhere else is an exit.
pub struct Arena {
    /// Whether the player is alone, so that only strategies that surely take an exit count.
    pub must_end: bool,
    pub moves: Vec<Move>,
    turns: Vec<Turn>,
    /// Where the moves of each state begin, and then where the last of them end.
    starts: Vec<u32>,
    ways_in: OnceCell<WaysIn>,
    can_last: OnceCell<bool>,
}

#[derive(Clone, Copy)]
pub struct Move {
    from: u32,
    to: Option<u32>,
    /// Its place among the transitions of its state in the graph.
    pub place: u32,
    /// How its reward's worth compares with nothing.
    pub earns: Ordering,
}

impl Move {
    pub fn from(self) -> usize {
        self.from as usize
    }

    /// `None` for an exit.
    pub fn to(self) -> Option<usize> {
        self.to.map(|state| state as usize)
    }
}

/// The moves that lead to each state, in compressed rows.
struct WaysIn {
    starts: Vec<u32>,
    moves: Vec<u32>,
}

/// How many of a state's open moves must lead to an exit or into an attractor, for it to join.
#[derive(Clone, Copy)]
pub enum Need {
    Nothing,
    AnyMove,
    EveryMove,
    /// It joins only if it is admitted.
    Admission,
}

/// The states from which play can be drawn to an exit, or to a state that needs nothing.
pub struct Attractor<'a, IsOpen> {
    arena: &'a Arena,
    is_open: IsOpen,
    /// For each state, how many more moves it needs.
    missing: Vec<u32>,
    /// In the order in which they joined.
    pub members: Vec<u32>,
}

/// The largest sets of states in which the players together can keep play for ever, going from any
/// state to any other.
pub struct EndComponents {
    /// For each move, whether it keeps to one of them.
    pub is_inner: Vec<bool>,
    /// Each of them is one of these.
    pub components: Components,
}

impl Arena {
    pub fn new(must_end: bool, states: usize, moves: usize) -> Self {
        let mut starts = Vec::with_capacity(states + 1);
        starts.push(0);
        Self {
            must_end,
            moves: Vec::with_capacity(moves),
            turns: Vec::with_capacity(states),
            starts,
            ways_in: OnceCell::new(),
            can_last: OnceCell::new(),
        }
    }

    /// Adds a move to the state that is being filled.
    pub fn push_move(&mut self, to: Option<usize>, place: usize, earns: Ordering) {
        let (from, to) = (self.states() as u32, to.map(|state| state as u32));
        self.moves.push(Move { from, to, place: place as u32, earns });
    }

    pub fn end_state(&mut self, turn: Turn) {
        self.turns.push(turn);
        self.starts.push(self.moves.len() as u32);
    }

    pub fn states(&self) -> usize {
        self.turns.len()
    }

    pub fn turn(&self, state: usize) -> Turn {
        self.turns[state]
    }

    pub fn is_chance(&self, state: usize) -> bool {
        self.turns[state] == Turn::Chance
    }

    /// Each state in which a player moves, with that player.
    pub fn choices(&self) -> impl Iterator<Item = (usize, Side)> {
        self.turns.iter().enumerate().filter_map(|(state, turn)| match turn {
            Turn::Player(side) => Some((state, *side)),
            Turn::Chance => None,
        })
    }

    pub fn moves_of(&self, state: usize) -> Range<usize> {
        self.starts[state] as usize..self.starts[state + 1] as usize
    }

    pub fn moves_to(&self, state: usize) -> impl Iterator<Item = usize> {
        let WaysIn { starts, moves } = self.ways_in.get_or_init(|| WaysIn::new(self));
        moves[starts[state] as usize..starts[state + 1] as usize].iter().map(|&way| way as usize)
    }

    /// Pays for so many passes over the moves.
    pub fn spend(&self, passes: u32, budget: &mut Budget) -> Result<(), TooLarge> {
        const A_MOVE: f64 = 10.0;
        budget.spend(A_MOVE * f64::from(passes) * self.moves.len() as f64)
    }

    /// Whether the players together can keep play from every exit for ever, from some state.
    pub fn can_last(&self) -> bool {
        let need = |state| if self.is_chance(state) { Need::AnyMove } else { Need::EveryMove };
        *self.can_last.get_or_init(|| !self.attractor(need, |_| true).is_everything())
    }

    pub fn attractor<IsOpen: Fn(usize) -> bool>(
        &self,
        need: impl Fn(usize) -> Need,
        is_open: IsOpen,
    ) -> Attractor<'_, IsOpen> {
        let missing = |state: usize| {
            let open = self.moves_of(state).filter(|&way| is_open(way));
            let mut stays = open.map(|way| self.moves[way].to.is_some());
            match need(state) {
                Need::Nothing => 0,
                Need::AnyMove => stays.all(|stays| stays).into(),
                Need::EveryMove => stays.map(u32::from).sum(),
                Need::Admission => u32::MAX,
            }
        };
        let missing: Vec<u32> = (0..self.states()).map(missing).collect();
        let mut members = Vec::with_capacity(self.states());
        members.extend((0..self.states() as u32).filter(|&state| missing[state as usize] == 0));
        let mut attractor = Attractor { arena: self, is_open, missing, members };
        attractor.spread(0);
        attractor
    }

    /// The strongly connected components that these moves leave.
    pub fn components(&self, is_open: impl Fn(usize) -> bool) -> Components {
        Components::new(self.states(), 0..self.states(), |state, first| {
            self.moves_of(state)
                .skip(first)
                .map(|way| self.moves[way].to().filter(|_| is_open(way)))
        })
    }

    /// Those that keep to the open moves. Chance cannot be kept from any of its own.
    pub fn end_components(
        &self,
        is_open: impl Fn(usize) -> bool,
        budget: &mut Budget,
    ) -> Result<EndComponents, TooLarge> {
        let mut is_inner: Vec<bool> = (0..self.moves.len()).map(is_open).collect();
        loop {
            self.spend(12, budget)?;
            let need = |state| match self.turn(state) {
                Turn::Player(_) => Need::EveryMove,
                Turn::Chance if self.moves_of(state).all(|way| is_inner[way]) => Need::AnyMove,
                Turn::Chance => Need::Nothing,
            };
            let leaving = self.attractor(need, |way| is_inner[way]);
            let stays = |way: usize| {
                is_inner[way] && !leaving.holds(self.moves[way].from()) && !leaving.draws(way)
            };
            is_inner = (0..self.moves.len()).map(stays).collect();
            let components = self.components(|way| is_inner[way]);
            let mut is_settled = true;
            for (is_inner, way) in is_inner.iter_mut().zip(&self.moves) {
                let crosses = |next| components.of(next) != components.of(way.from());
                if *is_inner && way.to().is_some_and(crosses) {
                    (*is_inner, is_settled) = (false, false);
                }
            }
            if is_settled {
                return Ok(EndComponents { is_inner, components });
            }
        }
    }

    /// For each state, whether a lone player has no strategy that surely takes an exit.
    pub fn doomed(&self, budget: &mut Budget) -> Result<Vec<bool>, TooLarge> {
        let mut is_doomed = vec![false; self.states()];
        loop {
            self.spend(6, budget)?;
            let hopeful =
                self.attractor(|_| Need::AnyMove, |way| !is_doomed[self.moves[way].from()]);
            if (0..self.states()).all(|state| is_doomed[state] || hopeful.holds(state)) {
                return Ok(is_doomed);
            }
            let stays = |way: usize| self.moves[way].to.is_some();
            let need = |state| match self.turn(state) {
                _ if !hopeful.holds(state) => Need::Nothing,
                Turn::Chance => Need::AnyMove,
                Turn::Player(_) if self.moves_of(state).all(stays) => Need::EveryMove,
                Turn::Player(_) => Need::Admission,
            };
            let doomed = self.attractor(need, stays);
            is_doomed = (0..self.states()).map(|state| doomed.holds(state)).collect();
        }
    }
}

impl WaysIn {
    fn new(arena: &Arena) -> Self {
        let mut starts = vec![0; arena.states() + 1];
        for next in arena.moves.iter().filter_map(|way| way.to()) {
            starts[next] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each row is filled from its end, which leaves its start.
        let mut moves = vec![0; total as usize];
        for (number, way) in arena.moves.iter().enumerate() {
            if let Some(next) = way.to() {
                starts[next] -= 1;
                moves[starts[next] as usize] = number as u32;
            }
        }
        Self { starts, moves }
    }
}

impl<IsOpen: Fn(usize) -> bool> Attractor<'_, IsOpen> {
    pub fn holds(&self, state: usize) -> bool {
        self.missing[state] == 0
    }

    pub fn is_everything(&self) -> bool {
        self.members.len() == self.arena.states()
    }

    /// Whether a move is an exit, or leads to a member.
    pub fn draws(&self, way: usize) -> bool {
        self.arena.moves[way].to().is_none_or(|next| self.holds(next))
    }

    /// Takes in states that are not yet members, and all that they draw after them.
    pub fn admit(&mut self, states: &[usize]) {
        let known = self.members.len();
        for &state in states {
            self.missing[state] = 0;
            self.members.push(state as u32);
        }
        self.spread(known);
    }

    /// Follows the moves back from all members but so many of the first.
    fn spread(&mut self, mut followed: usize) {
        while !self.is_everything()
            && let Some(&member) = self.members.get(followed)
        {
            followed += 1;
            for way in self.arena.moves_to(member as usize) {
                let from = self.arena.moves[way].from();
                if self.missing[from] > 0 && (self.is_open)(way) {
                    self.missing[from] -= 1;
                    if self.missing[from] == 0 {
                        self.members.push(from as u32);
                    }
                }
            }
        }
    }
}
