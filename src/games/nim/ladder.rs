//! The ideas that win at Nim, in the order that they are learned, with positions for each.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::opponent::{Defence, best_move, pick};
use super::{Game, Hint, Last, Move, Outcome, Rules, Side, Take};
use crate::chance::Generator;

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

    /// Counted from 1.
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
    pub fn deal(self, before: &[u32], generator: &mut Generator) -> Game {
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
            if let Ok(game) = Game::new(self.rules(), &heaps)
                && heaps != before
                && self.suits(&game)
            {
                return game;
            }
        }
    }

    /// A perfect reply. Where all moves lose alike, it is one that this level's idea can answer.
    pub fn reply(self, game: &Game, generator: &mut Generator) -> Option<Move> {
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

    fn suits(self, game: &Game) -> bool {
        let heaps = game.start().heaps();
        let has_twins = (1..heaps.len()).any(|heap| heaps[..heap].contains(&heaps[heap]));
        if self == Self::EqualHeaps {
            return has_twins;
        }
        !has_twins && Hint::of(game).outcome == Outcome::Win && Self::teaching(game) == Some(self)
    }

    /// The earliest level whose idea is enough for the player to move, if any is.
    pub fn teaching(game: &Game) -> Option<Self> {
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
