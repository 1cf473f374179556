//! How large a race is to solve, known without building its chain.

use thiserror::Error;

use super::{Coins, Race};
use crate::exact::{Budget, TooLarge};
use crate::pattern::Pattern;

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

impl Race {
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
    pub(super) fn afford(&self, budget: &Budget) -> Result<(), TooLarge> {
        let (moves, bits) =
            ((self.most_states() << self.lanes()) as usize, self.answer_bits() as u64);
        budget
            .afford(Budget::products(moves, bits, 1) + Budget::reductions(self.players() + 2, bits))
    }

    fn answer_bits(&self) -> f64 {
        self.most_states() as f64 * self.lanes() as f64 * self.source.bits()
    }
}
