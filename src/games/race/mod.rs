//! Patterns race on one shared stream (Penney's game) or on a stream each.

mod conway;
mod formula;
mod game;
mod odds;
mod pi;
mod reasons;
mod referee;
mod reply;
mod simulation;
#[cfg(test)]
pub(super) mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::chance::Source;
use crate::engine::Target;
use crate::exact::{Budget, TooLarge};
use crate::pattern::Pattern;
pub(super) use conway::{Bets, Matchup, Pairing};
pub use conway::{Conway, LeadingNumber, first_finishes, mean_wait};
pub use game::{RaceGame, Tosses};
pub use odds::{RaceOdds, Timeline, Working};
pub use reasons::{Branch, Proof, RaceReason, Sequel};
pub use referee::{Flip, RacePosition, Referee};
pub use reply::{NoReplies, Replies, Searched};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Coins {
    /// Everyone watches one stream.
    Shared,
    /// A stream each, flipped together.
    Own,
    /// A stream each, flipped one at a time in the players' order.
    Turns,
}

/// What happens when two or more players finish on the same flip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ties {
    /// The game ends tied.
    Draw,
    /// Everyone starts over.
    Restart,
    /// Nobody wins on that flip, and all flip on with their history kept.
    Continue,
}

impl Coins {
    pub fn usual_ties(self) -> Ties {
        match self {
            Self::Shared | Self::Turns => Ties::Draw,
            Self::Own => Ties::Restart,
        }
    }
}

/// One to eight players, each waiting for a pattern that is not empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Race {
    pub patterns: Vec<Pattern>,
    pub source: Source,
    pub coins: Coins,
    pub ties: Ties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum RaceEnding {
    /// This player, counted from 0, wins outright.
    Win(usize),
    Tie,
}

impl Race {
    pub fn players(&self) -> usize {
        self.patterns.len()
    }

    /// The number of streams.
    pub fn lanes(&self) -> usize {
        match self.coins {
            Coins::Shared => 1,
            Coins::Own | Coins::Turns => self.players(),
        }
    }

    /// Whether anyone has to wait for a turn.
    pub fn is_in_turns(&self) -> bool {
        self.coins == Coins::Turns && self.players() > 1
    }

    /// How many flips it counts as when every lane flips once.
    pub fn flips_a_round(&self) -> usize {
        if self.is_in_turns() { self.players() } else { 1 }
    }

    /// The lanes that make the game's flip of this number, counted from 0.
    pub fn movers(&self, flip: usize) -> Range<usize> {
        let turn = flip % self.flips_a_round();
        if self.is_in_turns() { turn..turn + 1 } else { 0..self.lanes() }
    }

    /// How many of a game's first `flips` flips a lane has a part in.
    pub fn share_of(&self, flips: usize, lane: usize) -> usize {
        let waited = if self.is_in_turns() { lane } else { 0 };
        flips.saturating_sub(waited).div_ceil(self.flips_a_round())
    }

    /// The number under which chains and tallies count an ending: the players, then a tie.
    pub fn outcome(&self, ending: RaceEnding) -> usize {
        match ending {
            RaceEnding::Win(player) => player,
            RaceEnding::Tie => self.players(),
        }
    }

    pub const MOST_JOINT_STATES: u64 = 1_300;
    pub const MOST_BITS: u64 = 12_000;

    /// Whether the race can be solved exactly. On a shared stream it always can.
    pub fn check_size(&self) -> Result<(), RaceTooLarge> {
        let (states, bits) = (self.most_states(), self.answer_bits().ceil() as u64);
        match self.coins {
            Coins::Shared => Ok(()),
            _ if states > Self::MOST_JOINT_STATES => {
                Err(RaceTooLarge::States { asked: states, limit: Self::MOST_JOINT_STATES })
            }
            _ if bits > Self::MOST_BITS => {
                Err(RaceTooLarge::Bits { asked: bits, limit: Self::MOST_BITS })
            }
            _ => Ok(()),
        }
    }

    /// Whether even its replies, and its odds under any bias, take next to no time.
    pub fn is_slight(&self) -> bool {
        let is_short =
            |pattern: &Pattern| pattern.len() as f64 * self.source.bits().max(1.0) <= 6.0;
        self.most_states() <= 16 && self.patterns.iter().all(is_short)
    }

    /// The chain has no more states than this.
    pub fn most_states(&self) -> u64 {
        let lengths = self.patterns.iter().map(|pattern| pattern.len() as u64);
        match self.coins {
            Coins::Shared => 1 + lengths.map(|length| length - 1).sum::<u64>(),
            Coins::Own | Coins::Turns => lengths.product(),
        }
    }

    /// Fails at once if the race is plainly too much for the budget, since a failed try is wasted.
    fn afford(&self, budget: &Budget) -> Result<(), TooLarge> {
        let (moves, bits) =
            ((self.most_states() << self.lanes()) as usize, self.answer_bits() as u64);
        budget
            .afford(Budget::products(moves, bits, 1) + Budget::reductions(self.players() + 2, bits))
    }

    fn answer_bits(&self) -> f64 {
        self.most_states() as f64 * self.lanes() as f64 * self.source.bits()
    }

    /// An impossible pattern is reported as that alone.
    pub fn oddities(&self) -> Vec<Oddity> {
        let mut oddities = Vec::new();
        for (player, pattern) in self.patterns.iter().enumerate() {
            if !pattern.is_possible(&self.source) {
                oddities.push(Oddity::Impossible { player });
            } else if let Some(first) = self.patterns[..player].iter().position(|p| p == pattern) {
                oddities.push(Oddity::Equal { first, second: player });
            } else if self.coins == Coins::Shared {
                oddities.extend((0..self.players()).filter_map(|inner| self.within(inner, player)));
            }
        }
        oddities
    }

    fn within(&self, inner: usize, outer: usize) -> Option<Oddity> {
        let (short, long) = (&self.patterns[inner][..], &self.patterns[outer][..]);
        let start = long.windows(short.len()).position(|window| window == short)?;
        if start + short.len() < long.len() {
            Some(Oddity::Inside { inner, outer })
        } else {
            (start > 0).then_some(Oddity::Suffix { inner, outer })
        }
    }

    /// Whether two players can finish on the same flip of a game, so that the tie rule matters.
    pub fn can_tie(&self) -> bool {
        match self.coins {
            Coins::Shared => self.can_tie_on_one_stream(),
            Coins::Own => self.can_tie_on_own_streams(),
            Coins::Turns => false,
        }
    }

    fn can_tie_on_one_stream(&self) -> bool {
        let (drawn, tie) =
            (Self { ties: Ties::Draw, ..self.clone() }, self.outcome(RaceEnding::Tie));
        drawn.explore().is_ok_and(|explored| {
            explored.graph.each_transition().any(|(_, way)| way.target == Target::Outcome(tie))
        })
    }

    /// A stream can put its pattern off as long as it likes, unless one symbol is certain: then
    /// the shortest patterns finish first.
    fn can_tie_on_own_streams(&self) -> bool {
        let possible = self.patterns.iter().filter(|pattern| pattern.is_possible(&self.source));
        let lengths = possible.map(|pattern| pattern.len());
        let shortest = lengths.clone().min();
        let certain = self.source.total() == 1;
        lengths.filter(|&length| !certain || Some(length) == shortest).count() > 1
    }
}

/// A race on own coins that can be played and simulated, but not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum RaceTooLarge {
    #[error("{asked} joint states are more than {limit}")]
    States { asked: u64, limit: u64 },
    /// States × players × bits, rounded up: the length of the answers' denominators.
    #[error("answers of {asked} bits are longer than {limit}")]
    Bits { asked: u64, limit: u64 },
    #[error(transparent)]
    Chain(#[from] TooLarge),
}

/// Something about the patterns that explains a surprising answer. Players count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// The pattern has a symbol that never comes up.
    Impossible { player: usize },
    /// `first` is the earliest player with the same pattern as `second`.
    Equal { first: usize, second: usize },
    /// On a shared stream, `inner` is only the end of `outer`, so `outer` never finishes alone.
    Suffix { inner: usize, outer: usize },
    /// On a shared stream, `inner` stands before the end of `outer`, so it always finishes sooner.
    Inside { inner: usize, outer: usize },
}
