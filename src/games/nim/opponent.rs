use rand::RngExt;

use super::solver::Solver;
use super::{Game, Move, Position, Take};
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
    pub fn choose(self, game: &Game, generator: &mut Generator) -> Option<Move> {
        let (position, take) = (game.position(), &game.rules().take);
        let thinks = match self {
            Self::Perfect => true,
            Self::Medium => position.counters() <= Self::MEDIUM_ENDING || generator.random(),
            Self::Easy => position.counters() <= Self::EASY_ENDING,
        };
        if !thinks {
            return random_move(position, take, generator);
        }
        let solver = Solver::new(game.rules(), position.largest());
        pick(&solver.winning_moves(position), generator)
            .or_else(|| pick(&stubborn_moves(&solver, position, take), generator))
    }
}

fn pick(moves: &[Move], generator: &mut Generator) -> Option<Move> {
    (!moves.is_empty()).then(|| moves[generator.random_range(0..moves.len() as u32) as usize])
}

fn random_move(position: &Position, take: &Take, generator: &mut Generator) -> Option<Move> {
    let mut one_per_heap = Vec::new();
    for (heap, &size) in position.heaps().iter().enumerate() {
        let choices = take.choices(size);
        if choices > 0 {
            let amount = take.amount(generator.random_range(0..choices));
            one_per_heap.push(Move { heap, amount });
        }
    }
    pick(&one_per_heap, generator)
}

/// The best tries from a lost position: they leave the fewest winning replies, then keep their
/// heap in play, then take the least, so that the other side has many chances to slip.
fn stubborn_moves(solver: &Solver, position: &Position, take: &Take) -> Vec<Move> {
    let mut best = Vec::new();
    let mut least_conceded = (usize::MAX, true, u32::MAX);
    for step in small_moves(position, take) {
        let next = position.after_legal(step);
        let gives_up_heap = take.choices(next.heaps()[step.heap]) == 0;
        let conceded = (solver.winning_moves(&next).len(), gives_up_heap, step.amount);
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
fn small_moves(position: &Position, take: &Take) -> impl Iterator<Item = Move> {
    const AMOUNTS_PER_HEAP: u32 = 64;
    const REPLIES_IN_ALL: usize = 200_000;

    let heaps = position.heaps();
    let replies_per_heap = match take {
        Take::Any | Take::UpTo(_) => 1,
        Take::Only(amounts) => amounts.within(position.largest()).len().max(1),
    };
    let of_rank = move |rank| {
        let able = (0..heaps.len()).filter(move |&heap| rank < take.choices(heaps[heap]));
        able.map(move |heap| Move { heap, amount: take.amount(rank) })
    };
    let affordable = REPLIES_IN_ALL / (heaps.len() * replies_per_heap);
    (0..AMOUNTS_PER_HEAP).flat_map(of_rank).take(affordable.max(1))
}
