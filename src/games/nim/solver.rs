//! Best play, and its two uses: a hint for a position, and a review of a game.

use super::{Balance, Grundy, Last, Move, NimMatch, Position, Rules, Side, fibonacci};

/// What best play by both sides brings the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Loss,
}

/// Best play, read off the Grundy values or, where a rule gives none, the Fibonacci numbers.
pub struct Solver {
    grundy: Option<Grundy>,
    last: Last,
}

impl Solver {
    /// A solver for positions with no heap above `largest`.
    pub fn new(rules: &Rules, largest: u32) -> Self {
        Self { grundy: Grundy::new(&rules.take, largest), last: rules.last }
    }

    pub fn grundy(&self) -> Option<&Grundy> {
        self.grundy.as_ref()
    }

    pub fn outcome(&self, position: &Position) -> Outcome {
        let is_lost = match &self.grundy {
            Some(grundy) => grundy.balance(position.heaps()).is_lost(self.last),
            None => fibonacci::is_lost(position, self.last),
        };
        if is_lost { Outcome::Loss } else { Outcome::Win }
    }

    /// Every move that leaves a lost position, by heap and then by amount.
    pub fn winning_moves(&self, position: &Position) -> Vec<Move> {
        let Some(grundy) = &self.grundy else {
            return fibonacci::winning_moves(position, self.last);
        };
        let whole = grundy.balance(position.heaps());
        let mut moves = Vec::new();
        for (heap, &size) in position.heaps().iter().enumerate() {
            let others = whole - Balance::of(grundy.value(size));
            let amounts = grundy.amounts_to(size, others.completion(self.last));
            moves.extend(amounts.map(|amount| Move { heap, amount }));
        }
        moves
    }
}

/// Who wins from a game's present position, how, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The outcome for the player to move. A finished misère game is a win with no winning move.
    pub outcome: Outcome,
    /// All of them, by heap and then by amount.
    pub winning_moves: Vec<Move>,
    pub reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Values {
        /// Each heap's Grundy value, which is its size when any amount may be taken.
        values: Vec<u32>,
        /// The XOR of the values: the powers of two that an odd number of them hold.
        nim_sum: u32,
        /// `None` when the plan is the usual one: leave a nim-sum of 0.
        twist: Option<Twist>,
    },
    /// The counters that are played for, as a sum of Fibonacci numbers with the largest first.
    /// Under misère play the last counter is not among them.
    Fibonacci(Vec<u32>),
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
    pub fn of(game: &NimMatch) -> Self {
        let (position, last) = (game.position(), game.rules().last);
        let solver = Solver::new(game.rules(), position.largest());
        let reason = match solver.grundy() {
            Some(grundy) => {
                let balance = grundy.balance(position.heaps());
                Reason::Values {
                    values: position.heaps().iter().map(|&size| grundy.value(size)).collect(),
                    nim_sum: balance.nim_sum,
                    twist: match (last, balance.large) {
                        (Last::Loses, 0) => Some(Twist::AllSmall),
                        (Last::Loses, 1) => Some(Twist::OneLarge),
                        _ => None,
                    },
                }
            }
            None => Reason::Fibonacci(fibonacci::parts(position, last)),
        };
        Self {
            outcome: solver.outcome(position),
            winning_moves: solver.winning_moves(position),
            reason,
        }
    }

    /// The winning move that the reason leads to. Others may win too, by raising a heap's value.
    pub fn advice(&self) -> Option<Move> {
        let follows_reason = |step: &&Move| match &self.reason {
            Reason::Values { values, twist: Some(Twist::OneLarge), .. } => values[step.heap] > 1,
            Reason::Values { values, nim_sum, .. } => {
                values[step.heap] ^ nim_sum < values[step.heap]
            }
            Reason::Fibonacci(_) => true,
        };
        self.winning_moves.iter().find(follows_reason).or(self.winning_moves.first()).copied()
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
    pub fn of(game: &NimMatch) -> Self {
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

    /// The indices of the moves with which `side` threw away a win. [`NimMatch::rewound`] to one
    /// gives that side another try.
    pub fn mistakes(&self, side: Side) -> impl DoubleEndedIterator<Item = usize> {
        let is_mistake = move |&index: &usize| {
            Side::after(index) == side && self.marks[index] == Mark::ThrewAwayWin
        };
        (0..self.marks.len()).filter(is_mistake)
    }
}
