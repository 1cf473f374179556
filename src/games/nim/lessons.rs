//! Positions to learn from: the ladder of ideas that win at Nim, and endless practice.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::opponent::{Defence, best_move, pick};
use super::solver::Solver;
use super::{Hint, Last, Move, NimMatch, Outcome, Rules, Side, Take};
use crate::chance::{Generator, generator};

/// An idea that wins at Nim, in the order that they are learned.
///
/// Links and stored progress name a level by its place here, so a new one goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    OneHeap,
    EqualHeaps,
    MakeEqual,
    OneTwoThree,
    /// Just one group has no partner.
    Groups,
    SeveralGroups,
    AnyPosition,
    LastLoses,
    Limit,
    LimitedHeaps,
}

impl Level {
    pub const ALL: [Self; 10] = [
        Self::OneHeap,
        Self::EqualHeaps,
        Self::MakeEqual,
        Self::OneTwoThree,
        Self::Groups,
        Self::SeveralGroups,
        Self::AnyPosition,
        Self::LastLoses,
        Self::Limit,
        Self::LimitedHeaps,
    ];

    /// The level's number, counted from 1.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self.number()).copied()
    }

    pub fn rules(self) -> Rules {
        let last = if self == Self::LastLoses { Last::Loses } else { Last::Wins };
        Rules { last, take: if self >= Self::Limit { Take::UpTo(3) } else { Take::Any } }
    }

    /// Equal heaps lose for the player to move, so there the learner goes second.
    pub fn learner(self) -> Side {
        if self == Self::EqualHeaps { Side::Second } else { Side::First }
    }

    pub fn wins_needed(self) -> u32 {
        if self == Self::OneHeap { 1 } else { 2 }
    }

    /// A start that the learner wins by this level's idea, other than the heaps dealt `before`.
    pub fn deal(self, before: &[u32], generator: &mut Generator) -> NimMatch {
        let (count, sizes) = match self {
            Self::OneHeap => (1, 3..=6),
            Self::EqualHeaps => (2, 3..=5),
            Self::MakeEqual => (2, 2..=7),
            Self::OneTwoThree | Self::Groups | Self::SeveralGroups => (3, 1..=7),
            Self::AnyPosition => (4, 1..=9),
            Self::LastLoses => (3, 1..=5),
            Self::Limit => (1, 9..=15),
            Self::LimitedHeaps => (2, 4..=10),
        };
        loop {
            let heaps: Vec<u32> =
                (0..count).map(|_| generator.random_range(sizes.clone())).collect();
            if let Ok(game) = NimMatch::new(self.rules(), &heaps)
                && heaps != before
                && self.suits(&game)
            {
                return game;
            }
        }
    }

    /// A perfect reply. Where all moves lose alike, it is one that this level's idea can answer.
    pub fn reply(self, game: &NimMatch, generator: &mut Generator) -> Option<Move> {
        if self != Self::Groups || Hint::of(game).outcome == Outcome::Win {
            return best_move(game, Defence::Varied, generator);
        }
        let heaps = game.position().heaps().iter().enumerate();
        let groups = heaps.flat_map(|(heap, &size)| {
            [1, 2, 4]
                .into_iter()
                .filter(move |group| size & group != 0)
                .map(move |amount| Move { heap, amount })
        });
        pick(&groups.collect::<Vec<_>>(), generator)
    }

    fn suits(self, game: &NimMatch) -> bool {
        let heaps = game.start().heaps();
        let has_twins = (1..heaps.len()).any(|heap| heaps[..heap].contains(&heaps[heap]));
        if self == Self::EqualHeaps {
            return has_twins;
        }
        !has_twins && Hint::of(game).outcome == Outcome::Win && Self::teaching(game) == Some(self)
    }

    /// The earliest level whose idea is enough for the player to move, if any is.
    pub fn teaching(game: &NimMatch) -> Option<Self> {
        let mut heaps = game.position().heaps().to_vec();
        heaps.retain(|&size| size > 0);
        heaps.sort_unstable();
        Some(match (game.rules().last, &game.rules().take, heaps.as_slice()) {
            (Last::Loses, Take::Any, _) => Self::LastLoses,
            (Last::Wins, Take::UpTo(_), [_]) => Self::Limit,
            (Last::Wins, Take::UpTo(_), _) => Self::LimitedHeaps,
            (Last::Wins, Take::Any, heaps) => match heaps {
                [] | [_] => Self::OneHeap,
                [a, b] if a == b => Self::EqualHeaps,
                [_, _] => Self::MakeEqual,
                [a, b, c] if a == b || b == c => Self::MakeEqual,
                [_, ..=3, _] => Self::OneTwoThree,
                [a, b, c] if (a ^ b ^ c).count_ones() <= 1 => Self::Groups,
                [_, _, _] => Self::SeveralGroups,
                _ => Self::AnyPosition,
            },
            _ => return None,
        })
    }
}

/// How many positions are drawn, of which the hardest to guess is set.
const DRAWS: usize = 12;

/// The "find the winning move" position at `level`, from 0, of the endless run that `seed` names.
///
/// It always has a winning move. Heaps grow in number and size with the level, up to seven heaps
/// of about thirty counters, or more counters where the allowed amounts are large.
pub fn puzzle(rules: &Rules, seed: u64, level: u32) -> NimMatch {
    let generator = &mut generator(seed, level.into());
    let take = &rules.take;
    let count = take.most_heaps().min(2 + level.div_ceil(4).min(5) as usize);
    let (least, scale) = range(take);
    let most = least + (4 + level.min(24)) * scale;
    let solver = Solver::new(rules, most + least);
    let game_of = |heaps: &[u32]| {
        NimMatch::new(rules.clone(), heaps).expect("practice heaps are well inside the limits")
    };

    let draw = |_| {
        let mut heaps: Vec<_> = (0..count).map(|_| generator.random_range(least..=most)).collect();
        if solver.outcome(game_of(&heaps).start()) == Outcome::Loss {
            // One move short of a lost position is a won one, and no two lost heaps of Fibonacci
            // Nim are neighbours beyond 4.
            heaps[0] += take.opening(most).ranked(0).unwrap_or(1);
        }
        game_of(&heaps)
    };
    let ease = |game: &NimMatch| {
        let moves: u32 = (0..count).map(|heap| game.allowed(heap).count()).sum();
        let winning = solver.winning_moves(game.start()).len();
        (winning == moves as usize, winning)
    };
    (0..DRAWS).map(draw).min_by_key(ease).expect("there is at least one draw")
}

/// The smallest heap, and how far to stretch the rest so that there is a choice to make.
fn range(take: &Take) -> (u32, u32) {
    match take {
        Take::Any | Take::UpTo(_) => (1, 1),
        Take::Only(amounts) => {
            let amounts = amounts.as_slice();
            (amounts[0], amounts.get(1).unwrap_or(&amounts[0]).div_ceil(4))
        }
        Take::Series(_) | Take::Half => (4, 1),
        Take::Double => (6, 2),
    }
}
