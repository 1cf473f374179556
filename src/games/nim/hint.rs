//! Best play put to use: a hint for a position, and a review of a game.

use super::solver::Solver;
use super::{Game, Last, Move, Outcome, Side};

/// Who wins from a game's present position, how, and the binary columns that show why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// For the player to move. A finished misère game is a win with no winning move.
    pub outcome: Outcome,
    /// All of them, by heap and then by amount.
    pub winning_moves: Vec<Move>,
    /// Each heap's Grundy value, which is its size when any amount may be taken.
    pub values: Vec<u32>,
    /// The XOR of the values: a 1 for each column that holds an odd number of ones.
    pub nim_sum: u32,
    /// `None` when the plan is the usual one: leave a nim-sum of 0.
    pub twist: Option<Twist>,
}

/// How misère play departs from normal play. Either way, the plan is to leave no value above 1
/// and an odd number of ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    /// Only one value is above 1, so the mover chooses how many ones to leave. Where a move can
    /// raise a value, raising a second one above 1 for a nim-sum of 0 wins as well.
    OneLarge,
    /// No value is above 1, so the mover loses when the nim-sum is 1, not 0.
    AllSmall,
}

impl Hint {
    pub fn of(game: &Game) -> Self {
        let position = game.position();
        let solver = Solver::new(game.rules(), position.largest());
        let balance = solver.grundy.balance(position.heaps());
        Self {
            outcome: solver.outcome(position),
            winning_moves: solver.winning_moves(position),
            values: position.heaps().iter().map(|&size| solver.grundy.value(size)).collect(),
            nim_sum: balance.nim_sum,
            twist: match (game.rules().last, balance.large) {
                (Last::Loses, 0) => Some(Twist::AllSmall),
                (Last::Loses, 1) => Some(Twist::OneLarge),
                _ => None,
            },
        }
    }

    /// The place value of each binary column, highest first, as in 4, 2, 1. There is at least one.
    pub fn columns(&self) -> impl Iterator<Item = u32> + use<> {
        let bits_in_use = self.values.iter().fold(1, |bits, value| bits | value);
        (0..=bits_in_use.ilog2()).rev().map(|bit| 1 << bit)
    }
}

/// A game's moves, judged against best play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// The side that best play would have beaten from the starting heaps.
    pub lost_from_start: Side,
    /// One for each move.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    KeptWin,
    ThrewAwayWin,
    /// Made from a lost position, where no move is better than another.
    AlreadyLost,
}

impl Review {
    pub fn of(game: &Game) -> Self {
        let solver = Solver::new(game.rules(), game.start().largest());
        let mut position = game.start().clone();
        let mut before = solver.outcome(&position);
        let lost_from_start = if before == Outcome::Loss { Side::First } else { Side::Second };
        let mut marks = Vec::new();
        for &step in game.moves() {
            position = position.after_legal(step);
            let after = solver.outcome(&position);
            marks.push(match (before, after) {
                (Outcome::Win, Outcome::Loss) => Mark::KeptWin,
                (Outcome::Win, Outcome::Win) => Mark::ThrewAwayWin,
                (Outcome::Loss, _) => Mark::AlreadyLost,
            });
            before = after;
        }
        Self { lost_from_start, marks }
    }

    /// The index of the first move with which `side` threw away a win. [`Game::rewound`] to it
    /// gives that side another try.
    pub fn first_mistake(&self, side: Side) -> Option<usize> {
        (0..self.marks.len())
            .find(|&index| Side::after(index) == side && self.marks[index] == Mark::ThrewAwayWin)
    }
}
