//! The computer's choice of a move.

use rand::RngExt;

use super::solver::Solver;
use super::{Allowed, Move, NimMatch};
use crate::chance::Generator;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Skill {
    /// Never misses a win.
    #[default]
    Perfect,
    /// Plays the ending perfectly, and half of the moves before it.
    Medium,
    /// Moves at random until the last few counters.
    Easy,
}

impl Skill {
    const MEDIUM_ENDING: u64 = 7;
    const EASY_ENDING: u64 = 3;

    /// A move for the player whose turn it is, or `None` when the game is over.
    pub fn choose(self, game: &NimMatch, generator: &mut Generator) -> Option<Move> {
        let counters = game.position().counters();
        let thinks = match self {
            Self::Perfect => true,
            Self::Medium => counters <= Self::MEDIUM_ENDING || generator.random(),
            Self::Easy => counters <= Self::EASY_ENDING,
        };
        if thinks {
            best_move(game, Defence::Slow, generator)
        } else {
            random_move(game, generator)
        }
    }

    pub fn easier(self) -> Option<Self> {
        match self {
            Self::Perfect => Some(Self::Medium),
            Self::Medium => Some(Self::Easy),
            Self::Easy => None,
        }
    }

    pub fn harder(self) -> Option<Self> {
        match self {
            Self::Perfect => None,
            Self::Medium => Some(Self::Perfect),
            Self::Easy => Some(Self::Medium),
        }
    }
}

/// How perfect play chooses among its best tries in a lost position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Defence {
    /// Takes the least, so that the other side has many chances to slip.
    Slow,
    /// Takes any amount, so that a lesson is short and its positions vary.
    Varied,
}

/// A winning move if there is one, and otherwise a best try.
pub(super) fn best_move(
    game: &NimMatch,
    defence: Defence,
    generator: &mut Generator,
) -> Option<Move> {
    pick(&best_moves(game, defence), generator)
}

/// All the moves that perfect play chooses among.
pub(super) fn best_moves(game: &NimMatch, defence: Defence) -> Vec<Move> {
    let solver = Solver::new(game.rules(), game.position().largest());
    let winning = solver.winning_moves(game.position());
    if winning.is_empty() { best_tries(&solver, game, defence) } else { winning }
}

pub(super) fn pick(moves: &[Move], generator: &mut Generator) -> Option<Move> {
    (!moves.is_empty()).then(|| moves[generator.random_range(0..moves.len() as u32) as usize])
}

fn random_move(game: &NimMatch, generator: &mut Generator) -> Option<Move> {
    let from_heap = |heap: usize| {
        let allowed = Some(game.allowed(heap)).filter(|allowed| allowed.count() > 0)?;
        Some(Move { heap, amount: allowed.ranked(generator.random_range(0..allowed.count()))? })
    };
    let one_per_heap: Vec<Move> =
        (0..game.position().heaps().len()).filter_map(from_heap).collect();
    pick(&one_per_heap, generator)
}

/// The moves that leave the fewest winning replies, and then keep their heap in play.
fn best_tries(solver: &Solver, game: &NimMatch, defence: Defence) -> Vec<Move> {
    let mut best = Vec::new();
    let mut least_conceded = (usize::MAX, true, None);
    for step in small_moves(game) {
        let next = game.position().after_legal(step);
        let gives_up_heap = next.allowed(step.heap, &game.rules().take).count() == 0;
        let haste = (defence == Defence::Slow).then_some(step.amount);
        let conceded = (solver.winning_moves(&next).len(), gives_up_heap, haste);
        if conceded < least_conceded {
            least_conceded = conceded;
            best.clear();
        }
        if conceded == least_conceded {
            best.push(step);
        }
    }
    best
}

/// The moves that take least, as many as can be weighed at once: all of them, in a small game.
fn small_moves(game: &NimMatch) -> impl Iterator<Item = Move> {
    const AMOUNTS_PER_HEAP: u32 = 64;
    const REPLIES_IN_ALL: usize = 200_000;

    let heaps = game.position().heaps().len();
    let replies_per_heap = match game.rules().take.opening(game.position().largest()) {
        Allowed::UpTo(_) => 1,
        Allowed::Listed(amounts) => amounts.len().max(1),
    };
    let of_rank = move |rank| {
        (0..heaps)
            .filter_map(move |heap| Some(Move { heap, amount: game.allowed(heap).ranked(rank)? }))
    };
    let affordable = REPLIES_IN_ALL / (heaps * replies_per_heap);
    (0..AMOUNTS_PER_HEAP).flat_map(of_rank).take(affordable.max(1))
}
